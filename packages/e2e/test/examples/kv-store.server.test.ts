// The example under its generated RBAC, beside real workload controllers and a webhook that never repeats itself.
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals'
import { manifests } from '@purekube/adapter'
import {
  controller,
  ensure,
  findCondition,
  get,
  jsonObject,
  kind,
  manages,
  optional,
  reads,
  struct,
} from '@purekube/core'
import { StatefulSet } from '@purekube/core/kinds/apps'
import { ConfigMap, PersistentVolumeClaim, Pod, Secret, Service } from '@purekube/core/kinds/core'
import { PodDisruptionBudget } from '@purekube/core/kinds/policy'
import { startController, writesBy } from '@purekube/e2e/cluster'
import { eventually, startApiServer } from '@purekube/testkit'
import { setTimeout as sleep } from 'node:timers/promises'
import { servicesFor, statefulSetFor } from '../../../../examples/kv-store/children.js'
import { kv } from '../../../../examples/kv-store/index.js'
import { Backup, Store } from '../../../../examples/kv-store/kinds.js'
import { StoreV1beta1 } from '../../../../examples/kv-store/webhooks.js'

const user = 'system:serviceaccount:default:kv'
let server
beforeAll(async () => {
  server = await startApiServer({
    workloads: true,
    webhooks: true,
    audit: true,
    users: [user],
  })
  await server.serveWebhooks(kv)
  await server.load(
    (await manifests(kv, { name: 'kv', namespace: 'default', image: 'x' })).filter(({ kind }) =>
      /Role/.test(kind),
    ),
  )
})
afterAll(() => server.stop())

let stopWebhook
afterEach(() => stopWebhook?.().then(() => (stopWebhook = undefined)))

const id = ({ apiVersion, kind }, name) => ({ apiVersion, kind, metadata: { name, namespace: 'default' } })
const of = async (type, store) => server.list(type, { labelSelector: `kv.example.com/store=kv-${store}` })
const containersOf = async (store) =>
  (await server.get(id(StatefulSet, `kv-${store}`))).spec.template.spec.containers
const untilReady = (name) =>
  eventually(
    async () => {
      const { metadata, status } = await server.get(id(Store, name))
      expect(findCondition(status?.conditions, 'Ready')).toMatchObject({
        status: 'True',
        observedGeneration: metadata.generation,
      })
    },
    { timeoutSeconds: 60 },
  )
const edit = (name, spec) => server.patch(id(Store, name), { spec }).then(() => untilReady(name))

async function running(steps) {
  const operator = await startController(server, kv, { user, webhooks: false })
  await operator.ready
  await steps().finally(operator.stop)
  // The StatefulSet controller writes often during a rollout, and can win several times in a row.
  const complaints = operator.logs.filter(({ msg }) => msg !== 'a conflict persists')
  expect(complaints.filter(({ level }) => level === 'warn' || level === 'error')).toEqual([])
}

/** The operator's writes while a Store is woken a few times. */
async function writesAtRest(name) {
  const before = (await writesBy(server, user)).length
  for (const poke of [1, 2, 3]) {
    await server.patch(id(Store, name), { metadata: { labels: { poke: `${before}-${poke}-${Date.now()}` } } })
    await sleep(200)
  }
  return (await writesBy(server, user)).slice(before)
}

