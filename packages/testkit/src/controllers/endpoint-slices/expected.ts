// What the cluster should hold, worked out over all objects at once and without the controller's logic.
import { decode, formatKey, jsonEqual, type Kind, type KubeObject, type Manifest } from '@purekube/core'
import { HostedControlPlane, Machine, Service, VirtualMachine } from '@purekube/core/endpoint-slices'
import type { EndpointSlice, EndpointSlicesSettings, Family } from '@purekube/core/endpoint-slices'
import { canonical } from './addresses.js'

export const TENANT = 'cluster.x-k8s.io/tenant-service-name'
export const CLUSTER = 'cluster.x-k8s.io/cluster-name'
export const SERVICE = 'kubernetes.io/service-name'
export const MANAGED_BY = 'endpointslice.kubernetes.io/managed-by'
export const MANAGER = 'control-plane-operator.hypershift.openshift.io'
export const INGRESS = 'default-ingress-passthrough-service-'

/** The objects of a kind, by namespace and name. */
export type Lister = <T extends KubeObject>(kind: Kind<T>) => readonly T[]

export const infraNamespace = (hcp: HostedControlPlane): string =>
  hcp.spec?.platform.kubevirt?.credentials?.infraNamespace ?? hcp.metadata.namespace

export function qualifying(list: Lister, settings: unknown): HostedControlPlane[] {
  const only = (settings as EndpointSlicesSettings | undefined)?.hostedControlPlane
  return list(HostedControlPlane)
    .filter(({ metadata }) => only === undefined || formatKey(only) === formatKey(metadata))
    .filter(({ spec }) => spec?.platform.type === 'KubeVirt' && spec.platform.kubevirt)
}

export const served = (list: Lister, settings: unknown): HostedControlPlane[] =>
  qualifying(list, settings).filter(
    (hcp, i, all) => all[i - 1]?.metadata.namespace !== hcp.metadata.namespace,
  )

export function claims(
  hcp: HostedControlPlane,
  { metadata: { name, namespace, labels = {} } }: Service,
): boolean {
  if (namespace !== infraNamespace(hcp)) return false
  if (name === INGRESS + (hcp.spec?.platform.kubevirt?.generateID ?? '')) return true
  return TENANT in labels && labels[CLUSTER] === (hcp.metadata.labels?.[CLUSTER] ?? '')
}

/** Every wanted slice. Two of them can have one name. */
export function wantedSlices(list: Lister, settings: unknown): Manifest[] {
  const [services, machines, vms] = [list(Service), list(Machine), list(VirtualMachine)]
  return served(list, settings).flatMap((hcp) =>
    machines.flatMap((machine) => {
      const vm = vms.find(
        ({ metadata }) =>
          metadata.namespace === infraNamespace(hcp) &&
          metadata.name === machine.spec?.infrastructureRef.name,
      )
      if (machine.metadata.namespace !== hcp.metadata.namespace || !vm || vm.metadata.deletionTimestamp)
        return []
      return services.filter((one) => claims(hcp, one)).flatMap((service) => slicesOf(service, machine, vm))
    }),
  )
}

function slicesOf({ metadata, spec }: Service, machine: Machine, vm: VirtualMachine): Manifest[] {
  const ports = (spec.ports ?? [])
    .map(({ name, protocol, port, targetPort }) => ({ name, protocol, port: targetPort || port }))
    .filter(({ port }) => typeof port === 'number')
  if (ports.length === 0 || !jsonEqual(spec.selector ?? {}, {})) return []
  const ready = machine.status?.phase === 'Running'
  const owner = {
    apiVersion: 'kubevirt.io/v1',
    kind: 'VirtualMachine',
    name: vm.metadata.name,
    uid: vm.metadata.uid,
  }
  return (spec.ipFamilies ?? [])
    .map((family) => ({
      apiVersion: 'discovery.k8s.io/v1',
      kind: 'EndpointSlice',
      metadata: {
        name: [metadata.name, machine.metadata.name, family.toLowerCase()].join('-'),
        namespace: metadata.namespace,
        labels: { [SERVICE]: metadata.name, [MANAGED_BY]: MANAGER },
        ownerReferences: [{ ...owner, controller: true, blockOwnerDeletion: true }],
      },
      addressType: family,
      endpoints: (machine.status?.addresses ?? [])
        .filter(({ type }) => type === 'InternalIP')
        .flatMap(({ address }) => canonical(address, family as Family) ?? [])
        .slice(0, 1)
        .map((address) => ({
          addresses: [address],
          conditions: { ready, serving: ready, terminating: false },
        })),
      ports,
    }))
    .filter((slice) => slice.metadata.name.length <= 253)
}

export const serviceOf = ({ metadata }: KubeObject | Manifest): string | undefined =>
  metadata.labels?.[SERVICE] || undefined

export const managerOf = ({ metadata }: KubeObject | Manifest): string | undefined =>
  metadata.labels?.[MANAGED_BY] || undefined

export const isManaged = (slice: EndpointSlice): boolean =>
  managerOf(slice) === MANAGER && serviceOf(slice) !== undefined

const essence = (slice: EndpointSlice | Manifest): unknown[] => [
  formatKey(slice.metadata),
  serviceOf(slice),
  managerOf(slice),
  slice.metadata.ownerReferences,
  slice.addressType,
  slice.endpoints ?? [],
  slice.ports,
]

export const isRight = (slice: EndpointSlice, wanted: readonly Manifest[]): boolean =>
  wanted.some((one) => one.metadata.name === slice.metadata.name && jsonEqual(essence(one), essence(slice)))

/** Lists some manifests through the codecs, in the order given. */
export const listerOf =
  (manifests: readonly Manifest[]): Lister =>
  <T extends KubeObject>(kind: Kind<T>): T[] =>
    manifests.flatMap((manifest) => (manifest.kind === kind.kind ? (decodeOnce(kind, manifest) ?? []) : []))

// The rules look at every version of every object again after each write.
const decoded = new WeakMap<Manifest, KubeObject | undefined>()

function decodeOnce<T extends KubeObject>(kind: Kind<T>, manifest: Manifest): T | undefined {
  if (!decoded.has(manifest)) {
    const metadata = { uid: '', resourceVersion: '', ...manifest.metadata }
    const result = decode(kind.codec, { ...manifest, metadata })
    decoded.set(manifest, result._tag === 'Right' ? result.right : undefined)
  }
  return decoded.get(manifest) as T | undefined
}
