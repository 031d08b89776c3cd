import { setMaxListeners } from 'node:events'
import { Cache, type Clusters } from './cache/cache.js'
import { forgetDependencies } from './cache/dependencies.js'
import type { Informer } from './cache/informer.js'
import type { Plan } from '@purekube/core'
import type { Cancel, Clock } from './ports/clock.js'
import { Access, namespacesOf } from './reconcile/access.js'
import type { Loop } from './loop.js'
import { EventRecorder } from './writes/events.js'
import type { Handler } from './ports/systems.js'
import { NamespaceTracker } from './scheduling/namespaces.js'
import { Attempt, type Runtime } from './reconcile/reconciler.js'
import type { Listener, Reconcile, Report } from './ports/reports.js'
import { Worker } from './scheduling/worker.js'

export interface EngineOptions {
  readonly loops: readonly Loop[]
  readonly clusters: Clusters
  readonly clock: Clock
  readonly handlers?: readonly Handler[]
  /** For the entries of `uses` that name none. Default: all. */
  readonly namespaces?: readonly string[]
  /** Reconciles at once, for each loop. */
  readonly concurrency?: number
  readonly listener?: Listener
  /** Asked before every action, beside the engine's own state. */
  readonly mayAct?: () => boolean
}

export const DEFAULT_CONCURRENCY = 16

// Every running handler may listen to it, and Node warns of more than ten.
function sharedAborter(): AbortController {
  const aborter = new AbortController()
  setMaxListeners(Infinity, aborter.signal)
  return aborter
}

/** Watches, reconciles and acts, through ports alone. Production, the test kit and `plan` all run this. */
export class Engine {
  readonly workers: readonly Worker[]
  private readonly runtime: Runtime
  private readonly accesses: ReadonlyMap<Loop, Access>
  private readonly trackers: NamespaceTracker[] = []
  private readonly timers = new Set<Cancel>()
  private readonly reported = new WeakMap<Informer, string | undefined>()
  private readonly waiting = new Set<() => void>()
  private aborter: AbortController | undefined
  private halted = false

  constructor(private readonly options: EngineOptions) {
    const { loops, clusters, namespaces, handlers = [], concurrency = DEFAULT_CONCURRENCY } = options
    const clock = this.stoppable(options.clock)
    const report = (entry: Report): void => this.report(entry)
    const mayAct = (): boolean => !this.halted && (options.mayAct?.() ?? true)
    const needs = loops
      .flatMap((loop) => loop.uses.filter((use) => use.type === 'kind'))
      .map((use) => ({ kind: use.kind, everywhere: namespacesOf(use, namespaces) === undefined }))
    const cache = new Cache(needs, clusters, clock, {
      changed: (kind, key, wake) => {
        for (const worker of this.workers)
          if (worker.loop.definition.for === kind && worker.covers(key)) worker.wake(key, wake)
      },
      status: (informer) => this.noteStatus(informer),
    })
    const signal = (): AbortSignal => (this.aborter ??= sharedAborter()).signal
    const handlerContext = {
      get signal(): AbortSignal {
        return signal()
      },
    }
    const events = new EventRecorder(clusters, clock, report, mayAct)
    this.runtime = { clusters, cache, clock, events, handlers, handlerContext, report, mayAct }
    this.accesses = new Map(loops.map((loop) => [loop, new Access(loop, cache, namespaces)]))
    this.workers = [...this.accesses].map(
      ([loop, access]) => new Worker(loop, access, this.runtime, concurrency),
    )
  }

  /** Starts the watches. No key runs until `work` is called. */
  watch(): void {
    for (const worker of this.workers) {
      const access = this.accessOf(worker.loop)
      const listener = {
        moved: (): void => (worker.syncKeys(), this.checkWaiting()),
        health: (problem: string | undefined): void =>
          this.report({ type: 'health', subject: worker.loop.id, problem }),
      }
      this.trackers.push(...access.open().map((finder) => new NamespaceTracker(finder, access, listener)))
    }
    for (const tracker of this.trackers) tracker.wake()
  }

  work(): void {
    for (const worker of this.workers) worker.resume()
  }

  /** Lists everything anew before more is read. A new leader's cache may predate the old one's last writes. */
  resync(): void {
    for (const informer of this.runtime.cache.informers()) informer.resync()
  }

  /** What has not synced, each with its reason. It is empty when everything has. */
  unsynced(): string[] {
    const informers = this.runtime.cache.informers().filter((informer) => !informer.synced)
    const reasons = informers.map(({ name, problem }) => problem ?? `${name} has not been listed yet`)
    if (reasons.length > 0 || [...this.accesses.values()].every((access) => access.settled)) return reasons
    return [
      this.trackers.find((tracker) => tracker.problem)?.problem ??
        'the namespaces to watch are not known yet',
    ]
  }

  /** Settles once a condition holds. It is checked when a reconcile ends, and when a watch changes state. */
  until(condition: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (!condition()) return
        this.waiting.delete(check)
        resolve()
      }
      this.waiting.add(check)
      check()
    })
  }

  /** Observes and decides for one key, and does nothing. It fills in `reconcile`, and throws as a run would fail. */
  async preview(reconcile: Reconcile): Promise<Plan> {
    const reader = { dependencies: [], wake: (): void => undefined }
    try {
      return await new Attempt(this.runtime, this.accessOf(reconcile.loop), reader, reconcile).plan()
    } finally {
      forgetDependencies(reader)
    }
  }

  /** Starts no further reconcile, and settles when the running ones have ended and their Events are sent. */
  async drain(): Promise<void> {
    for (const worker of this.workers) worker.pause()
    await this.until(() => this.workers.every((worker) => worker.running.size === 0))
    await this.runtime.events.flush()
  }

  /** Ends everything at once: no action starts, handlers are aborted, and no watch or timer is left. */
  halt(): void {
    this.halted = true
    for (const worker of this.workers) worker.pause()
    for (const informer of this.runtime.cache.informers()) informer.watcher.stop()
    for (const cancel of this.timers) cancel()
    this.aborter?.abort()
  }

  private accessOf(loop: Loop): Access {
    const access = this.accesses.get(loop)
    if (access === undefined) throw new Error(`${loop.id} is not one of this engine's controllers`)
    return access
  }

  private report(report: Report): void {
    this.options.listener?.(report)
    if (report.type === 'finished' || report.type === 'health') this.checkWaiting()
  }

  private noteStatus(informer: Informer): void {
    const { name, problem } = informer
    if (this.reported.get(informer) !== problem) this.report({ type: 'health', subject: name, problem })
    this.reported.set(informer, problem)
    this.checkWaiting()
  }

  private checkWaiting(): void {
    for (const check of this.waiting) check()
  }

  /** The same clock, with timers that `halt` cancels. */
  private stoppable(clock: Clock): Clock {
    return {
      now: () => clock.now(),
      elapsed: () => clock.elapsed(),
      random: () => clock.random(),
      after: (milliseconds, callback) => {
        if (this.halted) return () => undefined
        const stop = clock.after(milliseconds, () => (this.timers.delete(cancel), callback()))
        const cancel = (): void => (this.timers.delete(cancel), stop())
        this.timers.add(cancel)
        return cancel
      },
    }
  }
}
