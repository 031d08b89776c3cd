import type { Plan, Read, SystemRequest } from '@purekube/core'
import type { Effect } from '@purekube/core/internal/model'
import type { Loop } from '../loop.js'

/** One run of one key. It is filled in as it happens. */
export interface Reconcile {
  readonly loop: Loop
  /** `namespace/name`, or the name alone. */
  readonly key: string
  /** Why it woke. */
  readonly cause: string
  readonly reads: { readonly read: Read; readonly answer: unknown }[]
  observed?: unknown
  actions?: Plan
  /** Each effect that was carried out, in the order in which they ended. */
  readonly results: { readonly effect: Effect; readonly outcome: Outcome }[]
}

export function newReconcile(loop: Loop, key: string, cause = ''): Reconcile {
  return { loop, key, cause, reads: [], results: [] }
}

/** The read or the effect that a request is sent for. */
export type Purpose =
  | { readonly reconcile: Reconcile; readonly read: Read; readonly effect?: undefined }
  | { readonly reconcile: Reconcile; readonly effect: Effect; readonly read?: undefined }

export interface Failed {
  readonly type: 'failure'
  readonly message: string
  /** More about it, for the log alone. */
  readonly detail?: string
  /** The cluster as a whole is in trouble. */
  readonly outage?: boolean
}

/** How an action or a plan ended. `stopped` means that the process may no longer act. */
export type Outcome =
  | { readonly type: 'success' }
  | { readonly type: 'stopped' }
  | { readonly type: 'conflict'; readonly message: string }
  | Failed

export const SUCCESS: Outcome = { type: 'success' }

/** How a reconcile ended. */
export interface Verdict {
  /** `waiting` means that it wanted to read what has not synced, so nothing was decided. */
  readonly outcome: Outcome | { readonly type: 'waiting' }
  /** The plan's requeue, where it holds. */
  readonly requeueSeconds?: number
  /** The key's object exists, but not for this controller or shard. */
  readonly elsewhere?: boolean
  /** Set when the controller's code threw, or went outside its `uses`. */
  readonly fault?: 'threw' | 'refused'
  /** What it threw. This can quote a sensitive kind, so it is for tests alone. */
  readonly thrown?: unknown
}

export interface Finished extends Verdict {
  readonly type: 'finished'
  readonly reconcile: Reconcile
  readonly seconds: number
  /** How many reconciles in a row have failed or, for a conflict, conflicted. */
  readonly attempts: number
  /** When it is tried again. Absent after a success, and once `maxRetries` is used up. */
  readonly retrySeconds?: number
}

type About<Type, Details = unknown> = {
  readonly type: Type
  readonly reconcile: Reconcile
} & Readonly<Details>

/** Everything that the engine does, as it does it. Logs, metrics, journals and the test kit all listen to these. */
export type Report =
  | { readonly type: 'queued'; readonly loop: Loop; readonly retry: boolean }
  | About<'started', { waitedSeconds: number }>
  | About<'unanswered', { query: SystemRequest; failure: Failed }>
  | About<'planned'>
  | About<'acted', { effect: Effect; outcome: Outcome }>
  /** A fallback is about to run. */
  | About<'caught', { failure: Failed }>
  /** A patch was taken and changed nothing. It is not sent again for this version. */
  | About<'unchanged', { effect: Effect }>
  /** Something about a selection or a shard that is worth a line in the log. */
  | About<'notice', { level: 'info' | 'warn'; message: string; fields: Readonly<Record<string, string>> }>
  /** A handler has not answered for long. The reconcile goes on waiting, and gives its slot to another. */
  | About<'stuck', { request: SystemRequest; seconds: number }>
  /** The key keeps writing, failing or conflicting, and must wait. `holds` counts from 1 in each such episode. */
  | About<'braked', { outcome: Outcome; seconds: number; holds: number }>
  | Finished
  /** Something outside any key does not work, or is only `slow`. Without a `problem`, it works again. */
  | { readonly type: 'health'; readonly subject: string; readonly problem?: string; readonly slow?: boolean }

/** It must not throw. */
export type Listener = (report: Report) => void
