// Each step is a new process, so whatever is at rest here is also at rest after a restart.
import { readFileSync } from 'node:fs'
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals'
import { crds, loadKubeConfig, plan, replay } from '@purekube/adapter'
import {
  apply,
  applyAll,
  applyStatus,
  childOf,
  conditionList,
  controller,
  digest,
  ensure,
  ensureStatus,
  fromBase64,
} from '@purekube/core'
import {
  generated,
  group,
  get,
  integer,
  jsonObject,
  kind,
  manages,
  only,
  optional,
  ownedBy,
  remove,
  struct,
  writes,
} from '@purekube/core'
import type { Kind, Manifest, Observation, Plan } from '@purekube/core'
import { StatefulSet } from '@purekube/core/kinds/apps'
import { ConfigMap, Secret, Service } from '@purekube/core/kinds/core'
import { NetworkPolicy } from '@purekube/core/kinds/networking'
import { startController, writesBy } from '@purekube/e2e/cluster'
import { directory } from '@purekube/e2e/loopback'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import * as t from 'io-ts'

const App = kind({
  apiVersion: 'example.com/v1',
  kind: 'App',
  plural: 'apps',
  scope: 'Namespaced',
  codec: struct({
    spec: optional(jsonObject),
    status: optional(
      struct({
        size: optional(integer),
        note: optional(t.string),
        limits: optional(t.record(t.string, t.string)),
        conditions: optional(conditionList),
      }),
    ),
  }),
})
const Set = only(StatefulSet, {})
const Policy = only(NetworkPolicy, {})
const KINDS: Kind[] = [Set, Secret, Service, ConfigMap, Policy]

const planning = (steps: () => Observation<Plan>, name = 'test') =>
  controller({
    name,
    for: 'singleton',
    uses: () => [
      writes(App, ['create', 'patch', 'patchStatus']),
      writes(Service, ['patchStatus']),
      ...KINDS.map((one) => manages(one)),
    ],
    observe: steps,
    reconcile: (actions) => actions,
  })

let server: RealApiServer
beforeAll(async () => {
  server = await startApiServer({
    crds: crds(
      planning(function* () {
        return []
      }),
    ),
    audit: true,
    garbageCollector: true,
  })
})
afterAll(() => server.stop())

const at = (name: string) => ({ name, namespace: 'default' })
const id = ({ apiVersion, kind }: Kind, name: string) => ({ apiVersion, kind, metadata: at(name) })
const live = async (type: Kind, name: string) =>
  (await server.get(id(type, name))) as Manifest & Record<string, never>

/** Runs until the plan is empty, and gives the number of writes that took. */
async function settle(
  steps: () => Observation<Plan>,
  { name = 'test', journal = undefined as string | undefined } = {},
) {
  const before = (await writesBy(server)).length
  let latest: Plan | undefined
  const watched = function* () {
    return (latest = yield* steps())
  }
  const running = await startController(server, planning(watched, name), { namespaces: ['default'], journal })
  const trouble = () => running.logs.filter(({ level }) => level === 'error' || level === 'warn')
  await eventually(() => expect(trouble().length > 0 || latest?.length === 0).toBe(true)).finally(
    running.stop,
  )
  expect(trouble()).toEqual([])
  return (await writesBy(server)).length - before
}

const applying = (type: Kind, desired: { metadata: { name: string } }, options = {}) =>
  function* () {
    return apply(type, yield* get(type, desired.metadata), desired, options)
  }

const labels = { app: 'a' }
const setOf = (name: string, container: object = {}, spec: object = {}) => ({
  metadata: at(name),
  spec: {
    serviceName: 'a',
    selector: { matchLabels: labels },
    template: {
      metadata: { labels },
      spec: { hostNetwork: false, containers: [{ name: 'main', image: 'a:1', ...container }] },
    },
    ...spec,
  },
})
const containersOf = async (name: string) =>
  ((await live(Set, name)).spec as { template: { spec: { containers: object[] } } }).template.spec.containers
