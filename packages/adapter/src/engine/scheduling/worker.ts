import { parseKey } from '@purekube/core/internal/model'
import { forgetDependencies, type Dependency, type Reader, type Wake } from '../cache/dependencies.js'
import { isNewer } from '../cache/versions.js'
import type { Cancel } from '../ports/clock.js'
import type { Access } from '../reconcile/access.js'
import type { Loop } from '../loop.js'
import { awaitEcho, type Echo } from '../writes/echo.js'
import { WorkQueue } from './queue.js'
import { Attempt, type Conflict, type Runtime } from '../reconcile/reconciler.js'
import type { Reconcile, Verdict } from '../ports/reports.js'

const LONGEST_BACK_OFF = 1_000_000
const FIRST_BACK_OFF = { failure: 5, conflict: 1_000 }

/** How long a reconcile keeps its slot after meeting an outage, so that thousands of keys make no storm. */
const OUTAGE_PAUSE = 1_000

/** After this many starts, I/O gets a turn. */
const STARTS_PER_TURN = 64

class Task implements Reader {
  dependencies: Dependency[] = []
  cause = ''
  /** Runs in a row with the same bad outcome. */
  streak: { readonly outcome: 'failure' | 'conflict'; readonly count: number } | undefined
  /** Cancels the timers and observers that the latest run left. */
  alarms: Cancel[] | undefined

  constructor(
    readonly key: string,
    private readonly worker: Worker,
  ) {}

  wake(wake: Wake): void {
    this.worker.wake(this.key, wake)
  }

  /** A task at rest lives long, and there are as many as keys. */
  compact(waiting: boolean): void {
    this.dependencies = this.dependencies.slice()
    if (!waiting) this.cause = ''
  }

  reset(): void {
    forgetDependencies(this)
    for (const cancel of this.alarms ?? []) cancel()
    this.alarms = undefined
  }
}

/** Runs the keys of one controller: each one at a time, several at once, and again whenever they are due. */
export class Worker {
  readonly queue = new WorkQueue<Task>()
  /** When each running reconcile started. */
  readonly running = new Map<Reconcile, number>()
  private readonly tasks = new Map<string, Task>()
  private slotsInUse = 0
  private startsThisTurn = 0
  private nextTurn: Cancel | undefined
  private open = false

  constructor(
    readonly loop: Loop,
    private readonly access: Access,
    private readonly runtime: Runtime,
    readonly concurrency: number,
  ) {}

  /** Starts with every key. Until then wakes are dropped, so a standby piles up nothing. */
  resume(): void {
    this.open = true
    this.syncKeys()
  }

  /** Starts no further reconcile. */
  pause(): void {
    this.open = false
  }

  /** The keys that it has taken on. */
  keys(): string[] {
    return [...this.tasks.keys()]
  }

  /** The keys that the cache has objects for. */
  subjects(): string[] {
    const subject = this.loop.definition.for
    if (subject === 'singleton') return [this.loop.controller]
    const informers = new Set(this.access.watched(subject).map(({ informer }) => informer))
    return [...informers].flatMap((one) =>
      [...one.view(subject).entries.keys()].filter((key) => this.covers(key)),
    )
  }

  wake(key: string, { cause, urgent }: Wake, retry = false): void {
    if (!this.open) return
    let task = this.tasks.get(key)
    if (task === undefined) this.tasks.set(key, (task = new Task(key, this)))
    if (!this.queue.add(task, urgent, this.runtime.clock.elapsed())) return
    task.cause = cause
    this.runtime.report({ type: 'queued', loop: this.loop, retry })
    this.scheduleTurn()
  }

  /** Takes on the objects of namespaces that are newly watched, and lets go of those no longer. */
  syncKeys(): void {
    const wake = { cause: 'it is new to the controller', urgent: false }
    for (const key of this.keys()) if (!this.covers(key)) this.wake(key, wake)
    for (const key of this.subjects()) if (!this.tasks.has(key)) this.wake(key, wake)
  }

  covers(key: string): boolean {
    const subject = this.loop.definition.for
    return subject === 'singleton' || this.access.covers(subject, parseKey(key).namespace || undefined)
  }

  private scheduleTurn(): void {
    if (!this.open) return
    this.nextTurn ??= this.runtime.clock.after(0, () => {
      this.nextTurn = undefined
      this.startsThisTurn = 0
      this.fillSlots()
    })
  }

