import type { Chosen } from '../faults/outside-changes.js'
import type { Model } from '../scenario/model.js'
import { settle } from '../simulation/settle.js'
import type { Simulation } from '../simulation/simulation.js'
import { Ledger, type Ending } from './ledger.js'

/** `rest` starts the controller if it has not started, and lets all come to rest. */
export type Step = Chosen | 'rest'

interface Run {
  readonly simulation: Simulation
  readonly ledger: Ledger
}

/** Runs of one world without faults, to compare others with. A longer script goes on where a shorter one ended. */
export class Controls {
  private readonly endings = new Map<string, Ending | undefined>()
  private readonly runs = new Map<string, Run>()

  /** Each `variant` but 0 has another interleaving, and other uids, addresses and times. */
  constructor(
    private readonly newSimulation: (variant: number) => Simulation,
    private readonly models: readonly Model[] | undefined,
    private readonly maxPasses: number,
  ) {}

  /** It is `undefined` if that run cannot serve: it never comes to a full rest, or the scenario throws. */
  async after(script: readonly Step[], variant = 0): Promise<Ending | undefined> {
    const steps = [...script, 'rest' as const]
    const names = [String(variant)]
    for (const step of steps) names.push(`${names.at(-1)}\n${step === 'rest' ? step : step.id}`)
    const name = names.at(-1) as string
    if (!this.endings.has(name))
      this.endings.set(name, await this.play(steps, names, variant).catch(() => undefined))
    return this.endings.get(name)
  }

  private async play(
    steps: readonly Step[],
    names: readonly string[],
    variant: number,
  ): Promise<Ending | undefined> {
    const done = Math.max(
      names.findLastIndex((name) => this.runs.has(name)),
      0,
    )
    const { simulation, ledger } = this.runs.get(names[done] as string) ?? this.newRun(variant)
    this.runs.delete(names[done] as string)
    for (const step of steps.slice(done)) {
      if (step !== 'rest') {
        step.make(simulation)
        continue
      }
      if (simulation.replicas.length === 0) simulation.start()
      if (await settle(simulation, this.maxPasses, () => false, false)) return undefined
      if (simulation.hasPeriodicWork) return undefined
      ledger.measure()
    }
    this.runs.set(names.at(-1) as string, { simulation, ledger })
    return ledger.ending()
  }

  private newRun(variant: number): Run {
    const simulation = this.newSimulation(variant)
    return { simulation, ledger: new Ledger(simulation, this.models) }
  }
}

/** Each change comes once all is at rest. */
export const oneAtATime = (changes: readonly Chosen[]): Step[] =>
  changes.flatMap((change) => ['rest' as const, change])
