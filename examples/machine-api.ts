// Runs machine-api on a local API server, and shows it install its operands and follow a feature gate.
import assert from 'node:assert/strict'
import { timestamp } from '@purekube/core'
import { machineApi } from '@purekube/core/machine-api'
import { eventually, type RealApiServer } from '@purekube/testkit'
import { sample, withLocalCluster } from './local-cluster.js'

const version = '4.22.0'
const config = { 'machine-api': { imagesFile: sample('../config/images.json'), releaseVersion: version } }

const namespace = 'openshift-machine-api'
const workload = (kind: string, name: string) => ({
  apiVersion: 'apps/v1',
  kind,
  metadata: { namespace, name },
})
const setting = (kind: string, name: string) => ({
  apiVersion: 'config.openshift.io/v1',
  kind,
  metadata: { name },
})
const deployment = workload('Deployment', 'machine-api-controllers')
const daemonSet = workload('DaemonSet', 'machine-api-termination-handler')

type Spec = { template: { spec: { containers: { name: string; image: string }[] } } }
type Status = { conditions: Record<string, string>[] }

async function showContainers(server: RealApiServer, title: string, count: number): Promise<void> {
  const containers = await eventually(async () => {
    const found = ((await server.get(deployment))?.spec as Spec | undefined)?.template.spec.containers
    assert.equal(found?.length, count)
    return found
  })
  console.log(`\n${title}`)
  console.table(containers, ['name', 'image'])
}

async function showConditions(server: RealApiServer, title: string, awaited: string): Promise<void> {
  const conditions = await eventually(async () => {
    const found = (
      (await server.get(setting('ClusterOperator', 'machine-api')))?.status as Status | undefined
    )?.conditions
    assert.equal(found?.find(({ type }) => type === awaited)?.status, 'True')
    return found
  })
  console.log(`\n${title}`)
  console.table(conditions, ['type', 'status', 'message'])
}

/** No pods run here, so this reports a rollout that ended longer ago than the 3 minutes that the controller waits. */
async function finishRollout(server: RealApiServer): Promise<void> {
  const available = { type: 'Available', status: 'True', lastTransitionTime: timestamp(Date.now() - 200_000) }
  const status = { observedGeneration: 1, replicas: 1, updatedReplicas: 1, conditions: [available] }
  await server.patchStatus(deployment, { status })
  await eventually(() => server.patchStatus(daemonSet, { status: { observedGeneration: 1 } }))
}

await withLocalCluster(machineApi, { config }, async (server) => {
  await showContainers(server, 'A new AWS cluster gets its Deployment.', 7)
  await showConditions(server, 'The ClusterOperator waits for the rollout.', 'Progressing')

  await finishRollout(server)
  await showConditions(server, 'The rollout has finished.', 'Available')

  const enabled = [{ name: 'MachineAPIOperatorDisableMachineHealthCheckController' }]
  await server.patchStatus(setting('FeatureGate', 'cluster'), {
    status: { featureGates: [{ version, enabled }] },
  })
  await showContainers(server, 'A feature gate turns the health checks off.', 5)
})