const editContainers = async (name: string, change: (containers: object[]) => object[]) =>
  server.patch(id(Set, name), {
    spec: { template: { spec: { containers: change(await containersOf(name)) as never } } },
  })

test('values that the server respells, defaults or drops take one write, and none after that', async () => {
  const container = {
    args: [],
    env: [
      { name: 'EMPTY', value: '' },
      { name: 'POD', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
    ],
    ports: [{ containerPort: 53 }, { containerPort: 53, protocol: 'UDP' }],
    resources: { limits: { cpu: 0.5, memory: '1024Mi' }, requests: {} },
    volumeMounts: [],
    stdin: false,
  }
  const steps = applying(
    Set,
    setOf('respelt', container, { minReadySeconds: 0, replicas: 0, volumeClaimTemplates: null }),
  )
  expect([await settle(steps), await settle(steps)]).toEqual([1, 0])
  expect(await containersOf('respelt')).toMatchObject([
    { resources: { limits: { cpu: '500m', memory: '1Gi' } } },
  ])
})

test("a field that is no longer asked for goes, others' fields stay, and their edits of ours are put back", async () => {
  await settle(applying(Set, setOf('shared', { workingDir: '/a', resources: { limits: { cpu: 1 } } })))
  await server.patch(id(Set, 'shared'), { spec: { replicas: 7 } })
  await editContainers('shared', (ours) => [...ours, { name: 'sidecar', image: 'b' }])
  expect(
    await settle(applying(Set, setOf('shared', { workingDir: '/a', resources: { limits: { cpu: 1 } } }))),
  ).toBe(0)
  const steps = applying(Set, setOf('shared', { workingDir: '/a' }))
  expect(await settle(steps)).toBe(1)
  for (const edit of [{ image: 'evil' }, { workingDir: undefined }]) {
    await editContainers('shared', ([main, sidecar]) => [{ ...main, ...edit }, sidecar!])
    expect(await settle(steps)).toBe(1)
  }
  const [main, sidecar] = await containersOf('shared')
  expect([main, sidecar]).toMatchObject([{ image: 'a:1', workingDir: '/a' }, { name: 'sidecar' }])
  expect([(main as { resources: object }).resources, (await live(Set, 'shared')).spec]).toMatchObject([
    {},
    { replicas: 7 },
  ])
  expect(main).not.toHaveProperty('resources.limits')
})

test('a rule that is added to an empty list of ours is taken out again', async () => {
  const steps = applying(Policy, { metadata: at('closed'), spec: { podSelector: {}, ingress: [] } } as never)
  expect([await settle(steps), await settle(steps)]).toEqual([1, 0])
  await server.patch(id(Policy, 'closed'), { spec: { ingress: [{}] } })
  expect(await settle(steps)).toBe(1)
  expect((await live(Policy, 'closed')).spec).not.toHaveProperty('ingress')
})

test("an edit of the only field in an entry of a custom resource's map is put back", async () => {
  const steps = applying(App, { metadata: at('pools'), spec: { pools: { a: { size: 1 } } } } as never)
  expect([await settle(steps), await settle(steps)]).toEqual([1, 0])
  for (const size of [2, null]) {
    await server.patch(id(App, 'pools'), { spec: { pools: { a: { size } } } })
    await settle(steps)
    expect((await live(App, 'pools')).spec).toEqual({ pools: { a: { size: 1 } } })
  }
})

test("a custom resource's map can be emptied, in its spec and in its status", async () => {
  const steps = (limits: object) =>
    function* () {
      const app = yield* get(App, at('emptied'))
      const plan = apply(App, app, { metadata: at('emptied'), spec: { limits } })
      return app && plan.length === 0 ? applyStatus(App, app, { limits }) : plan
    }
  await settle(steps({ cpu: '1' }))
  await settle(steps({}))
  const { spec, status } = await live(App, 'emptied')
  expect([spec, status, await settle(steps({}))]).toEqual([{ limits: {} }, { limits: {} }, 0])
})

test('two controllers can each apply their own part of one object', async () => {
  const part = (name: string) =>
    settle(applying(ConfigMap, { metadata: at('both'), data: { [name]: 'x' } } as never), { name })
  expect([await part('one'), await part('two'), await part('one'), await part('two')]).toEqual([1, 1, 0, 0])
  expect((await live(ConfigMap, 'both')).data).toEqual({ one: 'x', two: 'x' })
})

test('a field that is set only at creation is kept while others change', async () => {
  const claims = (storage: string) => ({
    volumeClaimTemplates: [
      {
        metadata: { name: 'data' },
        spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage } } },
      },
    ],
  })
  const steps = (storage: string, image: string) =>
    applying(Set, setOf('fixed', { image }, claims(storage)), {
      createOnly: { spec: { volumeClaimTemplates: true } },
    })
  expect([
    await settle(steps('1Gi', 'a:1')),
    await settle(steps('2Gi', 'a:1')),
    await settle(steps('2Gi', 'a:2')),
  ]).toEqual([1, 0, 1])
  expect((await live(Set, 'fixed')).spec).toMatchObject({
    ...claims('1Gi'),
    template: { spec: { containers: [{ image: 'a:2' }] } },
  })
})

