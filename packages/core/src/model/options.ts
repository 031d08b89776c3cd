import { distance } from 'fastest-levenshtein'
import { isList, isRecord, member } from '../json.js'
import { Misuse } from './misuse.js'

/** What an option or an argument must be. */
export interface Expectation {
  /** Such as `a string`. */
  readonly expected: string
  readonly is?: (value: unknown) => boolean
  readonly required?: boolean
  /** Going on without it would give a wrong result, so a misspelling of it is refused. */
  readonly vital?: boolean
}

/** The options of one function. */
export interface Signature<Name extends string = string> {
  readonly known: Readonly<Record<Name, Expectation>>
  /** Options that people bring from elsewhere and that must not be ignored, each with what to do instead. */
  readonly refused?: Readonly<Record<string, string>>
  /** No unknown option is harmless, so each is refused. */
  readonly closed?: boolean
}

/** An object that keeps its content in members, as a Map or a promise does not. */
export const isPlain = (value: unknown): value is Readonly<Record<string, unknown>> =>
  isRecord(value) && !(Symbol.toStringTag in value)

const isString = (value: unknown): value is string => typeof value === 'string'
const isFunction = (value: unknown): boolean => typeof value === 'function'

/** The common expectations. */
export const expects = {
  anything: { expected: 'anything' },
  string: { expected: 'a string', is: isString },
  name: { expected: 'a string that is not empty', is: (value) => isString(value) && value !== '' },
  strings: { expected: 'a list of strings', is: (value) => isList(value) && value.every(isString) },
  boolean: { expected: 'true or false', is: (value) => typeof value === 'boolean' },
  amount: { expected: 'a number from 0 up', is: (value) => typeof value === 'number' && value >= 0 },
  function: { expected: 'a function', is: isFunction },
  list: { expected: 'a list', is: isList },
  object: { expected: 'an object', is: isPlain },
  functions: {
    expected: 'an object of functions, by name',
    is: (value) => typeof value === 'object' && Object.values(value ?? {}).every(isFunction),
  },
  codec: {
    expected: 'a codec, such as struct({ ... })',
    is: (value) => isRecord(value) && isFunction(value.decode),
  },
} as const satisfies Record<string, Expectation>

export const required = (expectation: Expectation): Expectation => ({ ...expectation, required: true })

export const vital = (expectation: Expectation): Expectation => ({ ...expectation, vital: true })

export const oneOf = (...words: readonly string[]): Expectation => ({
  expected: words.map((word) => `"${word}"`).join(' or '),
  is: (value) => isString(value) && words.includes(value),
})

/** Names the type of a value and never its content, which may be secret. */
export function typeName(value: unknown): string {
  if (value === undefined) return 'nothing'
  if (value === null) return 'null'
  if (isList(value)) return 'a list'
  if (typeof value !== 'object') return `a ${typeof value}`
  return Symbol.toStringTag in value ? `a ${String(value[Symbol.toStringTag])}` : 'an object'
}

function misspeltAs(word: string, known: readonly string[]): string | undefined {
  const edits = (name: string): number => distance(word.toLowerCase(), name.toLowerCase())
  return known
    .filter((name) => edits(name) <= (name.length > 4 ? 2 : 1))
    .sort((a, b) => edits(a) - edits(b))[0]
}

/** ` (did you mean "x"?)`, or else all that is known. */
export function didYouMean(word: string, known: readonly string[]): string {
  const meant =
    misspeltAs(word, known) ?? known.find((name) => word.toLowerCase().includes(name.toLowerCase()))
  return meant === undefined ? ` (known: ${known.join(', ') || 'none'})` : ` (did you mean "${meant}"?)`
}

/** Throws a `Misuse` unless a value is as expected. */
export function checkArgument(
  where: string,
  name: string,
  value: unknown,
  { is, expected }: Expectation,
): void {
  if (is === undefined || is(value)) return
  throw new Misuse(`${where}: ${name} must be ${expected} (found ${typeName(value)})`)
}

/**
 * Throws a `Misuse` for options that would give a wrong result, and returns a warning for each harmless unknown one.
 * An option that is `undefined` or `null` counts as absent.
 */
export function checkOptions(
  where: string,
  options: unknown,
  { known, refused, closed }: Signature,
): string[] {
  checkArgument(where, 'the options', options, expects.object)
  const given = options as Readonly<Record<string, unknown>>
  const isAbsent = (name: string): boolean => given[name] === undefined || given[name] === null
  const warnings: string[] = []
  for (const name of Object.keys(given)) {
    if (Object.hasOwn(known, name) || isAbsent(name)) continue
    const unknown = `${where}: unknown option "${name}"`
    const advice = member(refused, name)
    if (advice !== undefined) throw new Misuse(`${unknown}: ${advice}`)
    const hint = didYouMean(name, Object.keys(known))
    const meant = misspeltAs(name, Object.keys(known).filter(isAbsent))
    if (closed || (meant !== undefined && (known[meant]?.vital || known[meant]?.required)))
      throw new Misuse(unknown + hint)
    warnings.push(`${unknown} is ignored${hint}`)
  }
  for (const name in known) {
    const expectation = known[name] as Expectation
    if (expectation.required || !isAbsent(name)) checkArgument(where, name, given[name], expectation)
  }
  return warnings
}

/** The same advice for several options, for {@link Signature.refused}. */
export const advise = (names: readonly string[], advice: string): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, advice]))

/** A call such as `kinds.map(reads)` passes each item's index where the options go. */
export const withoutIndex = <T>(options: T): T | undefined =>
  typeof options === 'number' ? undefined : options
