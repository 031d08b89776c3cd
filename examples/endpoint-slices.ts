// Runs endpoint-slices on a local API server, and shows the slices follow a Machine's change.
import assert from 'node:assert/strict'
import { decode } from '@purekube/core'
import { EndpointSlice, endpointSlices, Machine } from '@purekube/core/endpoint-slices'
import { eventually, type RealApiServer } from '@purekube/testkit'
import * as E from 'fp-ts/lib/Either.js'
import { withLocalCluster } from './local-cluster.js'

const namespace = 'clusters-demo'
const worker = {
  apiVersion: Machine.apiVersion,
  kind: Machine.kind,
  metadata: { namespace, name: 'demo-workers-w8n3x' },
}

/** Waits until there are so many slices, and so many of them ready, and prints them. */
async function show(
  server: RealApiServer,
  title: string,
  expected: { slices: number; ready: number },
): Promise<void> {
  const rows = await eventually(async () => {
    const found = (await server.list(EndpointSlice, { namespace })).map((manifest) => {
      const slice = decode(EndpointSlice.codec, manifest)
      const endpoint = E.isRight(slice) ? slice.right.endpoints?.[0] : undefined
      return {
        slice: manifest.metadata.name,
        address: endpoint?.addresses[0],
        ready: endpoint?.conditions?.ready,
      }
    })
    assert.deepEqual({ slices: found.length, ready: found.filter((row) => row.ready).length }, expected)
    return found
  })
  console.log(`\n${title}`)
  console.table(rows)
}

await withLocalCluster(endpointSlices, {}, async (server) => {
  await show(server, 'Two Services and two Machines make four slices.', { slices: 4, ready: 2 })

  const addresses = [{ type: 'InternalIP', address: '10.129.0.48' }]
  await server.patchStatus(worker, { status: { phase: 'Running', addresses } })
  await show(server, `${worker.metadata.name} now runs, at another address.`, { slices: 4, ready: 4 })

  await server.patch(worker, { metadata: { finalizers: null } })
  await server.delete(worker)
  await show(server, `${worker.metadata.name} is gone, and so are its slices.`, { slices: 2, ready: 2 })
})
