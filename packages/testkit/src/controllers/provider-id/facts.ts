// The contract's terms, for worlds with one Inventory. They share no logic with the controller that they judge.
import { formatKey, jsonEqual, type Kind, type KubeObject, type Manifest } from '@purekube/core'
import {
  Cluster,
  Inventory,
  KKCluster,
  KKMachine,
  Machine,
  type InventoryObserved,
} from '@purekube/core/provider-id'
import { CLUSTER_NAME, GATE, MANAGED_BY, PAUSED, type Mapping } from './manifests.js'

export interface Member {
  readonly object: KKMachine
  readonly name: string
  readonly carries: string | undefined
  readonly ready: boolean
  readonly frozen: boolean
  readonly active: boolean
}

export interface Facts {
  readonly mapping: Mapping
  readonly users: readonly Cluster[]
  readonly members: readonly Member[]
}

type Users = readonly Omit<InventoryObserved['users'][number], 'undecodable'>[]

export const isFrozen = ({ metadata: { annotations = {} } }: KKMachine, cluster: Cluster | null): boolean =>
  PAUSED in annotations || MANAGED_BY in annotations || cluster?.spec?.paused === true

export const fits = (host: Mapping[string] | undefined, { object }: Member): boolean =>
  host !== undefined && jsonEqual([...(host.roles ?? [])].sort(), [...(object.spec?.roles ?? [])].sort())

export const hostsNaming = (mapping: Mapping, name: string): string[] =>
  Object.keys(mapping).filter((host) => mapping[host]?.machine === name)

export function factsOf({ inventory, users }: { inventory?: Inventory; users: Users }): Facts {
  const names = users.flatMap(({ machines }) => machines.map(({ metadata }) => metadata.name))
  const members = users.flatMap(({ cluster, kkCluster, machines }) =>
    machines.map((object) => {
      const { name, deletionTimestamp } = object.metadata
      const frozen = isFrozen(object, cluster)
      const open =
        cluster.status?.infrastructureReady &&
        kkCluster.status?.conditions?.some(({ type }) => type === GATE.type)
      const unique = names.indexOf(name) === names.lastIndexOf(name)
      const active = open === true && unique && !frozen && !deletionTimestamp
      const carries = object.spec?.providerID || undefined
      return { object, name, carries, ready: object.status?.ready === true, frozen, active }
    }),
  )
  return {
    mapping: inventory?.status?.hostMachineMapping ?? {},
    users: users.map((one) => one.cluster),
    members,
  }
}

/** Follows the links among whole objects. */
export function factsAmong(objects: readonly Manifest[]): Facts {
  const all = <T extends KubeObject>({ kind }: Kind<T>): T[] =>
    objects.filter((object) => object.kind === kind) as unknown as T[]
  const byName = new Map(objects.map((object) => [`${object.kind} ${formatKey(object.metadata)}`, object]))
  const beside = <T extends KubeObject>(
    { metadata }: KubeObject,
    { kind }: Kind<T>,
    name = '',
  ): T | undefined => byName.get(`${kind} ${metadata.namespace}/${name}`) as T | undefined
  const clusterOf = (kkMachine: KKMachine): Cluster | undefined => {
    const owner = beside(kkMachine, Machine, kkMachine.metadata.ownerReferences?.[0]?.name)
    return beside(kkMachine, Cluster, owner?.metadata.labels?.[CLUSTER_NAME])
  }
  const users = all(Cluster).flatMap((cluster) => {
    const kkCluster = beside(cluster, KKCluster, cluster.spec?.infrastructureRef?.name)
    const machines = all(KKMachine).filter((one) => clusterOf(one) === cluster)
    return kkCluster ? [{ cluster, kkCluster, machines }] : []
  })
  return factsOf({ inventory: all(Inventory)[0], users })
}
