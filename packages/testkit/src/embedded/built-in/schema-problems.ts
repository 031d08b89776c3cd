import type { Json, JsonObject } from '@purekube/core'
import { isList, isRecord, member } from '@purekube/core/internal/json'
import { parseQuantity } from '@purekube/core/internal/quantity'
import type { Schema } from '@purekube/core/internal/schemas'
import { invalidValue, unsupported } from '../errors.js'
import { listAt, objectAt } from '../json.js'

const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/
const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/

export const isTime = (value: Json): value is string =>
  typeof value === 'string' && TIME.test(value) && !Number.isNaN(Date.parse(value))

function isBase64(value: Json): boolean {
  // Go also reads bytes from a list of numbers, and skips line breaks.
  if (typeof value !== 'string') return isList(value)
  const text = value.replace(/[\r\n]/g, '')
  return text.length % 4 === 0 && BASE64.test(text)
}

const isInt32 = (value: Json): boolean => typeof value === 'number' && (value | 0) === value

/** What a value should have been, if the server cannot decode it. */
function expectedOf(schema: Schema, value: Json): string | false {
  const { type, format } = schema
  if (format === 'quantity') return !parseQuantity(value) && 'a quantity'
  if (format === 'date-time') return !isTime(value) && 'a time'
  if (format === 'byte') return !isBase64(value) && 'base64'
  if (format === 'int32') return !isInt32(value) && 'a whole number of 32 bits'
  if (schema['x-kubernetes-int-or-string'])
    return typeof value !== 'string' && !isInt32(value) && 'a whole number or a string'
  if (type === 'integer') return !Number.isInteger(value) && 'a whole number'
  if (type === 'array') return !isList(value) && 'a list'
  if (type === 'object') return !isRecord(value) && 'an object'
  return type !== undefined && typeof value !== type && `a ${type}`
}

type Judge = (schema: Schema, value: Json, path: string) => string | false

/** Makes a search for the values that a judge objects to. */
function problemsBy(judge: Judge): (schema: Schema, object: JsonObject) => string[] {
  // Most of a stored object comes through a patch untouched, and need not be walked again.
  const sound = new WeakMap<object, Schema>()
  function walk(schema: Schema, value: Json | undefined, path: string, problems: string[]): void {
    if (value === undefined || value === null) return
    const problem = judge(schema, value, path)
    if (problem) return void problems.push(problem)
    if (typeof value !== 'object' || sound.get(value) === schema) return
    const { items, properties, additionalProperties } = schema
    const earlier = problems.length
    if (items) listAt(value).forEach((item, at) => walk(items, item, `${path}[${at}]`, problems))
    else {
      const object = objectAt(value)
      for (const name of Object.keys(object)) {
        const field = member(properties, name) ?? additionalProperties
        if (field) walk(field, object[name], path ? `${path}.${name}` : name, problems)
      }
    }
    if (problems.length === earlier && Object.isFrozen(value)) sound.set(value, schema)
  }
  return (schema, object) => {
    const problems: string[] = []
    walk(schema, object, '', problems)
    return problems
  }
}

// The value is left out, since it may be a Secret's.
const wrongTypes = problemsBy((schema, value, path) => {
  const expected = expectedOf(schema, value)
  return expected && invalidValue(path, typeof value, `must be ${expected}`)
})

const outsideEnums = problemsBy(
  ({ enum: values }, value, path) =>
    values !== undefined &&
    value !== '' &&
    !values.some((one) => one === value) &&
    unsupported(path, value, values),
)

/** The values that the server cannot decode. */
export const typeProblems = (schema: Schema, object: JsonObject): string[] =>
  wrongTypes(schema, { ...object, metadata: undefined })

/** The values of a spec that are not among those allowed. */
export const enumProblems = (schema: Schema, { spec }: JsonObject): string[] => outsideEnums(schema, { spec })
