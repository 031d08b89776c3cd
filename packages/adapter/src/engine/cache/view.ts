import type { Kind } from '@purekube/core'
import { Topics, type Reader } from './dependencies.js'
import { readsAlike, type Entry } from './entry.js'
import { criterionFor, Grouping } from './grouping.js'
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

  constructor(readonly kind: Kind) {}

  get(key: string, reader: Reader): Entry | undefined {
    this.topics.subscribe(reader, key)
    return this.entries.get(key)
  }

  /** In no particular order. */
  list(query: Query, reader: Reader): Entry[] {
    const criterion = criterionFor(query)
    let grouping = this.groupings.get(criterion.id)
    if (grouping === undefined) {
      grouping = new Grouping(criterion, () => this.retire(criterion.id))
      for (const entry of this.entries.values()) grouping.add(entry)
      this.groupings.set(criterion.id, grouping)
    }
    this.unused.delete(criterion.id)
    return grouping.list(query, criterion.value, reader)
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
    if (next) this.entries.set(key, next)
    else this.entries.delete(key)
    if (changed) this.topics.collect(affected, key)
    for (const grouping of this.groupings.values()) {
      if (previous) grouping.delete(previous)
      if (next) grouping.add(next)
      if (changed && previous) grouping.collectReaders(affected, previous)
      if (changed && next) grouping.collectReaders(affected, next)
    }
    return changed
  }

  private retire(id: string): void {
    for (const oldest of this.unused.add(id)) {
      if (this.unused.size <= SPARE_GROUPINGS) return
      this.unused.delete(oldest)
      this.groupings.delete(oldest)
    }
  }
}
