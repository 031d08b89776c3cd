import type { Kind } from '@purekube/core'
import { serverOf, type Clusters, type Collection } from '../ports/api-server.js'
import type { Clock } from '../ports/clock.js'
import { Informer, type InformerListener } from './informer.js'

/** What is watched. All who ask for an equal value share one informer. */
interface Watch {
  readonly cluster: string
  readonly collection: Collection
}

const idOf = (watch: Watch): string => JSON.stringify(watch)

/** A kind that some controller uses, and whether it wants every namespace of it. */
export interface Need {
  readonly kind: Kind
  readonly everywhere: boolean
}

/** Keeps an informer running until it is released. */
export interface Subscription {
  readonly informer: Informer
  release(): void
}

/** The informers of a process, each for as long as anyone subscribes to it. */
export class Cache {
  private readonly shared = new Map<string, { readonly informer: Informer; subscribers: number }>()

  constructor(
    private readonly needs: readonly Need[],
    private readonly clusters: Clusters,
    private readonly clock: Clock,
    private readonly listener: InformerListener,
  ) {}

  informers(): Informer[] {
    return [...this.shared.values()].map(({ informer }) => informer)
  }

  subscribe(kind: Kind, namespace: string | undefined): Subscription {
    const alike = this.needs.filter((need) => idOf(this.watchOf(need.kind)) === idOf(this.watchOf(kind)))
    // If anyone wants every namespace, that one watch serves all.
    const watch = this.watchOf(kind, alike.some((need) => need.everywhere) ? undefined : namespace)
    const kinds = [...new Set(alike.map((need) => need.kind))] as [Kind, ...Kind[]]
    const server = serverOf(this.clusters, watch.cluster)
    const entry = this.shared.get(idOf(watch)) ?? {
      informer: new Informer(server, watch.collection, kinds, this.clock, this.listener),
      subscribers: 0,
    }
    this.shared.set(idOf(watch), entry)
    if (entry.subscribers++ === 0) entry.informer.watcher.list()
    const release = (): void => {
      if (--entry.subscribers > 0) return
      this.shared.delete(idOf(watch))
      entry.informer.stop()
    }
    return { informer: entry.informer, release }
  }

  private watchOf(
    { cluster = 'main', apiVersion, fallbackVersions, plural }: Kind,
    namespace?: string,
  ): Watch {
    return {
      cluster: cluster in this.clusters ? cluster : 'main',
      collection: { apiVersion, fallbackVersions, plural, namespace },
    }
  }
}
