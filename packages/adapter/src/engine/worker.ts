import { parseKey } from '@purekube/core/internal'
import { forgetDependencies, type Dependency, type Reader, type Wake } from '../cache/dependencies.js'
import { isNewer } from '../cache/versions.js'
import type { Cancel } from '../ports/clock.js'
import type { Access } from './access.js'
import type { Loop } from './configure.js'
import { awaitEcho } from './echo.js'
import { WorkQueue } from './queue.js'
import { Attempt, type Conflict, type Runtime } from './reconcile.js'
import type { Reconcile, Verdict } from './reports.js'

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

  /** Starts taking keys from the queue. */
  resume(): void {
    this.open = true
    this.scheduleTurn()
  }

  /** Starts no further reconcile. */
  pause(): void {
    this.open = false
  }

  keys(): string[] {
    return [...this.tasks.keys()]
  }

  wake(key: string, { cause, urgent }: Wake, retry = false): void {
    let task = this.tasks.get(key)
    if (task === undefined) this.tasks.set(key, (task = new Task(key, this)))
    if (!this.queue.add(task, urgent, this.runtime.clock.elapsed())) return
    task.cause = cause
    this.runtime.report({ type: 'queued', loop: this.loop, retry })
    this.scheduleTurn()
  }

  /** Takes on the objects of namespaces that are newly watched, and lets go of those no longer. */
  syncKeys(): void {
    const subject = this.loop.definition.for
    const wake = { cause: 'it is new to the controller', urgent: false }
    if (subject === 'singleton')
      return this.tasks.size > 0 ? undefined : this.wake(this.loop.controller, wake)
    for (const key of this.keys()) if (!this.covers(key)) this.wake(key, wake)
    for (const { informer } of this.access.watched(subject)) {
      for (const key of informer.view(subject).entries.keys()) {
        if (!this.tasks.has(key) && this.covers(key)) this.wake(key, wake)
      }
    }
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
    this.afterEchoes(attempt, () => {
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
      this.runtime.clock.after(milliseconds, () => this.wake(task.key, { cause, urgent: !retry }, retry))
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

  private afterEchoes({ echoes }: Attempt, done: () => void): void {
    const pending = echoes.filter((echo) => !echo.arrived() && !echo.informer.stopped)
    let remaining = pending.length
    if (remaining === 0) return done()
    for (const echo of pending) {
      awaitEcho(echo, this.runtime.clock, () => {
        if (--remaining > 0) return
        done()
        this.scheduleTurn()
      })
    }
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
