import type { Kind, LabelSelector } from '@purekube/core'
import type { KindUse } from '../loop.js'
import { serverOf, type ApiServer, type Clusters, type Collection } from '../ports/api-server.js'
import type { Clock } from '../ports/clock.js'
import type { Wake } from './dependencies.js'
import { Informer, type InformerListener } from './informer.js'
import { OptionalInformer } from './optional.js'
import { selectedBy, selectionOf, withLabels, type Selects } from './selection.js'
import { sharingFor, type Need, type Sharing } from './sharing.js'

/** What is watched. Only those who ask for an equal value in the same way can share an informer. */
interface Watch {
  readonly cluster: string
  readonly collection: Collection
  readonly optional: boolean
}

const idOf = (watch: Watch): string => JSON.stringify(watch)

/** What one subscription is for. */
export interface Part {
  readonly namespace?: string
  /** One of the entry's `watchNames`. */
  readonly name?: string
  /** Only these objects are needed. */
  readonly shard?: LabelSelector
}

/** Where some objects of a kind come from. Its informer runs until it is released. */
export interface Subscription {
  readonly server: ApiServer
  readonly collection: Collection
  readonly name: string | undefined
  /** A kind that is only read fresh has none. */
  readonly informer: Informer | undefined
  readonly selects: Selects
  /** It leaves out the objects of other shards. */
  readonly sharded: boolean
  /** Its informer was running already. */
  readonly joined: boolean
  release(): void
}

export interface CacheListener extends Omit<InformerListener, 'changed'> {
  changed(kind: Kind, key: string, wake: Wake, informer: Informer): void
}

/** The informers of a process, each for as long as anyone subscribes to it. */
export class Cache {
  private readonly shared = new Map<string, { readonly informer: Informer; subscribers: number }>()

  constructor(
    private readonly needs: readonly Need[],
    private readonly clusters: Clusters,
    private readonly clock: Clock,
    private readonly listener: CacheListener,
  ) {}

  informers(): Informer[] {
    return [...this.shared.values()].map(({ informer }) => informer)
  }

  subscribe(loop: string, use: KindUse, { namespace, name, shard }: Part): Subscription {
    const alike = this.alike(use, name)
    // If anyone wants every shard, that one watch serves all.
    const sharded = shard !== undefined && alike.every((need) => need.givesKeys)
    const sharing = use.watch === false ? undefined : sharingFor(alike, { loop, kind: use.kind }, namespace)
    const watch = this.watchOf(use, {
      namespace: sharing ? sharing.namespace : namespace,
      name,
      shard: sharded ? shard : undefined,
    })
    const { collection } = watch
    const server = serverOf(this.clusters, watch.cluster)
    const source = { server, collection, name, sharded, selects: selectedBy(collection) }
    if (!sharing) return { ...source, informer: undefined, joined: false, release: () => undefined }
    const kinds = sharing.kept.map(({ kind }) => alike.findIndex((need) => need.kind === kind)).sort()
    // A name or a shard can spell another entry's selector, whose informer has no view for these kinds.
    const id = JSON.stringify([watch, name, sharded && shard, kinds, sharing.metadataOnly])
    const entry = this.shared.get(id) ?? { informer: this.inform(watch, sharing), subscribers: 0 }
    this.shared.set(id, entry)
    const joined = entry.subscribers++ > 0
    if (!joined) entry.informer.watcher.list()
    const release = (): void => {
      if (--entry.subscribers > 0) return
      this.shared.delete(id)
      entry.informer.stop()
    }
    return { ...source, informer: entry.informer, joined, release }
  }

  /** The needs that differ from an entry at most in their namespaces and codecs. */
  private alike(use: KindUse, name: string | undefined): Need[] {
    const id = idOf(this.watchOf(use, { name }))
    return this.needs.filter(
      (need) =>
        need.watch !== false &&
        (name === undefined ? !need.watchNames : need.watchNames?.includes(name)) &&
        idOf(this.watchOf(need, { name })) === id,
    )
  }

  private inform({ cluster, collection, optional }: Watch, { metadataOnly, kept }: Sharing): Informer {
    const listener: InformerListener = {
      ...this.listener,
      changed: (kind, key, wake) => this.listener.changed(kind, key, wake, informer),
    }
    const Type = optional ? OptionalInformer : Informer
    const watched = metadataOnly ? { ...collection, metadataOnly } : collection
    const informer = new Type(serverOf(this.clusters, cluster), watched, kept, this.clock, listener)
    return informer
  }

  private watchOf(use: KindUse, { namespace, name, shard }: Part): Watch {
    const { cluster = 'main', apiVersion, fallbackVersions, plural } = use.kind
    const selection = withLabels(selectionOf(use, name), shard)
    return {
      cluster: cluster in this.clusters ? cluster : 'main',
      collection: { apiVersion, fallbackVersions, plural, namespace, ...selection },
      optional: use.optional === true,
    }
  }
}
