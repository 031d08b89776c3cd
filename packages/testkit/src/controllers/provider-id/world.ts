import * as fc from 'fast-check'
import type { World } from '../../scenario/world.js'
import { clusterOf, FINALIZER, inventoryOf, machineOf, type MachineFacts, type Mapping } from './manifests.js'

export const machineName = fc.constantFrom('a', 'b', 'c', 'd', 'e')
export const hostName = fc.constantFrom('node1', 'node2', 'node10', 'node.4')
export const roles = fc.constantFrom<readonly string[]>(
  ['worker'],
  ['worker'],
  ['worker'],
  ['control-plane'],
  ['control-plane'],
  ['control-plane', 'worker'],
  ['worker', 'control-plane'],
)

const seldom = fc.constantFrom(false, false, false, false, false, true)
const mostly = seldom.map((value) => !value)

const host = fc.record({
  name: hostName,
  roles,
  machine: fc.option(machineName, { nil: undefined, freq: 2 }),
})

const machine = fc.record({
  name: machineName,
  roles,
  away: seldom,
  carries: fc.option(hostName, { nil: undefined, freq: 2 }),
  ready: fc.boolean(),
  finalizers: fc.constantFrom([FINALIZER], undefined),
})

const gates = fc.record({ paused: seldom, infrastructureReady: mostly, installed: mostly })

type Host = typeof host extends fc.Arbitrary<infer T> ? T : never

/** The nearest state that the controller could have left: no machine is named twice, or carries another's host. */
function mend(hosts: readonly Host[], machines: readonly MachineFacts[]): [Host[], MachineFacts[]] {
  const hostOf = (name: string | undefined): Host | undefined => hosts.find((one) => one.machine === name)
  return [
    hosts.map((one) => (hostOf(one.machine) === one ? one : { ...one, machine: undefined })),
    machines.map((one) => {
      const carries = one.carries && hostOf(one.name)?.name
      return { ...one, carries, ready: one.ready && carries !== undefined }
    }),
  ]
}

const mappingOf = (hosts: readonly Host[]): Mapping =>
  Object.fromEntries(hosts.map(({ name, roles, machine }) => [name, { roles, ...(machine && { machine }) }]))

/**
 * One Inventory with a few hosts, and machines in one or two clusters that want them.
 * In a third of the worlds the records are damaged: hosts are shared, leaked or carried without an entry.
 */
export const providerIdWorld: fc.Arbitrary<World> = fc
  .record({
    hosts: fc.uniqueArray(host, { minLength: 1, selector: ({ name }) => name }),
    machines: fc.uniqueArray(machine, { selector: ({ name }) => name }),
    home: gates,
    away: fc.option(gates, { nil: undefined, freq: 2 }),
    damaged: fc.constantFrom(false, false, true),
  })
  .map(({ home, away, damaged, ...drawn }) => {
    const placed = drawn.machines.map((one) => ({ ...one, namespace: away && one.away ? 'away' : 'default' }))
    const [hosts, machines] = damaged ? [drawn.hosts, placed] : mend(drawn.hosts, placed)
    return {
      objects: [
        inventoryOf(mappingOf(hosts)),
        ...clusterOf(home),
        ...(away ? clusterOf({ ...away, namespace: 'away' }) : []),
        ...machines.flatMap(machineOf),
      ],
    }
  })
