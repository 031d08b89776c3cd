import { timestamp, type Json, type JsonObject } from '@purekube/core'
import { isList, isRecord, member } from '@purekube/core/internal/json'
import type { Schema } from '@purekube/core/internal/schemas'
import { isEmpty, listAt, objectAt } from '../json.js'
import { defaultsOf } from './defaults.js'
import { POINTERS } from './go-types.js'
import { canonicalQuantity } from './quantity.js'
import { isTime } from './schema-problems.js'

const ZERO: Readonly<Record<string, Json>> = { string: '', integer: 0, boolean: false, object: {} }

// Most of an object comes through a patch untouched, and need not be walked again.
const formed = new WeakMap<object, Schema>()

/**
 * What a round trip through the server's Go types does to an object: unknown fields and zero values go,
 * defaults come, and quantities and times are respelt. A value of the wrong type stays as it is.
 */
export const schemaForm = (schema: Schema, object: JsonObject): JsonObject => ({
  ...structForm(schema, { ...object, metadata: undefined }),
  metadata: object.metadata,
})

function valueForm(schema: Schema, value: Json, isInMap = false): Json {
  const { items, properties, additionalProperties: values, format } = schema
  if (format === 'quantity') return canonicalQuantity(value, isInMap)
  if (format === 'date-time' && isTime(value)) return timestamp(Date.parse(value))
  if (items && isList(value))
    return listAt(value).map((item) => valueForm(items, item ?? zeroOf(items) ?? null))
  if (!isRecord(value) || formed.get(value) === schema) return value
  const given = objectAt(value)
  const result = properties ? structForm(schema, given) : values ? mapForm(values, given) : given
  formed.set(result, schema)
  return result
}

const zeroOf = ({ type, format }: Schema): Json | undefined =>
  format === 'quantity' ? '0' : format === 'date-time' ? undefined : type && ZERO[type]

const mapForm = (values: Schema, map: JsonObject): JsonObject =>
  Object.fromEntries(
    Object.entries(map).map(([key, value]) => [
      key,
      valueForm(values, value ?? zeroOf(values) ?? null, true),
    ]),
  )

function structForm({ title = '', properties = {}, required = [] }: Schema, given: JsonObject): JsonObject {
  const fields: Record<string, Json> = {}
  for (const name in given) {
    const [field, value = null] = [member(properties, name), given[name]]
    if (!field || value === null) continue
    const keepsZero = field.properties || !field.type || member(POINTERS, title)?.includes(name)
    if (keepsZero || !isEmpty(value)) fields[name] = value
  }
  const defaults = defaultsOf(title, fields)
  for (const name of [...Object.keys(defaults), ...required]) {
    const value = name in defaults ? defaults[name] : zeroOf(properties[name] ?? {})
    if (fields[name] === undefined && value !== undefined) fields[name] = value
  }
  // `serviceAccount` is an old name, which the server keeps equal to the new one.
  if (title === 'PodSpec' && fields.serviceAccountName) fields.serviceAccount = fields.serviceAccountName
  if (title === 'PersistentVolumeClaim') Object.assign(fields, { apiVersion: 'v1', kind: title })
  for (const [name, value] of Object.entries(fields)) fields[name] = valueForm(properties[name] ?? {}, value)
  return fields
}
