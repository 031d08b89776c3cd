import { fileURLToPath } from 'node:url'
import { crds, createLogger, loadKubeConfig, loadManifests, run, type RunOptions } from '@purekube/adapter'
import type { Runnable } from '@purekube/core'
import { startApiServer, type RealApiServer } from '@purekube/testkit'

/** The path of a file in examples/samples, as seen from examples/dist. */
export const sample = (file: string): string => fileURLToPath(new URL(`../samples/${file}`, import.meta.url))

/** Starts an API server on loopback, loads a controller's sample, and runs the controller while `show` does. */
export async function withLocalCluster(
  controller: Runnable,
  options: Pick<RunOptions, 'config' | 'handlers'>,
  show: (server: RealApiServer) => Promise<void>,
): Promise<void> {
  console.log('Starting a local API server...')
  const server = await startApiServer({ crds: crds(controller, options) })
  try {
    await server.load(await loadManifests([sample(`${controller.name}.yaml`)]))
    const main = await loadKubeConfig({ file: server.kubeconfig })
    const logger = createLogger({ level: 'warn' })
    const stop = new AbortController()
    const { ready, done } = run(controller, { ...options, clusters: { main }, logger, signal: stop.signal })
    try {
      await ready
      await show(server)
    } finally {
      stop.abort()
      await done
    }
  } finally {
    await server.stop()
  }
}
