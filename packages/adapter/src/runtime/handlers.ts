import { setImmediate } from 'node:timers/promises'
import type { Commands, Decoded, Queries, System } from '@purekube/core'
import { InputError } from '../engine/errors.js'
import type { HandlerContext, Systems } from '../engine/ports/systems.js'
import { systemClock } from './clock.js'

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

/** Options of {@link handle}. */
export interface HandlerOptions {
  /** After this long a query or command fails, and its `signal` is aborted. Default: no limit. */
  readonly timeoutSeconds?: number
}

/** Implements an outside system, for the `handlers` of `run`. */
export function handle<Q extends Queries, C extends Commands>(
  system: System<Q, C>,
  implementation: NoInfer<Implementation<Q, C>>,
  options: HandlerOptions = {},
): Handler {
  const { timeoutSeconds, ...unknown } = options
  const [stray] = Object.keys(unknown)
  if (stray !== undefined) throw new InputError(`handle has no option "${stray}" (known: timeoutSeconds)`)
  if (timeoutSeconds !== undefined && !(Number.isFinite(timeoutSeconds) && timeoutSeconds > 0))
    throw new InputError(`timeoutSeconds must be a number above 0, not ${timeoutSeconds}`)
  const functions = implementation as Readonly<
    Record<string, (input: unknown, context: HandlerContext) => unknown>
  >
  const perform: Handler['perform'] = async (name, input, context) => {
    if (functions[name] === undefined) throw new Error(`the handler of ${system.name} has no ${name}`)
    return await functions[name](input, context)
  }
  return { system, perform: timeoutSeconds === undefined ? perform : withTimeout(perform, timeoutSeconds) }
}

const withTimeout =
  (perform: Handler['perform'], seconds: number): Handler['perform'] =>
  (name, input, { signal }) =>
    new Promise((resolve, reject) => {
      const own = new AbortController()
      const cleanUp = (): void => {
        cancel()
        signal.removeEventListener('abort', stop)
      }
      const abort = (reason: Error): void => {
        cleanUp()
        reject(reason)
        own.abort(reason)
      }
      const stop = (): void => abort(signal.reason as Error)
      const cancel = systemClock.after(seconds * 1000, () =>
        abort(new Error(`${name}: no answer within ${seconds} s`)),
      )
      signal.addEventListener('abort', stop)
      void perform(name, input, { signal: own.signal }).then(resolve, reject).finally(cleanUp)
    })

export const viaHandlers =
  (handlers: readonly Handler[] = []): Systems =>
  async ({ system, name, input }, context) => {
    const handler = handlers.find((one) => one.system.name === system)
    if (handler === undefined) throw new Error(`the system ${system} has no handler`)
    try {
      return await handler.perform(name, input, context)
    } finally {
      // A long plan of handlers that do no I/O would otherwise keep the lease and the probes from their turn.
      await setImmediate()
    }
  }
