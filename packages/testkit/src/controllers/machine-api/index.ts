import type { Scenario } from '../../scenario/scenario.js'
import { changes, neighbours } from './others.js'
import { atRest, invariants, isHopeless, plans } from './rules.js'
import { machineApiWorld } from './world.js'

export { machineApiWorld }

/**
 * What must hold of the machine-api controller while its inputs change, its operands drift, roll out and crash,
 * and another controller injects CA bundles.
 */
export const machineApiScenario: Scenario = {
  world: machineApiWorld,
  changes,
  neighbours,
  plans,
  invariants,
  atRest,
  allowedAtRest: (_, cluster) => isHopeless(cluster),
}
