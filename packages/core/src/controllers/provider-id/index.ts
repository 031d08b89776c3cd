import { group, type Group } from '../../index.js'
import { perInventory } from './per-inventory.js'
import { perMachine } from './per-machine.js'

export { perInventory } from './per-inventory.js'
export { Cluster, Inventory, KKCluster, KKMachine, Machine } from './kinds.js'
export { perMachine, type MachineObserved } from './per-machine.js'
export type { InventoryObserved, User } from './observe-inventory.js'

/**
 * Matches KKMachines to the hosts of their cluster's Inventory, by role. The Inventory holds the record,
 * and each machine's `spec.providerID` and `status.ready` follow it.
 */
export const providerId: Group = group('provider-id', [perMachine, perInventory])
