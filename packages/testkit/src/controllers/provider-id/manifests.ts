import type { JsonObject, Kind, Manifest } from '@purekube/core'
import { Cluster, Inventory, KKCluster, KKMachine, Machine } from '@purekube/core/provider-id'

export const FINALIZER = 'kkmachine.infrastructure.cluster.x-k8s.io'
export const PAUSED = 'cluster.x-k8s.io/paused'
export const MANAGED_BY = 'cluster.x-k8s.io/managed-by'
export const CLUSTER_NAME = 'cluster.x-k8s.io/cluster-name'
export const GATE = {
  type: 'ClusterReadyCondition',
  status: 'Unknown',
  lastTransitionTime: '2029-01-01T00:00:00Z',
}

/** The one Inventory, which each namespace's Cluster `edge` uses. */
export const INVENTORY = { namespace: 'default', name: 'hosts' }

export type Mapping = Readonly<
  Record<string, { readonly roles?: readonly string[]; readonly machine?: string }>
>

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

export const inventoryOf = (hostMachineMapping: Mapping, name = INVENTORY): Manifest =>
  manifest(Inventory, name, { status: { hostMachineMapping } })

export interface ClusterFacts {
  readonly namespace?: string
  readonly inventory?: typeof INVENTORY
  readonly paused?: boolean
  readonly infrastructureReady?: boolean
  readonly installed?: boolean
}

/** A Cluster and its KKCluster. By default both gates are open. */
export function clusterOf(facts: ClusterFacts = {}): [cluster: Manifest, kkCluster: Manifest] {
  const { namespace = 'default', paused = false, infrastructureReady = true, installed = true } = facts
  const metadata = { namespace, name: 'edge' }
  return [
    manifest(Cluster, metadata, {
      spec: { paused, infrastructureRef: { name: 'edge' } },
      status: { infrastructureReady },
    }),
    manifest(KKCluster, metadata, {
      spec: {
        inventoryRef: facts.inventory ?? INVENTORY,
        controlPlaneEndpoint: { host: '192.0.2.10', port: 6443 },
      },
      status: { conditions: installed ? [GATE] : [] },
    }),
  ]
}

export interface MachineFacts {
  readonly name: string
  readonly namespace?: string
  readonly roles?: readonly string[]
  readonly carries?: string
  readonly ready?: boolean
  readonly finalizers?: readonly string[]
  readonly ownerUid?: string
}

/** A Machine and its KKMachine. By default it is a worker that is new to the controller. */
export function machineOf(facts: MachineFacts): [machine: Manifest, kkMachine: Manifest] {
  const { name, namespace = 'default', roles = ['worker'], carries, ready, finalizers } = facts
  const { ownerUid: uid = `uid-of-machine-${namespace}-${name}` } = facts
  const ownerReferences = [{ apiVersion: Machine.apiVersion, kind: Machine.kind, name, uid }]
  return [
    manifest(
      Machine,
      { namespace, name, uid, labels: { [CLUSTER_NAME]: 'edge' } },
      { spec: { clusterName: 'edge', bootstrap: {}, infrastructureRef: { name } } },
    ),
    manifest(
      KKMachine,
      { namespace, name, ownerReferences, ...(finalizers && { finalizers }) },
      { spec: { roles, ...(carries && { providerID: carries }) }, ...(ready && { status: { ready } }) },
    ),
  ]
}
