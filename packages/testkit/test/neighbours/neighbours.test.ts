import { expect, test } from '@jest/globals'
import { findCondition, requeueAfter, type JsonObject, type Kind } from '@purekube/core'
import { Deployment, StatefulSet } from '@purekube/core/kinds/apps'
import { Job } from '@purekube/core/kinds/batch'
import { PersistentVolumeClaim, Pod } from '@purekube/core/kinds/core'
import { autoscaler, check, kubelet, sidecarInjector, workloadNeighbours } from '@purekube/testkit'
import type { Cluster } from '@purekube/testkit'
import fc from 'fast-check'
import { bystander, play } from './stage.js'
import { containers, deployment, job, statefulSet } from './workloads.js'

const named = (name: string) => ({ namespace: 'default', name })
const edit = (kind: Kind, name: string, spec: JsonObject) => (cluster: Cluster) =>
  cluster.patch(kind, named(name), { spec })
const upgrade = { template: { spec: { containers: containers('app:2') } } }
const images = (cluster: Cluster) =>
  cluster.list(Pod).map(({ spec }) => spec?.containers.map(({ image }) => image).join())

const podEvents = ({ history }: Cluster) =>
  history.flatMap(({ before, after }) => {
    if ((after ?? before)?.kind !== 'Pod') return []
    if (!before || !after) return [`${after ? '+' : '-'}${(after ?? before)?.metadata.name}`]
    return JSON.stringify(after.status).includes('"ready":true') ? [`${after.metadata.name} ready`] : []
  })

const statuses = ({ history }: Cluster, kind: Kind) =>
  history.flatMap(({ after }) => (after?.kind === kind.kind ? [after.status as Record<string, number>] : []))

test('a StatefulSet starts upwards, and rolls and shrinks downwards, one Pod at a time', async () => {
  const acts = [edit(StatefulSet, 'db', upgrade), edit(StatefulSet, 'db', { replicas: 0 })]
  const cluster = await play([statefulSet('db', { replicas: 2 })], acts)
  expect(podEvents(cluster)).toEqual([
    ...['+db-0', 'db-0 ready', '+db-1', 'db-1 ready'],
    ...['-db-1', '+db-1', 'db-1 ready', '-db-0', '+db-0', 'db-0 ready'],
    ...['-db-1', '-db-0'],
  ])
  expect(cluster.list(PersistentVolumeClaim)).toHaveLength(2)
})

test('a Pod that is never ready holds a rollout up', async () => {
  const broken = kubelet({ fails: ({ spec }) => spec?.containers[0]?.image === 'app:2' })
  const stateful = await play([statefulSet('db', { replicas: 2 })], [edit(StatefulSet, 'db', upgrade)], {
    kubelet: broken,
  })
  expect(images(stateful)).toEqual(['app:1', 'app:2'])
  const stateless = await play([deployment('web', { replicas: 2 })], [edit(Deployment, 'web', upgrade)], {
    kubelet: broken,
  })
  expect(images(stateless).sort()).toEqual(['app:1', 'app:1', 'app:2'])
})

test('a Pod below the partition comes back as it was', async () => {
  const set = statefulSet('db', {
    replicas: 2,
    updateStrategy: { type: 'RollingUpdate', rollingUpdate: { partition: 1 } },
  })
  const cluster = await play([set], [edit(StatefulSet, 'db', upgrade), (it) => it.remove(Pod, named('db-0'))])
  expect(images(cluster)).toEqual(['app:1', 'app:2'])
})

test('a new StatefulSet adopts the orphans of its predecessor, and restarts none', async () => {
  const before = await play([statefulSet('db', { replicas: 2 })])
  const orphans = before
    .manifests()
    .filter(({ kind }) => kind !== 'StatefulSet')
    .map((one) => ({
      ...one,
      metadata: { ...one.metadata, uid: `old-${one.metadata.uid}`, ownerReferences: [] },
    }))
  const after = await play([...orphans, statefulSet('db', { replicas: 2 })])
  expect(after.get(StatefulSet, named('db'))?.status).toMatchObject({ readyReplicas: 2, updatedReplicas: 2 })
  expect(after.list(Pod).map(({ metadata }) => metadata.uid.slice(0, 4))).toEqual(['old-', 'old-'])
})

