import * as t from 'io-ts'
import { optional, stringMap, struct } from '../codec/struct.js'
import { isList, member } from '../json.js'
import { Misuse } from '../model/misuse.js'
import { expects, isPlain, typeName } from '../model/options.js'

/** Picks objects by their labels. An empty one matches everything. */
export type LabelSelector = {
  readonly matchLabels?: Readonly<Record<string, string>>
  readonly matchExpressions?: readonly {
    readonly key: string
    /** `In`, `NotIn`, `Exists` or `DoesNotExist`. */
    readonly operator: string
    readonly values?: readonly string[]
  }[]
}

/**
 * The codec of a label selector. It accepts any operator; {@link selectorProblem} tells a valid one.
 * It keeps unknown keys, since a bare map of labels would otherwise decode to the selector that matches everything.
 */
export const labelSelector: t.Type<LabelSelector> = Object.assign(
  struct({
    matchLabels: optional(stringMap),
    matchExpressions: optional(
      t.readonlyArray(
        struct({ key: t.string, operator: t.string, values: optional(t.readonlyArray(t.string)) }),
      ),
    ),
  }),
  { keepsStrays: true, marks: { title: 'LabelSelector', conventions: { mapType: 'atomic' } } },
)

type Requirement = NonNullable<LabelSelector['matchExpressions']>[number]

const requirementsOf = ({ matchLabels, matchExpressions }: LabelSelector): Requirement[] => [
  ...Object.entries(matchLabels ?? {}).map(([key, value]) => ({ key, operator: 'In', values: [value] })),
  ...(matchExpressions ?? []).map((one) => ({ ...one, values: one.values ?? [] })),
]

const FORM = 'a selector is { matchLabels, matchExpressions }'

const isRequirement = (value: unknown): boolean =>
  isPlain(value) &&
  typeof value.key === 'string' &&
  typeof value.operator === 'string' &&
  expects.strings.is(value.values ?? []) &&
  Object.keys(value).every((name) => name === 'key' || name === 'operator' || name === 'values')

/** Why a value is no selector at all. Read as one, most such values would match everything. */
export function selectorFormProblem(selector: unknown): string | undefined {
  if (!isPlain(selector)) return `${FORM}, not ${typeName(selector)}`
  for (const name in selector) {
    if (name !== 'matchLabels' && name !== 'matchExpressions')
      return `${FORM}, and has no "${name}": put labels under matchLabels`
  }
  const labels = selector.matchLabels ?? {}
  if (!isPlain(labels)) return `matchLabels must be a map of strings (found ${typeName(labels)})`
  for (const key in labels) {
    if (typeof labels[key] !== 'string')
      return `"${key}" in matchLabels must be a string (found ${typeName(labels[key])})`
  }
  const expressions = selector.matchExpressions ?? []
  return isList(expressions) && expressions.every(isRequirement)
    ? undefined
    : `${FORM}, and matchExpressions is a list of { key, operator, values }, with strings`
}

function meets(value: string | undefined, { operator, values }: Requirement): boolean {
  const listed = value !== undefined && (values ?? []).includes(value)
  if (operator === 'In') return listed
  if (operator === 'NotIn') return !listed
  return operator === (value === undefined ? 'DoesNotExist' : 'Exists')
}

/** Whether labels meet a selector. `NotIn` matches an object that lacks the key. What is no selector throws. */
export function matchesSelector(
  selector: LabelSelector,
  labels: Readonly<Record<string, string>> | undefined,
): boolean {
  const problem = selectorFormProblem(selector)
  if (problem) throw new Misuse(`matchesSelector: ${problem}`)
  for (const key in selector.matchLabels) if (member(labels, key) !== selector.matchLabels[key]) return false
  return selector.matchExpressions?.every((one) => meets(member(labels, one.key), one)) ?? true
}

/** Whether any labels at all can meet every one of some selectors. */
export function isSatisfiable(...selectors: readonly LabelSelector[]): boolean {
  const requirements = selectors.flatMap(requirementsOf)
  return requirements.every(({ key }) => {
    const same = requirements.filter((one) => one.key === key)
    // No valid value has a space, so that stands for all the values that are not named.
    const candidates = [undefined, ' ', ...same.flatMap(({ values = [] }) => values)]
    return candidates.some((value) => same.every((one) => meets(value, one)))
  })
}

const NAME = /^[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?$/
const PREFIX = /^(?=.{1,253}$)[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/

function isLabelKey(key: string): boolean {
  const slash = key.indexOf('/')
  return NAME.test(key.slice(slash + 1)) && (slash < 0 || PREFIX.test(key.slice(0, slash)))
}

function problemOf({ key, operator, values = [] }: Requirement): string | undefined {
  const takesValues = operator === 'In' || operator === 'NotIn'
  if (!takesValues && operator !== 'Exists' && operator !== 'DoesNotExist') {
    return `"${operator}" is not a valid label selector operator`
  }
  if (!isLabelKey(key)) return `"${key}" is not a valid label key`
  if (takesValues !== values.length > 0)
    return `${operator} on "${key}" ${takesValues ? 'needs' : 'takes no'} values`
  return values.every((value) => value === '' || NAME.test(value))
    ? undefined
    : `a value of "${key}" is not a valid label value`
}

/** Why the API server would refuse a selector, or `undefined` for a valid one. */
export const selectorProblem = (selector: LabelSelector): string | undefined =>
  selectorFormProblem(selector) ??
  requirementsOf(selector)
    .map(problemOf)
    .find((problem) => problem !== undefined)

/** A selector as the API server's `labelSelector` parameter has it. */
export const formatSelector = (selector: LabelSelector): string =>
  requirementsOf(selector)
    .map(({ key, operator, values = [] }) => {
      if (operator === 'Exists') return key
      if (operator === 'DoesNotExist') return `!${key}`
      if (values.length === 1) return `${key}${operator === 'In' ? '=' : '!='}${values.join()}`
      return `${key} ${operator.toLowerCase()} (${values.join()})`
    })
    .join()
