import type { Json, JsonObject } from '@purekube/core'
import { isList, isRecord } from '@purekube/core/internal/json'
import { filterDeep, isEmpty, listAt, objectAt } from '../json.js'

export type Normalize = (value: JsonObject) => JsonObject

interface Form {
  /** Fields that vanish when they are `''`, `0`, `false` or `{}`, before any default applies. */
  readonly omitEmpty?: readonly string[]
  readonly defaults?: JsonObject | ((value: JsonObject) => JsonObject)
  /** The forms of nested objects, or of each item where the field is a list. */
  readonly fields?: Readonly<Record<string, Normalize>>
}

/** Describes what a round trip through the server's Go type does to an object. */
export function form({ omitEmpty = [], defaults = {}, fields = {} }: Form): Normalize {
  return (value) => {
    const result: Record<string, Json | undefined> = {}
    for (const name in value)
      if (!omitEmpty.includes(name) || !isEmpty(value[name])) result[name] = value[name]
    const missing = typeof defaults === 'function' ? defaults(result) : defaults
    for (const name in missing)
      if (result[name] === undefined && missing[name] !== undefined) result[name] = missing[name]
    for (const name in fields) {
      const [nested, normalize] = [result[name], fields[name] as Normalize]
      if (isList(nested)) result[name] = listAt(nested).map((item) => normalize(objectAt(item)))
      else if (isRecord(nested)) result[name] = normalize(objectAt(nested))
    }
    return result
  }
}

const isStored = (value: Json): boolean => value !== null && !(isList(value) && value.length === 0)

/** The form of a whole object. Protobuf, in which built-in kinds are stored, has no nulls and no empty lists. */
export function storedForm(description: Form = {}): Normalize {
  const normalize = form(description)
  return (object) =>
    normalize({ ...objectAt(filterDeep({ ...object, metadata: true }, isStored)), metadata: object.metadata })
}

export const selectorForm = form({ omitEmpty: ['matchLabels'] })
