import type { Handler } from '@purekube/adapter'
import { messageOf } from '@purekube/adapter/internal/text'

/** A request that went wrong. The message is for the log, and holds no secret. */
export class RequestError extends Error {
  constructor(
    message: string,
    /** Set if the reply's status was the problem. */
    readonly status?: number,
  ) {
    super(message)
  }
}

/** A failure's text may end up in a status condition. If it varied, each write would cause another reconcile. */
export const withConstantErrors = (handler: Handler): Handler => ({
  system: handler.system,
  perform: (name, input, context) =>
    handler.perform(name, input, context).catch((error: unknown) => {
      const status = error instanceof RequestError ? error.status : undefined
      const problem = status === undefined ? 'no usable answer' : `HTTP ${status}`
      throw new Error(`${name}: ${problem}`, { cause: messageOf(error) })
    }),
})
