import { findCondition, isTerminating, type Plan } from '../../../index.js'
import type { OperatorConfig } from '../config/operator-config.js'
import { traitsOf } from '../config/platforms.js'
import type { DaemonSet, Deployment } from '../kinds.js'
import { DAEMON_SET, DEPLOYMENT } from '../names.js'
import type { ObservedOperands } from '../operands/types.js'
import { operandWrites } from '../operands/writes.js'
import { secondsLeft } from './seconds-left.js'

/** How long the Deployment must stay available. A controller may crash only once it has become the leader. */
const MINUTES_AVAILABLE = 3

/** How far the operands have come. */
export type Rollout =
  | { readonly state: 'out of sync'; readonly writes: Plan }
  | { readonly state: 'rolling' }
  | { readonly state: 'settling'; readonly seconds: number }
  | { readonly state: 'stuck'; readonly cause: string }
  | { readonly state: 'complete' }

const ROLLING: Rollout = { state: 'rolling' }
const COMPLETE: Rollout = { state: 'complete' }

const hasStaleStatus = ({ metadata, status }: Deployment | DaemonSet): boolean =>
  (metadata.generation ?? 0) > (status?.observedGeneration ?? 0)

function deploymentRollout(deployment: Deployment, now: number): Rollout {
  if (isTerminating(deployment)) return { state: 'stuck', cause: `deployment ${DEPLOYMENT} is being deleted` }
  const { replicas = 0, updatedReplicas = 0, unavailableReplicas = 0, conditions } = deployment.status ?? {}
  if (hasStaleStatus(deployment) || updatedReplicas !== replicas || unavailableReplicas > 0) return ROLLING
  const available = findCondition(conditions, 'Available')
  if (available?.status !== 'True') return ROLLING
  const seconds = secondsLeft(MINUTES_AVAILABLE, available.lastTransitionTime, now)
  return seconds > 0 ? { state: 'settling', seconds } : COMPLETE
}

function daemonSetRollout(daemonSet: DaemonSet): Rollout {
  if (isTerminating(daemonSet)) return { state: 'stuck', cause: `daemonset ${DAEMON_SET} is being deleted` }
  const {
    desiredNumberScheduled = 0,
    updatedNumberScheduled = 0,
    numberUnavailable = 0,
  } = daemonSet.status ?? {}
  const behind = updatedNumberScheduled !== desiredNumberScheduled || numberUnavailable > 0
  return hasStaleStatus(daemonSet) || behind ? ROLLING : COMPLETE
}

export function rolloutOf(config: OperatorConfig, observed: ObservedOperands, now: number): Rollout {
  const writes = operandWrites(config, observed)
  const { deployment, daemonSet } = observed
  if (writes.length > 0 || deployment === null) return { state: 'out of sync', writes }
  const controllers = deploymentRollout(deployment, now)
  if (controllers.state !== 'complete') return controllers
  return daemonSet && traitsOf(config.platform).terminationHandler ? daemonSetRollout(daemonSet) : COMPLETE
}
