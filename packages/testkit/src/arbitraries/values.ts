import { accepts, broken, constraintsOf, findUndeclared, identityOf } from '@purekube/core/internal/shapes'
import { stored, violationsOf, type Shape } from '@purekube/core/internal/shapes'
import * as fc from 'fast-check'
import { BUILT_IN } from './built-in.js'
import { listsOf, varietyFor, type Sizes } from './collections.js'
import { word, WORDS } from './kubernetes.js'
import { numbersFor, stringsFor } from './scalars.js'

const MAX_DEPTH = 8

/** Where in a codec values are being derived. */
interface Place {
  readonly path: string
  readonly depth: number
  /** How many different values are needed here, at least. */
  readonly variety: number
}

export const ROOT: Place = { path: '', depth: 0, variety: WORDS.length }

type Values = fc.Arbitrary<unknown>

function giveUp(shape: Shape, { path }: Place): never {
  const where = path === '' ? '' : ` at ${path.replace(/^\./, '')}`
  throw new TypeError(
    `cannot derive values for the codec ${shape.codec.name}${where}: give an arbitrary for its field`,
  )
}

const probe = <T>(values: fc.Arbitrary<T>, numRuns: number): T[] => fc.sample(values, { seed: 0, numRuns })

/** The values that pass a test, or `undefined` if none seems to: such a filter would never end. */
export const passing = <T>(
  values: fc.Arbitrary<T>,
  test: (value: T) => boolean,
): fc.Arbitrary<T> | undefined => (probe(values, 200).some(test) ? values.filter(test) : undefined)

export function valuesOf(shape: Shape, place: Place): Values {
  const candidates = builtIn(shape) ?? unchecked(shape, place)
  const { constraints, opaque, type } = shape
  const isRefined = (shape.codec as { _tag?: string })._tag === 'RefinementType' || (constraints && opaque)
  if (!constraints && !isRefined && type !== 'unknown') return candidates
  const fits = (value: unknown): boolean =>
    accepts(shape, value) && broken(constraints ?? {}, value).length === 0
  const fitting = passing(candidates, fits)
  return fitting ?? (shape.default === undefined ? giveUp(shape, place) : fc.constant(shape.default))
}

/** A type of someone's CRD may have the name of a built-in one, and other fields. */
function builtIn(shape: Shape): Values | undefined {
  const values = BUILT_IN.get(shape.title ?? '')
  const bare = { ...shape, constraints: undefined }
  const fits = (value: unknown): boolean =>
    violationsOf(bare, value).length === 0 && !findUndeclared(bare, value)
  return values && probe(values, 5).every(fits) ? values : undefined
}

/** Values of a shape's type, which may yet fail a check that is code. */
export function unchecked(shape: Shape, place: Place): Values {
  const inner = (child: Shape, step = '', variety = place.variety): Values =>
    valuesOf(child, { path: place.path + step, depth: place.depth + 1, variety })
  const shallow = place.depth < MAX_DEPTH
  const constraints = constraintsOf(shape)
  const among = (values: readonly unknown[]): Values =>
    values.length > 0 ? fc.constantFrom(...values) : giveUp(shape, place)
  const wide = (sizes: Sizes): number => Math.max(ROOT.variety, varietyFor(sizes))
  switch (shape.type) {
    case 'object': {
      const fields = [...shape.fields].filter(
        ([, field]) => field.required || shallow || field.shape.default !== undefined,
      )
      const requiredKeys = fields
        .filter(([, field]) => field.required || field.shape.default !== undefined)
        .map(([name]) => name)
      const members = fields.map(([name, field]) => [name, inner(field.shape, `.${name}`)] as const)
      return fc.record(Object.fromEntries(members), { requiredKeys, noNullPrototype: true })
    }
    case 'map': {
      const sizes = { least: constraints.minProperties, most: constraints.maxProperties }
      if (!shallow && !sizes.least) return fc.constant({})
      const values = inner(shape.values, '[*]')
      if (!shape.constraints) return fc.dictionary(word, values, { maxKeys: 3, noNullPrototype: true })
      const entries = fc.tuple(fc.constantFrom(...stringsFor({}, wide(sizes))), values)
      return listsOf(entries, sizes, ([key]) => key)?.map(Object.fromEntries) ?? giveUp(shape, place)
    }
    case 'list': {
      const sizes = { least: constraints.minItems, most: constraints.maxItems }
      if (!shallow && !sizes.least) return fc.constant([])
      const isUnique = constraints.listType === 'map' || constraints.listType === 'set'
      if (!isUnique && !shape.constraints) return fc.array(inner(shape.items, '[*]'), { maxLength: 3 })
      const items = inner(shape.items, '[*]', isUnique ? wide(sizes) : ROOT.variety)
      const identity = (item: unknown): unknown => identityOf(constraints, stored(shape.items, item))
      return listsOf(items, sizes, isUnique ? identity : undefined) ?? giveUp(shape, place)
    }
    case 'union': {
      const finite = shape.members.filter(({ type }) => shallow || type !== 'recursive')
      return fc.oneof(...finite.map((one) => inner(withConstraintsOf(shape, one))))
    }
    case 'recursive':
      return inner(shape.unfold())
    case 'enum':
      return fc.constantFrom(...shape.values)
    case 'string':
      return among(stringsFor(constraints, place.variety))
    case 'integer':
    case 'number':
      if (!shape.constraints) return fc.nat(place.variety - 1)
      return among(numbersFor(constraints, shape.type === 'integer', place.variety))
    case 'boolean':
      return fc.boolean()
    case 'null':
      return fc.constant(null)
    case 'undefined':
      return fc.constant(undefined)
    case 'unknown':
      return fc.oneof(word, fc.nat(3), fc.boolean(), fc.constant({}), fc.constant([]))
  }
}

/** The bounds of a union hold for its members. Its rules are about the whole. */
const withConstraintsOf = ({ constraints }: Shape, member: Shape): Shape =>
  constraints ? { ...member, constraints: { ...constraints, rules: [], ...member.constraints } } : member
