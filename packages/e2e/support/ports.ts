// The engine and its log on the embedded cluster and a virtual clock, behind ports that a test can bend.
import { createEngine } from '@purekube/adapter/internal/engine'
import { configure, kindUses, writesStatus } from '@purekube/adapter/internal/config'
import type {
  ApiError,
  ApiRequest,
  ApiServer,
  Collection,
  Report,
  WatchSink,
} from '@purekube/adapter/internal/ports'
import type { JsonObject, Kind, Manifest, Runnable } from '@purekube/core'
import type { Either } from 'fp-ts/lib/Either.js'
import { setImmediate } from 'node:timers/promises'
import { Registry } from 'prom-client'
import { Telemetry } from '../../adapter/src/runtime/telemetry/telemetry.js'
import { EmbeddedCluster } from '../../testkit/src/embedded/cluster.js'
import { VirtualClock } from '../../testkit/src/simulation/virtual-clock.js'
import { recordingLogger } from './ringer.js'

type Reply = Either<ApiError, JsonObject>

export interface Bends {
  /** Answers the queries and commands of every system. */
  handler?(name: string, input: unknown, wait: (seconds: number) => Promise<void>): unknown
  /** Stands between the engine and the cluster. */
  request?(
    request: ApiRequest,
    serve: () => Reply,
    wait: (seconds: number) => Promise<void>,
  ): Reply | Promise<Reply>
  /** Changes an object on its way to the cache. */
  object?(object: Manifest): Manifest
  journal?: string
  registry?: Registry
}

/** Each request takes a millisecond, so that a key which spins still lets time pass. */
export async function behindPorts(
  controllers: Runnable | Runnable[],
  objects: Manifest[],
  bends: Bends = {},
) {
  const loops = configure([controllers].flat(), {}, () => undefined)
  const clock = new VirtualClock(Date.UTC(2030, 0))
  const types = kindUses(loops).map((use) => ({ ...use.kind, statusSubresource: writesStatus(use) }))
  const newCluster = (content: Manifest[]) => {
    const cluster = new EmbeddedCluster({ now: () => clock.now(), types })
    cluster.load(content)
    return cluster
  }
  const wait = (seconds: number) => new Promise<void>((resume) => clock.after(seconds * 1000, resume))
  const bent = (object: Manifest) => bends.object?.(object) ?? object
  const watches = new Set<{ collection: Collection; version: number; sink: WatchSink }>()
  const main: ApiServer = {
    send: (request) => async () => {
      rig.requests.push(request)
      await wait(0.001)
      const serve = (): Reply => {
        const reply = rig.cluster.handle(request)
        if (reply._tag === 'Left' || request.verb !== 'list') return reply
        return { ...reply, right: { ...reply.right, items: (reply.right.items as Manifest[]).map(bent) } }
      }
      return bends.request ? bends.request(request, serve, wait) : serve()
    },
    watch(collection, version, sink) {
      const watch = { collection, version: Number(version), sink }
      watches.add(watch)
      return () => watches.delete(watch)
    },
  }
  const deliver = () => {
    for (const watch of [...watches].filter(({ collection }) => !rig.stalled.has(collection.plural))) {
      const events = rig.cluster.eventsSince(watch.collection, watch.version)
      watch.version = Math.max(watch.version, rig.cluster.version)
      for (const { type, object } of events)
        if (watches.has(watch)) watch.sink.event({ type, object: bent(object as Manifest) } as never)
    }
  }
  const { logs, logger } = recordingLogger()
  const { registry = new Registry(), journal } = bends
  const telemetry = new Telemetry({ metrics: registry, journal } as never, logger, clock)
  const reports: Report[] = []
  const engine = createEngine({
    loops,
    clusters: { main },
    clock,
    systems: async ({ name, input }) => {
      rig.calls.push(name)
      await wait(0.001)
      return bends.handler?.(name, input, wait)
    },
    listener(report) {
      reports.push(report)
      telemetry.hear(report)
    },
  })
  await telemetry.open(() => [], { workers: () => engine.status() })
  const at = (kind: Kind, name: string) => ({
    apiVersion: kind.apiVersion,
    plural: kind.plural,
    namespace: 'default',
    name,
  })
  const rig = {
    cluster: newCluster(objects),
    engine,
    logs,
    registry,
    requests: [] as ApiRequest[],
    calls: [] as string[],
    /** The plurals whose watches show nothing. */
    stalled: new Set<string>(),
    finished: () =>
      reports
        .filter((report) => report.type === 'finished')
        .filter(({ outcome }) => outcome.type !== 'waiting'),
    sent: (verb: string) => rig.requests.filter((request) => request.verb === verb).length,
    warnings: () => logs.filter(({ level }) => level === 'warn'),
    get: (kind: Kind, name: string) => rig.cluster.find(at(kind, name), name),
    create: (kind: Kind, body: Manifest) => rig.cluster.handle({ ...at(kind, ''), verb: 'create', body }),
    patch: (kind: Kind, name: string, body: JsonObject) =>
      rig.cluster.handle({
        ...at(kind, name),
        verb: 'patch',
        patchType: 'application/merge-patch+json',
        body,
      }),
    remove: (kind: Kind, name: string) => rig.cluster.handle({ ...at(kind, name), verb: 'delete' }),
    /** Breaks every watch. With a backup, the cluster starts again from that. */
    disconnect(error: ApiError | null, backup?: Manifest[]) {
      if (backup) rig.cluster = newCluster(backup)
      for (const watch of [...watches]) if (watches.delete(watch)) watch.sink.end(error)
    },
    /** Lets time pass, and gives up on an engine that spins without letting it. */
    async pass(seconds: number) {
      const end = clock.elapsed() + seconds * 1000
      for (let steps = 0; steps < 50_000; steps++) {
        deliver()
        if (clock.elapsed() + clock.untilNext() > end) return clock.advance(end - clock.elapsed())
        clock.advance(Math.max(clock.untilNext(), 0))
        clock.fireNext()
        await setImmediate()
      }
      throw new Error('the engine spins')
    },
    /** Does something so many times, with a pause after each. */
    async repeat(times: number, seconds: number, action: (i: number) => unknown) {
      for (let i = 0; i < times; i++) {
        action(i)
        await rig.pass(seconds)
      }
    },
    close: () => (engine.halt(), telemetry.close()),
  }
  engine.watch()
  engine.work()
  await rig.pass(0.001)
  return rig
}
