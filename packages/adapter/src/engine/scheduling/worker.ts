import type { Wake } from '../cache/dependencies.js'
import type { Informer } from '../cache/informer.js'
import type { Loop } from '../loop.js'
import { newReconcile, type Reconcile, type Verdict } from '../ports/reports.js'
import type { Access } from '../reconcile/access.js'
import { Reconciler, type Services } from '../reconcile/reconciler.js'
import { Tenure } from '../reconcile/tenure.js'
import { awaitEchoes } from '../writes/echo.js'
import type { Writer } from '../writes/writer.js'
import type { Origin } from './brake.js'
import { keySpaceOf, type KeySpace } from './keys.js'
import { WorkQueue } from './queue.js'
import { Slots } from './slots.js'
import { isImmediate, Task } from './task.js'

/** How long a reconcile keeps its slot after meeting an outage, so that thousands of keys make no storm. */
const OUTAGE_PAUSE = 1_000

/** What a finished reconcile leaves to be waited for. */
interface Aftermath {
  readonly writer: Writer
  /** What else is due to wake the key. */
  readonly awaited: 'retry' | 'list' | 'nothing'
  /** It failed, and an outside system has asked for a wait. */
  readonly toldToWait: boolean
  /** When the brake lets go, if it holds. */
  readonly brakedUntil: number | undefined
}

/** A key goes round these. A wake in any of them leaves it in the queue, which hands it out only when it is idle. */
type KeyState =
  | { readonly phase: 'running'; readonly since: number }
  | ({ readonly phase: 'awaitingEchoes' } & Aftermath)
  | { readonly phase: 'braked'; readonly until: number; readonly next: KeyState }
  | { readonly phase: 'idle' | 'forgottenUnlessWanted' | 'forgotten' }

/** What a worker is doing at one moment. */
export interface WorkerStatus {
  readonly loop: Loop
  readonly concurrency: number
  readonly queued: { readonly urgent: number; readonly routine: number }
  /** How long each running reconcile has taken so far. */
  readonly runningSeconds: readonly number[]
}

/** Runs the keys of one controller: each one at a time, several at once, and again whenever they are due. */
export class Worker {
  readonly keys: KeySpace
  readonly tasks = new Map<string, Task>()
  private readonly running = new Map<Task, number>()
  private readonly queue = new WorkQueue<Task>()
  private readonly slots: Slots
  private open = false
  private held = false

  constructor(
    readonly loop: Loop,
    readonly access: Access,
    private readonly services: Services,
    concurrency: number,
  ) {
    this.keys = keySpaceOf(loop, access)
    access.onWidened = (reconcile): void => this.widened(reconcile)
    this.slots = new Slots(concurrency, services.clock, () => this.startNext())
  }

  /** Starts with every key. Until then wakes are dropped, so a standby piles up nothing. */
  resume(): void {
    this.open = true
    this.syncKeys()
  }

  /** Starts no further reconcile. */
  pause(): void {
    this.open = false
  }

  /** Unlike a pause, this loses no wake. */
  hold(held: boolean): void {
    if (this.held && !held) this.slots.fillSoon()
    this.held = held
  }

  status(): WorkerStatus {
    const now = this.services.clock.elapsed()
    const runningSeconds = [...this.running.values()].map((since) => (now - since) / 1000)
    return { loop: this.loop, concurrency: this.slots.size, queued: this.queue.depth, runningSeconds }
  }

  wake(key: string, wake: Wake): void {
    if (!this.open) return
    const { cause, urgent, retry = false } = wake
    const task = this.tasks.get(key) ?? new Task(key, this)
    this.tasks.set(key, task)
    task.hear(wake)
    if (!this.queue.add(task, urgent, this.services.clock.elapsed())) return
    task.cause = cause
    this.services.report({ type: 'queued', loop: this.loop, retry })
    this.slots.fillSoon()
  }

  /** Hears of a change to an object of its kind, which may be one that only another controller or shard is for. */
  changed(key: string, wake: Wake, informer: Informer): void {
    if (this.keys.informerOf(key) !== informer) return
    if (!this.keys.selective || this.tasks.has(key) || this.keys.has(key)) this.wake(key, wake)
  }

  /** Takes on the objects of namespaces that are newly watched, and lets go of those no longer. */
  syncKeys(): void {
    const wake = { cause: 'it is new to the controller', urgent: false }
    for (const key of this.tasks.keys()) if (!this.keys.covers(key)) this.wake(key, wake)
    for (const key of this.keys.present()) if (!this.tasks.has(key)) this.wake(key, wake)
  }

  /** Observes and decides for one key, and does nothing. */
  async preview(key: string): Promise<{ reconcile: Reconcile; verdict: Verdict }> {
    const reconcile = newReconcile(this.loop, key, 'it is planned')
    const task = new Task(key, { wake: () => undefined })
    const verdict = await new Reconciler(this.services, this.access, task, reconcile).run({ dry: true })
    task.release()
    return { reconcile, verdict }
  }

  private widened(reconcile: Reconcile | undefined): void {
    this.syncKeys()
    const message = 'watching the objects of every shard, since a key reads others of its kind'
    if (reconcile) this.services.report({ type: 'notice', reconcile, level: 'info', message, fields: {} })
  }

