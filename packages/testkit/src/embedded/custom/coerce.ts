import type { Json } from '@purekube/core'
import { isList, member, setMember } from '@purekube/core/internal/json'
import { listAt, objectAt } from '../json.js'
import type { Schema } from './schema.js'

const RESOURCE_FIELDS = ['apiVersion', 'kind', 'metadata']

interface Leniency {
  readonly keepsUnknown?: boolean
  readonly keepsNulls?: boolean
}

/** Prunes unknown fields and stray nulls, and applies defaults. What it shares with `stored` is so already. */
export function coerce(schema: Schema, value: Json, stored?: Json, inherited: Leniency = {}): Json {
  if (typeof value !== 'object' || value === null || value === stored) return value
  const { keepsNulls } = inherited
  const keepsUnknown = schema.keepsUnknown || inherited.keepsUnknown
  const { items } = schema
  if (isList(value)) {
    if (!items) return value
    return listAt(value).map((item) =>
      coerce(items, settleNull(items, item) ?? null, undefined, { keepsUnknown, keepsNulls }),
    )
  }

  const [fields, storedFields] = [objectAt(value), objectAt(stored)]
  const result: Record<string, Json> = {}
  for (const name in fields) {
    const child = schema.properties.get(name) ?? schema.additional
    if (schema.isResource && RESOURCE_FIELDS.includes(name)) setMember(result, name, fields[name])
    else if (child) {
      const item = settleNull(child, fields[name])
      if (item !== undefined)
        setMember(result, name, coerce(child, item, member(storedFields, name), { keepsNulls }))
      else if (keepsNulls) setMember(result, name, fields[name])
    } else if (keepsUnknown) setMember(result, name, fields[name])
  }
  for (const [name, child] of schema.defaulted) {
    if (!Object.hasOwn(result, name)) setMember(result, name, coerce(child, child.default ?? null))
  }
  return result
}

const settleNull = (schema: Schema, value: Json | undefined): Json | undefined =>
  value === null && schema.keywords.nullable !== true ? schema.default : value
