import { flatten, jsonEqual, type JsonObject, type Kind, type Manifest } from '@purekube/core'
import { Machine } from '@purekube/core/machine-attachments'
import type { ClusterState, Scenario, Step } from '../../scenario/scenario.js'
import { at, classOf, deservesBound, entriesIn, firstOfEachName, INTERFACES, isInUse } from './terms.js'
import { isMadeFor, names, omit, SIDES, targetOf, type Entry, type Side } from './terms.js'
import { REFUSED } from './world.js'

const find = (cluster: ClusterState, kind: Kind, name: string | undefined): Manifest | null =>
  cluster.manifests(kind).find(({ metadata }) => metadata.name === name) ?? null

/** Every stored state of an object since the step's reconcile began. */
function statesOf(cluster: ClusterState, step: Step, kind: Kind, name?: string): (Manifest | null)[] {
  const earlier = cluster.history.slice(step.reconcile?.historyAtStart).filter(({ before, after }) => {
    const object = before ?? after
    return object?.kind === kind.kind && object.metadata.name === name
  })
  return [...earlier.map(({ before }) => before), find(cluster, kind, name)]
}

interface StatusWrite {
  readonly machine: Manifest
  readonly side: Side
  readonly before: readonly Entry[]
  readonly after: readonly Entry[]
}

/** A rule about each list of a status write that the controller made. */
const ofStatusWrites =
  (holds: (write: StatusWrite, cluster: ClusterState, step: Step) => boolean) =>
  (cluster: ClusterState, step: Step): boolean => {
    const { actor, before: machine, after } = step.change ?? {}
    if (actor !== 'controller' || machine?.kind !== Machine.kind) return true
    return SIDES.every((side) => {
      const before = firstOfEachName(entriesIn(machine, 'status', side))
      return holds({ machine, side, before, after: entriesIn(after, 'status', side) }, cluster, step)
    })
  }

const named = (entries: readonly Entry[], name: string): Entry | undefined =>
  entries.find((entry) => entry.name === name)

export const invariants: Scenario['invariants'] = {
  'a deleted child was made for a Machine that no longer named it': (cluster, step) => {
    const { actor, before: child } = step.change ?? {}
    const side = SIDES.find(({ kind }) => kind.kind === child?.kind)
    if (actor !== 'controller' || !child || !side) return true
    const owner = child.metadata.ownerReferences?.find(({ controller }) => controller)
    return statesOf(cluster, step, Machine, owner?.name).some(
      (machine) =>
        machine &&
        isMadeFor(machine, child) &&
        !machine.metadata.deletionTimestamp &&
        !names(machine, child, side),
    )
  },
  'a status write keeps what the node daemon wrote': ofStatusWrites(({ side, before, after }) =>
    before.every((old) => {
      const kept = named(after, old.name)
      return kept ? jsonEqual(omit(kept, side.ownFields), omit(old, side.ownFields)) : !isInUse(old)
    }),
  ),
  'an entry stops being Bound only when the stored child warrants it': ofStatusWrites(
    ({ machine, side, before, after }, cluster, step) =>
      firstOfEachName(entriesIn(machine, 'spec', side))
        .filter(({ name }) => named(before, name)?.phase === 'Bound' && named(after, name)?.phase !== 'Bound')
        .every((entry) =>
          statesOf(cluster, step, side.kind, targetOf(machine, entry, side)).some(
            (child) => !deservesBound(machine, entry, side, child),
          ),
        ),
  ),
  'the transition time changes only with the phase': ofStatusWrites(({ before, after }) =>
    after.every(({ name, phase, lastPhaseTransitionTime }) => {
      const old = named(before, name)
      return !phase || old?.phase !== phase || old.lastPhaseTransitionTime === lastPhaseTransitionTime
    }),
  ),
  'only a Bound entry has addresses': ofStatusWrites(({ after }) =>
    after.every(({ phase, ips, virtualIP }) => phase === 'Bound' || (ips ?? virtualIP) === undefined),
  ),
  'no written list repeats a name': ofStatusWrites(
    ({ after }) => firstOfEachName(after).length === after.length,
  ),
}

export const plans: Scenario['plans'] = {
  'nothing is patched but the two status lists of the Machine': ({ actions }) =>
    flatten(actions).every((action) => {
      if (action.type !== 'patchStatus') return action.type !== 'patch'
      const fields = [action.patch, action.patch.status as JsonObject].map((one) => Object.keys(one).sort())
      return (
        action.target.kind === Machine.kind && jsonEqual(fields, [['status'], SIDES.map(({ list }) => list)])
      )
    }),
  'no child is both created and deleted': ({ actions }) => {
    const targets = (type: 'create' | 'delete'): string[] =>
      flatten(actions).flatMap((one) => (one.type === type ? `${one.target.kind} ${one.target.name}` : []))
    return !targets('create').some((target) => targets('delete').includes(target))
  },
}

const ofLiveMachines =
  (holds: (machine: Manifest, side: Side, cluster: ClusterState) => boolean) =>
  (cluster: ClusterState): boolean =>
    cluster
      .manifests(Machine)
      .filter(({ metadata }) => !metadata.deletionTimestamp)
      .every((machine) => SIDES.every((side) => holds(machine, side, cluster)))

export const isRefused = (object: unknown): boolean => at(object, 'metadata', 'labels', 'app') === REFUSED

export const atRest: Scenario['atRest'] = {
  'the status lists each entry as its own child warrants, and then what is still in use': ofLiveMachines(
    (machine, side, cluster) => {
      const declared = firstOfEachName(entriesIn(machine, 'spec', side))
      const expected = declared.map((entry) => {
        const child = find(cluster, side.kind, targetOf(machine, entry, side))
        if (!deservesBound(machine, entry, side, child)) return { name: entry.name, phase: 'Pending' }
        const { ips, virtualIP } = ((side === INTERFACES && child?.status) || {}) as JsonObject
        return { name: entry.name, phase: 'Bound', ips: at(ips, '0') ? ips : undefined, virtualIP }
      })
      const status = entriesIn(machine, 'status', side)
      const reported = status.map(({ name, phase, ips, virtualIP }) => ({ name, phase, ips, virtualIP }))
      const detaching = status.filter((entry) => !named(declared, entry.name) && isInUse(entry))
      return jsonEqual(reported, [...expected, ...detaching.map(({ name }) => ({ name }))])
    },
  ),
  'each ephemeral entry has a child, unless the server refuses it': ofLiveMachines((machine, side, cluster) =>
    firstOfEachName(entriesIn(machine, 'spec', side))
      .filter(
        (entry) => classOf(entry, side) === 'ephemeral' && !isRefused(at(entry, 'ephemeral', side.template)),
      )
      .every((entry) => find(cluster, side.kind, targetOf(machine, entry, side)) !== null),
  ),
  'a child that no entry names is terminating or gone': ofLiveMachines((machine, side, cluster) =>
    cluster
      .manifests(side.kind)
      .every(
        (child) =>
          !isMadeFor(machine, child) || child.metadata.deletionTimestamp || names(machine, child, side),
      ),
  ),
}
