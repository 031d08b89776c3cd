import { afterAll, beforeAll, expect, test } from '@jest/globals'
import { loadKubeConfig } from '@purekube/adapter'
import {
  controller,
  controllerReference,
  ensure,
  get,
  kind,
  manages,
  optional,
  remove,
  stringMap,
  struct,
} from '@purekube/core'
import { startController, writesBy } from '@purekube/e2e/cluster'
import { startRelay } from '@purekube/e2e/loopback'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import * as t from 'io-ts'

let server: RealApiServer
beforeAll(async () => void (server = await startApiServer({ garbageCollector: true, audit: true })))
afterAll(() => server.stop())

const metadata = { name: 'a', namespace: 'default' }

test('the Pods of a removed Job go with it', async () => {
  const Job = kind({ apiVersion: 'batch/v1', kind: 'Job', plural: 'jobs', scope: 'Namespaced' })
  const spec = { restartPolicy: 'Never', containers: [{ name: 'main', image: 'a' }] }
  const job = await server.create({
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata,
    spec: { template: { spec } },
  })
  const ownerReferences = [controllerReference(Job, job as never)]
  const pod = await server.create({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { ...metadata, ownerReferences },
    spec,
  })
  const running = await startController(
    server,
    controller({
      name: 'remover',
      for: Job,
      uses: () => [manages(Job)],
      observe: (key) => get(Job, key),
      reconcile: (seen) => (seen ? [remove(Job, seen)] : []),
    }),
  )
  await eventually(async () => expect(await server.get(pod)).toBeNull()).finally(running.stop)
})

test('a listed Secret says what it is, and stringData that changes nothing is not sent again', async () => {
  const core = { apiVersion: 'v1', scope: 'Namespaced' } as const
  const ConfigMap = kind({ ...core, kind: 'ConfigMap', plural: 'configmaps' })
  const Secret = kind({
    ...core,
    kind: 'Secret',
    plural: 'secrets',
    codec: struct({ kind: t.literal('Secret'), stringData: optional(stringMap) }),
  })
  const poked = await server.create({ apiVersion: 'v1', kind: 'ConfigMap', metadata })
  await server.create({ apiVersion: 'v1', kind: 'Secret', metadata, stringData: { user: 'a' } })
  const labels: unknown[] = []
  const running = await startController(
    server,
    controller({
      name: 'ensurer',
      for: ConfigMap,
      uses: () => [manages(ConfigMap), manages(Secret)],
      *observe(key) {
        labels.push((yield* get(ConfigMap, key))?.metadata.labels?.poke)
        return yield* get(Secret, key)
      },
      reconcile: (secret) => ensure(Secret, secret, { metadata, stringData: { user: 'a' } }),
    }),
    { namespaces: ['default'] },
  )
  const warnings = () => running.logs.filter(({ level }) => level === 'warn' || level === 'error')
  await eventually(() => expect(warnings()).toHaveLength(1))
  for (const poke of ['1', '2', '3']) {
    await server.patch(poked, { metadata: { labels: { poke } } })
    await eventually(() => expect(labels).toContain(poke))
  }
  await running.stop()
  expect((await writesBy(server)).filter(({ resource }) => resource === 'secrets')).toHaveLength(1)
  expect(warnings()).toMatchObject([{ msg: 'a write changed nothing', fields: ['stringData'] }])
})

test('a kind that declares only metadata is sent as metadata, and so is the reply to a write', async () => {
  const Secret = kind({
    apiVersion: 'v1',
    kind: 'Secret',
    plural: 'secrets',
    scope: 'Namespaced',
  })
  const namespace = 'metadata-only'
  const secret = (name: string) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { namespace, name },
    stringData: { release: 'x'.repeat(500_000) },
  })
  await server.load([secret('listed')])
  const main = await loadKubeConfig({ file: server.kubeconfig })
  const relay = await startRelay(Number(new URL(server.url).port))
  const cluster = { ...main.getCurrentCluster()!, server: `https://${relay.host}` }
  const copier = controller({
    name: 'copier',
    for: Secret,
    uses: () => [manages(Secret)],
    observe: (key) => get(Secret, key),
    reconcile: (seen) =>
      seen
        ? ensure(Secret, seen, {
            metadata: { name: seen.metadata.name, labels: { note: seen.metadata.name } },
          })
        : [],
  })
  const clusters = { main: { ...main, getCurrentCluster: () => cluster } }
  const running = await startController(server, copier, { namespaces: [namespace], clusters })
  await running.ready
  await server.create(secret('watched'))
  await eventually(async () => {
    const labels = (await server.list(Secret, { namespace })).map(({ metadata }) => metadata.labels)
    expect(labels).toEqual([{ note: 'listed' }, { note: 'watched' }])
  })
  await running.stop().finally(relay.close)
  expect(relay.sockets().reduce((sum, { bytesWritten }) => sum + bytesWritten, 0)).toBeLessThan(100_000)
})