describe.each<[string, Kind, (observed: never) => Plan]>([
  [
    'an object',
    ConfigMap,
    (seen: Manifest) =>
      apply(ConfigMap, seen as never, { metadata: at(seen.metadata.name), data: { ours: 'x' } }),
  ],
  ['a status', App, (seen) => applyStatus(App, seen, { note: 'ours' })],
  [
    "a Service's status",
    Service,
    (seen) =>
      applyStatus(Service, seen, {
        conditions: [
          {
            type: 'A',
            status: 'True',
            reason: 'A',
            message: 'ours',
            lastTransitionTime: '2030-01-01T00:00:00Z',
          },
        ],
      }),
  ],
] as never)('an apply to %s', (what, type, planFor) => {
  const make = (name: string) =>
    server.create({ ...id(type, name), ...(type === Service && { spec: { ports: [{ port: 80 }] } }) })

  describe.each(['first', 'later'])('the %s time', (when) => {
    test.each<[string, (name: string) => Promise<unknown>]>([
      ['deleted', (name) => server.delete(id(type, name))],
      ['recreated', (name) => server.delete(id(type, name)).then(() => make(name))],
      ['changed', (name) => server.patch(id(type, name), { metadata: { labels: { a: 'b' } } })],
    ])('does not land if it was %s meanwhile', async (how, meddle) => {
      const name = `${what.replace(/\W/g, '').toLowerCase()}-${when}-${how}`
      const stale = planFor((await make(name)) as never).map((action) =>
        when === 'first' ? action : { ...action, takeOverFrom: undefined },
      )
      await meddle(name)
      const running = await startController(
        server,
        planning(function* () {
          return stale
        }),
        { namespaces: ['default'] },
      )
      await eventually(() =>
        expect(running.logs).toContainEqual(expect.objectContaining({ msg: 'conflict' })),
      ).finally(running.stop)
      expect(JSON.stringify(await live(type, name))).not.toContain('ours')
    })
  })
})

test.each([ConfigMap, App] as Kind[])(
  'an apply that is to create a $kind does not land on one that has appeared',
  async (type) => {
    const theirs = await server.create(id(type, 'taken'))
    const stale = apply(type, null, { metadata: { ...at('taken'), labels } })
    const running = await startController(
      server,
      planning(function* () {
        return stale
      }),
      { namespaces: ['default'] },
    )
    await eventually(() =>
      expect(running.logs).toContainEqual(expect.objectContaining({ msg: 'conflict' })),
    ).finally(running.stop)
    expect(await live(type, 'taken')).toEqual(theirs)
  },
)

