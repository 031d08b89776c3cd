import { group } from '../../index.js'
import { bindingLoop } from './binding-loop.js'
import { machineLoop } from './machine-loop.js'

export { bind, type Binding, type Candidate, type Host, type Pool } from './bind.js'
export { bindingLoop } from './binding-loop.js'
export { Cluster, Inventory, KKCluster, KKMachine, Machine } from './kinds.js'
export { machineLoop, type Chain } from './machine-loop.js'
export type { Usage, User } from './observe-inventory.js'

/**
 * Gives each KKMachine one host with the same roles from its cluster's Inventory, records the pair there,
 * and publishes it as `spec.providerID` and `status.ready`.
 */
export const providerId = group('provider-id', [machineLoop, bindingLoop])
