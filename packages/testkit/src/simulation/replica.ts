import { createEngine, type Engine } from '@purekube/adapter/internal/engine'
import type { Loop } from '@purekube/adapter/internal/config'
import type { ApiError, ApiRequest, ApiServer, Clock, Collection } from '@purekube/adapter/internal/ports'
import type { Listener, Purpose, Systems, WatchEvent, WatchSink } from '@purekube/adapter/internal/ports'
import type { JsonObject, SystemRequest } from '@purekube/core'
import type { Either } from 'fp-ts/lib/Either.js'
import type { EmbeddedCluster } from '../embedded/cluster.js'

/** A request that has left the process and has not been served. */
export type PendingRequest = { readonly purpose: Purpose | undefined } & (
  | {
      readonly to: 'cluster'
      readonly request: ApiRequest
      reply(result: Either<ApiError, JsonObject>): void
    }
  | {
      readonly to: 'system'
      readonly request: SystemRequest
      reply(answer: unknown): void
      refuse(error: unknown): void
    }
)

export interface Watch {
  readonly collection: Collection
  readonly sink: WatchSink
  /** What has happened and is not delivered yet. */
  readonly backlog: WatchEvent[]
  /** The version up to which the backlog has been filled. */
  filledTo: number
}

export const resourceId = ({ apiVersion, plural }: Collection): string => `${apiVersion}/${plural}`

const NOT_SERVED: ApiError = { type: 'status', code: 404, reason: 'NotFound', message: 'it is not served' }

/** One process: the production engine, with everything that it sends held until the simulation serves it. */
export class Replica {
  readonly requests: PendingRequest[] = []
  readonly watches = new Set<Watch>()
  readonly engine: Engine

  constructor(
    loops: readonly Loop[],
    private readonly store: EmbeddedCluster,
    private readonly clock: Clock,
    listener: Listener,
  ) {
    const systems: Systems = (request, _context, purpose) =>
      new Promise((reply, refuse) => this.requests.push({ to: 'system', request, purpose, reply, refuse }))
    const main: ApiServer = {
      send: (request, purpose) => () =>
        new Promise((reply) => this.requests.push({ to: 'cluster', request, purpose, reply })),
      watch: (collection, version, sink) => this.watch(collection, version, sink),
    }
    this.engine = createEngine({ loops, clusters: { main }, systems, clock, listener })
    this.engine.watch()
    this.engine.work()
  }

  /** Queues the latest changes on each watch. */
  fillBacklogs(): void {
    for (const watch of this.watches) {
      for (const event of this.store.eventsSince(watch.collection, watch.filledTo)) watch.backlog.push(event)
      watch.filledTo = this.store.version
    }
  }

  /** Ends the watches of a resource type as the server does when their version is too old. */
  expire(resource: string): void {
    for (const watch of [...this.watches]) {
      if (resourceId(watch.collection) !== resource) continue
      this.watches.delete(watch)
      watch.sink.end({ type: 'status', code: 410, reason: 'Expired', message: 'too old resource version' })
    }
  }

  private watch(collection: Collection, version: string, sink: WatchSink): () => void {
    if (!this.store.serves(collection)) return this.clock.after(0, () => sink.end(NOT_SERVED))
    const backlog = [...this.store.eventsSince(collection, Number(version))]
    const watch = { collection, sink, backlog, filledTo: this.store.version }
    this.watches.add(watch)
    return () => this.watches.delete(watch)
  }
}
