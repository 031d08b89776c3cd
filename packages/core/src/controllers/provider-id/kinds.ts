import * as t from 'io-ts'
import { apiGroup, formatKey, kind, optional, struct, type KubeObject, type ObjectOf } from '../../index.js'

export const CLUSTER_NAME_LABEL = 'cluster.x-k8s.io/cluster-name'

const roles = optional(t.readonlyArray(t.string))

/** The name of the Cluster API Machine that owns an object. */
export const machineNameOf = ({ metadata }: KubeObject): string | undefined =>
  metadata.ownerReferences?.find(
    (owner) => owner.kind === 'Machine' && apiGroup(owner.apiVersion) === 'cluster.x-k8s.io',
  )?.name

const ifSet = (value: string | undefined): string[] => (value ? [value] : [])

/** KubeKey's side of a Machine: the roles that it needs, and the host that it was given. */
export const KKMachine = kind({
  apiVersion: 'infrastructure.cluster.x-k8s.io/v1beta1',
  kind: 'KKMachine',
  plural: 'kkmachines',
  scope: 'Namespaced',
  codec: struct({
    metadata: struct({
      annotations: optional(
        struct({
          'cluster.x-k8s.io/paused': optional(t.string),
          'cluster.x-k8s.io/managed-by': optional(t.string),
        }),
      ),
    }),
    spec: optional(struct({ roles, providerID: optional(t.string) })),
    status: optional(struct({ ready: optional(t.boolean) })),
  }),
  indexes: { machine: (kkMachine) => ifSet(machineNameOf(kkMachine)) },
})

/** An observed KKMachine. */
export type KKMachine = ObjectOf<typeof KKMachine>

/** Cluster API's Machine. Only the label that names its Cluster matters. */
export const Machine = kind({
  apiVersion: 'cluster.x-k8s.io/v1beta1',
  kind: 'Machine',
  plural: 'machines',
  scope: 'Namespaced',
})

/** An observed Machine. */
export type Machine = ObjectOf<typeof Machine>

/** Cluster API's Cluster. */
export const Cluster = kind({
  apiVersion: 'cluster.x-k8s.io/v1beta1',
  kind: 'Cluster',
  plural: 'clusters',
  scope: 'Namespaced',
  codec: struct({
    spec: optional(
      struct({
        paused: optional(t.boolean),
        infrastructureRef: optional(struct({ name: optional(t.string) })),
      }),
    ),
    status: optional(struct({ infrastructureReady: optional(t.boolean) })),
  }),
  indexes: { kkCluster: ({ spec }) => ifSet(spec?.infrastructureRef?.name) },
})

/** An observed Cluster. */
export type Cluster = ObjectOf<typeof Cluster>

/** KubeKey's side of a Cluster, which names the Inventory. */
export const KKCluster = kind({
  apiVersion: 'infrastructure.cluster.x-k8s.io/v1beta1',
  kind: 'KKCluster',
  plural: 'kkclusters',
  scope: 'Namespaced',
  codec: struct({
    spec: optional(
      struct({ inventoryRef: optional(struct({ name: optional(t.string), namespace: optional(t.string) })) }),
    ),
    status: optional(struct({ conditions: optional(t.readonlyArray(struct({ type: optional(t.string) }))) })),
  }),
  indexes: {
    inventory: ({ metadata, spec }) => {
      const { name, namespace } = spec?.inventoryRef ?? {}
      return name ? [formatKey({ namespace: namespace || metadata.namespace, name })] : []
    },
  },
})

/** An observed KKCluster. */
export type KKCluster = ObjectOf<typeof KKCluster>

/**
 * The hosts of a cluster, and the machine that each belongs to.
 * Its `spec` and annotations can hold SSH credentials. They are not declared, so they are never cached.
 */
export const Inventory = kind({
  apiVersion: 'kubekey.kubesphere.io/v1',
  kind: 'Inventory',
  plural: 'inventories',
  scope: 'Namespaced',
  codec: struct({
    status: optional(
      struct({
        hostMachineMapping: optional(t.record(t.string, struct({ roles, machine: optional(t.string) }))),
      }),
    ),
  }),
})

/** An observed Inventory. */
export type Inventory = ObjectOf<typeof Inventory>
