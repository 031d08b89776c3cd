import { isList, isRecord, jsonEqual, member } from '../json.js'
import type { Kind } from '../model/kind.js'
import { constraintsOf, type Constraints } from './constraints.js'
import { expectation } from './decode.js'
import { hasFormat, matchesPattern, QUANTITY_PATTERN } from './formats.js'
import { project, shapeAt, type Path } from './project.js'
import { accepts, shapeOf, type Shape } from './shape.js'
import type { Codec } from './struct.js'
import { writtenShape } from './written.js'

/** A reason why a value may not be written. It never quotes the value, which may be secret. */
export interface Violation {
  readonly path: Path
  /** Such as `must be at most 9`. */
  readonly message: string
}

/**
 * Why a value may not be written, by the types and constraints of a kind or a codec. `old` makes it an update:
 * immutable fields are then compared, and what is unchanged may stay invalid, as on the API server.
 * CEL rules are not evaluated, and undeclared fields are ignored.
 */
export function violations(source: Kind | Codec, value: unknown, old?: unknown): Violation[] {
  const shape = 'codec' in source ? writtenShape(source) : shapeOf(source)
  return violationsOf(shape, value, old)
}

export function violationsOf(shape: Shape, value: unknown, old?: unknown): Violation[] {
  const [now, before] = [stored(shape, value), old === undefined ? undefined : stored(shape, old)]
  return [...invalid(shape, now, before, []), ...(old === undefined ? [] : changed(shape, now, before, []))]
}

/** Of the violations of an update, those of immutable fields. */
export const immutableChanges = (shape: Shape, value: unknown, old: unknown): Violation[] =>
  changed(shape, stored(shape, value), stored(shape, old), [])

const defaultOf = (shape: Shape): unknown => shape.default ?? shape.conventions?.default

/** A value as the server keeps it: pruned, with its defaults, and without a `null` that its field does not take. */
export function stored(shape: Shape, given: unknown): unknown {
  const value = given ?? defaultOf(shape) ?? given
  if (shape.type === 'recursive') return stored(shape.unfold(), value)
  if (shape.type === 'list' && isList(value)) return value.map((item) => stored(shape.items, item))
  const present = shape.type === 'union' ? shape.members.filter((one) => !isNothing(one)) : []
  if (present.length === 1 && value !== null && value !== undefined) return stored(present[0] as Shape, value)
  if (!isRecord(value) || (shape.type !== 'object' && shape.type !== 'map')) return value
  const declared = shape.type === 'object' ? [...shape.fields.keys()] : []
  const names = shape.type === 'map' || shape.preserve ? [...declared, ...Object.keys(value)] : declared
  const members = names.flatMap((name) => {
    const inner = shapeAt(shape, value, name)
    const kept = inner ? stored(inner, member(value, name)) : value[name]
    const isDropped = kept === undefined || (kept === null && inner !== undefined && !accepts(inner, null))
    return isDropped ? [] : [[name, kept] as const]
  })
  return Object.fromEntries(members)
}

const isNothing = ({ type }: Shape): boolean => type === 'null' || type === 'undefined'

const at = (value: unknown, name: string): unknown => (isRecord(value) ? member(value, name) : undefined)

/** What tells an item of a set or a keyed list from the others. */
export const identityOf = ({ listMapKeys }: Constraints, item: unknown): unknown =>
  listMapKeys ? listMapKeys.map((key) => at(item, key)) : item

/** The item of an old list that a new one continues. Only a keyed list has such pairs. */
export function counterpart(constraints: Constraints, item: unknown, old: unknown): unknown {
  if (constraints.listType !== 'map' || !isList(old)) return undefined
  return old.find((one) => jsonEqual(identityOf(constraints, one), identityOf(constraints, item)))
}

function invalid(shape: Shape, value: unknown, old: unknown, path: Path): Violation[] {
  if (old !== undefined && jsonEqual(value, old)) return []
  const here = (messages: readonly string[]): Violation[] => messages.map((message) => ({ path, message }))
  const wrongType = here([`must be ${expectation(shape)}`])
  const constraints = constraintsOf(shape)
  const own = here(broken(constraints, value))
  if (shape.title === 'Quantity')
    return isQuantity(value) ? own : here(['must be a quantity, such as "500m"'])
  switch (shape.type) {
    case 'recursive':
      return [...own, ...invalid(shape.unfold(), value, old, path)]
    case 'union': {
      const results = shape.members.map((one) => invalid(one, value, old, path))
      if (results.some((result) => result.length === 0)) return own
      return results[shape.members.findIndex((one) => accepts(one, project(one, value)))] ?? wrongType
    }
    case 'list': {
      if (!isList(value)) return wrongType
      const inItems = value.flatMap((item, i) =>
        invalid(shape.items, item, counterpart(constraints, item, old), [...path, i]),
      )
      const repeated = duplicates(constraints, value).map((i) => ({
        path: [...path, i],
        message: 'is a duplicate',
      }))
      return [...own, ...inItems, ...repeated]
    }
    case 'map':
    case 'object': {
      if (!isRecord(value)) return wrongType
      const missing = [...(shape.type === 'object' ? shape.fields : [])]
        .filter(([name, field]) => field.required && !Object.hasOwn(value, name))
        .map(([name]) => ({ path: [...path, name], message: 'is required' }))
      const inMembers = Object.keys(value).flatMap((name) => {
        const inner = shapeAt(shape, value, name)
        return inner ? invalid(inner, value[name], at(old, name), [...path, name]) : []
      })
      return [...own, ...missing, ...inMembers]
    }
    default:
      return accepts(shape, value) ? own : wrongType
  }
}

