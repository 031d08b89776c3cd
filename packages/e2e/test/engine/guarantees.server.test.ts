import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals'
import { crds } from '@purekube/adapter'
import {
  controllerReference,
  create,
  ensure,
  ensureStatus,
  event,
  get,
  kind,
  list,
  manages,
  reads,
} from '@purekube/core'
import {
  addFinalizer,
  isTerminating,
  patchStatus,
  removeFinalizer,
  writesStatus,
  type Runnable,
} from '@purekube/core'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import { startController } from '@purekube/e2e/cluster'
import { at, ConfigMap, configMap, forWidgets, widget, Widget, withChild } from '@purekube/e2e/engine'

const FINALIZER = 'example.com/test'

const mirroring = forWidgets(withChild, ({ widget, child, key }) => {
  if (widget === null) return []
  if (isTerminating(widget)) return removeFinalizer(Widget, widget, FINALIZER)
  const size = `${widget.spec.size}`
  return [
    ...addFinalizer(Widget, widget, FINALIZER),
    ...ensure(ConfigMap, child, {
      metadata: { ...key, ownerReferences: [controllerReference(Widget, widget)] },
      data: { size },
    }),
    ...ensureStatus(Widget, widget, { note: size }),
  ]
})

let server: RealApiServer
let running: Awaited<ReturnType<typeof startController>> | undefined

beforeAll(async () => {
  server = await startApiServer({ crds: crds(mirroring), audit: true, users: ['nobody'] })
})
afterEach(() => running?.stop())
afterAll(() => server.stop())

async function start(controller: Runnable, namespace: string, user?: string) {
  const seen = (await server.requests()).length
  running = await startController(server, controller, { namespaces: [namespace], user })
  const requests = async () =>
    (await server.requests())
      .slice(seen)
      .filter((one) => one.user === 'controller' && one.resource && one.verb !== 'watch')
  return { ...running, requests }
}
const noteOf = async (name: string, namespace: string) =>
  (await server.get(widget(name, {}, { namespace })))?.status

test('a whole life takes one request for each action, with no conflict and no read of a single object', async () => {
  const one = widget('a', { size: 1 }, { namespace: 'life' })
  await server.load([one])
  const { requests } = await start(mirroring, 'life')
  await eventually(async () => expect(await noteOf('a', 'life')).toEqual({ note: '1' }))
  await server.delete(one)
  await eventually(async () => expect(await server.get(one)).toBeNull())
  await eventually(async () =>
    expect(
      (await requests()).map(({ verb, resource, code }) => `${verb} ${resource} ${code}`).sort(),
    ).toEqual([
      'create configmaps 201',
      'list configmaps 200',
      'list widgets 200',
      ...Array(3).fill('patch widgets 200'),
    ]),
  )
})

test('a burst of edits ends right, and its conflicts are never logged as errors', async () => {
  const one = widget('a', { size: 0 }, { namespace: 'burst' })
  await server.load([one])
  const { logs, ready } = await start(mirroring, 'burst')
  await ready
  for (let size = 1; size <= 60; size++) await server.patch(one, { spec: { size } })
  await eventually(async () => expect(await noteOf('a', 'burst')).toEqual({ note: '60' }))
  expect((await server.get(configMap('a', {}, { namespace: 'burst' })))?.data).toEqual({ size: '60' })
  expect(logs.filter(({ level }) => level === 'error')).toEqual([])
})

test('a list of several pages is whole before any key reads it, from the cache or fresh', async () => {
  const many = Array.from({ length: 1100 }, (_, i) =>
    configMap(`c${i}`, {}, { namespace: 'pages', labels: { odd: `${i % 2}` } }),
  )
  await server.load([widget('a', { size: 1 }, { namespace: 'pages' }), ...many])
  const counts = new Set<string>()
  const counting = forWidgets(function* ({ namespace }) {
    const odd = yield* list(ConfigMap, { namespace, fresh: true, selector: { matchLabels: { odd: '1' } } })
    return void counts.add(`${(yield* list(ConfigMap)).length} ${odd.length}`)
  })
  const { requests } = await start(counting, 'pages')
  await eventually(() => expect([...counts]).toEqual(['1100 550']))
  expect(
    (await requests()).filter(({ resource }) => resource === 'configmaps').length,
  ).toBeGreaterThanOrEqual(5)
})

test('repeated events become one Event with a count', async () => {
  const one = widget('a', { size: 1 }, { namespace: 'events' })
  await server.load([one])
  const details = { type: 'Warning', reason: 'Odd', message: 'it is odd', component: 'tester' } as const
  await start(
    forWidgets(withChild, ({ widget }) => [event(Widget, widget!, details)]),
    'events',
  )
  const events = () => server.list({ apiVersion: 'v1', kind: 'Event' }, { namespace: 'events' })
  await eventually(async () => expect(await events()).toHaveLength(1))
  await server.patch(one, { spec: { size: 2 } })
  await eventually(async () =>
    expect(await events()).toMatchObject([{ count: 2, reason: 'Odd', source: { component: 'tester' } }]),
  )
})

