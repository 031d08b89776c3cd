// One hosted cluster: the tenant Service `lb`, and the running Machine `m` on the VM `vm-m`.
// Each builder takes a merge patch, and gives what the upstream CRDs accept.
import { applyMergePatch, flatten, formatKey, type JsonObject, type Manifest } from '@purekube/core'
import { perMachine, perSlice } from '@purekube/core/endpoint-slices'
import { reconcileOnce, type Situation } from '@purekube/testkit'

export const TENANT = 'cluster.x-k8s.io/tenant-service-name'
export const CLUSTER = 'cluster.x-k8s.io/cluster-name'
export const SERVICE = 'kubernetes.io/service-name'
export const MANAGED_BY = 'endpointslice.kubernetes.io/managed-by'
export const MANAGER = 'control-plane-operator.hypershift.openshift.io'
export const INGRESS = 'default-ingress-passthrough-service-g1'

export const TERMINATING = {
  metadata: { deletionTimestamp: '2030-01-01T00:00:00Z', finalizers: ['example.com/hold'] },
}
export const DUAL_STACK = { spec: { ipFamilies: ['IPv4', 'IPv6'], ipFamilyPolicy: 'RequireDualStack' } }

export const named = (name: string) => ({ metadata: { name } })
export const within = (namespace: string) => ({ metadata: { namespace } })
export const labelled = (labels: JsonObject | null) => ({ metadata: { labels } })
export const kubevirt = (kubevirt: JsonObject | null) => ({ spec: { platform: { kubevirt } } })
export const runningIn = (infraNamespace: string) =>
  kubevirt({ credentials: { infraNamespace, infraKubeConfigSecret: { name: 'infra', key: 'kubeconfig' } } })
export const at = (...addresses: string[]) => ({
  status: { addresses: addresses.map((address) => ({ type: 'InternalIP', address })) },
})
export const on = (name: string | null) => ({ spec: { infrastructureRef: { name } } })

const builder =
  (apiVersion: string, kind: string, name: string, base: JsonObject) =>
  (...patches: JsonObject[]) =>
    [base, ...patches].reduce((object, patch) => applyMergePatch(object, patch) as JsonObject, {
      apiVersion,
      kind,
      metadata: { namespace: 'ns', name },
    }) as Manifest

export const hcp = builder('hypershift.openshift.io/v1beta1', 'HostedControlPlane', 'hcp', {
  ...labelled({ [CLUSTER]: 'c1' }),
  spec: {
    platform: { type: 'KubeVirt', kubevirt: { generateID: 'g1' } },
    infraID: 'c1',
    releaseImage: 'registry.example.com/release:4.16.0',
    issuerURL: 'https://kubernetes.default.svc',
    dns: { baseDomain: 'example.com' },
    etcd: { managementType: 'Managed' },
    pullSecret: {},
    sshKey: {},
    services: [],
  },
})

export const machine = builder('cluster.x-k8s.io/v1beta1', 'Machine', 'm', {
  spec: { clusterName: 'c1', bootstrap: {}, infrastructureRef: { name: 'vm-m' } },
  status: { phase: 'Running', ...at('10.0.0.5').status },
})

export const vm = builder('kubevirt.io/v1', 'VirtualMachine', 'vm-m', {
  spec: { template: { spec: { domain: { devices: {} } } } },
})

export const service = builder('v1', 'Service', 'lb', {
  ...labelled({ [TENANT]: 'shop', [CLUSTER]: 'c1' }),
  spec: { ipFamilies: ['IPv4'], ports: [{ name: 'web', protocol: 'TCP', port: 80, targetPort: 30080 }] },
})

export const owner = (name = 'vm-m', uid = `uid-${name}`) => ({
  apiVersion: 'kubevirt.io/v1',
  kind: 'VirtualMachine',
  name,
  uid,
  controller: true,
  blockOwnerDeletion: true,
})

export const endpoint = (address: string, ready = true) => ({
  addresses: [address],
  conditions: { ready, serving: ready, terminating: false },
})

export const slice = builder('discovery.k8s.io/v1', 'EndpointSlice', 'lb-m-ipv4', {
  metadata: { labels: { [SERVICE]: 'lb', [MANAGED_BY]: MANAGER }, ownerReferences: [owner()] },
  addressType: 'IPv4',
  endpoints: [endpoint('10.0.0.5')],
  ports: [{ name: 'web', protocol: 'TCP', port: 30080 }],
})

type Parts = Partial<Record<'hcp' | 'machine' | 'vm' | 'service', Manifest | null>>

/** The four inputs, with some replaced or, by `null`, left out; and further objects. */
export const cluster = (parts: Parts = {}, ...more: Manifest[]) =>
  [
    ...Object.values({ hcp: hcp(), machine: machine(), vm: vm(), service: service(), ...parts }),
    ...more,
  ].filter((object) => object !== null)

/** The actions of every key. */
export function actionsFor(objects: readonly Manifest[], more: Partial<Situation> = {}) {
  const situation = { objects, ...more }
  const keysOf = (kind: string) =>
    objects.filter((one) => one.kind === kind).map((one) => formatKey(one.metadata))
  return [
    ...keysOf('Machine')
      .sort()
      .flatMap((key) => flatten(reconcileOnce(perMachine, key, situation).actions)),
    ...keysOf('EndpointSlice')
      .sort()
      .flatMap((key) => flatten(reconcileOnce(perSlice, key, situation).actions)),
  ]
}

/** Such as `create lb-m-ipv4`. */
export const summaryFor = (objects: readonly Manifest[], more?: Partial<Situation>) =>
  actionsFor(objects, more).map((action) =>
    'target' in action ? `${action.type} ${action.target.name}` : action.type,
  )

export const createdFor = (objects: readonly Manifest[]) =>
  actionsFor(objects).flatMap((action) => (action.type === 'create' ? [action.object] : []))
