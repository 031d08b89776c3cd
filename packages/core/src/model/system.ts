import type { Codec } from '../codec/struct.js'

/** The reads of an outside system, by name: the codecs of what each takes and gives. */
export type Queries = Readonly<Record<string, { readonly input: Codec; readonly answer: Codec }>>

/** The writes of an outside system, by name: the codec of what each takes. */
export type Commands = Readonly<Record<string, { readonly input: Codec }>>

/** Something outside Kubernetes that a controller reads with `ask` and writes with `call`. */
export interface System<Q extends Queries = Queries, C extends Commands = Commands> {
  /** Names it in plans, logs and journals. */
  readonly name: string
  /** What can be asked. */
  readonly queries: Q
  /** What can be called. */
  readonly commands: C
}

/** One query or command, as JSON. */
export interface SystemRequest {
  /** The system's name. */
  readonly system: string
  /** The name of the query or command. */
  readonly name: string
  /** Its argument. */
  readonly input: unknown
}

/** Declares an outside system. Handlers answer for it in production, and a model does in tests. */
export const system = <
  Q extends Queries = Record<never, never>,
  C extends Commands = Record<never, never>,
>(options: {
  readonly name: string
  readonly queries?: Q
  readonly commands?: C
}): System<Q, C> => ({
  name: options.name,
  queries: options.queries ?? ({} as Q),
  commands: options.commands ?? ({} as C),
})
