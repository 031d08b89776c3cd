import { isWrite } from '@purekube/adapter/internal/plans'
import { formatKey } from '@purekube/core'
import type { OutsideChange } from '../../faults/outside-changes.js'
import { checkAtRest } from '../../laws/at-rest.js'
import { Monitor, type Violation } from '../../laws/monitor.js'
import type { Line } from '../../report/line.js'
import { Timeline } from '../../report/timeline.js'
import type { Scenario } from '../../scenario/scenario.js'
import { defaultPasses, settle } from '../../simulation/settle.js'
import type { Simulation } from '../../simulation/simulation.js'
import type { Rest } from './differences.js'

export interface Played {
  /** One for the start and one for each change, as far as it went. */
  readonly rests: readonly Rest[]
  readonly lines: readonly Line[]
  readonly violation?: Violation
}

/** Makes each change once all is at rest, and judges the laws of rest each time. It ends at the first violation. */
export async function play(
  simulation: Simulation,
  scenario: Scenario,
  changes: readonly OutsideChange[],
): Promise<Played> {
  const { lines } = new Timeline(simulation, true)
  const monitor = new Monitor(simulation, { ...scenario, invariants: undefined, plans: undefined })
  const taken = new Set<string>()
  const refused = new Map<string, string>()
  simulation.observers.push((event) => {
    if (event.type !== 'report' || event.report.type !== 'acted') return
    const { effect, outcome } = event.report
    if (!isWrite(effect)) return
    const write = `${effect.type} ${effect.target.kind} ${formatKey(effect.target)}`
    if (outcome.type === 'success') taken.add(write)
    if (outcome.type === 'failure') refused.set(write, outcome.message)
  })

  const maxPasses = scenario.maxPasses ?? defaultPasses(simulation.outside.world.objects)
  const rests: Rest[] = []
  for (const change of [(): void => simulation.start(), ...changes]) {
    change(simulation)
    let livelock = await settle(simulation, maxPasses, monitor.hasViolation, false)
    if (!livelock && simulation.hasPeriodicWork && monitor.brokenAtRest())
      livelock = await settle(simulation, maxPasses, monitor.hasViolation)
    monitor.violate(livelock?.isFight ? 'noFight' : 'converges', livelock?.message)
    const told = lines.length
    if (livelock === undefined && !monitor.hasViolation()) await checkAtRest(simulation, scenario, monitor)
    rests.push({ objects: simulation.outside.manifests(), taken: new Set(taken), refused: new Map(refused) })
    if (livelock !== undefined || monitor.hasViolation()) break
    // A judgement that found nothing is no part of the story.
    lines.length = told
  }
  return { rests, lines, violation: monitor.violation }
}
