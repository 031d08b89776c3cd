// Runs provider-id on a local API server, and shows hosts being handed out and taken back.
import assert from 'node:assert/strict'
import { decode, type Kind, type KubeObject } from '@purekube/core'
import { Inventory, KKMachine, providerId } from '@purekube/core/provider-id'
import { eventually, type RealApiServer } from '@purekube/testkit'
import { rights } from 'fp-ts/lib/Array.js'
import { withLocalCluster } from './local-cluster.js'

const all = async <T extends KubeObject>(server: RealApiServer, kind: Kind<T>): Promise<T[]> =>
  rights((await server.list(kind)).map((manifest) => decode(kind.codec, manifest)))

/** Waits until just these hosts are taken, each by a ready machine, and prints the mapping. */
async function show(server: RealApiServer, title: string, taken: string[]): Promise<void> {
  const rows = await eventually(async () => {
    const [inventory] = await all(server, Inventory)
    const machines = await all(server, KKMachine)
    const found = Object.entries(inventory?.status?.hostMachineMapping ?? {}).map(
      ([host, { roles, machine }]) => {
        const carrier = machines.find(({ spec }) => spec?.providerID === host)
        return { host, roles: roles?.join(), machine, ready: carrier?.status?.ready }
      },
    )
    for (const { host, machine, ready } of found) assert(taken.includes(host) ? machine && ready : !machine)
    return found
  })
  console.log(`\n${title}`)
  console.table(rows)
}

await withLocalCluster(providerId, {}, async (server) => {
  await show(server, 'Two waiting machines get hosts, one of them from a machine that is gone.', [
    'node1',
    'node2',
    'node3',
  ])

  const name = 'edge-md-0-b7xkq'
  await server.delete({ apiVersion: KKMachine.apiVersion, kind: KKMachine.kind, metadata: { name } })
  await show(server, `${name} is deleted, and its host is free again.`, ['node1', 'node3'])
})