test('it rests, also after a restart, however the server and a webhook change what it writes', async () => {
  let injections = 0
  stopWebhook = await server.serveMutatingWebhook(StatefulSet, (set) => {
    const { spec } = set.spec.template
    const own = spec.containers.filter(({ name }) => !name.startsWith('injected'))
    spec.containers = [...own, { name: `injected-${++injections}`, image: 'proxy' }]
    return set
  })
  const resources = { limits: { cpu: '0.5', memory: '1024Mi' } }
  const container = { name: 'kv', stdin: false, env: [{ name: 'EMPTY', value: '' }] }
  const template = { spec: { hostNetwork: false, terminationGracePeriodSeconds: 0, containers: [container] } }
  const spec = {
    image: 'kv:1',
    replicas: 1,
    storage: '1024Mi',
    maxUnavailable: 0,
    config: { empty: '' },
    resources,
    template,
  }
  await running(async () => {
    await server.create({ ...id(Store, 'odd'), spec })
    await untilReady('odd')
    expect(await containersOf('odd')).toMatchObject([
      { resources: { limits: { cpu: '500m', memory: '1Gi' } } },
      { image: 'proxy' },
    ])
    expect((await writesBy(server, user)).filter(({ resource }) => resource !== 'stores')).toHaveLength(6)
    await edit('odd', { image: 'kv:2' })
    expect(await writesAtRest('odd')).toEqual([])
  })
  const before = (await writesBy(server, user)).length
  await running(() => writesAtRest('odd'))
  expect(await writesBy(server, user)).toHaveLength(before)
})

test("it follows its spec, keeps others' fields and puts its own back", () =>
  running(async () => {
    const spec = { image: 'kv:1', maxUnavailable: 1, resources: { limits: { cpu: 1 } } }
    await server.create({ ...id(Store, 'busy'), spec })
    await untilReady('busy')
    const [password] = await of(Secret, 'busy')

    const [main] = await containersOf('busy')
    const containers = [
      { ...main, image: 'evil' },
      { name: 'sidecar', image: 'theirs' },
    ]
    await server.patch(id(StatefulSet, 'kv-busy'), {
      spec: { replicas: 2, template: { spec: { containers } } },
    })
    await eventually(async () => expect((await containersOf('busy'))[0].image).toBe('kv:1'))

    await edit('busy', { resources: null, maxUnavailable: null, storage: '2Gi', config: { a: 'b' } })
    const pods = await of(Pod, 'busy')
    expect(pods.map(({ spec }) => spec.containers.map(({ image, resources }) => [image, resources]))).toEqual(
      Array(2).fill([
        ['kv:1', {}],
        ['theirs', {}],
      ]),
    )
    expect(
      (await of(PersistentVolumeClaim, 'busy')).map(({ spec }) => spec.resources.requests.storage),
    ).toEqual(['2Gi', '2Gi'])
    expect([await of(PodDisruptionBudget, 'busy'), (await of(ConfigMap, 'busy'))[0].data]).toEqual([
      [],
      { a: 'b' },
    ])

    await edit('busy', { replicas: 2 })
    await edit('busy', { replicas: null })
    expect((await server.get(id(StatefulSet, 'kv-busy'))).spec.replicas).toBe(2)

    await edit('busy', { config: { a: 'c' }, replicas: 1 })
    await eventually(async () => expect(await of(PersistentVolumeClaim, 'busy')).toHaveLength(1))
    expect((await of(Pod, 'busy'))[0].metadata.uid).not.toBe(pods[0].metadata.uid)
    expect(await of(Secret, 'busy')).toEqual([password])

    await server.create({ ...id(Backup, 'nightly'), spec: { store: 'busy' } })
    await eventually(async () =>
      expect((await server.get(id(Backup, 'nightly'))).status?.conditions).toMatchObject([
        { reason: 'Complete', observedGeneration: 1 },
      ]),
    )
  }))

