// Runs machine-attachments on a local API server, and shows a Machine's volumes follow its spec.
import assert from 'node:assert/strict'
import { decode } from '@purekube/core'
import { Machine, machineAttachments, Volume } from '@purekube/core/machine-attachments'
import { eventually, type RealApiServer } from '@purekube/testkit'
import * as E from 'fp-ts/lib/Either.js'
import { withLocalCluster } from './local-cluster.js'

const namespace = 'shop'
const web = { apiVersion: Machine.apiVersion, kind: Machine.kind, metadata: { namespace, name: 'web-0' } }

/** Waits until just these entries are Bound and these Volumes exist, and prints the Machine's status. */
async function show(
  server: RealApiServer,
  title: string,
  expected: { bound: string[]; volumes: string[] },
): Promise<void> {
  const entries = await eventually(async () => {
    const machine = decode(Machine.codec, await server.get(web))
    assert(E.isRight(machine))
    const { networkInterfaces = [], volumes = [] } = machine.right.status ?? {}
    const all = [...networkInterfaces, ...volumes]
    const found = {
      bound: all.filter(({ phase }) => phase === 'Bound').map(({ name }) => name),
      volumes: (await server.list(Volume, { namespace })).map(({ metadata }) => metadata.name),
    }
    assert.deepEqual(found, expected)
    return all
  })
  console.log(`\n${title}`)
  console.table(entries, ['name', 'phase', 'state', 'ips'])
  console.log(`Volumes: ${expected.volumes.join(', ')}`)
}

await withLocalCluster(machineAttachments, {}, async (server) => {
  await show(server, 'web-0 gets its interface, and loses the volume that it no longer names.', {
    bound: ['primary', 'admin', 'root', 'tmp'],
    volumes: ['web-0-root'],
  })

  const volumes = ['root', 'cache'].map((name) => ({ name, ephemeral: { volumeTemplate: {} } }))
  await server.patch(web, { spec: { volumes } })
  await show(server, 'Its spec now names the volumes root and cache.', {
    bound: ['primary', 'admin', 'root', 'cache'],
    volumes: ['web-0-cache', 'web-0-root'],
  })
})
