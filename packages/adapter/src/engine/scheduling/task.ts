import { forgetDependencies, type Dependency, type Reader, type Wake } from '../cache/dependencies.js'
import { isNewer } from '../cache/versions.js'
import type { Cancel, Clock } from '../ports/clock.js'
import type { Verdict } from '../ports/reports.js'
import type { NoOps } from '../writes/no-ops.js'
import type { Conflict } from '../writes/writer.js'
import { delayAfter, extend, type Streak } from './back-off.js'
import { Brake, type Activity, type Origin } from './brake.js'

/** A requeue of under a tenth of a second is no pause. */
export const isImmediate = (requeueSeconds = Infinity): boolean => requeueSeconds < 0.1

/** What a worker remembers of one key between reconciles. */
export class Task implements Reader {
  dependencies: Dependency[] = []
  /** Why it is in the queue. */
  cause = ''
  origin: Origin = 'self'
  streak: Streak | undefined
  brake: Brake | undefined
  noOps: NoOps | undefined
  /** The wakes since its reconcile began. Which were its own doing is known only when its writes have returned. */
  private unattributed: Wake[] | undefined
  private alarms: Cancel[] | undefined

  constructor(
    readonly key: string,
    private readonly worker: { wake(key: string, wake: Wake): void },
  ) {}

  wake(wake: Wake): void {
    this.worker.wake(this.key, wake)
  }

  /** Notes where a wake came from. */
  hear(wake: Wake): void {
    if (this.unattributed && wake.object) this.unattributed.push(wake)
    else if (this.origin !== 'other' && wake.origin !== 'self') this.origin = wake.origin ?? 'other'
  }

  /** Begins a reconcile. From here on, only what that reads or arranges can wake the key. */
  begin(): void {
    this.release()
    this.cause = ''
    this.origin = 'self'
    this.unattributed = []
  }

  /** Ends a reconcile, once the cache has shown its writes. */
  end(isOwn: (object: NonNullable<Wake['object']>) => boolean): void {
    if (this.unattributed?.some(({ object }) => object && !isOwn(object))) this.origin = 'other'
    this.unattributed = undefined
    // A task at rest lives long, so it should not keep the spare room of a growing list.
    this.dependencies = this.dependencies.slice()
  }

  /** Stops all that could wake it. */
  release(): void {
    forgetDependencies(this)
    for (const cancel of this.alarms ?? []) cancel()
    this.alarms = undefined
  }

  /** Gives the milliseconds for which the key must not run. */
  charge(activity: Activity, now: number): number {
    if (this.streak === undefined && this.brake?.isStale(now)) this.brake = undefined
    this.brake ??= new Brake(now)
    return this.brake.charge(activity, now)
  }

  /** Arranges the next reconcile after this one, and gives the seconds until a retry. */
  setAlarms(
    verdict: Verdict,
    conflicts: readonly Conflict[],
    clock: Clock,
    maxRetries: number | undefined,
    leastSeconds: number,
  ): number | undefined {
    const { outcome, requeueSeconds } = verdict
    this.streak = extend(this.streak, outcome)
    if (requeueSeconds !== undefined) {
      const origin = isImmediate(requeueSeconds) ? 'self' : 'timer'
      const wake = (): void => this.wake({ cause: 'its requeue is due', urgent: false, origin })
      this.alarms = [clock.after(requeueSeconds * 1000, wake)]
    }
    if (this.streak?.outcome !== outcome.type) return undefined
    this.alarms = conflicts.map((conflict) => this.wakeOnNewVersion(conflict))
    const backOff = delayAfter(this.streak, maxRetries)
    if (backOff === undefined) return undefined
    const delay = Math.max(backOff, leastSeconds * 1000)
    const cause = `it is retried after a ${outcome.type}`
    this.alarms.push(
      clock.after(delay, () => this.wake({ cause, urgent: false, origin: 'timer', retry: true })),
    )
    return delay / 1000
  }

  private wakeOnNewVersion({ informer, key, guard }: Conflict): Cancel {
    const wake = (): void => this.wake({ cause: `${key} has a new version after a conflict`, urgent: true })
    const cached = informer.peek(key)?.metadata.resourceVersion
    if (cached && guard.resourceVersion && isNewer(cached, guard.resourceVersion)) wake()
    return informer.observe(key, (progress) => progress !== 'bookmark' && wake())
  }
}