  private fillSlots(): void {
    while (this.open && this.slotsInUse < this.concurrency) {
      if (this.startsThisTurn >= STARTS_PER_TURN) return this.scheduleTurn()
      const ticket = this.queue.take()
      if (ticket === undefined) return
      this.startsThisTurn++
      ticket.item.reset()
      if (this.covers(ticket.item.key)) void this.run(ticket.item, ticket.since)
      else this.forget(ticket.item)
    }
  }

  private async run(task: Task, queuedAt: number): Promise<void> {
    const { clock, report } = this.runtime
    const reconcile: Reconcile = { loop: this.loop, key: task.key, cause: task.cause, reads: [], results: [] }
    const attempt = new Attempt(this.runtime, this.access, task, reconcile)
    const started = clock.elapsed()
    this.slotsInUse++
    this.running.set(reconcile, started)
    report({ type: 'started', reconcile, waitedSeconds: (started - queuedAt) / 1000 })
    let verdict = await attempt.run()
    // What it read has changed since, and may have taken the namespace with it. The next run will tell.
    if (verdict.fault === 'refused' && this.queue.isWaiting(task)) verdict = { outcome: { type: 'waiting' } }
    this.running.delete(reconcile)
    task.compact(this.queue.isWaiting(task))
    const retrySeconds = this.setAlarms(task, verdict, attempt.conflicts)
    const seconds = (clock.elapsed() - started) / 1000
    report({
      type: 'finished',
      reconcile,
      seconds,
      attempts: task.streak?.count ?? 0,
      retrySeconds,
      ...verdict,
    })
    this.afterEchoes(attempt.echoes, () => {
      const over = verdict.outcome.type !== 'waiting' && retrySeconds === undefined
      if (over && !this.queue.isWaiting(task) && this.isGone(task.key)) this.forget(task)
      else this.queue.done(task)
    })
    const { outcome } = verdict
    if (outcome.type === 'failure' && outcome.outage)
      await new Promise<void>((resume) => clock.after(OUTAGE_PAUSE, resume))
    this.slotsInUse--
    this.fillSlots()
  }

  /** Arranges the next run, and gives the seconds until a retry. */
  private setAlarms(
    task: Task,
    { outcome, requeueSeconds }: Verdict,
    conflicts: readonly Conflict[],
  ): number | undefined {
    const wakeAfter = (milliseconds: number, cause: string, retry: boolean): Cancel =>
      this.runtime.clock.after(milliseconds, () => this.wake(task.key, { cause, urgent: false }, retry))
    if (outcome.type === 'success') task.streak = undefined
    if (requeueSeconds !== undefined)
      task.alarms = [wakeAfter(requeueSeconds * 1000, 'its requeue is due', false)]
    if (outcome.type !== 'failure' && outcome.type !== 'conflict') return undefined
    const count = task.streak?.outcome === outcome.type ? task.streak.count + 1 : 1
    const { maxRetries = Infinity } = this.loop.definition
    task.streak = { outcome: outcome.type, count }
    task.alarms = conflicts.map((conflict) => this.wakeOnNewVersion(task, conflict))
    if (outcome.type === 'failure' && count % (maxRetries + 1) === 0) return undefined
    const delay = Math.min(
      FIRST_BACK_OFF[outcome.type] * 2 ** ((count - 1) % (maxRetries + 1)),
      LONGEST_BACK_OFF,
    )
    task.alarms.push(wakeAfter(delay, `it is retried after a ${outcome.type}`, true))
    return delay / 1000
  }

  private wakeOnNewVersion(task: Task, { informer, key, guard }: Conflict): Cancel {
    const wake = (): void => task.wake({ cause: `${key} has a new version after a conflict`, urgent: true })
    const cached = informer.peek(key)?.metadata.resourceVersion
    if (cached && guard.resourceVersion && isNewer(cached, guard.resourceVersion)) wake()
    return informer.observe(key, wake)
  }

  // In order, because a deletion looks done for as long as the cache has not seen the creation before it.
  private afterEchoes(echoes: readonly Echo[], done: () => void): void {
    const position = echoes.findIndex((echo) => !echo.arrived() && !echo.informer.stopped)
    const echo = echoes[position]
    if (echo === undefined) return done()
    awaitEcho(echo, this.runtime.clock, () => {
      this.afterEchoes(echoes.slice(position + 1), done)
      this.scheduleTurn()
    })
  }

  private isGone(key: string): boolean {
    const subject = this.loop.definition.for
    if (subject === 'singleton') return false
    return this.runtime.cache.informer(subject, parseKey(key).namespace)?.peek(key) === undefined
  }

  private forget(task: Task): void {
    task.reset()
    this.tasks.delete(task.key)
    this.queue.done(task)
  }
}
