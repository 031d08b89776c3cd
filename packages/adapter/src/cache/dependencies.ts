import type { Entry } from './entry.js'

/** Why a reader is woken. An urgent wake goes ahead of initial and mass ones. */
export interface Wake {
  readonly cause: string
  readonly urgent: boolean
}

/** Whoever reads from the cache, and is to be woken when an answer would differ. */
export interface Reader {
  dependencies: Dependency[]
  wake(wake: Wake): void
}

export interface Dependency {
  readonly reader: Reader
  readonly topics: Topics
  readonly topic: string
  readonly concerns: ((entry: Entry) => boolean) | undefined
}

/** Dependencies by topic, so that a change finds its readers without looking at any others. */
export class Topics {
  private readonly byTopic = new Map<string, Set<Dependency>>()

  subscribe(reader: Reader, topic: string, concerns?: (entry: Entry) => boolean): void {
    const dependency = { reader, topics: this, topic, concerns }
    reader.dependencies.push(dependency)
    const others = this.byTopic.get(topic)
    if (others) others.add(dependency)
    else this.byTopic.set(topic, new Set([dependency]))
  }

  unsubscribe(dependency: Dependency): void {
    const all = this.byTopic.get(dependency.topic)
    if (all?.delete(dependency) && all.size === 0) this.byTopic.delete(dependency.topic)
  }

  /** Adds the readers of a topic to `found`: all of them, or those whom an entry concerns. */
  collect(found: Set<Reader>, topic: string, entry?: Entry): Set<Reader> {
    for (const { reader, concerns } of this.byTopic.get(topic) ?? []) {
      if (entry === undefined || concerns === undefined || concerns(entry)) found.add(reader)
    }
    return found
  }

  collectAll(found: Set<Reader>, entry?: Entry): Set<Reader> {
    for (const topic of this.byTopic.keys()) this.collect(found, topic, entry)
    return found
  }
}

export function forgetDependencies(reader: Reader): void {
  for (const dependency of reader.dependencies) dependency.topics.unsubscribe(dependency)
  reader.dependencies = []
}

/** More readers than this at once make a mass wake. */
const MASS = 16

export function wakeAll(readers: ReadonlySet<Reader>, cause: string, urgent = readers.size <= MASS): void {
  const wake = { cause, urgent }
  for (const reader of readers) reader.wake(wake)
}
