import { loopsOf } from '@purekube/adapter/internal/config'
import type { Runnable } from '@purekube/core'
import type { OutsideChange } from './faults/outside-changes.js'
import { Player } from './faults/play.js'
import type { Schedule } from './faults/schedule.js'
import { judgeRest } from './laws/at-rest.js'
import { compareWithFaultFree } from './laws/fault-free.js'
import { Judge, type Violation } from './laws/judge.js'
import type { ClusterState, Scenario } from './scenario/scenario.js'
import { configOf, type World } from './scenario/world.js'
import { DEFAULT_MAX_PASSES, settle } from './simulation/settle.js'
import { Simulation } from './simulation/simulation.js'

/** One world under one schedule: the faults, then peace, then the verdict. The same input gives the same run. */
export class Trial {
  readonly simulation: Simulation
  private readonly judge: Judge

  constructor(
    private readonly controller: Runnable,
    private readonly scenario: Scenario,
    private readonly world: World,
    private readonly schedule: Schedule,
  ) {
    this.simulation = this.newSimulation(schedule.order)
    this.judge = new Judge(this.simulation, scenario)
  }

  async run(): Promise<Violation | undefined> {
    const { simulation, scenario, judge } = this
    // Whatever follows a violation is beside the point, so those who came to watch are sent away.
    simulation.observers.push(() => judge.hasRuled() && simulation.observers.splice(0))
    const player = new Player(simulation, scenario, judge.hasRuled)
    simulation.start()
    await player.play(this.schedule)
    const unrest = await settle(simulation, scenario.maxPasses ?? DEFAULT_MAX_PASSES, judge.hasRuled)
    judge.rule('converges', unrest?.message)
    if (unrest === undefined && !judge.hasRuled()) await judgeRest(simulation, scenario, judge)
    if (unrest === undefined && !judge.hasRuled() && judge.laws.sameAsFaultFree) {
      judge.rule(
        'sameAsFaultFree',
        compareWithFaultFree(simulation.outside, await this.runFaultFree(player.made)),
      )
    }
    return judge.violation
  }

  private async runFaultFree(changes: readonly OutsideChange[]): Promise<ClusterState> {
    const simulation = this.newSimulation(0)
    for (const change of [(): void => simulation.start(), ...changes]) {
      change(simulation)
      await settle(simulation, this.scenario.maxPasses ?? DEFAULT_MAX_PASSES, () => false)
    }
    return simulation.outside
  }

  private newSimulation(order: number): Simulation {
    const { controller, scenario, world } = this
    return new Simulation(
      { ...scenario, world, loops: loopsOf(controller, configOf(controller, world)) },
      order,
    )
  }
}
