import { constraintsOf } from '../codec/constraints.js'
import { QUANTITY_PATTERN } from '../codec/formats.js'
import { formatPath } from '../codec/project.js'
import { accepts, type Shape } from '../codec/shape.js'
import { violationsOf } from '../codec/violations.js'
import { mayBeAbsent, presenceRules, UNCHANGED } from './immutability.js'
import { ANYTHING, compact, withRules, type OpenApi, type Place } from './open-api.js'
import { INT_OR_STRING, orNull, unionOf } from './union.js'

/** The structural schema that admits what a shape does, under its constraints. */
export function schemaOf(shape: Shape, place: Place): OpenApi {
  if (shape.opaque) place.warn(place.path, `a CRD cannot express ${shape.opaque}, and admits more than it`)
  const constraints = place.own ? constraintsOf(shape) : (shape.constraints ?? {})
  const { immutable, rules = [], listType, listMapKeys, mapType, ...keywords } = constraints
  const unpaired = place.unpaired || (shape.type === 'list' && listType !== 'map')
  const inside = { ...place, unpaired, guarded: place.guarded || immutable }
  const { nullable, ...typed }: OpenApi = {
    ...typeOf(shape, inside),
    ...keywords,
    ...compact({
      'x-kubernetes-list-type': listType,
      'x-kubernetes-list-map-keys': listMapKeys,
      'x-kubernetes-map-type': mapType,
    }),
  }
  const all = immutable ? [UNCHANGED, ...rules] : rules
  if (place.unpaired && all.some(({ rule }) => /\boldSelf\b/.test(rule)))
    place.refuse(place.path, 'it cannot be compared with its old value unless the list has listMapKeys')
  if (all.length > 0 && typed.type === undefined && !typed['x-kubernetes-int-or-string'])
    place.refuse(place.path, 'a field of no one type can have no rules, and cannot be immutable')
  const schema = withRules(nullable ? orNull(typed) : typed, all)
  if (shape.default === undefined) return schema
  // `withDefault` does not check its value, as `field` does.
  const [violation] = place.own ? violationsOf(shape, shape.default) : []
  if (violation)
    place.refuse(place.path, `${formatPath(['default', ...violation.path])} ${violation.message}`)
  return { ...schema, default: shape.default }
}

function typeOf(shape: Shape, place: Place): OpenApi {
  if (shape.title === 'Quantity') return { ...INT_OR_STRING, pattern: QUANTITY_PATTERN }
  const element = { ...place, path: `${place.path}[*]`, guarded: false }
  switch (shape.type) {
    case 'object':
      return objectOf(shape, place)
    case 'map':
      return { type: 'object', additionalProperties: keepingNull(shape.values, element) }
    case 'list':
      return { type: 'array', items: schemaOf(shape.items, element) }
    case 'enum': {
      const isWhole = place.own && shape.values.every(Number.isInteger)
      return { type: isWhole ? 'integer' : typeof shape.values[0], enum: shape.values }
    }
    case 'union': {
      // The keys of a nullable list may have been given to the union.
      const { listType } = constraintsOf(shape)
      const members = membersOf(shape).map((one) =>
        schemaOf(listType ? { ...one, constraints: { ...one.constraints, listType } } : one, place),
      )
      return { ...unionOf(members, place), ...(admitsNull(shape) && { nullable: true }) }
    }
    case 'string':
    case 'number':
    case 'integer':
    case 'boolean':
      return { type: shape.type }
    case 'recursive':
      place.warn(place.path, 'a CRD cannot express recursion, and admits anything here')
      return ANYTHING
    default:
      if (!accepts(shape, Symbol('anything')))
        place.warn(place.path, `a CRD cannot express the codec ${shape.codec.name}, and admits anything here`)
      return ANYTHING
  }
}

const membersOf = (union: Shape & { type: 'union' }): Shape[] =>
  union.members.filter(({ type }) => type !== 'null' && type !== 'undefined')

const admitsNull = (shape: Shape): boolean =>
  shape.type === 'union' ? shape.members.some(admitsNull) : shape.type === 'null'

/** The server drops a `null` that the schema does not name. Here the codec would miss it. */
function keepingNull(shape: Shape, place: Place): OpenApi {
  const schema = schemaOf(shape, place)
  return shape.default === undefined && accepts(shape, null) ? orNull(schema) : schema
}

function objectOf(shape: Shape & { type: 'object' }, place: Place): OpenApi {
  const fields = [...shape.fields]
  const required = fields.filter(([, field]) => field.required).map(([name]) => name)
  const toGuard = fields.filter(([, field]) => !place.guarded && !field.setLater && mayBeAbsent(field))
  const properties = fields.map(([name, field]) => {
    const path = place.path === '' ? name : `${place.path}.${name}`
    const guarded = place.guarded || toGuard.some(([one]) => one === name)
    return [
      name,
      (field.required ? keepingNull : schemaOf)(field.shape, { ...place, path, guarded }),
    ] as const
  })
  const schema = {
    type: 'object',
    ...(fields.length > 0 && { properties: Object.fromEntries(properties) }),
    ...(required.length > 0 && { required }),
    ...((shape.preserve || !place.own) && ANYTHING),
  }
  return withRules(
    schema,
    toGuard.flatMap(([name, field]) => presenceRules(name, field, place)),
  )
}
