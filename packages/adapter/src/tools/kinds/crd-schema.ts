import { compareStrings } from '@purekube/core'
import { isList, isRecord } from '@purekube/core/internal/json'
import { ANY, type Definition, type Node } from './definition.js'
import type { Names } from './names.js'

type Raw = Readonly<Record<string, unknown>>

/** Where a schema is: the name that its type would get, and the fields that lead to it. */
interface Place {
  readonly name: string
  readonly path: readonly string[]
}

const MAX_DEPTH = 40
const TYPE_FIELDS = { apiVersion: { type: 'string' }, kind: { type: 'string' }, metadata: { type: 'object' } }

const strings = (value: unknown): string[] =>
  isList(value) ? value.filter((item) => typeof item === 'string') : []

/** Turns the schema of one version of a CRD, which may be any JSON, into definitions. */
export class CrdSchema {
  /** The named types below the kind. */
  readonly nested: Definition[] = []

  constructor(
    private readonly names: Names,
    private readonly warn: (problem: string) => void,
  ) {}

  root(raw: unknown, name: string): Node {
    const isUsable = isRecord(raw) && raw.type === 'object'
    if (!isUsable) this.warn('it has no schema of an object, so its fields are plain JSON')
    const schema: Raw = isUsable ? raw : { ...ANY }
    const { apiVersion: _apiVersion, kind: _kind, metadata: _metadata, ...properties } = propertiesOf(schema)
    // A new object has no status yet.
    const required = strings(schema.required).filter((field) => field !== 'status')
    return this.struct({ ...schema, required }, properties, { name, path: [] })
  }

  private convert(raw: unknown, place: Place): Node {
    if (!isRecord(raw)) return this.giveUp(place, 'its schema is not an object')
    if (place.path.length > MAX_DEPTH) return this.giveUp(place, `it is more than ${MAX_DEPTH} levels deep`)
    if (raw.$ref !== undefined) return this.giveUp(place, '$ref is not followed')
    const node = this.typed(raw, place)
    const fallback = ['string', 'number', 'boolean'].includes(typeof raw.default) ? raw.default : undefined
    return { ...node, nullable: raw.nullable === true || undefined, default: fallback as Node['default'] }
  }

  private typed(raw: Raw, place: Place): Node {
    if (raw['x-kubernetes-int-or-string'] === true) return { 'x-kubernetes-int-or-string': true }
    switch (raw.type) {
      case 'object':
        return this.object(raw, place)
      case 'array':
        return this.list(raw, place)
      case 'string':
      case 'integer':
      case 'number':
      case 'boolean': {
        const type = raw.type === 'integer' ? 'number' : raw.type
        const values = isList(raw.enum) ? raw.enum.filter((value) => typeof value === type) : []
        return { type: raw.type, enum: values.length > 0 ? (values as Node['enum']) : undefined }
      }
      default:
        if (raw.type !== undefined) return this.giveUp(place, "its type is not one of OpenAPI's")
        return raw['x-kubernetes-preserve-unknown-fields'] ? ANY : this.giveUp(place, 'it has no type')
    }
  }

  private list(raw: Raw, { name, path }: Place): Node {
    const keys = strings(raw['x-kubernetes-list-map-keys'])
    return {
      type: 'array',
      items: this.convert(raw.items, { name, path: [...path, '*'] }),
      'x-kubernetes-list-type': (['atomic', 'map', 'set'] as const).find(
        (type) => type === raw['x-kubernetes-list-type'],
      ),
      'x-kubernetes-list-map-keys': keys.length > 0 ? keys : undefined,
    }
  }

  private object(raw: Raw, { name: wish, path }: Place): Node {
    const properties = propertiesOf(raw)
    const marker: Node =
      raw['x-kubernetes-map-type'] === 'atomic' ? { 'x-kubernetes-map-type': 'atomic' } : {}
    if (Object.keys(properties).length === 0) {
      if (!isRecord(raw.additionalProperties)) return { type: 'object', ...ANY, ...marker }
      const additionalProperties = this.convert(raw.additionalProperties, {
        name: wish,
        path: [...path, '*'],
      })
      return { type: 'object', additionalProperties, ...marker }
    }
    const name = this.names.claim(wish)
    const fields = raw['x-kubernetes-embedded-resource'] ? { ...properties, ...TYPE_FIELDS } : properties
    this.nested.push({ name, schema: { ...this.struct(raw, fields, { name, path }), ...marker } })
    return { $ref: { name } }
  }

  private struct(raw: Raw, properties: Raw, { name, path }: Place): Node {
    const demanded = new Set(strings(raw.required))
    const fields = new Map<string, Node>()
    const required: string[] = []
    let isOpen = Boolean(raw['x-kubernetes-preserve-unknown-fields'] || raw.additionalProperties)
    for (const field of Object.keys(properties).sort(compareStrings)) {
      const place = { name: `${name} ${field}`, path: [...path, field] }
      const schema = properties[field]
      // Neither the compiler nor io-ts can tell such a field from the one that objects inherit.
      if (field in Object.prototype) {
        this.giveUp(place, 'every JavaScript object has a member of that name')
        isOpen = true
        continue
      }
      fields.set(field, this.convert(schema, place))
      const mayBeLeftOut = isRecord(schema) && (schema.default !== undefined || schema.nullable === true)
      if (demanded.has(field) && !mayBeLeftOut) required.push(field)
    }
    return {
      title: name,
      type: 'object',
      required: required.length > 0 ? required : undefined,
      properties: Object.fromEntries(fields),
      ...(isOpen && ANY),
    }
  }

  private giveUp({ path }: Place, reason: string): Node {
    this.warn(`${path.join('.')} is plain JSON: ${reason}`)
    return ANY
  }
}

const propertiesOf = ({ properties }: Raw): Raw => (isRecord(properties) ? properties : {})
