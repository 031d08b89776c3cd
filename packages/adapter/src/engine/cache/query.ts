import { compareStrings, matchesSelector, type Read } from '@purekube/core'
import { indexedUnder, type Entry } from './entry.js'

/** What a list asks for. */
export type Query = Pick<Extract<Read, { type: 'list' }>, 'namespace' | 'selector' | 'index'>

export const satisfies = (entry: Entry, { namespace, selector, index }: Query): boolean =>
  (namespace === undefined || entry.metadata.namespace === namespace) &&
  (index === undefined || (indexedUnder(entry, index.name)?.includes(index.value) ?? true)) &&
  (selector === undefined || matchesSelector(selector, entry.metadata.labels))

export const byNamespaceAndName = ({ metadata: a }: Entry, { metadata: b }: Entry): number =>
  compareStrings(a.namespace ?? '', b.namespace ?? '') || compareStrings(a.name, b.name)
