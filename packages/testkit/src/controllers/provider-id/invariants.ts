import { applyMergePatch, flatten, hasFinalizer, jsonEqual, type JsonObject, type Plan } from '@purekube/core'
import {
  perInventory,
  Inventory,
  KKMachine,
  type MachineObserved,
  type InventoryObserved,
} from '@purekube/core/provider-id'
import type { ClusterState, PlannedReconcile, Scenario, Step } from '../../scenario/scenario.js'
import type { World } from '../../scenario/world.js'
import { factsAmong, factsOf, fits, hostsNaming, isFrozen, type Facts, type Member } from './facts.js'
import { FINALIZER, type Mapping } from './manifests.js'

const SAFETY: Readonly<Record<string, (facts: Facts) => boolean>> = {
  'no two members carry the same host': ({ members }) => {
    const carried = members.flatMap(({ carries }) => carries ?? [])
    return new Set(carried).size === carried.length
  },
  'no member is named by two entries': ({ members, mapping }) =>
    members.every(({ name }) => hostsNaming(mapping, name).length <= 1),
  'a member that carries a host is named by its entry': ({ members, mapping }) =>
    members.every(({ name, carries }) => !carries || mapping[carries]?.machine === name),
  'a member that is ready carries a host': ({ members }) =>
    members.every(({ ready, carries }) => !ready || carries),
}

const isSafe = (facts: Facts): boolean => Object.values(SAFETY).every((holds) => holds(facts))

const soundness = new WeakMap<World, boolean>()

function startedSound(world: World): boolean {
  if (!soundness.has(world)) {
    const facts = factsAmong(world.objects)
    // A machine that is named twice before it exists is damage too.
    const owners = Object.values(facts.mapping).flatMap(({ machine }) => machine ?? [])
    soundness.set(world, isSafe(facts) && new Set(owners).size === owners.length)
  }
  return soundness.get(world) === true
}

// All the rules are asked about each step, and following the links once is enough.
const factsByStep = new WeakMap<Step, Facts>()

function factsAfter(step: Step, cluster: ClusterState): Facts {
  const facts = factsByStep.get(step) ?? factsAmong(cluster.manifests())
  factsByStep.set(step, facts)
  return facts
}

export const invariants: Scenario['invariants'] = Object.fromEntries(
  Object.entries(SAFETY).map(([name, holds]) => [
    name,
    (cluster: ClusterState, step: Step) => !startedSound(cluster.world) || holds(factsAfter(step, cluster)),
  ]),
)

const patchesIn = (actions: Plan): Extract<Plan[number], { patch: unknown }>[] =>
  flatten(actions).filter((action) => 'patch' in action)

const patchesOf = (actions: Plan, { object: { metadata } }: Member): JsonObject[] =>
  patchesIn(actions)
    .filter(({ target }) => target.kind === KKMachine.kind)
    .filter(({ target }) => target.namespace === metadata.namespace && target.name === metadata.name)
    .map(({ patch }) => patch)

/** A rule about what the binding loop observed, its plan, and the mapping that the plan would leave. */
const ofBindings =
  (holds: (facts: Facts, actions: Plan, after: Mapping) => boolean) =>
  ({ controller, observed, actions }: PlannedReconcile): boolean => {
    if (controller !== perInventory.name || observed === null) return true
    const { inventory } = observed as InventoryObserved
    const patched = patchesIn(actions)
      .filter(({ target }) => target.kind === Inventory.kind)
      .reduce((object, { patch }) => applyMergePatch(object, patch) as Inventory, inventory)
    return holds(factsOf(observed as InventoryObserved), actions, patched.status?.hostMachineMapping ?? {})
  }

export const plans: Scenario['plans'] = {
  'only KKMachines and Inventories are written, and only by patches': ({ actions }) =>
    flatten(actions).every(
      (action) =>
        !('target' in action) ||
        ('patch' in action && [KKMachine.kind, Inventory.kind].includes(action.target.kind)),
    ),
  'the hosts and their roles stay as they are': ofBindings(({ mapping }, _, after) => {
    const rolesIn = (hosts: Mapping): unknown =>
      Object.entries(hosts).map(([name, { roles }]) => [name, roles])
    return jsonEqual(rolesIn(mapping), rolesIn(after))
  }),
  'a frozen machine keeps its metadata': ({ controller, observed, actions }) => {
    const chain = controller === perInventory.name ? null : (observed as MachineObserved | null)
    return chain === null || !isFrozen(chain.machine, chain.cluster) || actions.length === 0
  },
  'a member that is not active is not written, and keeps its entries': ofBindings(
    ({ members, mapping }, actions, after) =>
      members
        .filter(({ active }) => !active)
        .every(
          (one) =>
            patchesOf(actions, one).length === 0 &&
            jsonEqual(hostsNaming(mapping, one.name), hostsNaming(after, one.name)),
        ),
  ),
  'a providerID is written only under the finalizer': ofBindings(({ members }, actions) =>
    members.every(
      (one) => hasFinalizer(one.object, FINALIZER) || !patchesOf(actions, one).some(({ spec }) => spec),
    ),
  ),
  'a machine keeps the fitting host that it carries and that names it': ofBindings(
    ({ members, mapping }, actions, after) =>
      members.every((one) => {
        const { name, carries = '' } = one
        if (mapping[carries]?.machine !== name || !fits(mapping[carries], one)) return true
        const steps = patchesOf(actions, one)
        return (
          after[carries]?.machine === name &&
          steps.every((step) => jsonEqual(step, { status: { ready: true } }))
        )
      }),
  ),
}

/** A rule that is promised once every member is active. */
const whenAllActive =
  (holds: (facts: Facts, cluster: ClusterState) => boolean) =>
  (cluster: ClusterState): boolean => {
    const facts = factsAmong(cluster.manifests())
    return facts.users.length === 0 || facts.members.some(({ active }) => !active) || holds(facts, cluster)
  }

export const atRest: Scenario['atRest'] = {
  'damaged records are mended': whenAllActive(isSafe),
  'each member has the finalizer': whenAllActive(({ members }) =>
    members.every(({ object }) => hasFinalizer(object, FINALIZER)),
  ),
  'each member is ready on a fitting host, or has none to take': whenAllActive(({ members, mapping }) =>
    members.every((one) =>
      one.carries
        ? one.ready && fits(mapping[one.carries], one)
        : !one.ready && !Object.values(mapping).some((host) => !host.machine && fits(host, one)),
    ),
  ),
  'no host is leaked': whenAllActive(({ members, mapping, users }, cluster) =>
    Object.entries(mapping).every(([host, { machine: name }]) => {
      const member = members.find((one) => one.name === name)
      if (name === undefined || member) return name === undefined || member?.carries === host
      return users.some(({ spec, metadata }) => spec?.paused || cluster.get(KKMachine, { ...metadata, name }))
    }),
  ),
  'no finalizer holds a deleted machine that is not frozen': (cluster) =>
    factsAmong(cluster.manifests()).members.every(
      ({ object, frozen }) => frozen || !object.metadata.deletionTimestamp,
    ),
}
