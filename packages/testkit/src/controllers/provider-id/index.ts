import { Cluster, KKCluster, KKMachine, Machine } from '@purekube/core/provider-id'
import type { Scenario } from '../../scenario/scenario.js'
import { changes } from './changes.js'
import { atRest, invariants, plans } from './invariants.js'
import { providerIdWorld } from './world.js'

export { providerIdWorld }

/**
 * Machines that are created, deleted, paused and given other roles while hosts are added and links vanish.
 * From sound records no host is ever shared, and damaged ones are mended.
 */
export const providerIdScenario: Scenario = {
  world: providerIdWorld,
  changes,
  invariants,
  plans,
  atRest,
  editable: [KKMachine, Machine, Cluster, KKCluster],
  // These two would have an outsider write a providerID, and so break the invariants unaided.
  faults: { edit: false, recreation: false },
}
