import type { Criterion } from './criteria.js'
import { Topics, type Reader } from './dependencies.js'
import type { Entry } from './entry.js'
import { satisfies, type Query } from './query.js'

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

  list(query: Query, choices: Criterion['choices'], reader: Reader): Entry[] {
    const buckets = choices
      .map((values) => values.map((value) => `${query.namespace ?? ''}/${value}`))
      .reduce((best, next) => (this.costOf(next) < this.costOf(best) ? next : best))
    // Without a selector, whatever is in the bucket concerns the reader, and no test need be kept.
    const concerns = query.selector && ((entry: Entry): boolean => satisfies(entry, query))
    const found: Entry[] = []
    for (const bucket of buckets) {
      this.topics.subscribe(reader, bucket, concerns)
      for (const entry of this.buckets.get(bucket) ?? []) if (satisfies(entry, query)) found.push(entry)
    }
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

  /** Of buckets that are equally full, as all are at first, those that others read are likelier to fill up. */
  private costOf(buckets: readonly string[]): number {
    const cost = (bucket: string): number =>
      (this.buckets.get(bucket)?.size ?? 0) + (this.topics.has(bucket) ? 0.5 : 0)
    return buckets.reduce((sum, bucket) => sum + cost(bucket), 0)
  }

  private bucketsOf(entry: Entry): string[] | undefined {
    const namespace = this.criterion.perNamespace ? (entry.metadata.namespace ?? '') : ''
    return this.criterion.valuesOf(entry)?.map((value) => `${namespace}/${value}`)
  }
}