const isQuantity = (value: unknown): boolean =>
  typeof value === 'string' ? matchesPattern(QUANTITY_PATTERN, value) : Number.isInteger(value)

function duplicates(constraints: Constraints, items: readonly unknown[]): number[] {
  if (constraints.listType !== 'map' && constraints.listType !== 'set') return []
  const identities = items.map((item) => identityOf(constraints, item))
  return [...items.keys()].filter((i) => identities.findIndex((one) => jsonEqual(one, identities[i])) < i)
}

/** The constraints that a value itself breaks, whatever lies inside it. */
export function broken(constraints: Constraints, value: unknown): string[] {
  const { minLength, maxLength, minItems, maxItems, minProperties, maxProperties } = constraints
  if (isList(value)) return outside(value.length, minItems, maxItems, 'item')
  if (isRecord(value)) return outside(Object.keys(value).length, minProperties, maxProperties, 'member')
  if (typeof value !== 'string' && typeof value !== 'number') return []
  const { pattern, format, enum: values } = constraints
  const isText = typeof value === 'string'
  return [
    ...(isText ? outside([...value].length, minLength, maxLength, 'character') : beyond(constraints, value)),
    ...(isText && pattern && !matchesPattern(pattern, value) ? [`must match ${pattern}`] : []),
    ...(format && !hasFormat(format, value) ? [`must have the format ${format}`] : []),
    ...(values?.includes(value) === false ? [`must be one of ${JSON.stringify(values)}`] : []),
  ]
}

function outside(count: number, least = 0, most = Infinity, noun = ''): string[] {
  const amount = (n: number): string => `${n} ${noun}${n === 1 ? '' : 's'}`
  if (count < least) return [`must have at least ${amount(least)}`]
  return count > most ? [`must have at most ${amount(most)}`] : []
}

function beyond(constraints: Constraints, value: number): string[] {
  const {
    minimum = -Infinity,
    maximum = Infinity,
    exclusiveMinimum,
    exclusiveMaximum,
    multipleOf,
  } = constraints
  if (exclusiveMinimum ? value <= minimum : value < minimum)
    return [`must be ${exclusiveMinimum ? 'above' : 'at least'} ${minimum}`]
  if (exclusiveMaximum ? value >= maximum : value > maximum)
    return [`must be ${exclusiveMaximum ? 'below' : 'at most'} ${maximum}`]
  return multipleOf && value % multipleOf !== 0 ? [`must be a multiple of ${multipleOf}`] : []
}

/** The immutable fields that differ. An item or a map's member may come and go with its immutable fields. */
function changed(shape: Shape, value: unknown, old: unknown, path: Path): Violation[] {
  const constraints = constraintsOf(shape)
  if (constraints.immutable) return same(shape, value, old) ? [] : [{ path, message: 'is immutable' }]
  const inPair = (inner: Shape, now: unknown, before: unknown, step: string | number): Violation[] =>
    now === undefined || before === undefined ? [] : changed(inner, now, before, [...path, step])
  switch (shape.type) {
    case 'object':
      return [...shape.fields].flatMap(([name, field]) =>
        field.setLater
          ? inPair(field.shape, at(value, name), at(old, name), name)
          : changed(field.shape, at(value, name), at(old, name), [...path, name]),
      )
    case 'map':
      return Object.keys(isRecord(value) ? value : {}).flatMap((name) =>
        inPair(shape.values, at(value, name), at(old, name), name),
      )
    case 'list':
      return (isList(value) ? value : []).flatMap((item, i) =>
        inPair(shape.items, item, counterpart(constraints, item, old), i),
      )
    case 'union':
      return shape.members.flatMap((one) => changed(one, value, old, path))
    default:
      return []
  }
}

/** Equality as CEL has it: the order of a set or a keyed list does not count. */
function same(shape: Shape | undefined, a: unknown, b: unknown): boolean {
  if (isList(a) && isList(b) && a.length === b.length) {
    const { listType = 'atomic' } = constraintsOf(shape ?? {})
    const items = shapeAt(shape, a, 0)
    return a.every((item, i) => (listType === 'atomic' ? [b[i]] : b).some((one) => same(items, item, one)))
  }
  if (!isRecord(a) || !isRecord(b)) return (a ?? null) === (b ?? null)
  return Object.keys({ ...a, ...b }).every((name) => same(shapeAt(shape, a, name), at(a, name), at(b, name)))
}
