import { afterAll, beforeAll, expect, test } from '@jest/globals'
import type { JsonObject, Kind, Manifest } from '@purekube/core'
import { ControllerRevision, Deployment, ReplicaSet, StatefulSet } from '@purekube/core/kinds/apps'
import { Job } from '@purekube/core/kinds/batch'
import { PersistentVolumeClaim, Pod } from '@purekube/core/kinds/core'
import { eventually, kubelet, startApiServer } from '@purekube/testkit'
import type { Cluster, KubeletOptions, RealApiServer } from '@purekube/testkit'
import { play } from './stage.js'
import { containers, deployment, job, statefulSet } from './workloads.js'

const fails: KubeletOptions['fails'] = ({ spec }) => spec?.containers[0]?.image === 'broken'
const runSeconds: KubeletOptions['runSeconds'] = ({ metadata }) =>
  metadata.name.startsWith('late') ? Infinity : 0

let server: RealApiServer
beforeAll(async () => {
  server = await startApiServer({ workloads: { fails, runSeconds } })
})
afterAll(() => server.stop())

const KINDS = [Deployment, ReplicaSet, StatefulSet, ControllerRevision, Job, Pod, PersistentVolumeClaim]
const running = (image: string) => ({ template: { spec: { containers: containers(image) } } })

const objects = [
  deployment('web', { replicas: 2, minReadySeconds: 1 }),
  deployment('stuck', { replicas: 2, progressDeadlineSeconds: 2 ** 31 - 1 }),
  deployment('never', {
    progressDeadlineSeconds: 1,
    template: { metadata: { labels: { app: 'never' } }, spec: { containers: containers('broken') } },
  }),
  deployment('anew', { strategy: { type: 'Recreate' } }),
  statefulSet('db', { replicas: 3 }),
  statefulSet('part', {
    replicas: 2,
    updateStrategy: { type: 'RollingUpdate', rollingUpdate: { partition: 1 } },
  }),
  statefulSet('tidy', {
    replicas: 2,
    minReadySeconds: 1,
    podManagementPolicy: 'Parallel',
    persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Delete', whenScaled: 'Delete' },
  }),
  job('good', { completions: 2, parallelism: 2 }),
  job('late', { activeDeadlineSeconds: 1 }),
  job('brief', { ttlSecondsAfterFinished: 1 }),
  job('held', { suspend: true }),
  job('bad', {
    backoffLimit: 0,
    template: { spec: { restartPolicy: 'Never', containers: containers('broken') } },
  }),
]

const edits: [Kind, string, JsonObject][] = [
  [Deployment, 'web', { replicas: 3, ...running('app:2') }],
  [Deployment, 'stuck', running('broken')],
  [Deployment, 'anew', running('app:2')],
  [StatefulSet, 'db', { replicas: 2, ...running('app:2') }],
  [StatefulSet, 'part', running('app:2')],
  [StatefulSet, 'tidy', { replicas: 1 }],
  [PersistentVolumeClaim, 'data-db-0', { resources: { requests: { storage: '2Gi' } } }],
]

const STATUS = [
  ...['observedGeneration', 'replicas', 'readyReplicas', 'availableReplicas', 'unavailableReplicas'],
  ...['updatedReplicas', 'currentReplicas', 'active', 'succeeded', 'failed', 'phase', 'capacity'],
]

/** Hashes, generated names and uids differ, so only their places are compared. */
const masked = (value: unknown): string =>
  JSON.stringify(value)
    .replace(/(controller-uid","|hash",")[^"]+/g, '$1*')
    .replace(/"(web|stuck|never|anew|db|part|tidy)-[a-z0-9]{6,10}\b/g, '"$1-HASH')
    .replace(/"(\w+-HASH|good|bad)-[a-z0-9]{5}"/g, '"$1-*"')

function summary({ kind, metadata, spec = {}, status = {} }: Manifest): string {
  const { conditions = [], ...fields } = status as JsonObject & { conditions?: JsonObject[] }
  // How often a ReplicaSet is resized depends on timing.
  const compared = STATUS.filter(
    (name) => name in fields && !(name === 'observedGeneration' && kind === 'ReplicaSet'),
  )
  const { hostname, subdomain, volumes, nodeName, storageClassName } = spec as JsonObject
  return masked({
    [kind]: metadata.name,
    // The server, not a controller, labels a Job.
    labels: kind === 'Job' ? [] : Object.entries(metadata.labels ?? {}).sort(),
    owners: metadata.ownerReferences?.map((one) => [
      one.kind,
      one.name,
      one.controller,
      one.blockOwnerDeletion,
    ]),
    placed: [nodeName, storageClassName],
    finalizers: metadata.finalizers,
    identity: [
      hostname,
      subdomain,
      (volumes as JsonObject[] | undefined)?.map((one) => one.persistentVolumeClaim),
    ],
    status: compared.map((name) => [name, fields[name]]),
    times: [!!fields.startTime, !!fields.completionTime],
    isRolling: fields.currentRevision !== fields.updateRevision,
    conditions: conditions
      .filter(({ type }) => type !== 'PodScheduled')
      .map(({ type, status, reason }) => [type, status, reason])
      .sort(),
  })
}

async function expectSameAs(cluster: Cluster) {
  const simulated = KINDS.flatMap((kind) => cluster.manifests(kind))
    .map(summary)
    .sort()
  await eventually(async () => {
    const real = await Promise.all(KINDS.map((kind) => server.list(kind)))
    expect(simulated).toEqual(real.flat().map(summary).sort())
  })
}

test('the neighbours end where the real controllers do', async () => {
  const neighbours = { kubelet: kubelet({ fails, runSeconds }) }
  await server.load(objects)
  await expectSameAs(await play(objects, [], neighbours))

  const named = (name: string) => ({ namespace: 'default', name })
  const edit = (cluster: Cluster) =>
    edits.map(([kind, name, spec]) => cluster.patch(kind, named(name), { spec }))
  for (const [{ apiVersion, kind }, name, spec] of edits)
    await server.patch({ apiVersion, kind, metadata: named(name) }, { spec })
  await expectSameAs(await play(objects, [edit], neighbours))
})
