import { expect, test } from '@jest/globals'
import { controller, reads, writes, type JsonObject, type Manifest } from '@purekube/core'
import { HorizontalPodAutoscaler } from '@purekube/core/kinds/autoscaling'
import { Node, Pod, ServiceAccount } from '@purekube/core/kinds/core'
import { check } from '@purekube/testkit'
import fc from 'fast-check'
import { EmbeddedCluster } from '../../src/embedded/cluster.js'

const pods = { apiVersion: 'v1', plural: 'pods', namespace: 'default' }
const claims = { ...pods, plural: 'persistentvolumeclaims' }
const patchType = 'application/merge-patch+json'
const pod = (name: string, spec: JsonObject): Manifest => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name },
  spec,
})
const containers = [{ name: 'main', image: 'store:1' }]

function clusterOf(...objects: Manifest[]) {
  const cluster = new EmbeddedCluster({ now: () => 0, finishDeletions: false })
  cluster.load(objects)
  const send = (...request: Parameters<EmbeddedCluster['handle']>) => {
    const reply = cluster.handle(...request)
    return reply._tag === 'Right' ? 200 : (reply.left as { code: number }).code
  }
  return { cluster, send }
}

test('a Pod with no containers is kept as given, and a scenario may create and edit it', () => {
  const spec = { nodeName: 'a', hostNetwork: false, overhead: { cpu: 'word' } }
  const { cluster, send } = clusterOf(pod('loaded', spec))
  expect(cluster.find(pods, 'loaded')?.spec).toEqual(spec)
  const move = {
    ...pods,
    verb: 'patch',
    patchType,
    name: 'loaded',
    body: { spec: { nodeName: 'b' } },
  } as const
  expect([send(move), send(move, 'scenario')]).toEqual([422, 200])
  const create = { ...pods, verb: 'create', body: pod('created', {}) } as const
  expect([send(create), send(create, 'scenario')]).toEqual([422, 200])
})

test('a controller answers only for the problems that it adds', () => {
  const { send } = clusterOf(pod('a', { containers: [{ name: 'imageless' }, ...containers] }))
  const patch = (body: JsonObject) => send({ ...pods, verb: 'patch', patchType, name: 'a', body })
  expect(patch({ metadata: { labels: { a: 'b' } } })).toBe(200)
  expect(patch({ spec: { containers: [{ name: 'imageless' }, { name: 'main' }] } })).toBe(422)
})

test('a scenario may schedule a sound Pod, but not move it', () => {
  const { send } = clusterOf(pod('a', { containers }))
  const bind = (nodeName: string) =>
    send({ ...pods, verb: 'patch', patchType, name: 'a', body: { spec: { nodeName } } }, 'scenario')
  expect([bind('one'), bind('two')]).toEqual([200, 422])
})

test('a claim gets the default class, and once deleted stays until no scheduled Pod uses it', () => {
  const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }]
  const annotations = { 'storageclass.kubernetes.io/is-default-class': 'true' }
  const { cluster, send } = clusterOf(
    { apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass', metadata: { name: 'usual', annotations } },
    pod('running', { containers, volumes, nodeName: 'a' }),
    pod('pending', { containers, volumes }),
  )
  const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: 1 } } }
  send({ ...claims, verb: 'create', body: { metadata: { name: 'data' }, spec } })
  send({ ...claims, verb: 'delete', name: 'data' })
  expect(cluster.collectGarbage()).toBe(false)
  expect(cluster.all(claims)).toMatchObject([{ spec: { storageClassName: 'usual' } }])
  send({ ...pods, verb: 'delete', name: 'running' })
  expect(cluster.collectGarbage()).toBe(true)
  expect(cluster.all(claims)).toEqual([])
})

test('check warns once of each written kind that is not modelled', async () => {
  const idle = controller({
    name: 'idle',
    for: Pod,
    uses: () => [
      writes(Pod, ['patch']),
      reads(Node),
      writes(ServiceAccount, ['delete']),
      writes(HorizontalPodAutoscaler, ['create']),
    ],
    *observe() {},
    reconcile: () => [],
  })
  const warnings: string[] = []
  await check(idle, {
    world: fc.constant({ objects: [] }),
    runs: 2,
    seed: 1,
    onWarning: (message) => warnings.push(message),
  })
  expect(warnings).toEqual([
    expect.stringContaining('HorizontalPodAutoscaler (autoscaling/v2)'),
    expect.stringContaining('wrote nothing'),
  ])
})
