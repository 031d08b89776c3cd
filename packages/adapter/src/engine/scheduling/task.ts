import { forgetDependencies, type Dependency, type Reader, type Wake } from '../cache/dependencies.js'
import { isNewer } from '../cache/versions.js'
import type { Cancel, Clock } from '../ports/clock.js'
import type { Verdict } from '../ports/reports.js'
import type { Conflict } from '../writes/writer.js'
import { delayAfter, extend, type Streak } from './back-off.js'

/** What a worker remembers of one key between reconciles: all that can wake it. */
export class Task implements Reader {
  dependencies: Dependency[] = []
  /** Why it is in the queue. */
  cause = ''
  streak: Streak | undefined
  private alarms: Cancel[] | undefined

  constructor(
    readonly key: string,
    private readonly worker: { wake(key: string, wake: Wake): void },
  ) {}

  wake(wake: Wake): void {
    this.worker.wake(this.key, wake)
  }

  /** Arranges the next reconcile after this one, and gives the seconds until a retry. */
  setAlarms(
    verdict: Verdict,
    conflicts: readonly Conflict[],
    clock: Clock,
    maxRetries?: number,
  ): number | undefined {
    const { outcome, requeueSeconds } = verdict
    const wakeAfter = (milliseconds: number, cause: string, retry: boolean): Cancel =>
      clock.after(milliseconds, () => this.wake({ cause, urgent: false, retry }))
    // A task at rest lives long, so it should not keep the spare room of a growing list.
    this.dependencies = this.dependencies.slice()
    this.streak = extend(this.streak, outcome)
    if (requeueSeconds !== undefined)
      this.alarms = [wakeAfter(requeueSeconds * 1000, 'its requeue is due', false)]
    if (this.streak?.outcome !== outcome.type) return undefined
    this.alarms = conflicts.map((conflict) => this.wakeOnNewVersion(conflict))
    const delay = delayAfter(this.streak, maxRetries)
    if (delay === undefined) return undefined
    this.alarms.push(wakeAfter(delay, `it is retried after a ${outcome.type}`, true))
    return delay / 1000
  }

  /** Stops all that could wake it. */
  reset(): void {
    forgetDependencies(this)
    for (const cancel of this.alarms ?? []) cancel()
    this.alarms = undefined
    this.cause = ''
  }

  private wakeOnNewVersion({ informer, key, guard }: Conflict): Cancel {
    const wake = (): void => this.wake({ cause: `${key} has a new version after a conflict`, urgent: true })
    const cached = informer.peek(key)?.metadata.resourceVersion
    if (cached && guard.resourceVersion && isNewer(cached, guard.resourceVersion)) wake()
    return informer.observe(key, (progress) => progress !== 'bookmark' && wake())
  }
}
