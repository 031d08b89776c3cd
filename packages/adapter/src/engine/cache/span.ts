import type { Kind } from '@purekube/core'
import type { Cancel } from '../ports/clock.js'
import { forgetDependencies, Topics, wakeAll } from './dependencies.js'
import type { Dependency, Reader, Wake } from './dependencies.js'
import type { Informer } from './informer.js'
import { View } from './view.js'

/** Where a read goes: an informer, and the namespace to take from it. */
export interface Location {
  readonly informer: Informer
  readonly namespace: string | undefined
}

/** Several namespaces of a kind as if they had one informer, so that a list across them costs what a list in one does. */
export class Span implements Reader {
  dependencies: Dependency[] = []
  private readonly merged: View
  private readonly topics = new Topics()
  private readonly cancels: Cancel[] = []

  constructor(
    kind: Kind,
    readonly locations: readonly Location[],
  ) {
    this.merged = new View(kind)
    const namespaces = new Map<Informer, Set<string | undefined>>()
    for (const { informer, namespace } of locations)
      namespaces.set(informer, (namespaces.get(informer) ?? new Set<string | undefined>()).add(namespace))
    for (const [informer, wanted] of namespaces) {
      this.cancels.push(informer.view(kind).copyTo(this.merged, wanted))
      informer.wakeAfterList(this)
    }
  }

  get synced(): boolean {
    return this.locations.every(({ informer }) => informer.synced)
  }

  view(): View {
    return this.merged
  }

  /** Wakes a reader after the next list that leaves every namespace synced. Until then it could read nothing. */
  wakeAfterList(reader: Reader): void {
    this.topics.subscribe(reader, 'listed')
  }

  wake(wake: Wake): void {
    if (this.synced) wakeAll(this.topics.collect(new Set(), 'listed'), wake)
  }

  close(): void {
    forgetDependencies(this)
    for (const cancel of this.cancels) cancel()
  }
}
