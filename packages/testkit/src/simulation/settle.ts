import type { Reconcile } from '@purekube/adapter/internal/ports'
import { idOf } from '../scenario/fields.js'
import { keyId } from './keys.js'
import { Beats } from './periodic.js'
import type { Simulation } from './simulation.js'
import { purposeOf, type Observer, type TraceEvent } from './trace.js'

/** After this long without a change, a simulation is at rest, whatever timers remain. */
const QUIET = 3_600_000

/** This many timers in a row fire on time. Later ones fire ever later, so that an hour of polling is quick. */
const PUNCTUAL_ROUNDS = 6

/** Periodic work counts as rest after this many beats, unless the caller is patient. */
const FEW_BEATS = 4

/**
 * How long each reconcile takes once its key has used half of `maxPasses`.
 * Time must pass in a busy loop, since a timer may be what ends it.
 */
const SLOW_RECONCILE = 2_000

export const DEFAULT_MAX_PASSES = 50

/** One key may honestly serve the other objects one at a time. */
export const defaultPasses = (objects: readonly unknown[]): number =>
  Math.max(DEFAULT_MAX_PASSES, objects.length)

/** Why a simulation did not come to rest. */
export interface Livelock {
  readonly message: string
  /** The key at fault, where there is one. */
  readonly key?: string
  /** Set when two keys undo each other's writes. */
  readonly isFight?: boolean
}

/**
 * Runs until nothing but periodic work changes any more, or until it is clear that this will not happen.
 * Slow progress looks periodic at first, so a `patient` caller sits out `maxPasses` beats and an hour.
 */
export async function settle(
  simulation: Simulation,
  maxPasses: number,
  stopped: () => boolean,
  patient = true,
): Promise<Livelock | undefined> {
  const { clock } = simulation
  const bound = new Bound(simulation, maxPasses)
  const patientUntil = clock.elapsed() + QUIET
  const hasSeenEnough = (): boolean =>
    patient
      ? bound.beats.count >= maxPasses && clock.elapsed() >= patientUntil
      : bound.beats.count >= FEW_BEATS
  simulation.observers.push(bound.observe)
  let quiet = { changes: -1, since: 0, rounds: 0 }
  while (bound.exceeded() === undefined && !stopped()) {
    bound.steps++
    for (; bound.slowReconciles > 0; bound.slowReconciles--) clock.advance(SLOW_RECONCILE)
    if ((await simulation.step()) || simulation.runNeighbours()) continue
    const { changes } = simulation
    if (changes !== quiet.changes) quiet = { changes, since: clock.elapsed(), rounds: 0 }
    if (clock.elapsed() + clock.untilNext() - quiet.since > QUIET) break
    if (hasSeenEnough()) {
      simulation.hasPeriodicWork = true
      break
    }
    const lateness = quiet.rounds < PUNCTUAL_ROUNDS ? 0 : 1000 * 4 ** (quiet.rounds - PUNCTUAL_ROUNDS)
    quiet.rounds++
    simulation.leap(Math.max(clock.untilNext(), lateness))
  }
  simulation.forget(bound.observe)
  return bound.exceeded()
}

class Bound {
  steps = 0
  slowReconciles = 0
  readonly beats: Beats
  private readonly reconciles = new Map<string, { last: Reconcile; count: number }>()
  /** For each object, the key that wrote it last, the one before, and how often it has changed hands. */
  private readonly writers = new Map<string, { last: string; before?: string; turns: number }>()
  private culprit: string | undefined
  private readonly maxSteps: number

  constructor(
    simulation: Simulation,
    private readonly maxPasses: number,
  ) {
    this.beats = new Beats(simulation)
    // For what no single key shows: ever new keys, requeues without a pause, or a restless neighbour.
    this.maxSteps = 20 * maxPasses * (simulation.outside.store.objects().length + 10)
  }

  readonly observe: Observer = (event) => {
    if (event.type === 'report') return
    if (this.beats.hear(event) && this.culprit === undefined) {
      this.steps = 0
      this.reconciles.clear()
    }
    const reconcile = purposeOf(event)?.reconcile
    if (reconcile === undefined) return
    const key = keyId(reconcile)
    this.noteWriter(event, key)
    const before = this.reconciles.get(key)
    if (before?.last === reconcile) return
    const count = (before?.count ?? 0) + 1
    this.reconciles.set(key, { last: reconcile, count })
    if (count > this.maxPasses / 2) this.slowReconciles++
    if (count > this.maxPasses) this.culprit = key
  }

  exceeded(): Livelock | undefined {
    const key = this.culprit
    if (key === undefined)
      return this.steps > this.maxSteps
        ? { message: `there is still no rest after ${this.maxSteps} steps` }
        : undefined
    const message = `${key} still changes things after ${this.maxPasses} passes`
    for (const [object, { last, before, turns }] of this.writers) {
      const rival = last === key ? before : before === key && last
      if (rival && turns > this.maxPasses)
        return { key, isFight: true, message: `${message}: it fights with ${rival} over ${object}` }
    }
    return { key, message }
  }

  private noteWriter(event: TraceEvent, key: string): void {
    const object = event.type === 'stored' && (event.change.after ?? event.change.before)
    if (!object) return
    const id = idOf(object)
    const known = this.writers.get(id)
    if (known?.last !== key)
      this.writers.set(id, { last: key, before: known?.last, turns: (known?.turns ?? 0) + 1 })
  }
}
