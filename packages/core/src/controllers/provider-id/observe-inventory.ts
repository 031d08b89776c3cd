import type { Either } from 'fp-ts/lib/Either.js'
import { lefts, rights } from 'fp-ts/lib/ReadonlyArray.js'
import { compareStrings, formatKey, get, list, tryGet, tryList } from '../../index.js'
import type { GetOptions, Key, Observation, Undecodable } from '../../index.js'
import type { Host } from './bind.js'
import { Cluster, CLUSTER_NAME_LABEL, Inventory, KKCluster, KKMachine, Machine } from './kinds.js'

/** A Cluster that takes its hosts from an Inventory. */
export interface User {
  /** The Cluster itself. */
  readonly cluster: Cluster
  /** Its KKCluster, which names the Inventory. */
  readonly kkCluster: KKCluster
  /** The KKMachines that its Machines own. */
  readonly machines: readonly KKMachine[]
  /** Those of them that do not decode. */
  readonly undecodable: readonly Undecodable[]
}

/** An Inventory that has hosts, and the Clusters and machines that use it. */
export interface InventoryObserved {
  /** The key's object. */
  readonly inventory: Inventory
  /** The Clusters that use it, in any watched namespace. */
  readonly users: readonly User[]
  /** The Clusters and KKClusters that may lead to it, and do not decode. */
  readonly undecodable: readonly Undecodable[]
  /** The machines that it names and that the API server has confirmed to be gone. Their hosts are freed. */
  readonly gone: readonly string[]
}

export function hostsOf({ status }: Inventory): Host[] {
  return Object.entries(status?.hostMachineMapping ?? {})
    .filter(([name]) => name !== '')
    .map(([name, { roles = [], machine }]) => ({ name, roles, owner: machine || undefined }))
}

export function* observeInventory(key: Key): Observation<InventoryObserved | null> {
  const inventory = yield* get(Inventory, key)
  const hosts = inventory ? hostsOf(inventory) : []
  if (inventory === null || hosts.length === 0) return null
  const kkClusters = yield* tryList(KKCluster, { index: ['inventory', formatKey(key)] })
  const undecodable = [...lefts(kkClusters)]
  const users: User[] = []
  for (const kkCluster of rights(kkClusters)) {
    const { namespace, name } = kkCluster.metadata
    const clusters = yield* tryList(Cluster, { namespace, index: ['kkCluster', name] })
    undecodable.push(...lefts(clusters))
    for (const cluster of rights(clusters))
      users.push({ cluster, kkCluster, ...(yield* machinesOf(cluster)) })
  }
  // A paused Cluster's machines may be in the middle of a move. A Cluster that does not decode may be paused.
  const mayBePaused = undecodable.length > 0 || users.some(({ cluster }) => cluster.spec?.paused)
  const gone = users.length === 0 || mayBePaused ? [] : yield* goneOwners(hosts, users)
  return { inventory, users, undecodable, gone }
}

function* machinesOf({ metadata }: Cluster): Observation<Pick<User, 'machines' | 'undecodable'>> {
  const { namespace } = metadata
  const selector = { matchLabels: { [CLUSTER_NAME_LABEL]: metadata.name } }
  const found: Either<Undecodable, KKMachine>[] = []
  for (const owner of yield* list(Machine, { namespace, selector }))
    found.push(...(yield* tryList(KKMachine, { namespace, index: ['machine', owner.metadata.name] })))
  return { machines: rights(found), undecodable: lefts(found) }
}

/** The machines that the hosts name and that exist in no user's namespace. A fresh read confirms each. */
function* goneOwners(hosts: readonly Host[], users: readonly User[]): Observation<string[]> {
  const namespaces = new Set(users.map(({ cluster }) => cluster.metadata.namespace))
  const members = new Set(users.flatMap(({ machines }) => machines.map(({ metadata }) => metadata.name)))
  const owners = new Set(hosts.flatMap(({ owner }) => owner ?? []))
  const gone: string[] = []
  for (const name of [...owners].sort(compareStrings)) {
    if (members.has(name) || (yield* exists(name, namespaces))) continue
    if (!(yield* exists(name, namespaces, { fresh: true }))) gone.push(name)
  }
  return gone
}

function* exists(name: string, namespaces: ReadonlySet<string>, options?: GetOptions): Observation<boolean> {
  for (const namespace of namespaces) if (yield* tryGet(KKMachine, { namespace, name }, options)) return true
  return false
}
