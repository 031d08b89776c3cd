import type * as t from 'io-ts'
import { isList, isRecord } from '../json.js'
import { Misuse } from '../model/misuse.js'
import { advise, checkArgument, checkOptions, didYouMean, expects, oneOf } from '../model/options.js'
import type { Expectation, Signature } from '../model/options.js'
import type { DeepPartial } from '../schema/deep-partial.js'
import { constraintsOf, marked, type Constraints } from './constraints.js'
import { decodeStrictly } from './decode.js'
import { matchesPattern, NUMBER_FORMATS, STRING_FORMATS } from './formats.js'
import { formatPath } from './project.js'
import { checkRules } from './rules.js'
import { alternatives, shapeOf, type Shape } from './shape.js'
import { withDefault } from './struct.js'
import { violations } from './violations.js'

/** The second argument of {@link field}. */
export interface FieldOptions<A> extends Constraints {
  /** The value of an absent field, which therefore reads as present. Fields inside it take their own defaults. */
  readonly default?: DeepPartial<A>
}

/**
 * A field with constraints, a default or a description, under OpenAPI's names. They go into the derived CRD, and
 * drawn values keep to them. Reading does not check them, so an object stored before a constraint still decodes.
 */
export function field<A>(codec: t.Type<A>, options: FieldOptions<NoInfer<A>>): t.Type<A> {
  if (isRecord(codec) && 'optional' in codec) throw new Misuse('field: write optional(field(codec, { ... }))')
  checkArgument('field', 'the first argument', codec, expects.codec)
  checkOptions('field', options, FIELD_OPTIONS)
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== null)
  const { default: fallback, ...declared } = Object.fromEntries(given) as FieldOptions<A>
  const constraints: Constraints = declared.listMapKeys ? { listType: 'map', ...declared } : declared
  checkRules('field', constraints.rules)
  const constrained = marked(codec, { constraints })
  const shape = shapeOf(constrained)
  const problem = misfit(shape, constraints) ?? contradiction(shape) ?? listProblem(shape)
  if (problem !== undefined) throw new Misuse(`field: ${problem}`)

  const value = fallback ?? shape.default
  if (value === undefined) return constrained
  const [violation] = violations(constrained, value)
  if (violation) throw new Misuse(`field: ${formatPath(['default', ...violation.path])} ${violation.message}`)
  const decoded = decodeStrictly(codec, value)
  if (decoded._tag === 'Left') throw new Misuse(`field: default: ${decoded.left.message}`)
  return withDefault(constrained, decoded.right)
}

const number: Expectation = { expected: 'a number', is: Number.isFinite }
const count: Expectation = {
  expected: 'a whole number from 0 up',
  is: (value) => Number.isInteger(value) && Number(value) >= 0,
}

const FIELD_OPTIONS: Signature<keyof FieldOptions<unknown>> = {
  closed: true,
  known: {
    description: expects.string,
    default: expects.anything,
    minimum: number,
    maximum: number,
    exclusiveMinimum: expects.boolean,
    exclusiveMaximum: expects.boolean,
    multipleOf: { expected: 'a whole number from 1 up', is: (n) => Number.isInteger(n) && Number(n) > 0 },
    minLength: count,
    maxLength: count,
    pattern: expects.string,
    format: oneOf(...Object.keys(STRING_FORMATS), ...Object.keys(NUMBER_FORMATS)),
    enum: { expected: 'a list that is not empty', is: (value) => isList(value) && value.length > 0 },
    minItems: count,
    maxItems: count,
    minProperties: count,
    maxProperties: count,
    listType: oneOf('atomic', 'set', 'map'),
    listMapKeys: expects.strings,
    mapType: oneOf('atomic', 'granular'),
    immutable: expects.boolean,
    rules: expects.list,
  },
  refused: {
    min: 'write minimum, minLength or minItems',
    max: 'write maximum, maxLength or maxItems',
    uniqueItems: "write listType: 'set'",
    nullable: 'write t.union([codec, t.null])',
    ...advise(['required', 'optional'], 'a field is required unless it has a default or is in optional()'),
    ...advise(['rule', 'validations', 'x-kubernetes-validations'], 'write rules: [{ rule, message }]'),
  },
}

