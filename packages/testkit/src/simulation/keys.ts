import type { LoopKey } from '@purekube/adapter/internal/engine'
import type { Finished, Reconcile, Report } from '@purekube/adapter/internal/ports'
import type { VirtualClock } from './virtual-clock.js'

export const keyId = ({ loop, key }: LoopKey): string => `${loop.id} ${key}`

/** How each key's latest reconcile ended, and which reconciles came of a requeue. */
export class Keys {
  readonly latest = new Map<string, Finished>()
  /** Whether any reconcile has read the time. */
  hasReadTime = false
  private readonly due = new Map<string, number>()
  private readonly requeued = new WeakSet<Reconcile>()

  constructor(private readonly clock: VirtualClock) {}

  hear(report: Report): void {
    if (report.type === 'planned')
      this.hasReadTime ||= report.reconcile.reads.some(({ read }) => read.type === 'now')
    if (report.type !== 'started' && report.type !== 'finished') return
    const [key, now] = [keyId(report.reconcile), this.clock.elapsed()]
    if (report.type === 'started') {
      if ((this.due.get(key) ?? Infinity) <= now) this.requeued.add(report.reconcile)
      return
    }
    const { requeueSeconds = Infinity } = report
    this.latest.set(key, report)
    this.due.set(key, now + requeueSeconds * 1000)
  }

  wasRequeued(reconcile: Reconcile): boolean {
    return this.requeued.has(reconcile)
  }
}
