import type { JsonObject, Manifest } from '@purekube/core'
import { Machine, NetworkInterface } from '@purekube/core/machine-attachments'
import type { Chance, Cluster, Scenario } from '../../scenario/scenario.js'
import { at, childFor, classOf, entriesIn, LABEL, SIDES, targetOf, type Entry, type Side } from './terms.js'
import { entryName, specEntry } from './world.js'

type Change = (cluster: Cluster, chance: Chance) => unknown

const toSomeMachine =
  (act: (cluster: Cluster, machine: Manifest, side: Side, chance: Chance) => unknown): Change =>
  (cluster, chance) => {
    const [machine, side] = [chance.pick(cluster.manifests(Machine)), chance.pick(SIDES)]
    return machine && side && act(cluster, machine, side, chance)
  }

const patchSomeChild =
  (patchFor: (side: Side) => JsonObject): Change =>
  (cluster, chance) => {
    const side = chance.pick(SIDES)
    const child = side && chance.pick(cluster.manifests(side.kind))
    return child && cluster.patch(side.kind, child.metadata, patchFor(side))
  }

const addEntry = (cluster: Cluster, machine: Manifest, side: Side, entry: Entry): boolean =>
  cluster.patch(Machine, machine.metadata, {
    spec: { [side.list]: [...entriesIn(machine, 'spec', side), entry] },
  })

export const changes: Scenario['changes'] = {
  'an entry is added': toSomeMachine((cluster, machine, side, chance) =>
    addEntry(cluster, machine, side, chance.draw(specEntry(side))),
  ),
  'an entry is removed': toSomeMachine((cluster, machine, side, chance) => {
    const entries = entriesIn(machine, 'spec', side)
    const unwanted = chance.pick(entries)
    const spec = { [side.list]: entries.filter((entry) => entry !== unwanted) }
    return cluster.patch(Machine, machine.metadata, { spec })
  }),
  'an entry is added, and the outgoing leader makes its child': toSomeMachine(
    (cluster, machine, side, chance) => {
      const name = chance.draw(entryName)
      addEntry(cluster, machine, side, { name, ephemeral: { [side.template]: {} } })
      return cluster.create(childFor(machine, `${machine.metadata.name}-${name}`, side))
    },
  ),
  'a child loses its label': patchSomeChild(() => ({ metadata: { labels: { [LABEL]: null } } })),
  'a child loses its owner': patchSomeChild(() => ({ metadata: { ownerReferences: null } })),
  'a child loses its claim': patchSomeChild(({ claim }) => ({ spec: { [claim]: null } })),
  'a child loses its finalizer': patchSomeChild(() => ({ metadata: { finalizers: null } })),
  'an interface gets other addresses': (cluster, chance) => {
    const child = chance.pick(cluster.manifests(NetworkInterface))
    const status = chance.pick([
      { ips: ['10.0.0.9'], virtualIP: '203.0.113.9' },
      { ips: [], virtualIP: null },
    ])
    return child && status && cluster.patchStatus(NetworkInterface, child.metadata, status)
  },
}

const forEachList =
  (act: (cluster: Cluster, machine: Manifest, side: Side) => void) =>
  (cluster: Cluster): void => {
    for (const side of SIDES) for (const machine of cluster.manifests(Machine)) act(cluster, machine, side)
  }

export const neighbours: Scenario['neighbours'] = {
  'the node daemon attaches what is Bound, and detaches the rest': forEachList((cluster, machine, side) => {
    const entries = entriesIn(machine, 'status', side).map((entry) =>
      entry.phase === 'Bound'
        ? { ...entry, state: 'Attached', handle: `handle-${entry.name}` }
        : { ...entry, state: 'Detached' },
    )
    if (entries.length > 0) cluster.patchStatus(Machine, machine.metadata, { [side.list]: entries })
  }),
  'the binder claims a free child for a Machine that refers to it': forEachList((cluster, machine, side) => {
    const { name, uid } = machine.metadata
    const wanted = entriesIn(machine, 'spec', side)
      .filter((entry) => classOf(entry, side) === 'reference')
      .map((entry) => targetOf(machine, entry, side))
    for (const child of cluster.manifests(side.kind)) {
      if (wanted.includes(child.metadata.name) && !at(child, 'spec', side.claim))
        cluster.patch(side.kind, child.metadata, { spec: { [side.claim]: { name, uid } } })
    }
  }),
}
