// Runs endpoint-slices inside a program that has its own KubeConfig, logger, metrics registry and shutdown.
import assert from 'node:assert/strict'
import { KubeConfig } from '@kubernetes/client-node'
import { crds, loadManifests, run } from '@purekube/adapter'
import { EndpointSlice, endpointSlices } from '@purekube/core/endpoint-slices'
import { eventually, startApiServer } from '@purekube/testkit'
import { pino } from 'pino'
import { Registry } from 'prom-client'
import { sample } from './local-cluster.js'

/** What a host program does. `work` stands for the rest of it. */
async function host(kubeconfig: string, work: () => Promise<void>): Promise<void> {
  const main = new KubeConfig()
  main.loadFromFile(kubeconfig)
  const metrics = new Registry()
  const shutdown = new AbortController()
  process.once('SIGTERM', () => shutdown.abort())

  const { ready, done } = run(endpointSlices, {
    clusters: { main },
    logger: pino({ base: { app: 'host' } }),
    metrics,
    leaderElection: { name: 'host' },
    signal: shutdown.signal,
  })
  try {
    await ready
    // `done` rejects if the lease is lost.
    await Promise.race([work(), done])
  } finally {
    shutdown.abort()
    await done
  }
  console.log(`\n${await metrics.getSingleMetricAsString('purekube_actions_total')}`)
}

console.log('Starting a local API server...')
const server = await startApiServer({ crds: crds(endpointSlices) })
try {
  await server.load(await loadManifests([sample('endpoint-slices.yaml')]))
  await host(server.kubeconfig, () =>
    eventually(async () =>
      assert.equal((await server.list(EndpointSlice, { namespace: 'clusters-demo' })).length, 4),
    ),
  )
} finally {
  await server.stop()
}
