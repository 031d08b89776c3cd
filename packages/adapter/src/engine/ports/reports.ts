import type { Read, SystemRequest } from '@purekube/core'
import type { Loop } from '../loop.js'
import type { Decision } from '../reconcile/decide.js'
import type { Effect, Failed, Outcome } from '../reconcile/execute.js'
import type { HandlerFailure } from './systems.js'

/** One run of one key. It is filled in as it happens. */
export interface Reconcile extends Decision {
  readonly loop: Loop
  /** `namespace/name`, or the name alone. */
  readonly key: string
  /** Why it woke. */
  readonly cause: string
  /** Each effect that was carried out, in the order in which they ended. */
  readonly results: { readonly effect: Effect; readonly outcome: Outcome }[]
}

/** How a reconcile ended. */
export interface Verdict {
  /** `waiting` means that it wanted to read what has not synced, so nothing was decided. */
  readonly outcome: Outcome | { readonly type: 'waiting' }
  /** The plan's requeue, where it holds. */
  readonly requeueSeconds?: number
  /** Set when the controller's code threw, or went outside its `uses`. */
  readonly fault?: 'threw' | 'refused'
  /** What it threw. This can quote a sensitive kind, so it is for tests alone. */
  readonly thrown?: unknown
}

/** Everything that the engine does, as it does it. Logs, metrics, journals and the test kit all listen to these. */
export type Report =
  | { readonly type: 'queued'; readonly loop: Loop; readonly retry: boolean }
  | { readonly type: 'started'; readonly reconcile: Reconcile; readonly waitedSeconds: number }
  /** A read leaves the process: a fresh one, or a query. */
  | { readonly type: 'reading'; readonly reconcile: Reconcile; readonly read: Read }
  | {
      readonly type: 'unanswered'
      readonly reconcile: Reconcile
      readonly query: SystemRequest
      readonly failure: HandlerFailure
    }
  | { readonly type: 'planned'; readonly reconcile: Reconcile }
  | { readonly type: 'acting'; readonly reconcile: Reconcile; readonly effect: Effect }
  | {
      readonly type: 'acted'
      readonly reconcile: Reconcile
      readonly effect: Effect
      readonly outcome: Outcome
    }
  | { readonly type: 'caught'; readonly reconcile: Reconcile; readonly failure: Failed }
  | ({
      readonly type: 'finished'
      readonly reconcile: Reconcile
      readonly seconds: number
      /** How many runs in a row have failed or, for a conflict, conflicted. */
      readonly attempts: number
      /** When it is tried again. Absent after a success, and once `maxRetries` is used up. */
      readonly retrySeconds?: number
    } & Verdict)
  /** Something outside any key does not work, such as a watch; or, without a `problem`, works again. */
  | { readonly type: 'health'; readonly subject: string; readonly problem?: string }

/** It must not throw. */
export type Listener = (report: Report) => void
