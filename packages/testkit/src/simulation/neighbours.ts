import type { Cancel } from '@purekube/adapter/internal/ports'
import { isRecord } from '@purekube/core/internal/json'
import type { Scenario } from '../scenario/scenario.js'
import type { Outside } from './outside.js'
import type { VirtualClock } from './virtual-clock.js'

interface Stage {
  readonly clock: VirtualClock
  act(actor: string, action: (outside: Outside) => unknown): boolean
}

/** Runs a scenario's neighbours. One that returns `requeueAfter` has time stop for it then. */
export class Neighbours {
  /** Whether the one that is running has been woken by its timer. */
  isOnTimer = false
  private readonly timers = new Map<string, { readonly due: number; readonly cancel: Cancel }>()

  constructor(
    private readonly simulation: Stage,
    private readonly all: NonNullable<Scenario['neighbours']>,
  ) {}

  /** Runs each once, and says whether any changed something. */
  run(): boolean {
    let changed = false
    for (const [name, neighbour] of Object.entries(this.all)) {
      this.isOnTimer = (this.timers.get(name)?.due ?? Infinity) <= this.simulation.clock.elapsed()
      if (this.simulation.act(name, (cluster) => this.setTimer(name, neighbour(cluster)))) changed = true
    }
    this.isOnTimer = false
    return changed
  }

  private setTimer(name: string, result: unknown): void {
    const { clock } = this.simulation
    this.timers.get(name)?.cancel()
    this.timers.delete(name)
    if (!isRecord(result) || result.type !== 'requeueAfter') return
    const delay = Math.max(Number(result.seconds) * 1000, 1)
    this.timers.set(name, { due: clock.elapsed() + delay, cancel: clock.after(delay, () => undefined) })
  }
}
