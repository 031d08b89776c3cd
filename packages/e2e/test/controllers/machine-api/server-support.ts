import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals'
import type { JsonObject, Manifest, Plan } from '@purekube/core'
import * as kinds from '@purekube/core/machine-api'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import { describeWithCrds, samplePath, startController } from '@purekube/e2e/cluster'
import { availableSince, conditionOf, IMAGES, N, V } from './support.js'

const { machineApi, ClusterOperator, DaemonSet, Deployment } = kinds

const WRITTEN = [
  kinds.ValidatingWebhookConfiguration,
  kinds.MutatingWebhookConfiguration,
  Deployment,
  DaemonSet,
  ClusterOperator,
]
const READ = [
  kinds.Infrastructure,
  kinds.Proxy,
  kinds.APIServer,
  kinds.FeatureGate,
  kinds.ClusterVersion,
  kinds.MachineSet,
  kinds.Machine,
]

export const LONG_AGO = '2020-01-01T00:00:00Z'

// A snapshot uses every kind.
export const describeWithEachCrdSet = describeWithCrds('machine-api', machineApi, {
  'machine-api': { imagesFile: samplePath('../config/images.json'), releaseVersion: '0.0.1-snapshot' },
})

/** What a workload's own controller would say of it once it has rolled out, long ago. */
export const finishedStatus = ({ kind, metadata }: Manifest): JsonObject => ({
  observedGeneration: metadata.generation ?? 1,
  ...(kind === 'Deployment'
    ? { replicas: 1, updatedReplicas: 1, ...availableSince(LONG_AGO) }
    : { desiredNumberScheduled: 1, updatedNumberScheduled: 1 }),
})

/** One API server for the tests of a `describe`, emptied after each. The Services that the webhooks name never exist. */
export function useCluster(loadCrds: () => Promise<Manifest[]>) {
  let server: RealApiServer
  let folder: string
  let running: Awaited<ReturnType<typeof startController>> | undefined

  const written = async () => (await Promise.all(WRITTEN.map((kind) => server.list(kind)))).flat()
  const stop = async () => void (await running?.stop())

  async function empty() {
    await stop()
    const lists = [
      ...READ.map((kind) => server.list(kind)),
      server.list(kinds.ConfigMap, { namespace: N }),
      written(),
    ]
    await Promise.all((await Promise.all(lists)).flat().map((object) => server.delete(object)))
  }

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'machine-api-'))
    server = await startApiServer({ crds: await loadCrds() })
    await server.load([{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: N } }])
  })
  afterEach(empty)
  afterAll(async () => {
    rmSync(folder, { recursive: true })
    await server?.stop()
  })

  return {
    server: () => server,
    folder: () => folder,
    written,
    stop,

    /** Starts the controller, and keeps every plan that it makes. */
    async start(settings: object = { releaseVersion: V }, images: object = IMAGES) {
      const imagesFile = join(folder, 'images.json')
      writeFileSync(imagesFile, JSON.stringify(images))
      const plans: Plan[] = []
      const reconcile: typeof machineApi.reconcile = (observed) => {
        const plan = machineApi.reconcile(observed)
        plans.push(plan)
        return plan
      }
      const config = { 'machine-api': { ...settings, imagesFile } }
      running = await startController(server, { ...machineApi, reconcile }, { config })
      await running.ready
      return { plans, imagesFile, logs: running.logs }
    },

    /** Stands in for the workload controllers until the ClusterOperator is Available. */
    rollOut: () =>
      eventually(async () => {
        const objects = await written()
        for (const workload of objects.filter(({ apiVersion }) => apiVersion === 'apps/v1'))
          await server.patchStatus(workload, { status: finishedStatus(workload) })
        expect(conditionOf(objects, 'Available')?.status).toBe('True')
      }),
  }
}
