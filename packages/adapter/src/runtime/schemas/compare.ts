import { conditionList } from '@purekube/core'
import { isList, isRecord, member } from '@purekube/core/internal/json'
import type { Shape } from '@purekube/core/internal/shapes'

/** Schemas by name, as `components.schemas` of an OpenAPI document has them. None is trusted to be well formed. */
export type Components = Readonly<Record<string, unknown>>

type Schema = Readonly<Record<string, unknown>>

const NOUNS = {
  object: 'an object',
  array: 'a list',
  string: 'a string',
  number: 'a number',
  boolean: 'true or false',
}

type JsonType = keyof typeof NOUNS

const PRESERVE = 'x-kubernetes-preserve-unknown-fields'
const RESOURCE = 'x-kubernetes-embedded-resource'
const RESOURCE_FIELDS = ['apiVersion', 'kind', 'metadata']

/**
 * The declared fields that a kind's schema lacks or types differently, a phrase each.
 * Types differ only if no value can have both, so whatever is in doubt fits.
 */
export function mismatches(shape: Shape, schema: Schema, components: Components = {}): string[] {
  const root = { ...opaqueIfBare(resolve(schema, components)), [RESOURCE]: true }
  return new Comparison(components).compare(shape, root, '')
}

class Comparison {
  /** The schemas that each recursive codec has met. */
  private readonly met = new Map<Shape, Set<unknown>>()

  constructor(private readonly components: Components) {}

  compare(shape: Shape, given: unknown, path: string): string[] {
    if (shape.type === 'recursive') return this.unfold(shape.unfold(), given, path)
    if (shape.type === 'union') return this.closest(shape.members, given, path)
    const schema = resolve(given, this.components)
    const [declared, published] = [typesOfShape(shape), typesOfSchema(schema)]
    if (declared.length === 0 || published.length === 0) return []
    if (!declared.some((type) => published.includes(type)))
      return [`${path} is ${inWords(published)}, not ${inWords(declared)}`]
    if (shape.type === 'map') return this.compare(shape.values, schema.additionalProperties, `${path}.*`)
    if (shape.type === 'list') {
      // A list that preserves unknown fields does so for its items.
      const items = schema[PRESERVE] ? { allOf: [schema.items], [PRESERVE]: true } : schema.items
      const found = this.compare(shape.items, items, `${path}[]`)
      // The standard codec also serves the older form of a condition, which has no generation.
      const excused = shape.codec === conditionList ? `${path}[].observedGeneration is missing` : undefined
      return found.filter((one) => one !== excused)
    }
    if (shape.type !== 'object' || schema.type !== 'object') return []
    return [...shape.fields].flatMap(([name, field]) =>
      this.field(field.shape, schema, name, path === '' ? name : `${path}.${name}`),
    )
  }

  private field(shape: Shape, parent: Schema, name: string, path: string): string[] {
    const schema = member(propertiesOf(parent), name)
    // The server keeps these whole, whatever a CRD says of them.
    if (parent[RESOURCE] && RESOURCE_FIELDS.includes(name) && !refersElsewhere(schema)) return []
    if (schema !== undefined) return this.compare(shape, schema, path)
    if (parent.additionalProperties) return this.compare(shape, parent.additionalProperties, path)
    return parent[PRESERVE] || isAbsence(shape) ? [] : [`${path} is missing`]
  }

  /** A union fits if one member does. Otherwise a member of the right type is the one that was meant. */
  private closest(members: readonly Shape[], schema: unknown, path: string): string[] {
    const results = members.filter((one) => !isAbsence(one)).map((one) => this.compare(one, schema, path))
    const distance = (found: string[]): number =>
      found[0]?.startsWith(`${path} is `) ? Number.MAX_SAFE_INTEGER : found.length
    return results.sort((a, b) => distance(a) - distance(b))[0] ?? []
  }

  private unfold(shape: Shape, schema: unknown, path: string): string[] {
    const met = this.met.get(shape) ?? new Set()
    if (met.has(schema)) return []
    this.met.set(shape, met.add(schema))
    return this.compare(shape, schema, path)
  }
}

const isAbsence = ({ type }: Shape): boolean => type === 'null' || type === 'undefined'

const inWords = (types: readonly JsonType[]): string =>
  [...new Set(types)].map((type) => NOUNS[type]).join(' or ')

const listIn = (value: unknown): readonly unknown[] => (isList(value) ? value : [])

const propertiesOf = ({ properties }: Schema): Schema => (isRecord(properties) ? properties : {})

const refersElsewhere = (schema: unknown): boolean =>
  isRecord(schema) && ('$ref' in schema || listIn(schema.allOf).some(refersElsewhere))

/** A named type without fields, such as RawExtension, holds anything. Inside a CRD, such an object holds nothing. */
const opaqueIfBare = (schema: Schema): Schema =>
  schema.properties ? schema : { ...schema, [PRESERVE]: true }

/** One schema in place of `$ref` and `allOf`. What cannot be followed allows anything. */
function resolve(schema: unknown, components: Components, followed: readonly string[] = []): Schema {
  if (!isRecord(schema)) return {}
  const { $ref, allOf, ...own } = schema
  if (typeof $ref === 'string') {
    const target = followed.includes($ref)
      ? {}
      : member(components, $ref.replace('#/components/schemas/', ''))
    return opaqueIfBare(resolve(target, components, [...followed, $ref]))
  }
  return listIn(allOf)
    .map((part) => resolve(part, components, followed))
    .reduce(
      (whole, part) => ({ ...part, ...whole, properties: { ...propertiesOf(part), ...propertiesOf(whole) } }),
      own,
    )
}

/** Empty if any type will do. */
function typesOfSchema(schema: Schema): JsonType[] {
  if (schema['x-kubernetes-int-or-string'] || schema.format === 'int-or-string') return ['number', 'string']
  if (schema.type !== undefined) return jsonType(schema.type)
  const alternatives = listIn(schema.oneOf ?? schema.anyOf).map((one) => jsonType(isRecord(one) && one.type))
  return alternatives.some((types) => types.length === 0) ? [] : alternatives.flat()
}

/** Empty if any type will do. */
function typesOfShape(shape: Shape): JsonType[] {
  if (shape.type === 'enum') return shape.values.flatMap((value) => jsonType(typeof value))
  return jsonType(shape.type === 'map' ? 'object' : shape.type === 'list' ? 'array' : shape.type)
}

function jsonType(name: unknown): JsonType[] {
  if (name === 'integer') return ['number']
  return typeof name === 'string' && Object.hasOwn(NOUNS, name) ? [name as JsonType] : []
}
