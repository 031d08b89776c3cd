// Checks that several kinds share.
import { labelSelector, matchesSelector, selectorProblem } from '@purekube/core'
import type { Json, JsonObject, Manifest } from '@purekube/core'
import { duplicate, invalidValue, required } from '../errors.js'
import { objectAt, textAt } from '../json.js'
import { nameProblems } from '../metadata.js'
import { meansTheSame } from './quantity.js'

export const when = (isBroken: unknown, problem: string): string[] => (isBroken ? [problem] : [])

export const specChanged = (object: Manifest, before: Manifest): boolean =>
  !meansTheSame(object.spec, before.spec)

export const labelsOf = (template: Json | undefined): Readonly<Record<string, string>> =>
  objectAt(objectAt(objectAt(template).metadata).labels) as Readonly<Record<string, string>>

export const negatives = (path: string, value: JsonObject, fields: readonly string[]): string[] =>
  fields
    .filter((field) => Number(value[field]) < 0)
    .map((field) => invalidValue(`${path}.${field}`, value[field], 'must be greater than or equal to 0'))

export const duplicates = (path: string, items: readonly JsonObject[], field: string): string[] =>
  items.flatMap((item, at) =>
    item[field] && items.findIndex((other) => other[field] === item[field]) < at
      ? [duplicate(`${path}[${at}].${field}`, item[field])]
      : [],
  )

export const labelNameProblems = (path: string, name: Json | undefined): string[] =>
  name ? nameProblems(path, textAt(name), 'label') : [required(path)]

export const portNumberProblems = (path: string, port: Json | undefined): string[] =>
  Number(port) >= 1 && Number(port) <= 65535
    ? []
    : [invalidValue(path, port, 'must be between 1 and 65535, inclusive')]

const PORT_NAME = /^(?=.{1,15}$)(?=.*[a-z])[a-z0-9]+(-[a-z0-9]+)*$/

export const portNameProblems = (path: string, name: Json | undefined): string[] =>
  PORT_NAME.test(textAt(name))
    ? []
    : [invalidValue(path, name, "must be at most 15 lowercase letters, digits and inner '-', with a letter")]

export function selectorProblems(path: string, selector: Json | undefined): string[] {
  if (selector === undefined) return []
  const problem = labelSelector.is(selector) ? selectorProblem(selector) : 'not a valid selector'
  return problem ? [invalidValue(path, selector, problem)] : []
}

export function mismatchProblems({ selector, template }: JsonObject): string[] {
  const problems = selectorProblems('spec.selector', selector)
  if (problems.length > 0 || !labelSelector.is(selector) || matchesSelector(selector, labelsOf(template)))
    return problems
  const why = '`selector` does not match template `labels`'
  return [invalidValue('spec.template.metadata.labels', labelsOf(template), why)]
}

/** Whether two values differ in any field but these. */
export function differBeyond(fields: readonly string[], a: JsonObject, b: JsonObject): boolean {
  const blanks = Object.fromEntries(fields.map((field) => [field, undefined]))
  return !meansTheSame({ ...a, ...blanks }, { ...b, ...blanks })
}
