import type { JsonObject, Kind } from '@purekube/core'
import { Cluster, Inventory, KKCluster, KKMachine, Machine } from '@purekube/core/provider-id'
import * as fc from 'fast-check'
import type { Scenario } from '../../scenario/scenario.js'
import { GATE, INVENTORY, machineOf, MANAGED_BY, PAUSED } from './manifests.js'
import { hostName, machineName, roles } from './world.js'

type Changes = NonNullable<Scenario['changes']>

const patchSome =
  (kind: Kind, patches: fc.Arbitrary<JsonObject>): Changes[string] =>
  (cluster, chance) => {
    const object = chance.pick(cluster.list(kind))
    return object && cluster.patch(kind, object.metadata, chance.draw(patches))
  }

export const changes: Changes = {
  'a machine is created': (cluster, chance) => {
    const namespace = chance.pick(cluster.list(Cluster))?.metadata.namespace ?? 'default'
    const facts = { namespace, name: chance.draw(machineName), roles: chance.draw(roles) }
    if (cluster.get(KKMachine, facts)) return false
    cluster.create(machineOf(facts)[0])
    return cluster.create(machineOf({ ...facts, ownerUid: cluster.get(Machine, facts)?.metadata.uid })[1])
  },
  'a machine is deleted': (cluster, chance) => {
    const machine = chance.pick(cluster.list(KKMachine))
    return machine && cluster.remove(KKMachine, machine.metadata)
  },
  'a machine gets other roles': patchSome(
    KKMachine,
    roles.map((roles) => ({ spec: { roles } })),
  ),
  'a machine is frozen or thawed': patchSome(
    KKMachine,
    fc
      .constantFrom<JsonObject | null>(null, null, { [PAUSED]: '' }, { [MANAGED_BY]: 'someone' })
      .map((annotations) => ({ metadata: { annotations } })),
  ),
  'a cluster is paused or resumed': patchSome(
    Cluster,
    fc.constantFrom(false, false, true).map((paused) => ({ spec: { paused } })),
  ),
  'the gates open': (cluster) => {
    for (const { metadata } of cluster.list(Cluster)) {
      cluster.patchStatus(Cluster, metadata, { infrastructureReady: true })
      cluster.patchStatus(KKCluster, metadata, { conditions: [GATE] })
    }
  },
  'a free host is added': (cluster, chance) => {
    const name = chance.draw(hostName)
    if (cluster.get(Inventory, INVENTORY)?.status?.hostMachineMapping?.[name]) return false
    const hostMachineMapping = { [name]: { roles: chance.draw(roles) } }
    return cluster.patchStatus(Inventory, INVENTORY, { hostMachineMapping })
  },
  'a claim that is not yet published is revoked': (cluster, chance) => {
    const mapping = cluster.get(Inventory, INVENTORY)?.status?.hostMachineMapping ?? {}
    const bearers = (host: string): KKMachine[] =>
      cluster.list(KKMachine).filter(({ metadata }) => metadata.name === mapping[host]?.machine)
    const host = chance.pick(
      Object.keys(mapping).filter(
        (one) => mapping[one]?.machine && !bearers(one).some(({ spec }) => spec?.providerID),
      ),
    )
    if (host === undefined) return
    // Pausing the machine for a moment fails the guard of a publication that is under way.
    for (const annotations of [null, { [PAUSED]: '' }, null])
      for (const { metadata } of bearers(host))
        cluster.patch(KKMachine, metadata, { metadata: { annotations } })
    cluster.patchStatus(Inventory, INVENTORY, { hostMachineMapping: { [host]: { machine: null } } })
  },
}
