import { setMaxListeners } from 'node:events'
import { Cache } from './cache/cache.js'
import { withFallbackVersions } from './fallback-versions.js'
import { kindUses, type Loop } from './loop.js'
import type { Clusters } from './ports/api-server.js'
import { stoppable, type Clock } from './ports/clock.js'
import type { Listener, Reconcile, Verdict } from './ports/reports.js'
import type { Systems } from './ports/systems.js'
import type { Shard } from './ports/turns.js'
import { Access, namespacesOf } from './reconcile/access.js'
import { isDefaultShard } from './scheduling/keys.js'
import { NamespaceTracker } from './scheduling/namespaces.js'
import { Worker, type WorkerStatus } from './scheduling/worker.js'
import { EventRecorder } from './writes/events.js'

export interface EngineOptions {
  readonly loops: readonly Loop[]
  readonly clusters: Clusters
  readonly clock: Clock
  readonly systems?: Systems
  /** For the entries of `uses` that name none. Default: all. */
  readonly namespaces?: readonly string[]
  /** Default: every key. */
  readonly shard?: Shard
  /** Reconciles at once, for each loop. */
  readonly concurrency?: number
  readonly listener?: Listener
  /** Asked before every action, beside the engine's own state. */
  readonly mayAct?: () => boolean
}

export interface LoopKey {
  readonly loop: Loop
  readonly key: string
}

/** Watches, reconciles and acts, through ports alone. Production, the test kit and `plan` all run this. */
export interface Engine {
  /** Starts the watches. No key runs until `work` is called. */
  watch(): void
  work(): void
  /** Keeps the keys of some loops in their queues, and lets those of the others run. */
  hold(isHeld: (loop: Loop) => boolean): void
  /** Lists everything anew before more is read. A new leader's cache may predate the old one's last writes. */
  resync(): void
  /** What has not synced, each with its reason. It is empty when everything has. */
  unsynced(): string[]
  /** Settles once a condition holds. It is checked when a reconcile ends, and when a watch changes state. */
  until(condition: () => boolean): Promise<void>
  status(): WorkerStatus[]
  /** The keys that the cache has objects for. */
  presentKeys(): LoopKey[]
  /** The keys that have been woken, and are not yet forgotten. */
  activeKeys(): LoopKey[]
  /** Whether a key is among the present or the active ones. */
  knows(key: LoopKey): boolean
  wake(key: LoopKey, cause: string): void
  /** Observes and decides for one key, and does nothing. */
  preview(key: LoopKey): Promise<{ reconcile: Reconcile; verdict: Verdict }>
  /** Starts no further reconcile, and settles when the running ones have ended and their Events are sent. */
  drain(): Promise<void>
  /** Ends everything at once: no action starts, handlers are aborted, and no watch or timer is left. */
  halt(): void
}

export const DEFAULT_CONCURRENCY = 16

const noSystems: Systems = ({ system }) => Promise.reject(new Error(`the system ${system} has no handler`))

export function createEngine(options: EngineOptions): Engine {
  const { loops, namespaces, systems = noSystems, concurrency = DEFAULT_CONCURRENCY } = options
  const clusters = Object.fromEntries(
    Object.entries(options.clusters).map(([name, server]) => [name, withFallbackVersions(server)]),
  ) as Clusters
  const clock = stoppable(options.clock)
  const halted = new AbortController()
  // Every running handler may listen to it, and Node warns of more than ten.
  setMaxListeners(Infinity, halted.signal)
  const trackers: NamespaceTracker[] = []
  const waiters = new Set<() => void>()

  const checkWaiters = (): void => waiters.forEach((check) => check())
  const report: Listener = (entry) => {
    options.listener?.(entry)
    if (entry.type === 'finished' || entry.type === 'health') checkWaiters()
  }
  const health = (subject: string, problem?: string, slow?: boolean): void =>
    report({ type: 'health', subject, problem, slow })
  const mayAct = (): boolean => !halted.signal.aborted && (options.mayAct?.() ?? true)
  // A singleton that runs in another shard has nothing watched for it here.
  const asRunHere = (loop: Loop): Loop =>
    loop.definition.for === 'singleton' && !isDefaultShard(options.shard?.selector)
      ? { ...loop, uses: [] }
      : loop
  const needs = loops.map(asRunHere).flatMap((loop) =>
    kindUses([loop]).map((use) => ({
      ...use,
      loop: loop.id,
      namespaces: namespacesOf(use, namespaces),
      givesKeys: use.kind === loop.definition.for,
    })),
  )
  const cache = new Cache(needs, clusters, clock, {
    changed(kind, key, wake, informer) {
      for (const worker of workers)
        if (worker.loop.definition.for === kind) worker.changed(key, wake, informer)
    },
    health,
    synced: checkWaiters,
  })
  const events = new EventRecorder(clusters, clock, report, mayAct)
  const services = {
    clusters,
    systems,
    handlerContext: { signal: halted.signal },
    clock,
    events,
    report,
    mayAct,
  }
  const workers = loops.map(
    (loop) =>
      new Worker(loop, new Access(asRunHere(loop), cache, namespaces, options.shard), services, concurrency),
  )
  const workerOf = (loop: Loop): Worker => workers[loops.indexOf(loop)] as Worker

  const engine: Engine = {
    watch() {
      for (const worker of workers) {
        const listener = {
          moved(): void {
            worker.syncKeys()
            checkWaiters()
          },
          health: (problem?: string): void => health(worker.loop.id, problem),
        }
        for (const finder of worker.access.open())
          trackers.push(new NamespaceTracker(finder, worker.access, listener))
      }
      for (const tracker of trackers) tracker.wake()
    },
    work: () => workers.forEach((worker) => worker.resume()),
    hold(isHeld) {
      for (const worker of workers) worker.hold(isHeld(worker.loop))
      checkWaiters()
    },
    resync: () => cache.informers().forEach((informer) => informer.resync()),
    unsynced() {
      const informers = cache.informers().filter((informer) => !informer.synced)
      const reasons = informers.map(({ name, problem }) => problem ?? `${name} has not been listed yet`)
      if (reasons.length > 0 || workers.every(({ access }) => access.settled)) return reasons
      return [trackers.find(({ problem }) => problem)?.problem ?? 'the namespaces to watch are not known yet']
    },
    until: (condition) =>
      new Promise((resolve) => {
        const check = (): void => {
          if (condition() && waiters.delete(check)) resolve()
        }
        waiters.add(check)
        check()
      }),
    status: () => workers.map((worker) => worker.status()),
    presentKeys: () => workers.flatMap(({ loop, keys }) => keys.present().map((key) => ({ loop, key }))),
    activeKeys: () => workers.flatMap(({ loop, tasks }) => [...tasks.keys()].map((key) => ({ loop, key }))),
    knows: ({ loop, key }) => workerOf(loop).tasks.has(key) || workerOf(loop).keys.has(key),
    wake: ({ loop, key }, cause) => workerOf(loop).wake(key, { cause, urgent: false }),
    preview: ({ loop, key }) => workerOf(loop).preview(key),
    async drain() {
      for (const worker of workers) worker.pause()
      await engine.until(() => engine.status().every(({ runningSeconds }) => runningSeconds.length === 0))
      await events.flush()
    },
    halt() {
      for (const worker of workers) worker.pause()
      for (const informer of cache.informers()) informer.watcher.stop()
      clock.stop()
      halted.abort()
    },
  }
  return engine
}
