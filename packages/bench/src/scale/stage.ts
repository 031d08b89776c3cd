import { setTimeout as sleep } from 'node:timers/promises'
import { crds, loadKubeConfig } from '@purekube/adapter'
import { connect, type Connection } from '@purekube/adapter/internal/http'
import type { Manifest } from '@purekube/core'
import { endpointSlices } from '@purekube/core/endpoint-slices'
import { startApiServer, type RealApiServer } from '@purekube/testkit'
import { Program, type Contender } from './program.js'

const SLICES = { apiVersion: 'discovery.k8s.io/v1', plural: 'endpointslices' }
const slicesPath = (namespace: string): string =>
  `/apis/${SLICES.apiVersion}/namespaces/${namespace}/${SLICES.plural}`
const PATIENCE = 600_000

/** A real API server on loopback, and the ways in which the benchmarks look at it. */
export class Stage {
  private constructor(
    readonly server: RealApiServer,
    private readonly connection: Connection,
  ) {}

  static async open(objects: readonly Manifest[]): Promise<Stage> {
    const server = await startApiServer({ crds: crds(endpointSlices) })
    await server.load(objects)
    const kubeConfig = await loadKubeConfig({ file: server.kubeconfig })
    return new Stage(server, connect(kubeConfig, { watchTimeoutSeconds: 3600 }))
  }

  start(contender: Contender, namespace: string): Program {
    return new Program(contender(this.server.kubeconfigFor('controller'), namespace))
  }

  /** Calls back with each slice that is written from now on, until the returned function is called. */
  async follow(namespace: string, onSlice: (slice: Manifest) => void): Promise<() => void> {
    const { body } = await this.server.request('GET', `${slicesPath(namespace)}?limit=1`)
    let version = (body.metadata as { resourceVersion: string }).resourceVersion
    const watch = (): (() => void) =>
      this.connection.watch({ ...SLICES, namespace }, version, {
        event({ type, object }) {
          version = object.metadata.resourceVersion ?? version
          if (type !== 'BOOKMARK') onSlice(object)
        },
        end(error) {
          if (error) throw new Error(`the benchmark's own watch ended: ${error.message}`)
          // A busy server ends a watch that falls behind.
          stop = watch()
        },
      })
    let stop = watch()
    return () => stop()
  }

  /** Every write request for slices so far, refused ones included, by the server's own count. */
  async writes(): Promise<number> {
    const metrics = (await this.server.request('GET', '/metrics')).body.message as string
    const counters = metrics.matchAll(
      /^apiserver_request_total\{.*resource="endpointslices".*verb="(?:POST|PUT|PATCH|DELETE)".*\} (\S+)$/gm,
    )
    return [...counters].reduce((sum, [, count]) => sum + Number(count), 0)
  }

  async slices(namespace: string): Promise<Manifest[]> {
    return this.server.list({ apiVersion: SLICES.apiVersion, kind: 'EndpointSlice' }, { namespace })
  }

  async close(): Promise<void> {
    this.connection.close()
    await this.server.stop()
  }
}

export async function until(condition: () => boolean): Promise<void> {
  for (const end = performance.now() + PATIENCE; !condition(); await sleep(5)) {
    if (performance.now() > end) throw new Error('the benchmark waited ten minutes in vain')
  }
}

/** Waits until a program has all but stopped using the processor. */
export async function untilIdle(program: Program): Promise<void> {
  let before = (await program.usage()).cpuSeconds
  for (let seconds = 0; seconds < 60; seconds++) {
    await sleep(1000)
    const now = (await program.usage()).cpuSeconds
    if (now - before < 0.05) return
    before = now
  }
  throw new Error('the program is still busy after a minute')
}
