import { compareStrings, type LabelSelector } from '@purekube/core'
import { member } from '@purekube/core/internal/json'
import { indexedUnder, type Entry } from './entry.js'
import type { Query } from './query.js'

/** A way to group entries that serves a query. */
export interface Criterion {
  /** The same for all queries that can share a grouping. */
  readonly id: string
  /** Where to look. The values of any one choice find every match. */
  readonly choices: readonly (readonly string[])[]
  readonly perNamespace: boolean
  /** `undefined` when the entry might have any value. */
  valuesOf(entry: Entry): readonly string[] | undefined
}

/** A label that every match has, with one of these values or else with any. */
interface Demand {
  readonly label: string
  readonly values?: readonly string[]
}

const demandsOf = ({ matchLabels, matchExpressions }: LabelSelector = {}): Demand[] => [
  ...Object.entries(matchLabels ?? {}).map(([label, value]) => ({ label, values: [value] })),
  ...(matchExpressions ?? []).flatMap(({ key: label, operator, values }) =>
    operator === 'In' ? { label, values: [...new Set(values)] } : operator === 'Exists' ? { label } : [],
  ),
]

/** The narrowest criterion: the query's index, or else all the labels that it demands, in whatever order it names them. */
export function criterionFor({ namespace, selector, index }: Query): Criterion {
  const perNamespace = namespace !== undefined
  if (index) {
    const valuesOf = (entry: Entry): readonly string[] | undefined => indexedUnder(entry, index.name)
    return { id: `${perNamespace} index ${index.name}`, choices: [[index.value]], perNamespace, valuesOf }
  }
  const demands = demandsOf(selector).sort((a, b) => compareStrings(a.label, b.label))
  // The values of only one label are spelt out, since those of several would multiply.
  const wide = demands.find(({ values }) => values?.length !== 1 && values !== undefined)
  const parts = demands.map((one) => [one.label, one === wide || one.values?.length === 1] as const)
  const spell = (valueOf: (at: number) => string | undefined): string =>
    JSON.stringify(parts.map(([, byValue], at) => byValue && valueOf(at)))
  const choice = (wide?.values ?? ['']).map((value) =>
    spell((at) => (demands[at] === wide ? value : demands[at]?.values?.[0])),
  )
  const valuesOf = ({ metadata }: Entry): readonly string[] => {
    const found = parts.map(([label]) => member(metadata.labels, label))
    return found.includes(undefined) ? [] : [spell((at) => found[at])]
  }
  return { id: `${perNamespace} labels ${JSON.stringify(parts)}`, choices: [choice], perNamespace, valuesOf }
}

/**
 * A criterion that takes more memory, but serves every selector. Where keys differ in the very names of the labels
 * that they ask for, a grouping for each would cost the keys times the entries.
 */
export function byAnyLabel({ namespace, selector, index }: Query): Criterion | undefined {
  const choices = demandsOf(selector).map(
    ({ label, values }) => values?.map((value) => `${label}=${value}`) ?? [label],
  )
  if (index || choices.length === 0) return undefined
  const perNamespace = namespace !== undefined
  const valuesOf = ({ metadata }: Entry): readonly string[] =>
    Object.entries(metadata.labels ?? {}).flatMap(([label, value]) => [label, `${label}=${value}`])
  return { id: `${perNamespace} any label`, choices, perNamespace, valuesOf }
}