describe('what is shared', () => {
  const owner = async (name: string) => (await server.create(id(App, name))) as never

  test("another owner's child is left alone", async () => {
    const [first, second] = [await owner('first'), await owner('second')]
    const child = await server.create({
      ...id(ConfigMap, 'contested'),
      metadata: childOf(App, first, { name: 'contested' }),
    })
    expect(
      apply(ConfigMap, child as never, { metadata: childOf(App, second, { name: 'contested' }) }),
    ).toEqual([{ type: 'fail', message: 'ConfigMap default/contested is controlled by App first' }])
  })

  test('two members of a group can each apply their part of one child', async () => {
    const metadata = childOf(App, await owner('parts'))
    const part = (name: string) =>
      planning(applying(ConfigMap, { metadata, data: { [name]: 'x' } } as never), name)
    const before = (await writesBy(server)).length
    const running = await startController(server, group('pair', [part('one'), part('two')]), {
      namespaces: ['default'],
    })
    await eventually(async () =>
      expect((await live(ConfigMap, 'parts'))?.data).toEqual({ one: 'x', two: 'x' }),
    ).finally(running.stop)
    expect((await writesBy(server)).slice(before).filter(({ code }) => code < 300)).toHaveLength(2)
  })

  test("a first status keeps the fields that another controller's patch wrote", async () => {
    await server.create({ ...id(App, 'two-statuses'), spec: { a: 1 } })
    const steps = (write: typeof applyStatus | typeof ensureStatus, status: object) =>
      function* () {
        return write(App, (yield* get(App, at('two-statuses')))!, status)
      }
    await settle(steps(ensureStatus, { size: 1, note: 'theirs' }), { name: 'other' })
    await settle(steps(applyStatus, { size: 2 }))
    expect((await live(App, 'two-statuses')).status).toEqual({ size: 2, note: 'theirs' })
  })

  test('a condition does not become ours by being there, and a time may be spelt otherwise', async () => {
    await server.create({ ...id(Service, 'conditions'), spec: { ports: [{ port: 80 }] } })
    const setting = (type?: string) =>
      function* () {
        const service = (yield* get(Service, at('conditions')))!
        const others = service.status?.conditions?.filter((one) => one.type !== type) ?? []
        const own = {
          type,
          status: 'True',
          reason: 'A',
          message: '',
          lastTransitionTime: '2030-01-01T01:00:00.5+01:00',
        }
        return applyStatus(Service, service, (type ? { conditions: [...others, own] } : {}) as never)
      }
    expect([await settle(setting('B'), { name: 'b' }), await settle(setting('A'), { name: 'a' })]).toEqual([
      1, 1,
    ])
    await settle(setting(), { name: 'b' })
    expect((await live(Service, 'conditions')).status).toMatchObject({ conditions: [{ type: 'A' }] })
  })
})

describe('taking over', () => {
  const old = { kept: 'a', dropped: 'b' }
  async function expectTakenOver(name: string, metadata: object, options = {}) {
    await server.patch(id(ConfigMap, name), { data: { theirs: 'c' } })
    const steps = applying(
      ConfigMap,
      { metadata: { ...at(name), ...metadata }, data: { kept: 'a' } } as never,
      options,
    )
    expect([await settle(steps), await settle(steps)]).toEqual([2, 0])
    expect((await live(ConfigMap, name)).data).toEqual({ kept: 'a', theirs: 'c' })
  }
  const byGo = (name: string, metadata: object) =>
    server.request('POST', '/api/v1/namespaces/default/configmaps?fieldManager=manager', {
      metadata: { name, ...metadata },
      data: old,
    })

  test('what ensure made loses its old fields, and keeps its finalizers', async () => {
    await settle(function* () {
      return ensure(ConfigMap, yield* get(ConfigMap, at('ensured')), {
        metadata: { ...at('ensured'), finalizers: ['example.com/a'] },
        data: old,
      })
    })
    await expectTakenOver('ensured', {})
    expect((await live(ConfigMap, 'ensured')).metadata.finalizers).toEqual(['example.com/a'])
  })

  test('a Go controller is found by the owner reference that it set', async () => {
    const { ownerReferences } = childOf(App, (await server.create(id(App, 'go'))) as never)
    await byGo('go', { ownerReferences })
    await expectTakenOver('go', { ownerReferences })
  })

  test('what ensureStatus wrote loses its old fields too', async () => {
    await server.create({ ...id(App, 'old-status'), spec: { a: 1 } })
    const steps = (write: typeof applyStatus | typeof ensureStatus, status: object) =>
      function* () {
        return write(App, (yield* get(App, at('old-status')))!, status, { takeOverFrom: ['purekube'] })
      }
    await settle(steps(ensureStatus, { size: 1, note: 'old' }))
    expect(await settle(steps(applyStatus, { size: 1 }))).toBe(2)
    expect((await live(App, 'old-status')).status).toEqual({ size: 1 })
  })

  test('a Go controller can be named', async () => {
    await byGo('named', {})
    await expectTakenOver('named', {}, { takeOverFrom: ['manager'] })
  })
})

