import { jsonEqual, type Json } from '@purekube/core'
import { isList, member } from '@purekube/core/internal/json'
import { duplicate, invalidValue, required, unsupported } from '../errors.js'
import { listAt, objectAt, textAt } from '../json.js'
import type { Schema } from './schema.js'

/** Adds the problems of a value. As on the real server, a value that an update leaves alone may stay invalid. */
export function validate(
  schema: Schema,
  value: Json,
  stored: Json | undefined,
  path: string,
  problems: string[],
): void {
  const { keywords } = schema
  if (jsonEqual(value, stored) || (value === null && keywords.nullable === true)) return

  const actual = typeOf(value)
  const wanted = keywords['x-kubernetes-int-or-string'] === true ? 'integer,string' : textAt(keywords.type)
  if (wanted && !wanted.includes(actual) && !(wanted === 'number' && actual === 'integer')) {
    problems.push(invalidValue(path, actual, `${path} in body must be of type ${wanted}: "${actual}"`))
    return
  }
  if (keywords.enum && !listAt(keywords.enum).some((one) => jsonEqual(one, value))) {
    problems.push(unsupported(path, value, listAt(keywords.enum)))
  }

  if (typeof value === 'number') problems.push(...numberProblems(schema, value, path))
  else if (typeof value === 'string') problems.push(...textProblems(schema, value, path))
  else if (isList(value)) validateItems(schema, listAt(value), listAt(stored), path, problems)
  else if (actual === 'object') {
    const [fields, prefix] = [objectAt(value), path && `${path}.`]
    for (const name in fields) {
      const child = schema.properties.get(name) ?? schema.additional
      if (child)
        validate(child, fields[name] ?? null, member(objectAt(stored), name), prefix + name, problems)
    }
    for (const name of schema.required)
      if (!Object.hasOwn(fields, name)) problems.push(required(prefix + name))
  }
}

const typeOf = (value: Json): string =>
  value === null ? 'null' : isList(value) ? 'array' : Number.isInteger(value) ? 'integer' : typeof value

function numberProblems({ keywords }: Schema, value: number, path: string): string[] {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum } = keywords
  const beyond = (side: string, limit: number, exclusive: Json | undefined): string[] => [
    invalidValue(
      path,
      value,
      `${path} in body should be ${side} than ${exclusive ? '' : 'or equal to '}${limit}`,
    ),
  ]
  if (typeof minimum === 'number' && (exclusiveMinimum ? value <= minimum : value < minimum)) {
    return beyond('greater', minimum, exclusiveMinimum)
  }
  if (typeof maximum === 'number' && (exclusiveMaximum ? value >= maximum : value > maximum)) {
    return beyond('less', maximum, exclusiveMaximum)
  }
  return []
}

function textProblems(
  { keywords: { minLength, maxLength }, pattern }: Schema,
  value: string,
  path: string,
): string[] {
  if (typeof maxLength === 'number' && value.length > maxLength && [...value].length > maxLength) {
    return [`${path}: Too long: may not be more than ${maxLength} bytes`]
  }
  if (typeof minLength === 'number' && value.length < minLength) {
    return [invalidValue(path, value, `${path} in body should be at least ${minLength} chars long`)]
  }
  return pattern?.test(value) === false
    ? [invalidValue(path, value, `${path} in body should match '${pattern.source}'`)]
    : []
}

function validateItems(
  schema: Schema,
  items: readonly Json[],
  stored: readonly Json[],
  path: string,
  problems: string[],
): void {
  const {
    minItems,
    maxItems,
    'x-kubernetes-list-type': listType,
    'x-kubernetes-list-map-keys': keys,
  } = schema.keywords
  if (typeof minItems === 'number' && items.length < minItems) {
    problems.push(invalidValue(path, items.length, `${path} in body should have at least ${minItems} items`))
  }
  if (typeof maxItems === 'number' && items.length > maxItems) {
    problems.push(`${path}: Too many: ${items.length}: must have at most ${maxItems} items`)
  }
  const identityOf = (item: Json): Json =>
    listType === 'map'
      ? Object.fromEntries(
          listAt(keys)
            .map(textAt)
            .map((key) => [key, objectAt(item)[key]]),
        )
      : item
  const seen = new Set<string>()
  items.forEach((item, at) => {
    // Only the items of a keyed list can be paired with the stored ones.
    const counterpart =
      listType === 'map' ? stored.find((old) => jsonEqual(identityOf(old), identityOf(item))) : undefined
    if (schema.items) validate(schema.items, item, counterpart, `${path}[${at}]`, problems)
    if (listType !== 'map' && listType !== 'set') return
    const identity = JSON.stringify(identityOf(item))
    if (seen.has(identity)) problems.push(duplicate(`${path}[${at}]`, identityOf(item)))
    seen.add(identity)
  })
}