  private startNext(): Promise<void> | undefined {
    while (this.open && !this.held) {
      const ticket = this.queue.take()
      if (ticket === undefined) break
      if (this.keys.covers(ticket.item.key))
        return new Promise((freeSlot) => void this.run(ticket.item, ticket.since, freeSlot).then(freeSlot))
      this.enter(ticket.item, { phase: 'forgotten' })
    }
    return undefined
  }

  private async run(task: Task, queuedAt: number, freeSlot: () => void): Promise<void> {
    const { clock, report } = this.services
    const reconcile = newReconcile(this.loop, task.key, task.cause)
    const { services, access, keys } = this
    const tenure = keys.selective ? new Tenure(services, access, keys, task, reconcile) : undefined
    const reconciler = new Reconciler(services, access, task, reconcile, freeSlot, tenure)
    const { origin } = task
    const since = clock.elapsed()
    this.enter(task, { phase: 'running', since })
    report({ type: 'started', reconcile, waitedSeconds: (since - queuedAt) / 1000 })
    let verdict = await reconciler.run()
    // The namespaces in `uses` can have moved while it ran. If so it has been woken, and the next run will tell.
    if (verdict.fault === 'refused' && this.queue.isWaiting(task)) verdict = { outcome: { type: 'waiting' } }
    const { outcome } = verdict
    const { writer, retryAfterSeconds } = reconciler
    const brakedUntil = this.applyBrake(task, reconcile, verdict, origin, writer)
    const { maxRetries } = this.loop.definition
    const retrySeconds = task.setAlarms(verdict, writer.conflicts, clock, maxRetries, retryAfterSeconds)
    const waits = outcome.type === 'waiting' && !verdict.elsewhere
    const awaited = waits ? 'list' : retrySeconds === undefined ? 'nothing' : 'retry'
    const toldToWait = outcome.type === 'failure' && retryAfterSeconds > 0
    this.enter(task, { phase: 'awaitingEchoes', writer, awaited, toldToWait, brakedUntil })
    const seconds = (clock.elapsed() - since) / 1000
    report({
      type: 'finished',
      reconcile,
      seconds,
      attempts: task.streak?.count ?? 0,
      retrySeconds,
      ...verdict,
    })
    if (outcome.type === 'failure' && outcome.outage)
      await new Promise<void>((resume) => clock.after(OUTAGE_PAUSE, resume))
  }

  private applyBrake(
    task: Task,
    reconcile: Reconcile,
    verdict: Verdict,
    origin: Origin,
    writer: Writer,
  ): number | undefined {
    const { outcome, requeueSeconds } = verdict
    if (outcome.type === 'waiting' || outcome.type === 'stopped') return undefined
    const calls = reconcile.results.filter(
      (one) => one.effect.type === 'call' && one.outcome.type === 'success',
    )
    const effects = [...writer.changes, ...calls.map(({ effect }) => effect)]
    if (outcome.type === 'failure' && outcome.outage && effects.length === 0) return undefined
    const spins = origin === 'self' && isImmediate(requeueSeconds)
    if (outcome.type === 'success' && effects.length === 0 && !spins) return undefined
    const now = this.services.clock.elapsed()
    const hold = task.charge({ origin, outcome: outcome.type, effects }, now)
    if (hold === 0) return undefined
    this.services.report({
      type: 'braked',
      reconcile,
      outcome,
      seconds: hold / 1000,
      holds: task.brake?.holds ?? 0,
    })
    return now + hold
  }

  private enter(task: Task, state: KeyState): void {
    const { clock } = this.services
    switch (state.phase) {
      case 'running':
        task.begin()
        this.running.set(task, state.since)
        return
      case 'awaitingEchoes':
        this.running.delete(task)
        return awaitEchoes(state.writer.echoes, clock, () => this.enter(task, this.afterEchoes(task, state)))
      case 'braked':
        return void clock.after(state.until - clock.elapsed(), () => this.enter(task, state.next))
      case 'forgottenUnlessWanted':
        return this.enter(task, {
          phase: this.queue.isWaiting(task) || this.keys.has(task.key) ? 'idle' : 'forgotten',
        })
      case 'idle':
        this.queue.done(task)
        if (this.queue.isWaiting(task)) this.slots.fillSoon()
        return
      case 'forgotten':
        task.release()
        this.tasks.delete(task.key)
        return this.queue.done(task)
    }
  }

  private afterEchoes(task: Task, { writer, awaited, toldToWait, brakedUntil }: Aftermath): KeyState {
    task.end((object) => writer.isOwn(object))
    // A key that only notes its failure on some object must not cut its own back-off short with that.
    const backsOff = awaited === 'retry' && task.brake?.progressed === false
    if (task.origin === 'self' && (backsOff || toldToWait)) this.queue.withdraw(task)
    const next: KeyState = { phase: awaited === 'nothing' ? 'forgottenUnlessWanted' : 'idle' }
    return brakedUntil === undefined ? next : { phase: 'braked', until: brakedUntil, next }
  }
}
