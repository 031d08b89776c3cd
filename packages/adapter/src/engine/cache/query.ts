import { compareStrings, matchesSelector, type Read } from '@purekube/core'
import type { Entry } from './entry.js'

/** What a list asks for. */
export type Query = Pick<Extract<Read, { type: 'list' }>, 'namespace' | 'selector' | 'index'>

export const satisfies = ({ metadata, indexed }: Entry, { namespace, selector, index }: Query): boolean =>
  (namespace === undefined || metadata.namespace === namespace) &&
  (index === undefined || (indexed[index.name]?.includes(index.value) ?? true)) &&
  (selector === undefined || matchesSelector(selector, metadata.labels))

export const byNamespaceAndName = ({ metadata: a }: Entry, { metadata: b }: Entry): number =>
  compareStrings(a.namespace ?? '', b.namespace ?? '') || compareStrings(a.name, b.name)
