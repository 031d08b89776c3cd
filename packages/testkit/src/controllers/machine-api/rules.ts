import { findCondition, flatten, jsonEqual, timestamp } from '@purekube/core'
import type { Condition, JsonObject, Manifest } from '@purekube/core'
import * as kinds from '@purekube/core/machine-api'
import type { MachineApiObserved as Observed } from '@purekube/core/machine-api'
import { objectAt, objectsAt } from '../../embedded/json.js'
import { reconcileOnce, type Reconciled } from '../../reconcile-once.js'
import type { ClusterState, Scenario, Step } from '../../scenario/scenario.js'
import { CLUSTER } from './inputs.js'
import { FOREIGN, OPERATOR, OWNED, WORKLOADS } from './leftovers.js'
import { assertOperands, webhooksOf } from './operands.js'
import { hasOperands, hasWrongSelector, inputsAreUsable, isRolledOut, wantedWorkloads } from './oracle.js'

const { ClusterOperator, Machine, machineApi, MachineSet } = kinds
const OURS = ['ClusterOperator machine-api', ...WORKLOADS.map(({ kind, name }) => `${kind.kind} ${name}`)]
const CONFLICT = /has been modified|already exists|not found|precondition/i

const conditionsOf = (object: Manifest): readonly Condition[] =>
  (objectAt(object.status).conditions ?? []) as readonly Condition[]

const isTrue = (conditions: readonly Condition[] | undefined, type: string): boolean =>
  findCondition(conditions, type)?.status === 'True'

const versionsOf = ({ config }: Observed): JsonObject[] => [
  { name: 'operator', version: config.releaseVersion },
]

/** A rule about each update that the controller makes. */
const onUpdate =
  (holds: (before: Manifest, after: Manifest, observed: Observed) => boolean) =>
  (_: ClusterState, { change, reconcile }: Step): boolean =>
    !reconcile ||
    !change?.before ||
    !change.after ||
    holds(change.before, change.after, reconcile.observed as Observed)

const foreignEntries = (map: Readonly<Record<string, string>> = {}): JsonObject =>
  Object.fromEntries(Object.entries(map).filter(([name]) => name.startsWith(FOREIGN)))

const foreignParts = (object: Manifest): unknown[] => [
  foreignEntries(object.metadata.labels),
  foreignEntries(object.metadata.annotations),
  conditionsOf(object).filter(({ type }) => type.startsWith(FOREIGN)),
]

export const plans: Scenario['plans'] = {
  'unusable inputs give a failure and no write': ({ observed, actions }) =>
    inputsAreUsable(observed as Observed) || (actions.length === 1 && actions[0]?.type === 'fail'),
  'a no-op platform has no operand written': ({ observed, actions }) =>
    hasOperands(observed as Observed) ||
    flatten(actions).every((action) => !('target' in action) || action.target.kind === 'ClusterOperator'),
}

export const invariants: Scenario['invariants'] = {
  'only its own objects are written': (_, { change, reconcile }) => {
    if (!reconcile) return true
    const { kind, metadata } = change?.after ?? change?.before ?? {}
    if (!kind?.endsWith('WebhookConfiguration')) return OURS.includes(`${kind} ${metadata?.name}`)
    return webhooksOf(reconcile.observed as Observed).some(([name]) => name === metadata?.name)
  },
  'only its own DaemonSet is deleted': (_, { change, reconcile }) => {
    const { before, after } = change ?? {}
    if (!reconcile || !before) return true
    if (after && after.metadata.deletionTimestamp === before.metadata.deletionTimestamp) return true
    return before.kind === 'DaemonSet' && before.metadata.annotations?.[OWNED] !== undefined
  },
  'an injected caBundle survives': onUpdate((before, after) =>
    objectsAt(after.webhooks).every(({ name, clientConfig }) => {
      const earlier = objectsAt(before.webhooks).find((one) => one.name === name)
      return objectAt(clientConfig).caBundle === objectAt(earlier?.clientConfig).caBundle
    }),
  ),
  'the labels, annotations and conditions of others survive': onUpdate((before, after) =>
    jsonEqual(foreignParts(before), foreignParts(after)),
  ),
  'a version is reported only once it has rolled out': onUpdate((before, after, observed) => {
    const { versions } = objectAt(after.status)
    if (jsonEqual(objectAt(before.status).versions, versions)) return true
    if (hasOperands(observed)) assertOperands(observed)
    const finished = !hasOperands(observed) || isRolledOut(observed)
    return finished && jsonEqual(versions, versionsOf(observed)) && isTrue(conditionsOf(after), 'Available')
  }),
  'Available is never taken back': onUpdate(
    (before, after) => !isTrue(conditionsOf(before), 'Available') || isTrue(conditionsOf(after), 'Available'),
  ),
  'a transition time moves only with its status': onUpdate((before, after) =>
    conditionsOf(before).every(({ type, status, lastTransitionTime }) => {
      const now = findCondition(conditionsOf(after), type)
      return now?.status !== status || now.lastTransitionTime === lastTransitionTime
    }),
  ),
  'neither a conflict nor a young upgrade is Degraded': onUpdate((before, after, observed) => {
    const conditions = conditionsOf(after)
    if (isTrue(conditionsOf(before), 'Degraded') || !isTrue(conditions, 'Degraded')) return true
    const since = Date.parse(findCondition(conditions, 'Progressing')?.lastTransitionTime ?? '')
    const upgrading = !jsonEqual(objectAt(after.status).versions, versionsOf(observed))
    const young = upgrading && observed.now - since < 20 * 60_000
    return !young && !CONFLICT.test(findCondition(conditions, 'Degraded')?.message ?? '')
  }),
}

