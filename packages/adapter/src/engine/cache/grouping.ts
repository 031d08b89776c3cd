import { member } from '@purekube/core/internal/json'
import { Topics, type Reader } from './dependencies.js'
import { indexedUnder, type Entry } from './entry.js'
import { satisfies, type Query } from './query.js'

/** The narrowest way to group entries that serves a query: by an index, a label, or not at all. */
export interface Criterion {
  readonly id: string
  /** The value that the query looks for. */
  readonly value: string
  readonly perNamespace: boolean
  /** `undefined` when the entry might have any value. */
  valuesOf(entry: Entry): readonly string[] | undefined
}

export function criterionFor({ namespace, selector, index }: Query): Criterion {
  const perNamespace = namespace !== undefined
  if (index) {
    const valuesOf = (entry: Entry): readonly string[] | undefined => indexedUnder(entry, index.name)
    return { id: `${perNamespace} index ${index.name}`, value: index.value, perNamespace, valuesOf }
  }
  const [label, value] = Object.entries(selector?.matchLabels ?? {})[0] ?? []
  if (label === undefined || value === undefined)
    return { id: `${perNamespace}`, value: '', perNamespace, valuesOf: () => [''] }
  const valuesOf = (entry: Entry): readonly string[] => {
    const found = member(entry.metadata.labels, label)
    return found === undefined ? [] : [found]
  }
  return { id: `${perNamespace} label ${label}`, value, perNamespace, valuesOf }
}

/** A view's entries in buckets by one criterion, with the readers of each bucket. */
export class Grouping {
  private readonly buckets = new Map<string, Set<Entry>>()
  private readonly everywhere = new Set<Entry>()
  private readonly topics: Topics

  constructor(
    private readonly criterion: Criterion,
    onUnused: () => void,
  ) {
    this.topics = new Topics(onUnused)
  }

  list(query: Query, value: string, reader: Reader): Entry[] {
    const bucket = `${query.namespace ?? ''}/${value}`
    // Without a selector, whatever is in the bucket concerns the reader, and no test need be kept.
    this.topics.subscribe(reader, bucket, query.selector && ((entry) => satisfies(entry, query)))
    const found: Entry[] = []
    for (const entry of this.buckets.get(bucket) ?? []) if (satisfies(entry, query)) found.push(entry)
    for (const entry of this.everywhere) if (satisfies(entry, query)) found.push(entry)
    return found
  }

  add(entry: Entry): void {
    const buckets = this.bucketsOf(entry)
    if (buckets === undefined) this.everywhere.add(entry)
    for (const bucket of buckets ?? [])
      this.buckets.set(bucket, (this.buckets.get(bucket) ?? new Set<Entry>()).add(entry))
  }

  delete(entry: Entry): void {
    this.everywhere.delete(entry)
    for (const bucket of this.bucketsOf(entry) ?? []) {
      const members = this.buckets.get(bucket)
      if (members?.delete(entry) && members.size === 0) this.buckets.delete(bucket)
    }
  }

  /** Adds the readers of the lists that an entry belongs to, or of all lists. */
  collectReaders(found: Set<Reader>, entry?: Entry): void {
    const buckets = entry && this.bucketsOf(entry)
    if (buckets === undefined) this.topics.collectAll(found, entry)
    for (const bucket of buckets ?? []) this.topics.collect(found, bucket, entry)
  }

  private bucketsOf(entry: Entry): string[] | undefined {
    const namespace = this.criterion.perNamespace ? (entry.metadata.namespace ?? '') : ''
    return this.criterion.valuesOf(entry)?.map((value) => `${namespace}/${value}`)
  }
}
