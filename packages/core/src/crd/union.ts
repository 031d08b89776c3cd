import { jsonEqual, member } from '../json.js'
import { ANYTHING, compact, type OpenApi, type Place } from './open-api.js'

export const INT_OR_STRING: OpenApi = {
  anyOf: [{ type: 'integer' }, { type: 'string' }],
  'x-kubernetes-int-or-string': true,
}

/** The schema of a choice between some schemas. Where none is exact, it admits more, and warns. */
export function unionOf(schemas: readonly OpenApi[], place: Place): OpenApi {
  const [first = ANYTHING] = schemas
  if (schemas.every((schema) => jsonEqual(schema, first))) return first
  const warn = (): void => place.warn(place.path, 'a CRD cannot express this union, and admits more than it')
  const types = new Set(schemas.map((schema) => schema.type))
  const isBare = (schema: OpenApi): boolean => Object.keys(schema).length === 1
  if (types.size === 2 && types.has('integer') && types.has('string')) {
    if (!schemas.every(isBare)) warn()
    return place.own ? INT_OR_STRING : { 'x-kubernetes-int-or-string': true }
  }
  if (place.own && schemas.every((schema) => schema.properties)) return choiceOfStructs(schemas, warn)
  const isEnum = (schema: OpenApi): boolean => jsonEqual(schema, { type: first.type, enum: schema.enum })
  const merged = schemas.reduce(widen)
  const isCovered = types.size === 1 && schemas.some((one) => isBare(one) && jsonEqual(one, merged))
  if (!schemas.every(isEnum) && !isCovered) warn()
  return merged
}

/** All the members' fields, and under `anyOf` what each member requires and which tags it has. */
function choiceOfStructs(members: readonly OpenApi[], warn: () => void): OpenApi {
  const names = [...new Set(members.flatMap((one) => Object.keys(one.properties ?? {})))]
  const properties = names.map((name): [string, OpenApi] => {
    const declared = members.flatMap<OpenApi>((one) => member(one.properties, name) ?? [])
    const merged = declared.reduce(widen)
    const isTag = (one: OpenApi): boolean => jsonEqual(one, { type: merged.type, enum: one.enum })
    if (!declared.every((one) => jsonEqual(one, merged) || isTag(one))) warn()
    // The server would give one member's default to the others too.
    const { default: _default, ...undefaulted } = merged
    return [name, declared.length === members.length ? merged : undefaulted]
  })
  const anyOf = members.map(({ type: _type, required, properties = {}, ...rest }) => {
    if (Object.keys(rest).some((keyword) => !(keyword in ANYTHING))) warn()
    const tags = Object.entries(properties).filter(([, one]) => one.enum)
    const enums = Object.fromEntries(tags.map(([name, one]) => [name, { enum: one.enum }]))
    return compact({ required, properties: tags.length > 0 ? enums : undefined })
  })
  const isOpen = members.some((one) => one['x-kubernetes-preserve-unknown-fields'])
  return { type: 'object', properties: Object.fromEntries(properties), anyOf, ...(isOpen && ANYTHING) }
}

/** A schema that admits whatever either one does. */
export function widen(a: OpenApi, b: OpenApi): OpenApi {
  if (jsonEqual(a, b)) return a
  const merged = widenPresent(a, b)
  return a.nullable || b.nullable ? orNull(merged) : merged
}

function widenPresent(a: OpenApi, b: OpenApi): OpenApi {
  if (a.type !== b.type || a.type === undefined) return ANYTHING
  if (a.items && b.items) return { type: 'array', items: widen(a.items, b.items) }
  if (a.enum && b.enum) return { type: a.type, enum: [...new Set([...a.enum, ...b.enum])] }
  if (a.type !== 'object') return { type: a.type }
  const names = Object.keys({ ...a.properties, ...b.properties })
  const properties = names.map((name): [string, OpenApi] => {
    const both = [a, b].flatMap<OpenApi>(
      (one) => member(one.properties, name) ?? one.additionalProperties ?? [],
    )
    return [name, both.reduce(widen)]
  })
  return { type: 'object', properties: Object.fromEntries(properties), ...ANYTHING }
}

/** The server holds a `null` against an `enum`, even one that lists it, but not against an `allOf`. */
export function orNull(schema: OpenApi): OpenApi {
  const { enum: values, ...rest } = schema
  return { ...rest, ...(values && { allOf: [{ enum: values }] }), nullable: true }
}
