import * as t from 'io-ts'
import { jsonObject, kind, optional, preserve, stringMap, struct, type ObjectOf } from '../../index.js'

/** The label of an ephemeral child. Its value is the uid of the Machine that it was made for. */
export const SOURCE_LABEL = 'compute.api.onmetal.de/ephemeral-source-machine-uid'

const reference = struct({ name: optional(t.string) })
const claim = struct({ name: optional(t.string), uid: optional(t.string) })
const addresses = { ips: optional(t.readonlyArray(t.string)), virtualIP: optional(t.string) }

const template = struct({
  metadata: optional(struct({ labels: optional(stringMap), annotations: optional(stringMap) })),
  spec: optional(jsonObject),
})

const interfaceEntry = struct({
  name: optional(t.string),
  networkInterfaceRef: optional(reference),
  ephemeral: optional(struct({ networkInterfaceTemplate: optional(template) })),
})

const volumeEntry = struct({
  name: optional(t.string),
  volumeRef: optional(reference),
  ephemeral: optional(struct({ volumeTemplate: optional(template) })),
  emptyDisk: optional(struct({})),
})

const statusFields = {
  name: optional(t.string),
  state: optional(t.string),
  phase: optional(t.string),
  lastPhaseTransitionTime: optional(t.string),
}

/** A machine, with the interfaces and volumes that it asks for and what is known of each. */
export const Machine = kind({
  apiVersion: 'compute.api.onmetal.de/v1alpha1',
  kind: 'Machine',
  plural: 'machines',
  scope: 'Namespaced',
  codec: struct({
    spec: optional(
      struct({
        networkInterfaces: optional(t.readonlyArray(interfaceEntry)),
        volumes: optional(t.readonlyArray(volumeEntry)),
      }),
    ),
    // The node daemon writes to the same entries, and a list can only be replaced whole.
    status: optional(
      struct({
        networkInterfaces: optional(t.readonlyArray(preserve(struct({ ...statusFields, ...addresses })))),
        volumes: optional(t.readonlyArray(preserve(struct(statusFields)))),
      }),
    ),
  }),
})

/** An observed Machine. */
export type Machine = ObjectOf<typeof Machine>

/** A network interface, with the Machine that claims it and its addresses. */
export const NetworkInterface = kind({
  apiVersion: 'networking.api.onmetal.de/v1alpha1',
  kind: 'NetworkInterface',
  plural: 'networkinterfaces',
  scope: 'Namespaced',
  codec: struct({
    spec: optional(struct({ machineRef: optional(claim) })),
    status: optional(struct(addresses)),
  }),
})

/** An observed NetworkInterface. */
export type NetworkInterface = ObjectOf<typeof NetworkInterface>

/** A volume, with the Machine that claims it. */
export const Volume = kind({
  apiVersion: 'storage.api.onmetal.de/v1alpha1',
  kind: 'Volume',
  plural: 'volumes',
  scope: 'Namespaced',
  codec: struct({ spec: optional(struct({ claimRef: optional(claim) })) }),
})

/** An observed Volume. */
export type Volume = ObjectOf<typeof Volume>

/** A NetworkInterface or a Volume. Each has only its own fields. */
export type Child = NetworkInterface & Volume

export type Template = t.TypeOf<typeof template>
