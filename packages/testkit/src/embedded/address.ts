import type { ApiError } from '@purekube/adapter/internal/ports'
import type { Admission, Manifest } from '@purekube/core'
import type { Either } from 'fp-ts/lib/Either.js'
import type { Resource, Warn } from './resource.js'
import type { Store } from './store.js'

export interface Admissions {
  readonly entries: readonly Admission[]
  /** Hears of a function that threw, or gave what it must not. The request is denied. */
  readonly onFailure?: (message: string) => void
}

/** Where a write goes, and from whom. */
export interface Address extends Resource {
  readonly store: Store
  readonly namespace: string | undefined
  readonly manager: string
  readonly warn?: Warn
  readonly admissions?: Admissions
}

export type Reply = Either<ApiError, Manifest>
