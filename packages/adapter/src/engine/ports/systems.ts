import {
  decode,
  type Commands,
  type Decoded,
  type Queries,
  type System,
  type SystemRequest,
} from '@purekube/core'
import { deepFreeze, isRecord, member } from '@purekube/core/internal/json'
import * as E from 'fp-ts/lib/Either.js'
import { messageOf } from '../errors.js'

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

export interface HandlerFailure {
  readonly message: string
  readonly detail?: string
}

/** Hands a request to its handler, and decodes the answer of a query. It never rejects. */
export async function consult(
  handlers: readonly Handler[],
  { system, name, input }: SystemRequest,
  context: HandlerContext,
): Promise<E.Either<HandlerFailure, unknown>> {
  try {
    const handler = handlers.find((one) => one.system.name === system)
    if (handler === undefined) throw new Error(`the system ${system} has no handler`)
    const reply = await handler.perform(name, input, context)
    const query = member(handler.system.queries, name)
    if (query === undefined) return E.right(undefined)
    const answer = decode(query.answer, reply)
    return E.isRight(answer)
      ? E.right(deepFreeze(answer.right))
      : E.left({ message: `${name}: ${answer.left.message}` })
  } catch (error) {
    const cause = isRecord(error) ? error.cause : undefined
    return E.left({ message: messageOf(error), ...(cause === undefined ? {} : { detail: messageOf(cause) }) })
  }
}
