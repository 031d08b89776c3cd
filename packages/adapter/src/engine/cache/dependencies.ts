import type { Guard } from '@purekube/core'
import type { Entry } from './entry.js'

/** Why a reader is woken. An urgent wake goes ahead of initial and mass ones. */
export interface Wake {
  readonly cause: string
  readonly urgent: boolean
  /** It follows a failure or a conflict. */
  readonly retry?: boolean
  /** Set if the key itself arranged it. */
  readonly origin?: 'self' | 'timer'
  /** The state of the object whose event this is. */
  readonly object?: Guard
}

/** Whoever reads from the cache, and is to be woken when an answer would differ. */
export interface Reader {
  dependencies: Dependency[]
  wake(wake: Wake): void
}

/** One read. Those of a topic form a linked list, which takes far less memory than a set for each topic. */
export interface Dependency {
  readonly reader: Reader
  readonly topics: Topics
  readonly topic: string
  readonly concerns: ((entry: Entry) => boolean) | undefined
  older: Dependency | undefined
  newer: Dependency | undefined
}

/** Dependencies by topic, so that a change finds its readers without looking at any others. */
export class Topics {
  private readonly newest = new Map<string, Dependency>()

  /** `onEmpty` hears when the last dependency has gone. */
  constructor(private readonly onEmpty?: () => void) {}

  subscribe(reader: Reader, topic: string, concerns?: (entry: Entry) => boolean): void {
    const older = this.newest.get(topic)
    // All dependencies of a topic share one string, to save memory.
    const dependency: Dependency = {
      reader,
      topics: this,
      topic: older?.topic ?? topic,
      concerns,
      older,
      newer: undefined,
    }
    if (older) older.newer = dependency
    this.newest.set(topic, dependency)
    reader.dependencies.push(dependency)
  }

  unsubscribe({ topic, older, newer }: Dependency): void {
    if (older) older.newer = newer
    if (newer) newer.older = older
    else if (older) this.newest.set(topic, older)
    else if (this.newest.delete(topic) && this.newest.size === 0) this.onEmpty?.()
  }

  has(topic: string): boolean {
    return this.newest.has(topic)
  }

  /** Adds the readers of a topic to `found`: all of them, or those whom an entry concerns. */
  collect(found: Set<Reader>, topic: string, entry?: Entry): Set<Reader> {
    for (let one = this.newest.get(topic); one; one = one.older) {
      if (entry === undefined || one.concerns === undefined || one.concerns(entry)) found.add(one.reader)
    }
    return found
  }

  collectAll(found: Set<Reader>, entry?: Entry): Set<Reader> {
    for (const topic of this.newest.keys()) this.collect(found, topic, entry)
    return found
  }
}

export function forgetDependencies(reader: Reader): void {
  for (const dependency of reader.dependencies) dependency.topics.unsubscribe(dependency)
  reader.dependencies = []
}

/** More readers than this at once make a mass wake. */
const MASS = 16

export function wakeAll(readers: ReadonlySet<Reader>, wake: Wake): void {
  const shared = readers.size > MASS ? { ...wake, urgent: false } : wake
  for (const reader of readers) reader.wake(shared)
}
