import { timestamp, type Condition, type LabelSelector, type ManifestMetadata } from '@purekube/core'
import { expects } from '@purekube/core/internal/model'
import * as fc from 'fast-check'
import { vetOptions } from '../scenario/options.js'

// Few values, so that names, labels and selectors meet often.
export const WORDS = ['a', 'b', 'c', 'a-b']
export const word = fc.constantFrom(...WORDS)
const labelKey = fc.constantFrom('app', 'tier', 'example.com/role')

/** Labels from a small set, so that {@link arbitrarySelector} often matches them. */
export const arbitraryLabels = (): fc.Arbitrary<Readonly<Record<string, string>>> =>
  fc.dictionary(labelKey, word, { maxKeys: 3, noNullPrototype: true })

/** Narrows {@link arbitraryMetadata}. */
export interface MetadataConstraints {
  /** The names to choose from. Default: `a`, `b`, `c` and `a-b`. */
  readonly names?: readonly string[]
  /** The namespaces to choose from. An empty list leaves the namespace out. Default: `default`. */
  readonly namespaces?: readonly string[]
}

/** A name, a namespace and perhaps labels. */
export function arbitraryMetadata(constraints: MetadataConstraints = {}): fc.Arbitrary<ManifestMetadata> {
  vetOptions('an arbitrary', constraints, { known: { names: expects.strings, namespaces: expects.strings } })
  const { names, namespaces = ['default'] } = constraints
  const name = names ? fc.constantFrom(...names) : word
  const namespace = namespaces.length > 0 ? fc.constantFrom(...namespaces) : fc.constant(undefined)
  return fc.tuple(name, namespace, arbitraryLabels()).map(([name, namespace, labels]) => ({
    name,
    ...(namespace === undefined ? {} : { namespace }),
    ...(Object.keys(labels).length === 0 ? {} : { labels }),
  }))
}

/** Valid conditions, at most one of each type. Default types: `Ready`, `Progressing` and `Degraded`. */
export function arbitraryConditions(
  types: readonly string[] = ['Ready', 'Progressing', 'Degraded'],
): fc.Arbitrary<Condition[]> {
  const condition = fc.record(
    {
      type: fc.constantFrom(...types),
      status: fc.constantFrom('True', 'False', 'Unknown'),
      reason: fc.constantFrom('AsExpected', 'Waiting', 'Failed'),
      message: fc.constantFrom('', 'some text'),
      lastTransitionTime: fc
        .nat(3600)
        .map((seconds) => timestamp(Date.UTC(2029, 11, 31, 23) + seconds * 1000)),
    },
    { noNullPrototype: true },
  )
  return fc.uniqueArray(condition, { selector: ({ type }) => type, maxLength: types.length })
}

/** Valid label selectors, with every operator. */
export function arbitrarySelector(): fc.Arbitrary<LabelSelector> {
  const plain = { noNullPrototype: true }
  const values = fc.uniqueArray(word, { minLength: 1, maxLength: 2 })
  const expression = fc.oneof(
    fc.record({ key: labelKey, operator: fc.constantFrom('In', 'NotIn'), values }, plain),
    fc.record({ key: labelKey, operator: fc.constantFrom('Exists', 'DoesNotExist') }, plain),
  )
  const fields = { matchLabels: arbitraryLabels(), matchExpressions: fc.array(expression, { maxLength: 2 }) }
  return fc.record(fields, { ...plain, requiredKeys: [] })
}
