import type { Codec } from '../codec/struct.js'
import { isRecord } from '../json.js'
import { checkOptions, expects, required, vital, type Expectation, type Signature } from './options.js'
import { withWarnings } from './warnings.js'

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

export const aSystem: Expectation = {
  expected: 'what system() makes',
  is: (value) => isRecord(value) && typeof value.name === 'string' && 'queries' in value,
}

const operations = (...parts: readonly string[]): Expectation =>
  vital({
    expected: `an object of { ${parts.join(', ')} } codecs, by name`,
    is: (value) =>
      isRecord(value) &&
      Object.values(value).every(
        (one) => isRecord(one) && parts.every((part) => expects.codec.is(one[part])),
      ),
  })

const SYSTEM_OPTIONS: Signature<keyof System> = {
  known: {
    name: required(expects.name),
    queries: operations('input', 'answer'),
    commands: operations('input'),
  },
}

/** Declares an outside system. Handlers answer for it in production, and a model does in tests. */
export const system = <
  Q extends Queries = Record<never, never>,
  C extends Commands = Record<never, never>,
>(options: {
  readonly name: string
  readonly queries?: Q
  readonly commands?: C
}): System<Q, C> => {
  const warnings = checkOptions(`system ${options?.name ?? ''}`.trim(), options, SYSTEM_OPTIONS)
  const { name, queries, commands } = options
  return withWarnings({ name, queries: queries ?? ({} as Q), commands: commands ?? ({} as C) }, warnings)
}
