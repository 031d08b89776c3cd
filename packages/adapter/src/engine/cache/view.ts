import type { Kind, Manifest } from '@purekube/core'
import type { Cancel } from '../ports/clock.js'
import { byAnyLabel, criterionFor } from './criteria.js'
import { Topics, type Reader } from './dependencies.js'
import { readsAlike, type Entry } from './entry.js'
import { Grouping } from './grouping.js'
import type { Query } from './query.js'

/** A key lets go of its groupings just before it runs, and then mostly wants the same ones again. */
const SPARE_GROUPINGS = 8

/** The objects of one watch as one kind's codec sees them, and who has read what. */
export class View {
  /** By `namespace/name`. */
  readonly entries = new Map<string, Entry>()
  private readonly topics = new Topics()
  // Each is built when a list first needs it.
  private readonly groupings = new Map<string, Grouping>()
  /** The groupings that no one depends on, oldest first. */
  private readonly unused = new Set<string>()
  /** The views that hold some namespaces of this one too. */
  private readonly copies = new Map<View, ReadonlySet<string | undefined>>()

  constructor(
    readonly kind: Kind,
    private readonly namespaces?: ReadonlySet<string | undefined>,
  ) {}

  /** The watch may be wider than the entries of this kind. */
  keeps({ metadata }: Manifest): boolean {
    return this.namespaces?.has(metadata.namespace) ?? true
  }

  get(key: string, reader: Reader): Entry | undefined {
    this.topics.subscribe(reader, key)
    return this.entries.get(key)
  }

  /** In no particular order. */
  list(query: Query, reader: Reader): Entry[] {
    let criterion = criterionFor(query)
    if (!this.groupings.has(criterion.id) && this.groupings.size >= SPARE_GROUPINGS)
      criterion = byAnyLabel(query) ?? criterion
    const { id, choices } = criterion
    let grouping = this.groupings.get(id)
    if (grouping === undefined) {
      grouping = new Grouping(criterion, () => this.retire(id))
      for (const entry of this.entries.values()) grouping.add(entry)
      this.groupings.set(id, grouping)
    }
    this.unused.delete(id)
    return grouping.list(query, choices, reader)
  }

  /** Adds everyone who has read anything here. */
  collectReaders(found: Set<Reader>): void {
    this.topics.collectAll(found)
    for (const grouping of this.groupings.values()) grouping.collectReaders(found)
  }

  /** Stores or removes an entry. If the codec sees a change, adds the readers it affects and says so. */
  set(key: string, next: Entry | undefined, affected: Set<Reader>): boolean {
    const previous = this.entries.get(key)
    const changed = previous && next ? !readsAlike(previous, next) : previous !== next
    this.store(key, next, changed, affected)
    for (const [copy, namespaces] of this.copies)
      if (namespaces.has((next ?? previous)?.metadata.namespace)) copy.store(key, next, changed, affected)
    return changed
  }

  /** Gives another view the entries of some namespaces, now and whenever they change. */
  copyTo(copy: View, namespaces: ReadonlySet<string | undefined>): Cancel {
    const nobody = new Set<Reader>()
    for (const [key, entry] of this.entries)
      if (namespaces.has(entry.metadata.namespace)) copy.store(key, entry, false, nobody)
    this.copies.set(copy, namespaces)
    return () => void this.copies.delete(copy)
  }

  private store(key: string, next: Entry | undefined, changed: boolean, affected: Set<Reader>): void {
    const previous = this.entries.get(key)
    if (next) this.entries.set(key, next)
    else this.entries.delete(key)
    if (changed) this.topics.collect(affected, key)
    for (const grouping of this.groupings.values()) {
      if (previous) grouping.delete(previous)
      if (next) grouping.add(next)
      if (changed && previous) grouping.collectReaders(affected, previous)
      if (changed && next) grouping.collectReaders(affected, next)
    }
  }

  private retire(id: string): void {
    for (const oldest of this.unused.add(id)) {
      if (this.unused.size <= SPARE_GROUPINGS) return
      this.unused.delete(oldest)
      this.groupings.delete(oldest)
    }
  }
}
