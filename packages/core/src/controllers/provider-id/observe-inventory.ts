import type { Either } from 'fp-ts/lib/Either.js'
import { lefts, rights } from 'fp-ts/lib/ReadonlyArray.js'
import { compareStrings, formatKey, get, list, tryGet, tryList } from '../../index.js'
import type { Key, Observation, Undecodable } from '../../index.js'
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

/** An Inventory with hosts, and all that leads to it. */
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
  const mapping = status?.hostMachineMapping ?? {}
  return Object.keys(mapping)
    .filter((name) => name !== '')
    .map((name) => ({ name, roles: mapping[name]?.roles ?? [], owner: mapping[name]?.machine || undefined }))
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
    for (const cluster of rights(clusters)) users.push({ cluster, kkCluster, ...(yield* membersOf(cluster)) })
  }
  // The machines of a paused Cluster may be in the middle of a move, and one that does not decode may be paused.
  const sweeps =
    users.length > 0 && undecodable.length === 0 && !users.some((one) => one.cluster.spec?.paused)
  return { inventory, users, undecodable, gone: sweeps ? yield* goneOwners(hosts, users) : [] }
}

function* membersOf({ metadata }: Cluster): Observation<Pick<User, 'machines' | 'undecodable'>> {
  const { namespace } = metadata
  const selector = { matchLabels: { [CLUSTER_NAME_LABEL]: metadata.name } }
  const found: Either<Undecodable, KKMachine>[] = []
  for (const owner of yield* list(Machine, { namespace, selector }))
    found.push(...(yield* tryList(KKMachine, { namespace, index: ['machine', owner.metadata.name] })))
  return { machines: rights(found), undecodable: lefts(found) }
}

function* goneOwners(hosts: readonly Host[], users: readonly User[]): Observation<string[]> {
  const namespaces = new Set(users.map(({ cluster }) => cluster.metadata.namespace))
  const suspects = new Set(hosts.flatMap(({ owner }) => owner ?? []))
  for (const { machines } of users) for (const { metadata } of machines) suspects.delete(metadata.name)
  const gone: string[] = []
  for (const name of [...suspects].sort(compareStrings)) {
    if (yield* exists(name, namespaces, false)) continue
    if (!(yield* exists(name, namespaces, true))) gone.push(name)
  }
  return gone
}

function* exists(name: string, namespaces: ReadonlySet<string>, fresh: boolean): Observation<boolean> {
  for (const namespace of namespaces)
    if (yield* tryGet(KKMachine, { namespace, name }, { fresh })) return true
  return false
}
