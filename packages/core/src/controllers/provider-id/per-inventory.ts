import { compareStrings, controller, fail, independently, isTerminating, patch } from '../../index.js'
import { patchStatus, reads, writes, writesStatus, type Controller, type Plan } from '../../index.js'
import { bind } from './bind.js'
import { Cluster, Inventory, KKCluster, KKMachine, Machine } from './kinds.js'
import { isFrozen, missingMetadata } from './per-machine.js'
import { hostsOf, observeInventory, type InventoryObserved, type User } from './observe-inventory.js'

interface Member {
  readonly machine: KKMachine
  readonly cluster: Cluster
}

const carriedBy = ({ spec }: KKMachine): string | undefined => spec?.providerID || undefined

function reconcile(observed: InventoryObserved | null): Plan {
  if (observed === null) return []
  const { inventory, users, gone } = observed
  const active = activeMembers(users)
  const carried = new Set(users.flatMap(({ machines }) => machines.flatMap((one) => carriedBy(one) ?? [])))
  const { changes, assigned } = bind({
    hosts: hostsOf(inventory),
    machines: active.map(({ machine }) => ({
      name: machine.metadata.name,
      roles: machine.spec?.roles ?? [],
      carries: carriedBy(machine),
    })),
    carried,
    gone: new Set(gone),
  })
  const steps = active
    .filter(({ machine, cluster }) => missingMetadata(machine, cluster) === null)
    .flatMap(({ machine }) => nextStep(machine, assigned.get(machine.metadata.name), carried))
  const hostMachineMapping = Object.fromEntries([...changes].map(([host, machine]) => [host, { machine }]))
  // Sent even when it is empty: its guard keeps machines from being written on the word of a stale mapping.
  const record = patchStatus(Inventory, inventory, changes.size > 0 ? { hostMachineMapping } : {})
  const [problem] = [...observed.undecodable, ...users.flatMap((user) => user.undecodable)]
  return [
    ...(changes.size > 0 || steps.length > 0 ? [record, ...independently(steps)] : []),
    ...(problem ? [fail(problem.message)] : []),
  ]
}

/** The machines that may gain or lose a host, oldest first. */
function activeMembers(users: readonly User[]): Member[] {
  const ambiguous = namesakes(users)
  return users
    .filter(isInstalled)
    .flatMap(({ cluster, machines }) => machines.map((machine) => ({ machine, cluster })))
    .filter(({ machine, cluster }) => !isFrozen(machine, cluster) && !isTerminating(machine))
    .filter(({ machine }) => !ambiguous.has(machine.metadata.name))
    .sort(
      ({ machine: { metadata: a } }, { machine: { metadata: b } }) =>
        compareStrings(a.creationTimestamp ?? '', b.creationTimestamp ?? '') ||
        compareStrings(a.name, b.name),
    )
}

/** The names that members of several Clusters bear. An entry holds a bare name, and could not tell them apart. */
function namesakes(users: readonly User[]): Set<string> {
  const seen = new Set<string>()
  const repeated = new Set<string>()
  for (const { machines, undecodable } of users.length > 1 ? users : []) {
    for (const { name } of [...machines.map((one) => one.metadata), ...undecodable])
      (seen.has(name) ? repeated : seen).add(name)
  }
  return repeated
}

// KubeKey only ever sets this condition to Unknown, so its presence is the signal.
const isInstalled = ({ cluster, kkCluster }: User): boolean =>
  cluster.status?.infrastructureReady === true &&
  kkCluster.status?.conditions?.some(({ type }) => type === 'ClusterReadyCondition') === true

/** One write towards the assigned host. A machine is never ready without a host, nor moved while it is ready. */
function nextStep(machine: KKMachine, host: string | undefined, carried: ReadonlySet<string>): Plan {
  const carries = carriedBy(machine)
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
