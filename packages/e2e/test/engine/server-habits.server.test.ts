import { afterAll, beforeAll, expect, test } from '@jest/globals'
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
