import * as t from 'io-ts'
import { integer, kind, optional, stringMap, struct, withDefault, type ObjectOf } from '../../index.js'
import { CLUSTER_LABEL, TENANT_LABEL } from './labels.js'

export const nonEmptyString = t.refinement(t.string, (value) => value !== '', 'a non-empty string')

/** A hosted cluster. The index holds the namespace of its VMs, if it runs on KubeVirt. */
export const HostedControlPlane = kind({
  apiVersion: 'hypershift.openshift.io/v1beta1',
  kind: 'HostedControlPlane',
  plural: 'hostedcontrolplanes',
  scope: 'Namespaced',
  codec: struct({
    spec: optional(
      struct({
        platform: struct({
          type: t.string,
          kubevirt: optional(
            struct({
              generateID: optional(t.string),
              credentials: optional(struct({ infraNamespace: nonEmptyString })),
            }),
          ),
        }),
      }),
    ),
  }),
  indexes: {
    infraNamespace: ({ metadata, spec }) =>
      spec?.platform.type === 'KubeVirt' && spec.platform.kubevirt
        ? [spec.platform.kubevirt.credentials?.infraNamespace ?? metadata.namespace]
        : [],
  },
})
/** A HostedControlPlane, as it is observed. */
export type HostedControlPlane = ObjectOf<typeof HostedControlPlane>

/** A Cluster API Machine: one worker of a hosted cluster. */
export const Machine = kind({
  apiVersion: 'cluster.x-k8s.io/v1beta1',
  fallbackVersions: ['v1beta2'],
  kind: 'Machine',
  plural: 'machines',
  scope: 'Namespaced',
  codec: struct({
    spec: optional(struct({ infrastructureRef: struct({ name: optional(t.string) }) })),
    status: optional(
      struct({
        phase: optional(t.string),
        addresses: optional(t.readonlyArray(struct({ type: t.string, address: t.string }))),
      }),
    ),
  }),
})
/** A Machine, as it is observed. */
export type Machine = ObjectOf<typeof Machine>

/** The KubeVirt VM behind a Machine, in the cluster `infra`. Only its metadata is seen. */
export const VirtualMachine = kind({
  apiVersion: 'kubevirt.io/v1',
  kind: 'VirtualMachine',
  plural: 'virtualmachines',
  scope: 'Namespaced',
  cluster: 'infra',
})
/** A VirtualMachine, as it is observed. */
export type VirtualMachine = ObjectOf<typeof VirtualMachine>

const portName = withDefault(t.string, '')
const protocol = withDefault(t.string, 'TCP')

/** A Service in the cluster `infra`. The index holds the hosted cluster that a tenant Service belongs to. */
export const Service = kind({
  apiVersion: 'v1',
  kind: 'Service',
  plural: 'services',
  scope: 'Namespaced',
  cluster: 'infra',
  codec: struct({
    spec: struct({
      selector: optional(stringMap),
      ipFamilies: optional(t.readonlyArray(t.string)),
      ports: optional(
        t.readonlyArray(
          struct({
            name: portName,
            protocol,
            port: optional(integer),
            targetPort: optional(t.union([integer, t.string])),
          }),
        ),
      ),
    }),
  }),
  indexes: {
    tenantOf: ({ metadata: { labels = {} } }) =>
      labels[TENANT_LABEL] !== undefined && labels[CLUSTER_LABEL] !== undefined
        ? [labels[CLUSTER_LABEL]]
        : [],
  },
})
/** A Service, as it is observed. */
export type Service = ObjectOf<typeof Service>

const conditions = struct({
  ready: optional(t.boolean),
  serving: optional(t.boolean),
  terminating: optional(t.boolean),
})

/** An EndpointSlice in the cluster `infra`. */
export const EndpointSlice = kind({
  apiVersion: 'discovery.k8s.io/v1',
  kind: 'EndpointSlice',
  plural: 'endpointslices',
  scope: 'Namespaced',
  cluster: 'infra',
  codec: struct({
    addressType: t.string,
    endpoints: optional(
      t.readonlyArray(struct({ addresses: t.readonlyArray(t.string), conditions: optional(conditions) })),
    ),
    ports: optional(t.readonlyArray(struct({ name: portName, protocol, port: optional(integer) }))),
  }),
})
/** An EndpointSlice, as it is observed. */
export type EndpointSlice = ObjectOf<typeof EndpointSlice>
