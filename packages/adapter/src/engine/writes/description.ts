import type { Guard, JsonObject, ManifestMetadata, Verb } from '@purekube/core'
import type { Write } from '@purekube/core/internal/model'
import type { Either } from 'fp-ts/lib/Either.js'
import type { ApiError, ReadRequest, WriteRequest } from '../ports/api-server.js'
import type { Clock } from '../ports/clock.js'
import type { EchoTest } from './echo.js'

export type WriteOf<Type> = Extract<Write, { type: Type }>

export type WriteVerb = Exclude<Verb, 'event'>

/** What a write may use to make its request. */
export interface WriteContext {
  readonly applier: string
  readonly clock: Clock
  /** Whether `uses` allows another verb on its kind. */
  allows(verb: WriteVerb): boolean
  /** Sends a request of its own first, to the collection of its target. */
  send(request: ReadRequest | WriteRequest, metadataOnly?: boolean): Promise<Either<ApiError, JsonObject>>
}

/** All that purekube knows about one kind of write. */
export interface Description<W extends Write = Write> {
  /** What it does to its object. Plans and logs show it by this, and later writes may follow a `create`. */
  change(write: W): 'create' | 'patch' | 'delete'
  /** The words before the object's name, in a plan. */
  readonly wording: string
  /** What it sets, to be shown. */
  content(write: W): JsonObject | undefined
  /** What an observed object will look like, if that can be told without a server. */
  preview(write: W, observed: JsonObject): JsonObject | undefined
  /** The same write, with its content withheld. */
  redact(write: W): W
  /** What `uses`, and so RBAC, must allow. It counts as the first. */
  verbs(write: W): readonly [WriteVerb, ...WriteVerb[]]
  /** `earlier` is what a previous write of the plan stored. A write that has no guard is never sent. */
  guard(write: W, earlier: Guard | undefined): Guard | undefined
  request(
    write: W,
    guard: Guard,
    context: WriteContext,
  ): WriteRequest | Promise<Either<ApiError, WriteRequest>>
  /** What it means that the object is not there. A 409 is always a conflict, and any other refusal a failure. */
  ifNotFound(write: W): 'success' | 'conflict' | 'failure'
  /** How to tell that the cache has seen it, given the reply's metadata. `undefined` if it changed nothing. */
  echo(guard: Guard, stored: ManifestMetadata | undefined): EchoTest | undefined
}
