import * as t from 'io-ts'
import { conditionList, kind, optional, struct, withDefault, type ObjectOf } from '../../index.js'

/** A KVM host. Its name is that of Nova's compute host. */
export const Hypervisor = kind({
  apiVersion: 'kvm.cloud.sap/v1',
  kind: 'Hypervisor',
  plural: 'hypervisors',
  scope: 'Cluster',
  codec: struct({
    spec: optional(
      struct({
        lifecycleEnabled: withDefault(t.boolean, true),
        skipTests: withDefault(t.boolean, false),
        highAvailability: withDefault(t.boolean, true),
        maintenance: optional(t.string),
      }),
    ),
    status: optional(
      struct({
        hypervisorId: optional(t.string),
        serviceId: optional(t.string),
        aggregates: optional(t.readonlyArray(t.string)),
        conditions: optional(conditionList),
      }),
    ),
  }),
})

/** A Hypervisor, as the controller sees it. */
export type Hypervisor = ObjectOf<typeof Hypervisor>

export const LABELS = {
  hostname: 'kubernetes.io/hostname',
  zone: 'topology.kubernetes.io/zone',
  region: 'topology.kubernetes.io/region',
}

export type Label = keyof typeof LABELS

/** An empty label counts as absent. */
export const labelOf = (hypervisor: Hypervisor, label: Label): string | undefined =>
  hypervisor.metadata.labels?.[LABELS[label]] || undefined

export const missingLabel = (label: Label): string => `the label ${LABELS[label]} is missing`
