import { jsonEqual, type Json } from '@purekube/core'
import { isList, isRecord } from '@purekube/core/internal/json'
import { matchesPattern } from '@purekube/core/internal/shapes'
import { duplicate, invalidValue, required, unsupported } from '../errors.js'
import { listAt, objectAt, textAt } from '../json.js'
import { hasFormat } from './formats.js'
import { identityOf, isUnchanged, pathTo, placesIn, type Place } from './place.js'
import type { Schema } from './schema.js'

/** What breaks OpenAPI's constraints. A value that an update leaves alone may stay invalid. */
export function constraintProblems(place: Place): string[] {
  if (isUnchanged(place)) return []
  const { schema, value, path } = place
  const { keywords } = schema
  const actual = typeOf(value)
  const wanted = keywords['x-kubernetes-int-or-string'] === true ? 'integer,string' : textAt(keywords.type)
  const fits =
    !wanted ||
    wanted.includes(actual) ||
    (wanted === 'number' && actual === 'integer') ||
    (value === null && keywords.nullable === true)
  if (!fits) return [invalidValue(path, actual, `${path} in body must be of type ${wanted}: "${actual}"`)]

  // No enum allows null, not even one that lists it.
  const allowed = listAt(keywords.enum)
  if (allowed.length > 0 && (value === null || !allowed.some((one) => jsonEqual(one, value))))
    return [unsupported(path, value, allowed)]
  if (value === null) return []
  return [...ownProblems(place), ...branchProblems(place), ...placesIn(place).flatMap(constraintProblems)]
}

const typeOf = (value: Json): string =>
  value === null ? 'null' : isList(value) ? 'array' : Number.isInteger(value) ? 'integer' : typeof value

function ownProblems({ schema, value, path }: Place): string[] {
  const { minItems, maxItems, minProperties, maxProperties } = schema.keywords
  if (typeof value === 'number') return numberProblems(schema, value, path)
  if (typeof value === 'string') return textProblems(schema, value, path)
  if (isList(value)) return countProblems(path, value.length, 'items', minItems, maxItems)
  if (!isRecord(value)) return []
  const missing = schema.required.filter((name) => !Object.hasOwn(value, name))
  return [
    ...countProblems(path, Object.keys(value).length, 'properties', minProperties, maxProperties),
    ...missing.map((name) => required(pathTo(path, name))),
  ]
}

function countProblems(path: string, count: number, noun: string, least?: Json, most?: Json): string[] {
  if (typeof least === 'number' && count < least)
    return [invalidValue(path, count, `${path} in body should have at least ${least} ${noun}`)]
  if (typeof most === 'number' && count > most)
    return [`${path}: Too many: ${count}: must have at most ${most} items`]
  return []
}

function numberProblems({ keywords }: Schema, value: number, path: string): string[] {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf, type } = keywords
  const should = (what: string): string[] => [invalidValue(path, value, `${path} in body should be ${what}`)]
  if (typeof minimum === 'number' && (exclusiveMinimum ? value <= minimum : value < minimum))
    return should(`greater than ${exclusiveMinimum ? '' : 'or equal to '}${minimum}`)
  if (typeof maximum === 'number' && (exclusiveMaximum ? value >= maximum : value > maximum))
    return should(`less than ${exclusiveMaximum ? '' : 'or equal to '}${maximum}`)
  if (typeof multipleOf === 'number' && !isMultiple(value, multipleOf))
    return should(`a multiple of ${multipleOf}`)
  // The format int32 is not enforced.
  return type === 'integer' && Math.abs(value) >= 2 ** 63 ? should('an integer of 64 bits') : []
}

function isMultiple(value: number, factor: number): boolean {
  if (Number.isInteger(value) && Number.isInteger(factor)) return value % factor === 0
  const times = value / factor
  return Math.abs(times - Math.round(times)) <= 1e-9 * Math.abs(times)
}

function textProblems({ keywords }: Schema, value: string, path: string): string[] {
  const { minLength, maxLength, pattern, format } = keywords
  const must = (what: string): string[] => [invalidValue(path, value, `${path} in body ${what}`)]
  // The message speaks of bytes, but the server counts code points.
  if (typeof maxLength === 'number' && [...value].length > maxLength)
    return [`${path}: Too long: may not be more than ${maxLength} bytes`]
  if (typeof minLength === 'number' && [...value].length < minLength)
    return must(`should be at least ${minLength} chars long`)
  if (typeof pattern === 'string' && !matches(pattern, value)) return must(`should match '${pattern}'`)
  if (typeof format === 'string' && !hasFormat(value, format))
    return must(`must be of type ${format}: ${JSON.stringify(value)}`)
  return []
}

/** No real server would have taken a CRD with a malformed pattern, so there is no refusal to imitate. */
function matches(pattern: string, text: string): boolean {
  try {
    return matchesPattern(pattern, text)
  } catch {
    return true
  }
}

/** Within a branch, nothing is forgiven for being unchanged. */
function branchProblems({ schema: { allOf, anyOf, oneOf, not }, value, path }: Place): string[] {
  const problemsBy = (schema: Schema): string[] => constraintProblems({ schema, value, path })
  const holds = (schema: Schema): boolean => problemsBy(schema).length === 0
  const must = (what: string): string => invalidValue(path || '<nil>', '', `"${path}" must ${what}`)
  const problems = allOf.flatMap(problemsBy)
  if (anyOf.length > 0 && !anyOf.some(holds)) problems.push(must('validate at least one schema (anyOf)'))
  if (oneOf.length > 0 && oneOf.filter(holds).length !== 1)
    problems.push(must('validate one and only one schema (oneOf)'))
  if (not && holds(not)) problems.push(must('not validate the schema (not)'))
  return problems
}

/** Repeated items of sets and keyed lists. */
export function duplicateProblems(place: Place): string[] {
  const { schema, value, stored, path } = place
  if (typeof value !== 'object' || value === stored) return []
  const problems = placesIn(place).flatMap(duplicateProblems)
  if (schema.listType !== 'map' && schema.listType !== 'set') return problems
  const identities = listAt(value).map((item) => identityOf(schema, item))
  identities.forEach((identity, at) => {
    if (identities.findIndex((other) => jsonEqual(other, identity)) < at)
      problems.push(duplicate(`${path}[${at}]`, identity))
  })
  return problems
}

/** An object within the object has to say what it is. */
export function embeddedProblems(place: Place): string[] {
  const { schema, value, stored, path } = place
  if (typeof value !== 'object' || value === null || value === stored) return []
  const missing =
    path && schema.isResource ? ['apiVersion', 'kind'].filter((name) => !objectAt(value)[name]) : []
  return [
    ...missing.map((name) => required(pathTo(path, name))),
    ...placesIn(place).flatMap(embeddedProblems),
  ]
}
