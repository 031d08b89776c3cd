import type { LabelSelector } from '@purekube/core'
import type { Either } from 'fp-ts/lib/Either.js'
import type { ApiError } from './api-server.js'

/** How shards keep off a key that another is at work on. No two have the turn for one id at once. */
export interface Turns {
  /** Gives the name of the shard that has the turn, or `undefined` if this one now does. It never rejects. */
  take(id: string): Promise<Either<ApiError, string | undefined>>
  /** Follows every `take`, whatever that gave. */
  release(id: string): void
}

/** The part of the keys that a process is in charge of. */
export interface Shard {
  readonly selector: LabelSelector
  readonly turns: Turns
}
