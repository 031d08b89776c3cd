import type { Handler } from '@purekube/adapter'
import { Engine } from '@purekube/adapter/internal/engine'
import type {
  ApiError,
  ApiRequest,
  ApiServer,
  Clock,
  Collection,
  Effect,
  Listener,
} from '@purekube/adapter/internal/ports'
import type { Loop } from '@purekube/adapter/internal/config'
import type { Reconcile, Report, WatchEvent, WatchSink } from '@purekube/adapter/internal/ports'
import type { JsonObject, Read, SystemRequest } from '@purekube/core'
import type { Either } from 'fp-ts/lib/Either.js'
import type { EmbeddedCluster } from '../embedded/cluster.js'

/** What a reconcile is doing with a request. Lists for the cache and Events have none. */
export interface Purpose {
  readonly reconcile: Reconcile
  readonly effect?: Effect
  readonly read?: Read
}

/** A request that has left the process and has not been served. */
export type Exchange = { readonly purpose: Purpose | undefined } & (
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

/** One process: the production engine, with everything that it sends held until the simulation serves it. */
export class Replica {
  readonly exchanges: Exchange[] = []
  readonly watches = new Set<Watch>()
  readonly engine: Engine
  private purpose: Purpose | undefined

  constructor(
    loops: readonly Loop[],
    private readonly store: EmbeddedCluster,
    clock: Clock,
    listener: Listener,
  ) {
    const systems = loops.flatMap(({ uses }) =>
      uses.flatMap((use) => (use.type === 'system' ? [use.system] : [])),
    )
    const handlers = systems.map((system): Handler => ({
      system,
      perform: (name, input) =>
        new Promise((reply, refuse) => {
          const request = { system: system.name, name, input }
          this.exchanges.push({ to: 'system', request, reply, refuse, purpose: this.takePurpose() })
        }),
    }))
    const main: ApiServer = {
      send: (request) => () =>
        new Promise((reply) =>
          this.exchanges.push({ to: 'cluster', request, reply, purpose: this.takePurpose() }),
        ),
      watch: (collection, version, sink) => this.watch(collection, version, sink),
    }
    const listen = (report: Report): void => (this.notePurpose(report), listener(report))
    this.engine = new Engine({ loops, clusters: { main }, clock, handlers, listener: listen })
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
    const backlog = [...this.store.eventsSince(collection, Number(version))]
    const watch = { collection, sink, backlog, filledTo: this.store.version }
    this.watches.add(watch)
    return () => this.watches.delete(watch)
  }

  // The engine reports a read or an action just before it sends the request.
  private notePurpose(report: Report): void {
    const sends = report.type === 'reading' || (report.type === 'acting' && report.effect.type !== 'event')
    this.purpose = sends ? report : undefined
  }

  private takePurpose(): Purpose | undefined {
    const { purpose } = this
    this.purpose = undefined
    return purpose
  }
}
