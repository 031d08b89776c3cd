import type { SystemRequest } from '@purekube/core'
import type { Purpose } from './reports.js'

/** What a handler is given beside its input. */
export interface HandlerContext {
  /** Aborted when the lease is lost, the time to drain is over, or the handler's own time limit has passed. */
  readonly signal: AbortSignal
}

/** The outside systems, as the engine sees them: handlers in production, models in the test kit. It fails by rejecting. */
export type Systems = (request: SystemRequest, context: HandlerContext, purpose: Purpose) => Promise<unknown>
