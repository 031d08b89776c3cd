import type { JsonObject, Kind, Manifest } from '@purekube/core'
import * as attachments from '@purekube/core/machine-attachments'
import { Cluster, Inventory, KKCluster, KKMachine, Machine } from '@purekube/core/provider-id'

const manifest = (
  { apiVersion, kind }: Kind,
  metadata: Manifest['metadata'],
  rest?: JsonObject,
): Manifest => ({
  apiVersion,
  kind,
  metadata,
  ...rest,
})

const names = (count: number): string[] => Array.from({ length: count }, (_, i) => `machine-${i}`)

/** One cluster with as many hosts as machines. A waiting machine has the finalizer, and a new one does not. */
export function hostedMachines(count: number, stage: 'new' | 'waiting' | 'bound'): Manifest[] {
  const roles = ['worker']
  const bound = stage === 'bound'
  const finalizers = stage === 'new' ? [] : ['kkmachine.infrastructure.cluster.x-k8s.io']
  const hosts = names(count).map(
    (name) => [`host-of-${name}`, { roles, machine: bound ? name : '' }] as const,
  )
  const edge = { name: 'edge' }
  return [
    manifest(Inventory, edge, { status: { hostMachineMapping: Object.fromEntries(hosts) } }),
    manifest(Cluster, edge, { spec: { infrastructureRef: edge }, status: { infrastructureReady: true } }),
    manifest(KKCluster, edge, {
      spec: { inventoryRef: edge },
      status: { conditions: [{ type: 'ClusterReadyCondition' }] },
    }),
    ...names(count).flatMap((name) => {
      const ownerReferences = [{ apiVersion: Machine.apiVersion, kind: Machine.kind, name, uid: name }]
      return [
        manifest(Machine, { name, uid: name, labels: { 'cluster.x-k8s.io/cluster-name': edge.name } }),
        manifest(
          KKMachine,
          { name, ownerReferences, finalizers },
          { spec: { roles, providerID: bound ? `host-of-${name}` : '' }, status: { ready: bound } },
        ),
      ]
    }),
  ]
}

/** Machines in one namespace, each with an ephemeral interface and an ephemeral volume. */
export function attachedMachines(count: number, stage: 'new' | 'bound'): Manifest[] {
  const { Machine, NetworkInterface, Volume } = attachments
  const spec = {
    networkInterfaces: [{ name: 'main', ephemeral: { networkInterfaceTemplate: {} } }],
    volumes: [{ name: 'main', ephemeral: { volumeTemplate: {} } }],
  }
  const entries = [{ name: 'main', phase: 'Bound', state: 'Attached' }]
  return names(count).flatMap((name) => {
    const identity = { name, uid: `uid-${name}` }
    if (stage === 'new') return [manifest(Machine, identity, { spec })]
    const child = {
      name: `${name}-main`,
      labels: { 'compute.api.onmetal.de/ephemeral-source-machine-uid': identity.uid },
      ownerReferences: [
        { apiVersion: Machine.apiVersion, kind: Machine.kind, ...identity, controller: true },
      ],
    }
    return [
      manifest(Machine, identity, { spec, status: { networkInterfaces: entries, volumes: entries } }),
      manifest(NetworkInterface, child, { spec: { machineRef: identity } }),
      manifest(Volume, child, { spec: { claimRef: identity } }),
    ]
  })
}
