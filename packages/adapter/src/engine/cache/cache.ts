import type { Kind } from '@purekube/core'
import type { ApiServer } from '../ports/api-server.js'
import type { Clock } from '../ports/clock.js'
import { Informer, type InformerListener } from './informer.js'

/** API servers by name. A kind whose cluster is not among them lives in `main`. */
export interface Clusters {
  readonly main: ApiServer
  readonly [name: string]: ApiServer
}

export const serverOf = (clusters: Clusters, name: string | undefined): ApiServer =>
  clusters[name ?? 'main'] ?? clusters.main

interface Resource {
  readonly server: ApiServer
  readonly kinds: [Kind, ...Kind[]]
  /** Some controller wants every namespace, so one watch serves all. */
  everywhere: boolean
  readonly watches: Map<string | undefined, { readonly informer: Informer; users: number }>
}

/** The informers of a process: one for each resource type and namespace that anyone needs. */
export class Cache {
  private readonly resources = new Map<Kind, Resource>()

  constructor(
    needs: readonly { readonly kind: Kind; readonly everywhere: boolean }[],
    clusters: Clusters,
    private readonly clock: Clock,
    private readonly listener: InformerListener,
  ) {
    for (const { kind, everywhere } of needs) {
      const server = serverOf(clusters, kind.cluster)
      const shared = [...this.resources.values()].find(
        ({ server: other, kinds: [{ apiVersion, plural }] }) =>
          other === server && apiVersion === kind.apiVersion && plural === kind.plural,
      )
      const resource: Resource = shared ?? { server, kinds: [kind], everywhere, watches: new Map() }
      if (!resource.kinds.includes(kind)) resource.kinds.push(kind)
      resource.everywhere ||= everywhere
      this.resources.set(kind, resource)
    }
  }

  informers(): Informer[] {
    return [...new Set(this.resources.values())].flatMap(({ watches }) =>
      [...watches.values()].map((one) => one.informer),
    )
  }

  /** The informer that covers a namespace of a kind, or all of them, if anyone has retained one. */
  informer(kind: Kind, namespace: string | undefined): Informer | undefined {
    const resource = this.resources.get(kind)
    return resource?.watches.get(resource.everywhere ? undefined : namespace)?.informer
  }

  /** Keeps a namespace of a kind watched, until the returned function is called. */
  retain(kind: Kind, wanted: string | undefined): () => void {
    const resource = this.resources.get(kind)
    if (resource === undefined) throw new Error(`the cache was not told of ${kind.kind}`)
    const namespace = resource.everywhere ? undefined : wanted
    const collection = { apiVersion: kind.apiVersion, plural: kind.plural, namespace }
    const watch = resource.watches.get(namespace) ?? {
      informer: new Informer(resource.server, collection, resource.kinds, this.clock, this.listener),
      users: 0,
    }
    resource.watches.set(namespace, watch)
    if (watch.users++ === 0) watch.informer.watcher.list()
    return () => {
      if (--watch.users > 0) return
      resource.watches.delete(namespace)
      watch.informer.stop()
    }
  }
}
