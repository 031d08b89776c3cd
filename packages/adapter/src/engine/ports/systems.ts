import type { Commands, Decoded, Queries, System, SystemRequest } from '@purekube/core'
import type { Purpose } from './reports.js'

/** What a handler is given beside its input. */
export interface HandlerContext {
  /** Aborted when the run must stop at once: the lease is lost, or the time to drain is over. */
  readonly signal: AbortSignal
}

/**
 * A function for each query and command of a system. To fail, throw. The error's message reaches the
 * controller, so keep it constant and free of secrets; its `cause` is only logged.
 */
export type Implementation<Q extends Queries, C extends Commands> = {
  readonly [N in keyof Q]: (
    input: Decoded<Q[N]['input']>,
    context: HandlerContext,
  ) => Decoded<Q[N]['answer']> | Promise<Decoded<Q[N]['answer']>>
} & { readonly [N in keyof C]: (input: Decoded<C[N]['input']>, context: HandlerContext) => unknown }

/** Carries out the queries and commands of one outside system. Make one with {@link handle}. */
export interface Handler {
  /** The system that it answers for. */
  readonly system: System
  /** Carries out one query or command. */
  perform(name: string, input: unknown, context: HandlerContext): Promise<unknown>
}

/** Implements an outside system, for the `handlers` of `run`. */
export function handle<Q extends Queries, C extends Commands>(
  system: System<Q, C>,
  implementation: NoInfer<Implementation<Q, C>>,
): Handler {
  const functions = implementation as Readonly<
    Record<string, (input: unknown, context: HandlerContext) => unknown>
  >
  return {
    system,
    async perform(name, input, context) {
      if (functions[name] === undefined) throw new Error(`the handler of ${system.name} has no ${name}`)
      return await functions[name](input, context)
    },
  }
}

/** The outside systems, as the engine sees them: handlers in production, models in the test kit. It fails by rejecting. */
export type Systems = (request: SystemRequest, context: HandlerContext, purpose: Purpose) => Promise<unknown>

export const viaHandlers =
  (handlers: readonly Handler[] = []): Systems =>
  async ({ system, name, input }, context) => {
    const handler = handlers.find((one) => one.system.name === system)
    if (handler === undefined) throw new Error(`the system ${system} has no handler`)
    return await handler.perform(name, input, context)
  }
