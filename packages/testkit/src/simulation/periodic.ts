import { jsonEqual, type Manifest } from '@purekube/core'
import type { StoredChange } from '../scenario/scenario.js'
import { keyId } from './keys.js'
import type { Simulation } from './simulation.js'
import { timeless } from './timeless.js'
import { purposeOf, type TraceEvent } from './trace.js'

/** Work that comes back sooner than this is taken for a loop, unless all that it changes is a time. */
const SHORTEST_PERIOD = { work: 60_000, stamp: 1_000 }

const changesOnlyTimes = ({ before, after }: StoredChange): boolean =>
  before !== null && after !== null && jsonEqual(timeless(before), timeless(after))

const transitionsOf = (object: Manifest | null): string =>
  JSON.stringify(object)
    .match(/"lastTransitionTime":"[^"]*"/g)
    ?.join() ?? ''

/** Whether a change only notes the time. A transition without a change of status is no honest note. */
export const isStamp = (change: StoredChange): boolean =>
  changesOnlyTimes(change) && transitionsOf(change.before) === transitionsOf(change.after)

/** Tells honest periodic work, such as a renewal, from a loop. Each time that it falls due is a beat. */
export class Beats {
  /** The most beats that one key or neighbour has had. */
  count = 0
  private readonly workers = new Map<string, { changedAt: number; beats: number }>()
  private readonly start: number

  constructor(private readonly simulation: Simulation) {
    this.start = simulation.clock.elapsed()
  }

  /** Says whether a change begins a beat. */
  hear(event: TraceEvent): boolean {
    const reconcile = purposeOf(event)?.reconcile
    const worker = reconcile ? keyId(reconcile) : event.type === 'stored' && event.by
    if (typeof worker !== 'string') return false
    const now = this.simulation.clock.elapsed()
    const { changedAt, beats } = this.workers.get(worker) ?? { changedAt: this.start, beats: 0 }
    const isBeat = now > changedAt && this.isPeriodic(event, now - changedAt)
    this.workers.set(worker, { changedAt: now, beats: beats + Number(isBeat) })
    this.count = Math.max(this.count, beats + Number(isBeat))
    return isBeat
  }

  private isPeriodic(event: TraceEvent, period: number): boolean {
    const reconcile = purposeOf(event)?.reconcile
    if (reconcile === undefined) return this.simulation.neighbours.isOnTimer
    if (!this.simulation.keys.wasRequeued(reconcile)) return false
    // Without the time or an outside system, nothing could have become due.
    const couldBeDue =
      event.type === 'called' ||
      reconcile.reads.some(({ read }) => read.type === 'now' || read.type === 'ask')
    if (event.type === 'stored' && changesOnlyTimes(event.change))
      return couldBeDue && isStamp(event.change) && period >= SHORTEST_PERIOD.stamp
    return couldBeDue && period >= SHORTEST_PERIOD.work
  }
}
