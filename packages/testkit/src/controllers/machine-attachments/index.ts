import type { Scenario } from '../../scenario/scenario.js'
import { atRest, invariants, isRefused, plans } from './invariants.js'
import { changes, neighbours } from './others.js'
import { machineAttachmentsWorld } from './world.js'

export { machineAttachmentsWorld }

/**
 * Machines whose entries come and go, beside a node daemon and a binder. No live child is deleted,
 * nothing is unplugged because of a stale cache, and the node daemon's fields survive, even with two active replicas.
 */
export const machineAttachmentsScenario: Scenario = {
  world: machineAttachmentsWorld,
  changes,
  neighbours,
  invariants,
  plans,
  atRest,
  // A create that the server refuses is tried again, and its fallback fails the reconcile.
  allowedAtRest: (action) => action.type === 'fail' || (action.type === 'create' && isRefused(action.object)),
  faults: { staleRestart: true, twoReplicas: true },
}