test("a status is applied once, loses what is dropped, keeps others' fields and gets its own back", async () => {
  await server.create(id(App, 'status'))
  const steps = (status: object) =>
    function* () {
      return applyStatus(App, (yield* get(App, at('status')))!, status)
    }
  const ready = { type: 'Ready', status: 'True' }
  const first = steps({ size: 0, note: '', conditions: [{ ...ready, reason: 'A' }] })
  expect([await settle(first), await settle(first)]).toEqual([1, 0])
  await server.patchStatus(id(App, 'status'), { status: { size: 3, theirs: true } })
  for (const status of [{ size: 0, note: '', conditions: [ready] }, { size: 0, conditions: [ready] }, {}]) {
    expect([await settle(steps(status)), await settle(steps(status))]).toEqual([1, 0])
    expect((await live(App, 'status')).status).toEqual({ ...status, theirs: true })
  }
})

describe('a Secret', () => {
  const steps = (name: string, user: string) =>
    applying(Secret, {
      metadata: at(name),
      data: { password: generated({ bytes: 24 }) },
      stringData: { user },
    } as never)
  const textOf = async (name: string, key: string) => fromBase64((await live(Secret, name)).data![key]!)

  test('that has only generated values replays, though its data is read', async () => {
    const journal = `${directory}/generated.jsonl`
    const data = { password: generated({ bytes: 24 }) }
    const steps = applying(Secret, { metadata: at('replayed'), data } as never)
    expect(await settle(steps, { journal })).toBe(1)
    const { same, ...rest } = await replay(journal, planning(steps))
    expect(same).toBeGreaterThan(1)
    expect(rest).toMatchObject({ differences: [], skipped: [] })
    expect(readFileSync(journal, 'utf8')).toContain('"data":{"password":"<redacted>"}')
  })

  test('gets a generated value once, which no plan or journal holds', async () => {
    const journal = `${directory}/secret.jsonl`
    const clusters = { main: await loadKubeConfig({ file: server.kubeconfig }) }
    expect(JSON.stringify(await plan(planning(steps('made', 'a')), { clusters }))).toContain(
      '{"$generated":{"bytes":24',
    )
    expect([await settle(steps('made', 'a'), { journal }), await settle(steps('made', 'a'))]).toEqual([1, 0])
    const password = await textOf('made', 'password')
    expect(password).toMatch(/^[0-9a-f]{48}$/)
    expect(await settle(steps('made', 'b'), { journal })).toBe(1)
    await server.patch(id(Secret, 'made'), { data: { user: btoa('evil') } })
    await settle(steps('made', 'b'))
    expect([await textOf('made', 'password'), await textOf('made', 'user')]).toEqual([password, 'b'])
    expect(readFileSync(journal, 'utf8')).not.toMatch(new RegExp(`${password}|${btoa(password)}`))
  })

  test('keeps a value that someone has rotated, and makes a new one for a key that was removed', async () => {
    await settle(steps('rotated', 'a'))
    await server.patch(id(Secret, 'rotated'), { data: { password: btoa('new') } })
    await settle(steps('rotated', 'a'))
    expect([await textOf('rotated', 'password'), await settle(steps('rotated', 'a'))]).toEqual(['new', 0])
    await server.patch(id(Secret, 'rotated'), { data: { password: null } })
    await settle(steps('rotated', 'a'))
    expect(await textOf('rotated', 'password')).toHaveLength(48)
  })

  test('can have a key that is set only at creation', async () => {
    const desired = { metadata: at('initial'), stringData: { user: 'a', password: 'first' } }
    const once = applying(Secret, desired, { createOnly: { stringData: { password: true } } })
    await settle(once)
    expect(await settle(once)).toBe(0)
    await server.patch(id(Secret, 'initial'), { data: { password: btoa('rotated'), user: btoa('evil') } })
    await settle(once)
    expect([await textOf('initial', 'password'), await textOf('initial', 'user')]).toEqual(['rotated', 'a'])
  })

  test('has annotations that say nothing of its values, and cannot be digested', async () => {
    await settle(steps('one', 'a'))
    await settle(steps('two', 'b'))
    expect((await live(Secret, 'one')).metadata.annotations).toEqual(
      (await live(Secret, 'two')).metadata.annotations,
    )
    const digesting = planning(function* () {
      digest({ config: (yield* get(Secret, at('one')))?.data })
      return []
    })
    const [result] = await plan(digesting, {
      clusters: { main: await loadKubeConfig({ file: server.kubeconfig }) },
    })
    expect(result?.error).toMatch(/a digest of a Secret .* together with a generated salt/)
  })
})

