// The example under its generated RBAC, beside real workload controllers and a webhook that never repeats itself.
import { afterAll, beforeAll, expect, test } from '@jest/globals'
import { crds, manifests } from '@purekube/adapter'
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

const user = 'system:serviceaccount:default:kv'
let server
beforeAll(async () => {
  server = await startApiServer({
    crds: crds(kv),
    workloads: true,
    webhooks: true,
    audit: true,
    users: [user],
  })
  await server.load(
    (await manifests(kv, { name: 'kv', namespace: 'default', image: 'x' })).filter(({ kind }) =>
      /Role/.test(kind),
    ),
  )
})
afterAll(() => server.stop())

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
  const operator = await startController(server, kv, { user })
  await operator.ready
  await steps().finally(operator.stop)
  expect(operator.logs.filter(({ level }) => level === 'warn' || level === 'error')).toEqual([])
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
  const stopWebhook = await server.serveMutatingWebhook(StatefulSet, (set) => {
    const { spec } = set.spec.template
    const own = spec.containers.filter(({ name }) => !name.startsWith('injected'))
    spec.containers = [...own, { name: `injected-${++injections}`, image: 'proxy' }]
    return set
  })
  const resources = { limits: { cpu: 0.5, memory: '1024Mi' } }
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
  await stopWebhook()
})

test("it follows its spec, keeps others' fields and puts its own back", () =>
  running(async () => {
    const spec = { image: 'kv:1', storage: '1Gi', maxUnavailable: 1, resources: { limits: { cpu: 1 } } }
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