test('a claim outlasts its deletion for as long as a Pod uses it', async () => {
  const remove = (cluster: Cluster) => cluster.remove(PersistentVolumeClaim, named('data-db-0'))
  expect((await play([statefulSet('db')], [remove])).list(PersistentVolumeClaim)).toHaveLength(1)
  const cluster = await play([statefulSet('db')], [remove, edit(StatefulSet, 'db', { replicas: 0 })])
  expect(cluster.list(PersistentVolumeClaim)).toEqual([])
})

test('a Deployment shows a rollout half done, within its bounds', async () => {
  const cluster = await play([deployment('web', { replicas: 4 })], [edit(Deployment, 'web', upgrade)])
  const rolling = statuses(cluster, Deployment).filter((status) => status.observedGeneration === 2)
  expect(new Set(rolling.map((status) => status.updatedReplicas ?? 0)).size).toBeGreaterThan(2)
  expect(Math.max(...rolling.map((status) => status.replicas!))).toBe(5)
  expect(Math.min(...rolling.map((status) => status.availableReplicas!))).toBe(3)
  expect(images(cluster)).toEqual(Array(4).fill('app:2'))
})

test('a suspended Job waits, and runs once it is resumed', async () => {
  const suspended = job('backup', { suspend: true })
  expect((await play([suspended])).list(Pod)).toEqual([])
  const cluster = await play([suspended], [edit(Job, 'backup', { suspend: false })])
  expect(findCondition(cluster.get(Job, named('backup'))?.status?.conditions, 'Complete')?.status).toBe(
    'True',
  )
})

test('the autoscaler and the injector write what they are told to', async () => {
  const objects = [deployment('a'), deployment('b'), deployment('off', { replicas: 0 })]
  const cluster = await play(objects, [], {
    autoscaler: autoscaler(Deployment, ({ metadata }) => (metadata.name === 'b' ? undefined : 3)),
    injector: sidecarInjector(Deployment, { name: 'proxy', image: 'proxy:1' }),
  })
  expect(cluster.list(Deployment).map(({ spec }) => spec?.replicas)).toEqual([3, 1, 0])
  expect(images(cluster)).toEqual(Array(4).fill('app:1,proxy:1'))
})

test('the same start gives the same history', async () => {
  const run = async () =>
    (await play([deployment('web', { replicas: 2 }), statefulSet('db'), job('backup')])).history
  expect(await run()).toEqual(await run())
})

test('mistakes are named', async () => {
  expect(() => autoscaler(Deployment, -1)).toThrow('a whole number')
  expect(() => sidecarInjector('Deployment' as never)).toThrow('the kind')
  expect(() => kubelet({ fail: () => true } as never)).toThrow('"fails"')
  await expect(play([deployment('web', { replicas: 2e9 })])).rejects.toThrow('at most 100')
})

test('they come to rest with everything running, whatever is edited or deleted', async () => {
  const spec = fc.record({ replicas: fc.nat(3) })
  const strategy = fc.constantFrom({}, { strategy: { type: 'Recreate' } })
  await check(bystander, {
    seed: 1,
    runs: 30,
    world: fc.tuple(spec, strategy, spec).map(([web, how, db]) => ({
      objects: [
        deployment('web', { ...web, ...how }),
        statefulSet('db', db),
        job('backup', { completions: 2 }),
      ],
    })),
    neighbours: { ...workloadNeighbours, injector: sidecarInjector(StatefulSet) },
    changes: {
      upgrade: (cluster) => edit(Deployment, 'web', upgrade)(cluster),
      eviction: (cluster, chance) =>
        cluster.remove(Pod, chance.pick(cluster.list(Pod))?.metadata ?? named('none')),
    },
    atRest: {
      'all is rolled out': (cluster) => {
        for (const { spec, status } of [...cluster.list(Deployment), ...cluster.list(StatefulSet)])
          expect([status?.readyReplicas ?? 0, status?.updatedReplicas ?? 0]).toEqual([
            spec?.replicas,
            spec?.replicas,
          ])
        for (const { status } of cluster.list(Job)) expect(status?.succeeded).toBe(2)
      },
    },
  })
})

const START = Date.parse('2030-01-01T00:00:00Z')