/** What the controller would see and do now, but with the inputs as they are, whatever it makes of them. */
function lookAt(cluster: ClusterState): Reconciled<Observed> {
  const world = { ...cluster.world, objects: cluster.manifests(), now: timestamp(cluster.now) }
  const reconciled = reconcileOnce(machineApi, OPERATOR.name, world)
  const { namespace } = reconciled.observed.config
  const inputs = {
    infrastructure: cluster.get(kinds.Infrastructure, CLUSTER),
    proxy: cluster.get(kinds.Proxy, CLUSTER),
    apiServer: cluster.get(kinds.APIServer, CLUSTER),
    featureGate: cluster.get(kinds.FeatureGate, CLUSTER),
    clusterVersion: cluster.get(kinds.ClusterVersion, { name: 'version' }),
    trustedCa: cluster.get(kinds.ConfigMap, { namespace, name: 'mao-trusted-ca' }),
  }
  return { ...reconciled, observed: { ...reconciled.observed, inputs } }
}

/** Whether the controller has no choice but to fail for ever. */
export function isHopeless(cluster: ClusterState): boolean {
  const { observed } = lookAt(cluster)
  return !inputsAreUsable(observed) || hasWrongSelector(observed)
}

/** The worlds have at most one MachineSet, which selects every Machine. */
function lacksWorkers(cluster: ClusterState, namespace: string): boolean {
  const set = cluster.get(MachineSet, { namespace, name: 'workers' })
  const machines = cluster.list(Machine).filter(({ metadata }) => metadata.namespace === namespace)
  const running = machines.filter(({ status }) => status?.phase === 'Running')
  return (
    set !== null && (set.spec?.replicas !== machines.length || (machines.length >= 2 && running.length < 2))
  )
}

export const atRest: Scenario['atRest'] = {
  'the operands depend on the present inputs alone': (cluster) => {
    const { observed } = lookAt(cluster)
    if (isHopeless(cluster) || !hasOperands(observed)) return true
    assertOperands(observed)
    const { metadata } = observed.operands.daemonSet ?? {}
    const running = metadata?.annotations?.[OWNED] !== undefined && !metadata.deletionTimestamp
    return !running || wantedWorkloads(observed).length > 1
  },
  'the status says done, or else Degraded': (cluster) => {
    const { observed, actions } = lookAt(cluster)
    if (!inputsAreUsable(observed)) return true
    const { conditions, versions } = cluster.get(ClusterOperator, OPERATOR)?.status ?? {}
    const stuck =
      hasWrongSelector(observed) ||
      wantedWorkloads(observed).some((one) => one?.metadata.deletionTimestamp) ||
      (!isTrue(conditions, 'Available') && lacksWorkers(cluster, observed.config.namespace))
    if (stuck && hasOperands(observed)) return isTrue(conditions, 'Degraded')
    const states = ['Available', 'Upgradeable', 'Progressing', 'Degraded'].map((type) =>
      isTrue(conditions, type),
    )
    return jsonEqual([states, versions, actions], [[true, true, false, false], versionsOf(observed), []])
  },
}
