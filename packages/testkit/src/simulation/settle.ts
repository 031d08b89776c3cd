import type { LoopKey } from '@purekube/adapter/internal/engine'
import type { Reconcile } from '@purekube/adapter/internal/ports'
import { purposeOf, type Observer } from './trace.js'
import type { Simulation } from './simulation.js'

/** After this long without a change, a simulation is at rest, whatever timers remain. */
const QUIET = 3_600_000

/** This many timers in a row fire on time. Later ones fire ever later, so that an hour of polling is quick. */
const PUNCTUAL_ROUNDS = 6

/**
 * How long each reconcile takes once its key has used half of `maxPasses`.
 * Time must pass in a busy loop, since a timer may be what ends it.
 */
const SLOW_RECONCILE = 2_000

export const DEFAULT_MAX_PASSES = 50

export const keyId = ({ loop, key }: LoopKey): string => `${loop.id} ${key}`

/** Why a simulation did not come to rest. */
export interface Livelock {
  readonly message: string
  /** The key at fault, where there is one. */
  readonly key?: string
}

/** Runs until nothing changes any more, or until it is clear that this will not happen. */
export async function settle(
  simulation: Simulation,
  maxPasses: number,
  stopped: () => boolean,
): Promise<Livelock | undefined> {
  const bound = new Bound(maxPasses, simulation.outside.store.objects().length)
  simulation.observers.push(bound.observe)
  let quiet = { changes: -1, since: 0, rounds: 0 }
  while (bound.exceeded() === undefined && !stopped()) {
    bound.steps++
    for (; bound.slowReconciles > 0; bound.slowReconciles--) simulation.clock.advance(SLOW_RECONCILE)
    if ((await simulation.step()) || simulation.runNeighbours()) continue
    const { clock, changes } = simulation
    if (changes !== quiet.changes) quiet = { changes, since: clock.elapsed(), rounds: 0 }
    if (clock.elapsed() + clock.untilNext() - quiet.since > QUIET) break
    const lateness = quiet.rounds < PUNCTUAL_ROUNDS ? 0 : 1000 * 4 ** (quiet.rounds - PUNCTUAL_ROUNDS)
    quiet.rounds++
    clock.advance(Math.max(clock.untilNext(), lateness))
  }
  simulation.observers.splice(simulation.observers.indexOf(bound.observe), 1)
  return bound.exceeded()
}

class Bound {
  steps = 0
  slowReconciles = 0
  private readonly reconciles = new Map<string, { last: Reconcile; count: number }>()
  private culprit: string | undefined
  private readonly maxSteps: number

  constructor(
    private readonly maxPasses: number,
    objects: number,
  ) {
    // For what no single key shows: ever new keys, requeues without a pause, or a restless neighbour.
    this.maxSteps = 20 * maxPasses * (objects + 10)
  }

  readonly observe: Observer = (event) => {
    const reconcile = purposeOf(event)?.reconcile
    if (reconcile === undefined) return
    const before = this.reconciles.get(keyId(reconcile))
    if (before?.last === reconcile) return
    const count = (before?.count ?? 0) + 1
    this.reconciles.set(keyId(reconcile), { last: reconcile, count })
    if (count > this.maxPasses / 2) this.slowReconciles++
    if (count > this.maxPasses) this.culprit = keyId(reconcile)
  }

  exceeded(): Livelock | undefined {
    const key = this.culprit
    if (key !== undefined)
      return { key, message: `${key} still changes things after ${this.maxPasses} passes` }
    return this.steps > this.maxSteps
      ? { message: `there is still no rest after ${this.maxSteps} steps` }
      : undefined
  }
}
