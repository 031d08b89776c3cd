import type { Manifest } from '@purekube/core'

export const SERVICE = 'lb'
const CLUSTER_LABEL = { 'cluster.x-k8s.io/cluster-name': 'bench' }

export const machineName = (i: number): string => `worker-${String(i).padStart(6, '0')}`

/** `round` makes another address for the same Machine. */
export const addressesOf = (i: number, round = 0): { type: string; address: string }[] => [
  { type: 'InternalIP', address: `10.${1 + (round % 250)}.${(i >> 8) & 255}.${i & 255}` },
  { type: 'InternalIP', address: `fd00::1:${((i % 0xffff) + 1).toString(16)}` },
]

export const machine = (namespace: string, i: number): Manifest => ({
  apiVersion: 'cluster.x-k8s.io/v1beta1',
  kind: 'Machine',
  metadata: { name: machineName(i), namespace, labels: CLUSTER_LABEL },
  spec: {
    clusterName: 'bench',
    bootstrap: { dataSecretName: 'user-data' },
    infrastructureRef: { kind: 'KubevirtMachine', name: machineName(i) },
  },
  status: { phase: 'Running', addresses: addressesOf(i) },
})

export const virtualMachine = (namespace: string, i: number): Manifest => ({
  apiVersion: 'kubevirt.io/v1',
  kind: 'VirtualMachine',
  metadata: { name: machineName(i), namespace },
  spec: { runStrategy: 'Always' },
})

export const service = (namespace: string): Manifest => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: {
    name: SERVICE,
    namespace,
    labels: { ...CLUSTER_LABEL, 'cluster.x-k8s.io/tenant-service-name': 'web' },
  },
  spec: { ipFamilyPolicy: 'RequireDualStack', ipFamilies: ['IPv4', 'IPv6'], ports: portsOf(30080) },
})

export const portsOf = (targetPort: number): { name: string; port: number; targetPort: number }[] => [
  { name: 'web', port: 80, targetPort },
]

/** A hosted cluster with this many Machines behind one dual-stack Service. */
export const fleet = (namespace: string, machines: number): Manifest[] => [
  {
    apiVersion: 'hypershift.openshift.io/v1beta1',
    kind: 'HostedControlPlane',
    metadata: { name: 'bench', namespace, labels: CLUSTER_LABEL },
    spec: { platform: { type: 'KubeVirt', kubevirt: { generateID: 'bench' } } },
  },
  service(namespace),
  ...Array.from({ length: machines }, (_, i) => [machine(namespace, i), virtualMachine(namespace, i)]).flat(),
]
