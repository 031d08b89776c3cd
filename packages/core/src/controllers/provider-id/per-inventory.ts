import { compareStrings, controller, fail, independently, isTerminating, patch } from '../../index.js'
import { patchStatus, reads, writes, writesStatus } from '../../index.js'
import type { Action, Controller, Plan } from '../../index.js'
import { bind, groupBy, type Candidate } from './bind.js'
import { Cluster, Inventory, KKCluster, KKMachine, Machine } from './kinds.js'
import { isFrozen, missingMetadata } from './per-machine.js'
import { hostsOf, observeInventory, type InventoryObserved, type User } from './observe-inventory.js'

/** A KKMachine that leads to the Inventory, and the Cluster that it leads through. */
interface Member extends Candidate {
  readonly machine: KKMachine
  readonly cluster: Cluster
}

function reconcile(observed: InventoryObserved | null): Plan {
  if (observed === null) return []
  const { inventory, users, gone } = observed
  const machines = activeMembers(users)
  const carried = new Set(users.flatMap(membersOf).flatMap(({ carries }) => carries ?? []))
  const { changes, assigned } = bind({ hosts: hostsOf(inventory), machines, carried, gone: new Set(gone) })
  const steps = machines
    .filter(({ machine, cluster }) => missingMetadata(machine, cluster) === null)
    .flatMap((member) => nextStep(member, assigned.get(member.name), carried))

  if (changes.size === 0 && steps.length === 0) return reportUndecodable(observed)
  return [record(inventory, changes), ...independently(steps), ...reportUndecodable(observed)]
}

/** With no changes it only tests its guard, so that no machine is written from a stale mapping. */
function record(inventory: Inventory, changes: ReadonlyMap<string, string | null>): Action {
  const hostMachineMapping = Object.fromEntries([...changes].map(([host, machine]) => [host, { machine }]))
  return patchStatus(Inventory, inventory, changes.size > 0 ? { hostMachineMapping } : {})
}

function reportUndecodable({ undecodable, users }: InventoryObserved): Plan {
  const [first] = [...undecodable, ...users.flatMap((user) => user.undecodable)]
  return first ? [fail(first.message)] : []
}

const membersOf = ({ cluster, machines }: User): Member[] =>
  machines.map((machine) => ({
    machine,
    cluster,
    name: machine.metadata.name,
    roles: machine.spec?.roles ?? [],
    carries: machine.spec?.providerID || undefined,
  }))

/** The machines that may gain or lose a host, oldest first. */
function activeMembers(users: readonly User[]): Member[] {
  const names = users.flatMap((user) => [...membersOf(user), ...user.undecodable])
  const byName = groupBy(names, ({ name }) => name)
  // An entry holds a bare name, so it cannot tell apart machines that share one across namespaces.
  const isAmbiguous = (name: string): boolean => users.length > 1 && byName.get(name)?.length !== 1
  return users
    .filter(isInstalled)
    .flatMap(membersOf)
    .filter(({ machine, cluster }) => !isFrozen(machine, cluster) && !isTerminating(machine))
    .filter(({ name }) => !isAmbiguous(name))
    .sort((a, b) => compareStrings(createdAt(a), createdAt(b)) || compareStrings(a.name, b.name))
}

const createdAt = ({ machine }: Member): string => machine.metadata.creationTimestamp ?? ''

// KubeKey only ever sets this condition to Unknown, so its presence is the signal.
const isInstalled = ({ cluster, kkCluster }: User): boolean =>
  cluster.status?.infrastructureReady === true &&
  kkCluster.status?.conditions?.some(({ type }) => type === 'ClusterReadyCondition') === true

/** The next write towards the assigned host. A machine is never ready without a host, nor moved while ready. */
function nextStep(
  { machine, carries }: Member,
  host: string | undefined,
  carried: ReadonlySet<string>,
): Plan {
  const ready = machine.status?.ready === true
  if (host !== undefined && carries === host)
    return ready ? [] : [patchStatus(KKMachine, machine, { ready: true })]
  if (host !== undefined && carries === undefined && !carried.has(host))
    return [patch(KKMachine, machine, { spec: { providerID: host } })]
  if (ready) return [patchStatus(KKMachine, machine, { ready: false })]
  return carries === undefined ? [] : [patch(KKMachine, machine, { spec: { providerID: null } })]
}

/** The loop with one key per Inventory. It alone writes the mapping's `machine`, `providerID` and `ready`. */
export const perInventory: Controller<InventoryObserved | null, Record<string, never>> = controller({
  name: 'inventories',
  for: Inventory,
  schemaMismatch: 'fatal',
  uses: () => [
    writesStatus(Inventory),
    writes(KKMachine, ['patch', 'patchStatus']),
    reads(Machine),
    reads(Cluster),
    reads(KKCluster),
  ],
  observe: observeInventory,
  reconcile,
})
