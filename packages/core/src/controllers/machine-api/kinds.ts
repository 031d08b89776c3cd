import * as t from 'io-ts'
import { conditionList, integer, jsonObject, kind, labelSelector } from '../../index.js'
import { optional, preserve, stringMap, struct, type ObjectOf } from '../../index.js'

const text = optional(t.string)
const count = optional(integer)
const listOf = <C extends t.Mixed>(item: C): { readonly optional: t.ReadonlyArrayC<C> } =>
  optional(t.readonlyArray(item))

const CLUSTER_CONFIG = { apiVersion: 'config.openshift.io/v1', scope: 'Cluster' } as const
const MACHINES = { apiVersion: 'machine.openshift.io/v1beta1', scope: 'Namespaced' } as const
const APPS = { apiVersion: 'apps/v1', scope: 'Namespaced' } as const
const ADMISSION = { apiVersion: 'admissionregistration.k8s.io/v1', scope: 'Cluster' } as const

/** Says which platform the cluster runs on. */
export const Infrastructure = kind({
  ...CLUSTER_CONFIG,
  kind: 'Infrastructure',
  plural: 'infrastructures',
  codec: struct({ status: optional(struct({ platformStatus: optional(struct({ type: text })) })) }),
})

/** An observed Infrastructure. */
export type Infrastructure = ObjectOf<typeof Infrastructure>

/** The cluster's proxy. Only its validated `status` counts. */
export const Proxy = kind({
  ...CLUSTER_CONFIG,
  kind: 'Proxy',
  plural: 'proxies',
  codec: struct({ status: optional(struct({ httpProxy: text, httpsProxy: text, noProxy: text })) }),
})

/** An observed Proxy. */
export type Proxy = ObjectOf<typeof Proxy>

const customProfile = struct({ ciphers: listOf(t.string), minTLSVersion: text })

/** Holds the cluster's TLS profile, and whether components must adhere to it. */
export const APIServer = kind({
  ...CLUSTER_CONFIG,
  kind: 'APIServer',
  plural: 'apiservers',
  codec: struct({
    spec: optional(
      struct({
        tlsAdherence: text,
        tlsSecurityProfile: optional(struct({ type: text, custom: optional(customProfile) })),
      }),
    ),
  }),
})

/** An observed APIServer. */
export type APIServer = ObjectOf<typeof APIServer>

const gateNames = listOf(struct({ name: text }))

/** Lists the enabled and disabled gates of each release. */
export const FeatureGate = kind({
  ...CLUSTER_CONFIG,
  kind: 'FeatureGate',
  plural: 'featuregates',
  codec: struct({
    status: optional(
      struct({ featureGates: listOf(struct({ version: text, enabled: gateNames, disabled: gateNames })) }),
    ),
  }),
})

/** An observed FeatureGate. */
export type FeatureGate = ObjectOf<typeof FeatureGate>

const release = struct({ version: text })

/** Names the release whose gates a snapshot build follows. */
export const ClusterVersion = kind({
  ...CLUSTER_CONFIG,
  kind: 'ClusterVersion',
  plural: 'clusterversions',
  codec: struct({ status: optional(struct({ desired: optional(release), history: listOf(release) })) }),
})

/** An observed ClusterVersion. */
export type ClusterVersion = ObjectOf<typeof ClusterVersion>

/** Holds the trusted CA bundle. */
export const ConfigMap = kind({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  plural: 'configmaps',
  scope: 'Namespaced',
  codec: struct({ data: optional(stringMap) }),
})

/** An observed ConfigMap. */
export type ConfigMap = ObjectOf<typeof ConfigMap>

/** Says how many workers a new cluster should get. */
export const MachineSet = kind({
  ...MACHINES,
  kind: 'MachineSet',
  plural: 'machinesets',
  codec: struct({ spec: optional(struct({ replicas: count, selector: optional(labelSelector) })) }),
})

/** An observed MachineSet. */
export type MachineSet = ObjectOf<typeof MachineSet>

/** A worker, which counts once its phase is `Running`. */
export const Machine = kind({
  ...MACHINES,
  kind: 'Machine',
  plural: 'machines',
  codec: struct({ status: optional(struct({ phase: text })) }),
})

/** An observed Machine. */
export type Machine = ObjectOf<typeof Machine>

// The whole spec is kept, so that a field that someone has added is noticed and removed.
const workload = {
  metadata: struct({ generation: count, annotations: optional(stringMap) }),
  spec: optional(jsonObject),
}

/** Runs the Machine API's controllers. */
export const Deployment = kind({
  ...APPS,
  kind: 'Deployment',
  plural: 'deployments',
  codec: struct({
    ...workload,
    status: optional(
      struct({
        observedGeneration: count,
        replicas: count,
        updatedReplicas: count,
        unavailableReplicas: count,
        conditions: listOf(struct({ type: t.string, status: text, lastTransitionTime: text })),
      }),
    ),
  }),
})

/** An observed Deployment. */
export type Deployment = ObjectOf<typeof Deployment>

/** Runs the termination handler on interruptible instances. */
export const DaemonSet = kind({
  ...APPS,
  kind: 'DaemonSet',
  plural: 'daemonsets',
  codec: struct({
    ...workload,
    status: optional(
      struct({
        observedGeneration: count,
        desiredNumberScheduled: count,
        updatedNumberScheduled: count,
        numberUnavailable: count,
      }),
    ),
  }),
})

/** An observed DaemonSet. */
export type DaemonSet = ObjectOf<typeof DaemonSet>

const webhookConfiguration = struct({
  metadata: struct({ annotations: optional(stringMap) }),
  webhooks: listOf(preserve(struct({ name: t.string, clientConfig: optional(struct({ caBundle: text })) }))),
})

/** Registers the webhooks that validate Machine API objects. */
export const ValidatingWebhookConfiguration = kind({
  ...ADMISSION,
  kind: 'ValidatingWebhookConfiguration',
  plural: 'validatingwebhookconfigurations',
  codec: webhookConfiguration,
})

/** An observed ValidatingWebhookConfiguration. */
export type ValidatingWebhookConfiguration = ObjectOf<typeof ValidatingWebhookConfiguration>

/** Registers the webhooks that fill in the defaults of Machine API objects. */
export const MutatingWebhookConfiguration = kind({
  ...ADMISSION,
  kind: 'MutatingWebhookConfiguration',
  plural: 'mutatingwebhookconfigurations',
  codec: webhookConfiguration,
})

/** An observed MutatingWebhookConfiguration. */
export type MutatingWebhookConfiguration = ObjectOf<typeof MutatingWebhookConfiguration>

/** Reports the rollout to the rest of the cluster. */
export const ClusterOperator = kind({
  ...CLUSTER_CONFIG,
  kind: 'ClusterOperator',
  plural: 'clusteroperators',
  codec: struct({
    status: optional(
      struct({
        conditions: optional(conditionList),
        versions: listOf(preserve(struct({ name: text, version: text }))),
        relatedObjects: listOf(jsonObject),
      }),
    ),
  }),
})

/** An observed ClusterOperator. */
export type ClusterOperator = ObjectOf<typeof ClusterOperator>