test('it takes over what ensure made without restarting a Pod, and drops the old fields', async () => {
  const loose = (type) =>
    kind({
      apiVersion: type.apiVersion,
      kind: type.kind,
      plural: type.plural,
      scope: 'Namespaced',
      codec: struct({ metadata: struct({ annotations: optional(jsonObject) }), spec: optional(jsonObject) }),
    })
  const [OldSet, OldService] = [loose(StatefulSet), loose(Service)]
  const older = controller({
    name: 'older',
    for: 'singleton',
    uses: () => [reads(Store), manages(OldSet), manages(OldService)],
    *observe() {
      const [store, child] = [yield* get(Store, id(Store, 'old').metadata), id(Store, 'kv-old').metadata]
      return { store, set: yield* get(OldSet, child), service: yield* get(OldService, child) }
    },
    reconcile({ store, set, service }) {
      const { metadata, spec } = statefulSetFor(store)
      return [
        ...ensure(OldService, service, servicesFor(store)[0]),
        ...ensure(OldSet, set, {
          metadata: { ...metadata, annotations: { retired: 'yes' } },
          spec: { ...spec, revisionHistoryLimit: 3 },
        }),
      ]
    },
  })
  await server.create({ ...id(Store, 'old'), spec: { image: 'kv:1', replicas: 2, storage: '1Gi' } })
  const before = await startController(server, older)
  await eventually(async () =>
    expect((await server.get(id(StatefulSet, 'kv-old')))?.status.readyReplicas).toBe(2),
  ).finally(before.stop)
  const identities = async () => [
    ...(await of(Pod, 'old')).map(({ metadata }) => metadata.uid),
    (await server.get(id(Service, 'kv-old'))).spec.clusterIP,
  ]
  const old = await identities()

  await running(() => untilReady('old'))
  const { metadata, spec, status } = await server.get(id(StatefulSet, 'kv-old'))
  expect([metadata.annotations.retired, spec.revisionHistoryLimit, status.updateRevision]).toEqual([
    undefined,
    10,
    status.currentRevision,
  ])
  expect(await identities()).toEqual(old)
})

describe('its API', () => {
  const stores = '/apis/kv.example.com/v1/namespaces/default/stores'
  const send = (name, spec) =>
    server.request('POST', `${stores}?fieldValidation=Strict`, { ...id(Store, name), spec })

  test.each([
    ['a', { replcas: 3 }, 'unknown field "spec.replcas"'],
    ['a', { replicas: 10 }, 'spec.replicas in body should be less than or equal to 9'],
    ['a.b', {}, 'a Service cannot have a dot in its name'],
    [
      'a',
      { template: { metadata: { labels: { 'kv.example.com/store': 'x' } } } },
      'spec.template.metadata.labels',
    ],
  ])('refuses the Store %s with %j by name', async (name, spec, words) => {
    expect((await send(name, { image: 'kv:1', ...spec })).body.message).toContain(words)
  })

  test('refuses a name in the old version too', () =>
    expect(server.create({ ...id(StoreV1beta1, 'a.b'), spec: { image: 'kv:1', disk: {} } })).rejects.toThrow(
      'cannot have a dot',
    ))

  test('defaults a Store, keeps what is immutable, and scales it', async () => {
    const { body } = await send('fixed', { image: 'kv:1', replicas: 3, storageClass: 'standard' })
    expect(body.spec).toMatchObject({ storage: '1Gi', maxUnavailable: 1 })
    for (const storageClass of ['fast', null])
      await expect(server.patch(body, { spec: { storageClass } })).rejects.toThrow(/storageClass.*immutable/)
    await expect(server.patch(body, { spec: { storage: '1Mi' } })).rejects.toThrow(
      /spec.storage.*cannot shrink/,
    )
    await server.request('PATCH', `${stores}/fixed/scale`, { spec: { replicas: 5 } })
    expect((await server.get(body)).spec.replicas).toBe(5)
  })

  test('reads an old Store in the new version, and loses nothing in a write through the old one', async () => {
    const old = await server.create({
      ...id(StoreV1beta1, 'versions'),
      spec: { image: 'kv:1', nodes: 1, disk: { size: '2Gi' } },
    })
    const { spec } = await server.patch(id(Store, 'versions'), { spec: { config: { a: 'b' } } })
    expect(spec).toEqual({ image: 'kv:1', replicas: 1, storage: '2Gi', config: { a: 'b' } })
    const read = await server.get(old)
    const path = `${stores.replace('v1', 'v1beta1')}/versions`
    expect(await server.request('PUT', path, { ...read, spec: { ...read.spec, nodes: 3 } })).toMatchObject({
      code: 200,
    })
    const after = await server.get(id(Store, 'versions'))
    expect([after.spec, after.metadata.annotations]).toEqual([{ ...spec, replicas: 3 }, undefined])
  })
})