/** Plays, and gives the second at which each new thing is first said of the cluster. */
async function timeline(objects, options, say: (cluster: Cluster) => unknown, acts = {}) {
  const said: [number, unknown][] = []
  const left = Object.entries<(cluster: Cluster) => unknown>(acts)
  const secondsIn = (cluster: Cluster) => Math.floor((cluster.now - START) / 1000)
  const actor = (cluster: Cluster) => {
    if (left[0] && Number(left[0][0]) <= secondsIn(cluster)) left.shift()![1](cluster)
    return left[0] && requeueAfter(Number(left[0][0]) - secondsIn(cluster))
  }
  const witness = (cluster: Cluster) => {
    if (said.at(-1)?.[0] === secondsIn(cluster)) said.pop()
    if (said.length === 0 || said.at(-1)![1] !== say(cluster)) said.push([secondsIn(cluster), say(cluster)])
  }
  await play(objects, [], { kubelet: kubelet(options), actor, witness })
  return Object.fromEntries(said)
}

const jobState = (cluster: Cluster) => {
  const found = cluster.get(Job, named('a'))
  return found ? (found.status?.conditions?.at(-1)?.reason ?? cluster.list(Pod)[0]?.status?.phase) : 'gone'
}

test('the Pod of a Job takes its time, and the Job goes when its time to live is over', async () => {
  const options = { startSeconds: 20, runSeconds: () => 100 }
  const said = await timeline([job('a', { ttlSecondsAfterFinished: 60 })], options, jobState)
  expect(said).toMatchObject({ 20: 'Running', 120: 'CompletionsReached', 180: 'gone' })
})

test('a Job fails at its deadline, which a suspension starts anew', async () => {
  const hanging = [[job('a', { activeDeadlineSeconds: 50 })], { runSeconds: Infinity }, jobState] as const
  expect(await timeline(...hanging)).toEqual({ 0: 'Running', 50: 'DeadlineExceeded' })
  const acts = { 30: edit(Job, 'a', { suspend: true }), 100: edit(Job, 'a', { suspend: false }) }
  expect(await timeline(...hanging, acts)).toEqual({
    0: 'Running',
    30: 'JobSuspended',
    100: 'JobResumed',
    150: 'DeadlineExceeded',
  })
})

test('a Pod is available after minReadySeconds, and rollouts wait for that', async () => {
  const spec = { replicas: 2, minReadySeconds: 10 }
  const available = (cluster: Cluster) => cluster.list(StatefulSet)[0]?.status?.availableReplicas
  expect(await timeline([statefulSet('db', spec)], {}, available)).toEqual({ 0: 0, 10: 1, 20: 2 })
  const acts = { 100: edit(Deployment, 'web', upgrade) }
  expect(await timeline([deployment('web', spec)], {}, (it) => images(it).sort().join(), acts)).toEqual({
    0: 'app:1,app:1',
    100: 'app:1,app:1,app:2',
    110: 'app:1,app:2,app:2',
    120: 'app:2,app:2',
  })
})

test('a rollout times out only while it stands still, and recovers', async () => {
  const progress = (cluster: Cluster) =>
    findCondition(cluster.list(Deployment)[0]?.status?.conditions, 'Progressing')?.reason
  const web = [deployment('web', { replicas: 3, progressDeadlineSeconds: 60 })]
  const acts = { 1000: edit(Deployment, 'web', upgrade) }
  expect(await timeline(web, { startSeconds: 50 }, progress, acts)).toEqual({
    0: 'ReplicaSetUpdated',
    50: 'NewReplicaSetAvailable',
    1000: 'ReplicaSetUpdated',
    1150: 'NewReplicaSetAvailable',
  })
  expect(await timeline(web, { startSeconds: 70 }, progress)).toEqual({
    0: 'ReplicaSetUpdated',
    60: 'ProgressDeadlineExceeded',
    70: 'NewReplicaSetAvailable',
  })
})

test('a time that is no number of seconds is refused', async () => {
  expect(() => kubelet({ startSeconds: -1 })).toThrow('startSeconds')
  const neighbours = { kubelet: kubelet({ runSeconds: () => NaN }) }
  await expect(play([job('a')], [], neighbours)).rejects.toThrow('what runSeconds returns')
})
