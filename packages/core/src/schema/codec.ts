import * as t from 'io-ts'
import { marked, type Format, type Marks } from '../codec/constraints.js'
import { NUMBER_FORMATS, STRING_FORMATS } from '../codec/formats.js'
import { integer, jsonObject, optional, struct } from '../codec/struct.js'
import type { Json } from '../json.js'
import { quantity } from '../kubernetes/quantity.js'
import { once, type Schema } from './schema.js'

/** A codec that has the shape of a stricter one, so that CRDs and drawn values still follow the schema. */
function lenient(name: string, strict: () => t.Mixed, validate: t.Validate<unknown, unknown>): t.Mixed {
  const is = (input: unknown): input is unknown => strict().is(input)
  const marks = { _tag: { value: 'LenientType' }, type: { get: strict } }
  return Object.defineProperties(new t.Type(name, is, validate, t.identity), marks)
}

/** The codec of a schema. Neither is built until it is used. */
export function lazyCodec(name: string, schema: () => Schema): t.Mixed {
  const codec = once(() => codecOf(schema()))
  return lenient(name, codec, (input, context) => codec().validate(input, context))
}

const codecs = new WeakMap<Schema, t.Mixed>()

function codecOf(schema: Schema): t.Mixed {
  const known = codecs.get(schema)
  if (known) return known
  // A schema that contains itself finds this stand-in.
  const standIn: t.Mixed = t.recursion(schema.title ?? 'object', () => codec)
  codecs.set(schema, standIn)
  const codec: t.Mixed = marked(build(schema), marksOf(schema))
  codecs.set(schema, codec)
  return codec
}

function marksOf(schema: Schema): Marks {
  const format = schema.format === 'micro-time' ? 'date-time' : (schema.format ?? '')
  const conventions = {
    format: format in STRING_FORMATS || format in NUMBER_FORMATS ? (format as Format) : undefined,
    default: schema.default,
    listType: schema['x-kubernetes-list-type'],
    listMapKeys: schema['x-kubernetes-list-map-keys'],
    mapType: schema['x-kubernetes-map-type'],
  }
  const given = Object.entries(conventions).filter(([, value]) => value !== undefined)
  return {
    title: schema.format === 'quantity' ? undefined : schema.title,
    conventions: Object.fromEntries(given),
  }
}

const SCALARS = { string: t.string, integer, number: t.number, boolean: t.boolean }

function build(schema: Schema): t.Mixed {
  switch (schema.type) {
    case 'object':
      return objectOf(schema)
    case 'array':
      return t.readonlyArray(elementOf(schema.items ?? {}))
    case undefined:
      if (schema.format === 'quantity') return quantity
      return schema['x-kubernetes-int-or-string'] ? t.union([integer, t.string]) : t.unknown
    default: {
      const scalar: t.Mixed = SCALARS[schema.type]
      if (schema.type !== 'string' || !schema.enum) return scalar
      const known = t.keyof(Object.fromEntries(schema.enum.map((value) => [String(value), null])))
      return lenient('string', () => known, scalar.validate)
    }
  }
}

const elementOf = (schema: Schema): t.Mixed =>
  schema.nullable ? t.union([codecOf(schema), t.null]) : codecOf(schema)

// The server keeps the rest of a template's metadata for itself.
const TEMPLATE_METADATA = ['name', 'namespace', 'labels', 'annotations', 'finalizers']

function objectOf(schema: Schema): t.Mixed {
  const { title, properties, additionalProperties, required = [] } = schema
  if (additionalProperties) return t.record(t.string, elementOf(additionalProperties))
  if (!properties) return jsonObject
  const fields = Object.entries(properties)
    .filter(([name]) => title !== 'ObjectMeta' || TEMPLATE_METADATA.includes(name))
    .map(
      ([name, field]) => [name, required.includes(name) ? orZero(field) : optional(codecOf(field))] as const,
    )
  const declared: t.Mixed = struct(Object.fromEntries(fields))
  return schema['x-kubernetes-preserve-unknown-fields'] ? t.intersection([declared, jsonObject]) : declared
}

const ZEROS = { object: {}, array: [], string: '', integer: 0, number: 0, boolean: false }

/** Servers do leave out required fields. They read as they do in Go. */
function orZero(schema: Schema): t.Mixed {
  // A required field must be given, so its default never applies.
  const codec = codecOf(schema.default === undefined ? schema : { ...schema, default: undefined })
  const zero: Json = schema.type ? ZEROS[schema.type] : codec.is(null) ? null : 0
  const validate: t.Validate<unknown, unknown> = (input, context) => codec.validate(input ?? zero, context)
  return lenient(codec.name, () => codec, validate)
}