test('a missing CRD is named and waited for, and is never taken for an absent object', async () => {
  const Gadget = kind({
    apiVersion: 'example.com/v1',
    kind: 'Gadget',
    plural: 'gadgets',
    scope: 'Namespaced',
  })
  const needy = forWidgets(
    function* (key) {
      return { widget: yield* get(Widget, key), gadget: yield* get(Gadget, key) }
    },
    ({ widget }) => (widget!.status ? [] : [patchStatus(Widget, widget!, { note: 'looked' })]),
    { uses: [writesStatus(Widget), reads(Gadget)] },
  )
  await server.load([widget('a', { size: 1 }, { namespace: 'late' })])
  const { logs, ready } = await start(needy, 'late')
  await eventually(() =>
    expect(JSON.stringify(logs)).toMatch(/gadgets\.example\.com in namespace late: .*install its CRD/),
  )
  expect(await noteOf('a', 'late')).toBeUndefined()
  await server.installCrds(crds(needy))
  await ready
  await eventually(async () => expect(await noteOf('a', 'late')).toEqual({ note: 'looked' }))
})

test('a missing permission is named, with the fix', async () => {
  const { logs } = await start(mirroring, 'life', 'nobody')
  await eventually(() =>
    expect(JSON.stringify(logs)).toContain(
      'widgets.example.com in namespace life: 403 Forbidden; grant get, list and watch',
    ),
  )
})

test('the content of a Secret reaches no log, whether its write is taken or refused', async () => {
  const Secret = kind({ apiVersion: 'v1', kind: 'Secret', plural: 'secrets', scope: 'Namespaced' })
  const secretive = forWidgets(
    (key) => get(Secret, key),
    (found) => [
      create(Secret, {
        metadata: at(found ? 'b' : 'a', 'secrets'),
        stringData: { [found ? 'hunter2!' : 'password']: 'hunter2' },
      }),
    ],
    { uses: [reads(Widget), manages(Secret)] },
  )
  await server.load([widget('a', { size: 1 }, { namespace: 'secrets' })])
  const { logs } = await start(secretive, 'secrets')
  await eventually(() => expect(JSON.stringify(logs)).toContain('422 Invalid'))
  expect(JSON.stringify(logs)).not.toMatch(/hunter2|aHVudGVyMg/)
})

test('a Secret that is refused for its namespace says why', async () => {
  const Secret = kind({ apiVersion: 'v1', kind: 'Secret', plural: 'secrets', scope: 'Namespaced' })
  const places = ['full', 'ending', 'absent']
  const copying = forWidgets(
    (key) => get(Widget, key),
    (found) => (found ? [create(Secret, { metadata: at('copy', found.metadata.name) })] : []),
    { uses: [reads(Widget), manages(Secret, { namespaces: places })] },
  )
  const [hard, used] = [{ secrets: '0' }, { secrets: '0' }]
  await server.load([
    ...places.map((name) => widget(name, { size: 1 }, { namespace: 'copies' })),
    {
      apiVersion: 'v1',
      kind: 'ResourceQuota',
      metadata: at('none', 'full'),
      spec: { hard },
      status: { hard, used },
    },
    {
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name: 'ending', deletionTimestamp: '2030-01-01T00:00:00Z' },
    },
  ])
  const { logs } = await start(copying, 'copies')
  await eventually(() =>
    expect(Object.fromEntries(logs.flatMap(({ name, error }) => (error ? [[name, error]] : [])))).toEqual({
      full: '403 Forbidden: a quota is exceeded',
      ending: '403 Forbidden: its namespace is being deleted',
      absent: '404 NotFound: its namespace does not exist',
    }),
  )
})

test('a wake from outside runs the key of a known object, and of no other', async () => {
  const ran: string[] = []
  const noting = forWidgets(function* ({ name }) {
    ran.push(name)
    return {}
  })
  await server.load(['a', 'b'].map((name) => widget(name, { size: 1 }, { namespace: 'woken' })))
  const { wake } = await start(noting, 'woken')
  wake('test', at('a', 'woken'))
  await eventually(() => expect(ran).toEqual(['a', 'b']))
  wake('test', at('absent', 'woken'))
  wake('test', at('a', 'unwatched'))
  wake('test', at('b', 'woken'))
  await eventually(() => expect(ran).toEqual(['a', 'b', 'b']))
  for (const key of [undefined, 'woken/a', { name: 'a' }, at('woken/a'), at('')])
    expect(() => wake('test', key as never)).toThrow('wake: test needs the { namespace, name } of a Widget')
})
