import type { JsonObject, Kind } from '@purekube/core'
import { EndpointSlice, Machine, Service } from '@purekube/core/endpoint-slices'
import type { Chance, Cluster, Scenario } from '../../scenario/scenario.js'
import { CLUSTER, INGRESS, MANAGED_BY, MANAGER, SERVICE } from './expected.js'
import { atRest, invariants, plans } from './invariants.js'
import { endpointSlicesWorld, machineStatus, servicePorts, tenantOf } from './world.js'

const patchOne =
  (kind: Kind, patch: (chance: Chance) => JsonObject | undefined) =>
  (cluster: Cluster, chance: Chance): unknown => {
    const object = chance.pick(cluster.list(kind))
    return object && cluster.patch(kind, object.metadata, patch(chance) ?? {})
  }

/** The worlds of endpoint-slices, what others do to them, and what must hold. */
export const endpointSlicesScenario: Scenario = {
  world: endpointSlicesWorld,
  changes: {
    'a Machine changes its phase and addresses': (cluster, chance) => {
      const machine = chance.pick(cluster.list(Machine))
      return machine && cluster.patchStatus(Machine, machine.metadata, chance.draw(machineStatus))
    },
    'a Service changes its ports': patchOne(Service, (chance) => ({
      spec: { ports: chance.draw(servicePorts) },
    })),
    'a Service gains or loses a selector': patchOne(Service, (chance) => ({
      spec: { selector: chance.pick([{ app: 'shop' }, null]) },
    })),
    'a Service passes to another hosted cluster': (cluster, chance) => {
      const service = chance.pick(
        cluster.list(Service).filter(({ metadata }) => !metadata.name.startsWith(INGRESS)),
      )
      const labels = { [CLUSTER]: chance.pick(['one', 'two', 'unknown']) }
      return service && cluster.patch(Service, service.metadata, { metadata: { labels } })
    },
    'an unknown hosted cluster adds a Service and its slice': (cluster, chance) => {
      const namespace = chance.pick(cluster.list(Service))?.metadata.namespace ?? 'default'
      const labels = { [SERVICE]: 'theirs', [MANAGED_BY]: MANAGER }
      const { apiVersion, kind } = EndpointSlice
      cluster.create({
        apiVersion: 'v1',
        kind: 'Service',
        metadata: { namespace, name: 'theirs', labels: tenantOf('unknown') },
        spec: { ports: [{ port: 80 }] },
      })
      cluster.create({
        apiVersion,
        kind,
        metadata: { namespace, name: 'theirs-x-ipv4', labels },
        addressType: 'IPv4',
      })
    },
    'someone tampers with a slice': patchOne(EndpointSlice, (chance) =>
      chance.pick<JsonObject>([
        { endpoints: null },
        { ports: null },
        { metadata: { ownerReferences: null } },
        { metadata: { labels: null } },
        { metadata: { labels: { [MANAGED_BY]: 'someone-else' } } },
      ]),
    ),
    'a slice gains or loses a finalizer': patchOne(EndpointSlice, (chance) => ({
      metadata: { finalizers: chance.pick([['example.com/hold'], null]) },
    })),
  },
  invariants,
  plans,
  atRest,
}