test("pruning deletes this owner's surplus children and no others, and it all replays", async () => {
  const [owner, other] = await Promise.all(['owner', 'other'].map((name) => server.create(id(App, name))))
  const child = (name: string, of = owner, more = {}) => ({
    metadata: childOf(App, of as never, { name, ...more }),
  })
  const steps = (...names: string[]) =>
    function* () {
      return applyAll(ConfigMap, yield* ownedBy(ConfigMap, owner as never), [
        ...names.map((name) => child(name)),
        false,
      ])
    }
  await server.create({ ...id(ConfigMap, 'c-other'), ...child('c-other', other) })
  await server.create({
    ...id(ConfigMap, 'c-held'),
    ...child('c-held', owner, { finalizers: ['example.com/a'] }),
  })
  const journal = `${directory}/prune.jsonl`
  expect([
    await settle(steps('c-a', 'c-b')),
    await settle(steps('c-b', 'c-c'), { journal }),
    await settle(steps('c-b', 'c-c')),
  ]).toEqual([3, 2, 0])
  const names = (await server.list(ConfigMap))
    .map(({ metadata }) => metadata.name)
    .filter((name) => name.startsWith('c-'))
  expect(names).toEqual(['c-b', 'c-c', 'c-held', 'c-other'])
  expect(await replay(journal, planning(steps('c-b', 'c-c')))).toMatchObject({
    same: 2,
    differences: [],
    skipped: [],
  })
})

test('a removal can leave the dependents behind', async () => {
  const owner = await server.create(id(ConfigMap, 'parent'))
  await server.create({
    ...id(ConfigMap, 'orphan'),
    metadata: childOf(ConfigMap, owner as never, { name: 'orphan' }),
  })
  await settle(function* () {
    const parent = yield* get(ConfigMap, at('parent'))
    return parent && !parent.metadata.deletionTimestamp
      ? [remove(ConfigMap, parent, { propagationPolicy: 'Orphan' })]
      : []
  })
  await eventually(async () => expect(await live(ConfigMap, 'parent')).toBeNull())
  expect((await live(ConfigMap, 'orphan')).metadata.ownerReferences).toBeUndefined()
})
