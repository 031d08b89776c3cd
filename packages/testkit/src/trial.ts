import { loopsOf } from '@purekube/adapter/internal/config'
import type { Runnable } from '@purekube/core'
import type { Warn } from './embedded/resource.js'
import type { OutsideChange } from './faults/outside-changes.js'
import { FaultInjector } from './faults/play.js'
import type { Schedule } from './faults/schedule.js'
import { checkAtRest } from './laws/at-rest.js'
import { compareWithFaultFree } from './laws/fault-free.js'
import { Monitor, type Violation } from './laws/monitor.js'
import type { ClusterState, Scenario } from './scenario/scenario.js'
import { configOf, type World } from './scenario/world.js'
import { DEFAULT_MAX_PASSES, settle } from './simulation/settle.js'
import { Simulation } from './simulation/simulation.js'

/** One world under one schedule: the faults, then peace, then the verdict. The same input gives the same run. */
export class Trial {
  readonly simulation: Simulation
  private readonly monitor: Monitor

  constructor(
    private readonly controller: Runnable,
    private readonly scenario: Scenario,
    private readonly world: World,
    private readonly schedule: Schedule,
    private readonly warn?: Warn,
  ) {
    this.simulation = this.newSimulation(schedule.order)
    this.monitor = new Monitor(this.simulation, scenario)
  }

  async run(): Promise<Violation | undefined> {
    const { simulation, scenario, monitor } = this
    // The timeline and the counts end at the first violation.
    simulation.observers.push(() => monitor.hasViolation() && simulation.observers.splice(0))
    const injector = new FaultInjector(simulation, scenario, monitor.hasViolation)
    simulation.start()
    await injector.play(this.schedule)
    const livelock = await settle(simulation, scenario.maxPasses ?? DEFAULT_MAX_PASSES, monitor.hasViolation)
    monitor.violate('converges', livelock?.message)
    if (livelock === undefined && !monitor.hasViolation()) await checkAtRest(simulation, scenario, monitor)
    if (livelock === undefined && !monitor.hasViolation() && monitor.laws.sameAsFaultFree) {
      monitor.violate(
        'sameAsFaultFree',
        compareWithFaultFree(simulation.outside, await this.runFaultFree(injector.made)),
      )
    }
    return monitor.violation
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
    const { controller, scenario, world, warn } = this
    return new Simulation(
      {
        ...scenario,
        world,
        warn,
        skipsDenied: true,
        loops: loopsOf(controller, configOf(controller, world)),
      },
      order,
    )
  }
}