const SUBJECTS: readonly (readonly [noun: string, types: string[], options: (keyof Constraints)[]])[] = [
  ['numbers', ['integer', 'number'], ['minimum', 'maximum', 'multipleOf']],
  ['strings', ['string'], ['minLength', 'maxLength', 'pattern']],
  ['strings and numbers', ['string', 'integer', 'number'], ['enum']],
  ['lists', ['list'], ['minItems', 'maxItems', 'listType']],
  ['maps and objects', ['map', 'object'], ['minProperties', 'maxProperties', 'mapType']],
]

const typesOf = (shape: Shape): string[] =>
  alternatives(shape).map((one) => (one.type === 'enum' ? typeof one.values[0] : one.type))

/** An option that says nothing about values of this type. */
function misfit(shape: Shape, constraints: Constraints): string | undefined {
  const types = shape.title === 'Quantity' ? ['string'] : typesOf(shape)
  if (shape.title === 'Quantity' && constraints.pattern) return 'a quantity has a pattern already: use rules'
  for (const [noun, fitting, options] of SUBJECTS) {
    const option = options.find((name) => name in constraints)
    if (option && !types.some((type) => fitting.includes(type))) return `${option} is only for ${noun}`
  }
  const { format } = constraints
  if (format === undefined) return undefined
  const wanted = format in STRING_FORMATS ? 'string' : format.startsWith('int') ? 'integer' : 'number'
  return types.every((type) => type === wanted) ? undefined : `the format ${format} is only for ${wanted}s`
}

const RANGES = [
  ['minimum', 'maximum'],
  ['minLength', 'maxLength'],
  ['minItems', 'maxItems'],
  ['minProperties', 'maxProperties'],
] as const

function contradiction(shape: Shape): string | undefined {
  const constraints = constraintsOf(shape)
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, pattern = '' } = constraints
  const empty = RANGES.find(
    ([low, high]) => (constraints[low] ?? -Infinity) > (constraints[high] ?? Infinity),
  )
  if (empty) return `${empty[0]} is above ${empty[1]}`
  if (exclusiveMinimum && minimum === undefined) return 'exclusiveMinimum needs a minimum'
  if (exclusiveMaximum && maximum === undefined) return 'exclusiveMaximum needs a maximum'
  // The server would take such a CRD, and then refuse every value.
  if (typesOf(shape).includes('integer') && ![minimum ?? 0, maximum ?? 0].every(Number.isInteger))
    return 'the bounds of an integer must be whole numbers'
  try {
    matchesPattern(pattern, '')
  } catch (error) {
    return `the pattern is not in RE2's syntax, which the API server uses: ${(error as Error).message}`
  }
  const [unfit] = (constraints.enum ?? []).flatMap((value, i) =>
    violations(shape.codec, value).map(({ message }) => `enum[${i}] ${message}`),
  )
  return unfit
}

const isScalar = (shape: Shape): boolean =>
  typesOf(shape).every((type) => ['string', 'integer', 'number', 'boolean'].includes(type))

function listProblem(shape: Shape): string | undefined {
  const { listType, listMapKeys = [] } = constraintsOf(shape)
  if (shape.constraints?.listMapKeys && listType !== 'map') return "listMapKeys is only for listType: 'map'"
  const [list] = alternatives(shape)
  if (list?.type !== 'list') return undefined
  const { items } = list
  if (listType === 'set' && !isScalar(items) && constraintsOf(items).mapType !== 'atomic')
    return 'a set holds strings, numbers or booleans: give listMapKeys for a list of objects'
  if (listType !== 'map') return undefined
  if (listMapKeys.length === 0) return "listType: 'map' needs listMapKeys"
  if (items.type !== 'object') return 'listMapKeys is only for a list of structs'
  for (const name of listMapKeys) {
    const key = items.fields.get(name)
    if (!key)
      return `listMapKeys: the items have no field "${name}"${didYouMean(name, [...items.fields.keys()])}`
    if (!isScalar(key.shape)) return `listMapKeys: "${name}" must be a string, a number or a boolean`
    if (!key.required && (key.shape.default ?? key.shape.conventions?.default) === undefined)
      return `listMapKeys: "${name}" must be required, or have a default`
  }
  return undefined
}
