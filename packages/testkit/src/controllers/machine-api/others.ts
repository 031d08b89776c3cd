import { findCondition, setCondition, timestamp } from '@purekube/core'
import type { JsonObject, Kind, Manifest } from '@purekube/core'
import * as kinds from '@purekube/core/machine-api'
import type { Chance, Cluster, ClusterState, Scenario } from '../../scenario/scenario.js'
import {
  apiServerSpec,
  bundle,
  CLUSTER,
  featureGateStatus,
  infrastructureStatus,
  proxyStatus,
} from './inputs.js'
import { FOREIGN, OPERATOR } from './leftovers.js'

const { ClusterOperator, DaemonSet, Deployment } = kinds
const WORKLOAD_KINDS = [Deployment, DaemonSet]
const WEBHOOK_KINDS = [kinds.ValidatingWebhookConfiguration, kinds.MutatingWebhookConfiguration]

const SPEC_DRIFT: readonly JsonObject[] = [
  { revisionHistoryLimit: 1, minReadySeconds: 5 },
  { template: { metadata: { annotations: { restartedAt: 'now' } } } },
  { template: { spec: { hostPID: true, tolerations: null } } },
  { template: { spec: { containers: [{ name: 'debug', image: 'images.example/debug:1' }] } } },
]

function pickObject(cluster: Cluster, chance: Chance, among: readonly Kind[]): [Kind, Manifest] | undefined {
  const all = among.flatMap((kind) => cluster.manifests(kind).map((one): [Kind, Manifest] => [kind, one]))
  return chance.pick(all)
}

/** A change that patches one object of some kinds. */
const patching =
  (among: readonly Kind[], patch: (chance: Chance, object: Manifest) => JsonObject) =>
  (cluster: Cluster, chance: Chance): boolean => {
    const [kind, object] = pickObject(cluster, chance, among) ?? []
    if (kind === undefined || object === undefined) return false
    return cluster.patch(kind, object.metadata, patch(chance, object))
  }

const availability = (cluster: ClusterState, status: string): JsonObject => ({
  conditions: [{ type: 'Available', status, lastTransitionTime: timestamp(cluster.now) }],
})

const foreign = { [`${FOREIGN}note`]: 'b' }

export const changes: Scenario['changes'] = {
  'the platform changes': (cluster, chance) =>
    cluster.patchStatus(kinds.Infrastructure, CLUSTER, chance.draw(infrastructureStatus)),
  'the gates change': (cluster, chance) =>
    cluster.patchStatus(kinds.FeatureGate, CLUSTER, chance.draw(featureGateStatus)),
  'the proxy changes': (cluster, chance) =>
    cluster.patchStatus(kinds.Proxy, CLUSTER, chance.draw(proxyStatus)),
  'the TLS profile changes': patching([kinds.APIServer], (chance) => ({ spec: chance.draw(apiServerSpec) })),
  'the CA bundle changes': patching([kinds.ConfigMap], (chance) => ({ data: chance.draw(bundle) })),
  'a workload drifts': patching(WORKLOAD_KINDS, (chance) => ({ spec: chance.pick(SPEC_DRIFT) })),
  'a webhook drifts': patching(WEBHOOK_KINDS, (_, { webhooks }) => ({
    webhooks: (webhooks as JsonObject[]).map((one) => ({ ...one, timeoutSeconds: 30 })).reverse(),
  })),
  'someone annotates an operand': patching([...WORKLOAD_KINDS, ...WEBHOOK_KINDS], () => ({
    metadata: { labels: foreign, annotations: foreign },
  })),
  'someone adds a condition': (cluster) => {
    const conditions = cluster.get(ClusterOperator, OPERATOR)?.status?.conditions
    const added = setCondition(conditions, { type: `${FOREIGN}Seen`, status: 'True' }, cluster.now)
    return cluster.patchStatus(ClusterOperator, OPERATOR, { conditions: added })
  },
  'a workload is deleted, and a finalizer holds it': (cluster, chance) => {
    const [kind, object] = pickObject(cluster, chance, WORKLOAD_KINDS) ?? []
    if (kind === undefined || object === undefined) return
    cluster.patch(kind, object.metadata, { metadata: { finalizers: [`${FOREIGN}hold`] } })
    cluster.remove(kind, object.metadata)
  },
  'a finalizer is released': patching(WORKLOAD_KINDS, () => ({ metadata: { finalizers: null } })),
  'the pods crash': (cluster) => {
    for (const { metadata } of cluster.list(Deployment))
      cluster.patchStatus(Deployment, metadata, { unavailableReplicas: 1, ...availability(cluster, 'False') })
    for (const { metadata } of cluster.list(DaemonSet))
      cluster.patchStatus(DaemonSet, metadata, { numberUnavailable: 1 })
  },
  'a Machine comes up': (cluster, chance) => {
    const machine = chance.pick(cluster.list(kinds.Machine))
    return machine && cluster.patchStatus(kinds.Machine, machine.metadata, { phase: 'Running' })
  },
}

// A rollout takes two turns, so that the controller gets to see it half done.
export const neighbours: Scenario['neighbours'] = {
  'the Deployment controller': (cluster) => {
    for (const { metadata, status } of cluster.list(Deployment)) {
      const seen = status?.observedGeneration === metadata.generation
      const up = findCondition(status?.conditions, 'Available')?.status === 'True'
      const counts = { replicas: seen ? 1 : 2, updatedReplicas: 1, unavailableReplicas: seen ? null : 1 }
      const available = seen && !up ? availability(cluster, 'True') : {}
      const next = { observedGeneration: metadata.generation, ...counts, ...available }
      cluster.patchStatus(Deployment, metadata, next)
    }
  },
  'the DaemonSet controller': (cluster) => {
    for (const { metadata, status } of cluster.list(DaemonSet)) {
      const updatedNumberScheduled = status?.observedGeneration === metadata.generation ? 2 : 1
      const counts = { desiredNumberScheduled: 2, updatedNumberScheduled, numberUnavailable: null }
      cluster.patchStatus(DaemonSet, metadata, { observedGeneration: metadata.generation, ...counts })
    }
  },
  'the CA injector': (cluster) => {
    for (const kind of WEBHOOK_KINDS) {
      for (const { metadata, webhooks = [] } of cluster.list(kind)) {
        if (webhooks.every(({ clientConfig }) => clientConfig?.caBundle)) continue
        const injected = webhooks.map((one) => ({
          ...one,
          clientConfig: { ...one.clientConfig, caBundle: 'bmV3' },
        }))
        cluster.patch(kind, metadata, { webhooks: injected })
      }
    }
  },
}
