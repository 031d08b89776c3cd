// Two production engines and their records of turns, on one embedded cluster and a virtual clock.
import { describe, expect, test } from '@jest/globals'
import { manifests, run } from '@purekube/adapter'
import { configure } from '@purekube/adapter/internal/config'
import { createEngine } from '@purekube/adapter/internal/engine'
import type { ApiRequest, ApiServer, Collection, Report, WatchSink } from '@purekube/adapter/internal/ports'
import { call, controller, get, group, list, manages, reads, remove, system, talksTo } from '@purekube/core'
import { admission, type Controller, type Key, type Manifest, type Runnable } from '@purekube/core'
import * as t from 'io-ts'
import { at, ConfigMap, configMap, forWidgets, widget, Widget, withChild } from '@purekube/e2e/engine'
import { LeaseTurns } from '../../../adapter/src/runtime/lease/turns.js'
import { EmbeddedCluster } from '../../../testkit/src/embedded/cluster.js'
import { VirtualClock } from '../../../testkit/src/simulation/virtual-clock.js'

const SELECTORS = {
  a: { matchLabels: { shard: 'a' } },
  rest: { matchExpressions: [{ key: 'shard', operator: 'NotIn', values: ['a'] }] },
}
type Shard = keyof typeof SELECTORS

const inShard = (shard: Shard, name: string) => widget(name, { size: 1 }, { labels: { shard } })
const lease = (name: string): Manifest => ({
  apiVersion: 'coordination.k8s.io/v1',
  kind: 'Lease',
  metadata: at(name),
  spec: { holderIdentity: name, leaseDurationSeconds: 15 },
})

async function fleet(
  runnable: Runnable,
  objects: Manifest[],
  delay?: (request: ApiRequest) => Promise<void> | undefined,
) {
  const clock = new VirtualClock(0)
  const store = new EmbeddedCluster({
    now: () => clock.now(),
    types: [{ ...Widget, statusSubresource: false }],
  })
  store.load([...objects, lease('a'), lease('rest')])
  const watches = new Set<{ shard: Shard; collection: Collection; sink: WatchSink; version: number }>()
  const lagging = new Set<Shard>()
  const calls: { shard: Shard; input: unknown; end(): void }[] = []
  const ran: string[] = []
  const start = (shard: Shard) => {
    const main: ApiServer = {
      send: (request) => async () => {
        await delay?.(request)
        return store.handle(request)
      },
      watch(collection, version, sink) {
        const watch = { shard, collection, sink, version: Number(version) }
        watches.add(watch)
        return () => void watches.delete(watch)
      },
    }
    const candidate = { ...at(shard), identity: shard, leaseSeconds: 15, renewSeconds: 10, retrySeconds: 2 }
    const engine = createEngine({
      loops: configure([runnable], {}, () => undefined),
      clusters: { main },
      clock,
      shard: { selector: SELECTORS[shard], turns: new LeaseTurns(main, candidate, clock) },
      systems: ({ input }) => new Promise<void>((end) => calls.push({ shard, input, end })),
      listener: (report: Report) => {
        if (report.type === 'planned') ran.push(`${shard} ${report.reconcile.key.replace('default/', '')}`)
      },
    })
    engine.watch()
    engine.work()
    return engine
  }
  const engines = { a: start('a'), rest: start('rest') }
  async function pass(seconds = 1) {
    for (let tick = 0; tick < seconds * 10; tick++) {
      for (const watch of [...watches].filter(({ shard }) => !lagging.has(shard))) {
        const events = store.eventsSince(watch.collection, watch.version)
        watch.version = store.version
        for (const event of events) watch.sink.event(event)
      }
      clock.advance(100)
      while (clock.untilNext() <= 0) clock.fireNext()
      await new Promise(setImmediate)
    }
  }
  const patch = (type: Collection, name: string, body: object) =>
    store.handle({
      ...type,
      ...at(name),
      verb: 'patch',
      patchType: 'application/merge-patch+json',
      body: { ...body },
    })
  await pass()
  return {
    ...{ store, engines, lagging, calls, ran, pass, patch },
    move: (name: string, shard: Shard) => patch(Widget, name, { metadata: { labels: { shard } } }),
    watched: (shard: Shard) =>
      [...watches]
        .filter((one) => one.shard === shard)
        .map(({ collection: c }) => `${c.plural} ${c.labelSelector ?? 'whole'}`),
  }
}

describe('a key that moves', () => {
  const Cloud = system({ name: 'cloud', commands: { build: { input: t.string } } })
  const builder = forWidgets(withChild, ({ key }) => [call(Cloud, 'build', key.name)], {
    uses: [reads(Widget), reads(ConfigMap), talksTo(Cloud)],
  })
  const callers = ({ calls }: Awaited<ReturnType<typeof fleet>>) => calls.map(({ shard }) => shard)
  const LEASES = { apiVersion: 'coordination.k8s.io/v1', plural: 'leases' }

  test('waits for the old shard’s plan, for as long as that shard leads', async () => {
    const rig = await fleet(builder, [inShard('a', 'w')])
    rig.move('w', 'rest')
    for (let renewal = 0; renewal < 4; renewal++) {
      rig.patch(LEASES, 'a', { spec: { leaseTransitions: renewal } })
      await rig.pass(10)
    }
    expect(callers(rig)).toEqual(['a'])
    rig.calls[0]?.end()
    await rig.pass(2)
    expect(callers(rig)).toEqual(['a', 'rest'])
    expect(rig.engines.a.activeKeys()).toEqual([])
  })

  test.each([
    ['has expired', undefined, 14],
    ['has another holder', 'standby', 0],
  ])('stops waiting when the old shard’s Lease %s', async (_, holderIdentity, seconds) => {
    const rig = await fleet(builder, [inShard('a', 'w')])
    rig.engines.a.halt()
    rig.move('w', 'rest')
    await rig.pass(1 + seconds)
    expect(callers(rig)).toEqual(['a'])
    rig.patch(LEASES, 'a', { spec: { holderIdentity } })
    await rig.pass(2)
    expect(callers(rig)).toEqual(['a', 'rest'])
  })

  test('is left alone by an old shard whose cache lags', async () => {
    const rig = await fleet(builder, [inShard('a', 'w')])
    rig.calls[0]?.end()
    rig.lagging.add('a')
    rig.move('w', 'rest')
    await rig.pass(2)
    rig.calls[1]?.end()
    const [key] = rig.engines.a.activeKeys()
    rig.engines.a.wake(key!, 'a requeue')
    await rig.pass(5)
    expect(callers(rig)).toEqual(['a', 'rest'])
  })
})

test('a shard whose keys are children sees their owners in every shard', async () => {
  const sweeper = controller({
    name: 'sweeper',
    for: ConfigMap,
    uses: () => [reads(Widget), manages(ConfigMap)],
    observe: withChild,
    reconcile: ({ widget, child }) => (child && !widget ? [remove(ConfigMap, child)] : []),
  })
  const rig = await fleet(group('both', [forWidgets(withChild), sweeper]), [
    ...[inShard('a', 'kept'), inShard('rest', 'moved')],
    ...['kept', 'moved', 'orphan'].map((name) => configMap(name)),
  ])
  rig.move('moved', 'a')
  await rig.pass()
  expect(rig.store.all(ConfigMap).map(({ metadata }) => metadata.name)).toEqual(['kept', 'moved'])
  expect(new Set(rig.ran.filter((one) => one.startsWith('a ')))).toEqual(new Set(['a kept', 'a moved']))
})

test('a shard watches only its own objects, until a key reads another', async () => {
  const seen: Record<string, number> = {}
  function* observe(key: Key) {
    const own = yield* get(Widget, key)
    return { key, count: own?.spec.size === 2 ? (yield* list(Widget)).length : own ? 1 : 0 }
  }
  const counter = forWidgets(
    observe,
    ({ key, count }) => (Object.assign(seen, { [key.name]: count }) ? [] : []),
    {
      uses: [reads(Widget)],
    },
  )
  const rig = await fleet(counter, [inShard('a', 'x'), inShard('a', 'y'), inShard('rest', 'z')])
  expect(rig.watched('a')).toEqual(['widgets shard=a'])
  rig.patch(Widget, 'x', { spec: { size: 2 } })
  await rig.pass()
  expect([rig.watched('a'), rig.watched('rest')]).toEqual([['widgets whole'], ['widgets shard!=a']])
  expect(seen).toEqual({ x: 3, y: 1, z: 1 })
  rig.ran.length = 0
  rig.move('y', 'rest')
  rig.store.handle({ ...Widget, ...at('z'), verb: 'delete' })
  await rig.pass()
  expect(seen).toEqual({ x: 2, y: 1, z: 0 })
  expect(new Set(rig.ran)).toEqual(new Set(['a x', 'rest y', 'rest z']))
})

test('keys wait for the wider list without asking the server, and hear of a deletion meanwhile', async () => {
  let endList = () => {}
  const listed = new Promise<void>((resolve) => (endList = resolve))
  const gets: string[] = []
  const seen: Record<string, boolean> = {}
  function* observe(key: Key) {
    const own = yield* get(Widget, key)
    if (own?.spec.size === 2) yield* list(Widget)
    seen[key.name] = own !== null
    return key
  }
  const looker = forWidgets(observe, undefined, { uses: [reads(Widget)] })
  const rig = await fleet(looker, [inShard('a', 'x'), inShard('a', 'y')], (request) => {
    if (request.verb === 'get') gets.push(request.name)
    return request.verb === 'list' && !request.labelSelector ? listed : undefined
  })
  rig.patch(Widget, 'x', { spec: { size: 2 } })
  await rig.pass()
  rig.store.handle({ ...Widget, ...at('y'), verb: 'delete' })
  endList()
  await rig.pass()
  expect([seen, gets]).toEqual([{ x: true, y: false }, ['y']])
})

const singleton: Controller = { ...forWidgets(() => list(ConfigMap)), name: 'one', for: 'singleton' }

test('only the default shard runs a singleton', async () => {
  const rig = await fleet(singleton, [])
  expect([rig.ran, rig.watched('a')]).toEqual([['rest one'], []])
})

test('each shard has its own Deployment and Lease, and only the default one has webhooks', () => {
  const uses = [reads(Widget), admission({ for: Widget, validate: () => [] })]
  const operator = forWidgets(withChild, undefined, { uses })
  const [whole, rest, a, b] = [undefined, 'shard notin (a,B)', 'shard=a', 'shard=B'].map((shard) =>
    manifests(operator, { namespace: 'ops', image: 'x', shard }),
  ) as [Manifest[], Manifest[], Manifest[], Manifest[]]
  const ids = (objects: Manifest[]) => objects.map(({ kind, metadata }) => `${kind} ${metadata.name}`)
  expect(ids(rest)).toEqual(ids(whole))
  expect(new Set(ids([...rest, ...a, ...b])).size).toBe(rest.length + a.length + b.length)
  expect(b.at(-1)).toMatchObject({
    metadata: { name: expect.stringMatching(/^purekube-test-b-[0-9a-f]{10}$/) },
    spec: {
      template: {
        spec: { containers: [{ args: expect.arrayContaining(['shard=B', '--webhook-port', '-1']) }] },
      },
    },
  })
})

test.each([
  [' ', 'selects everything'],
  ['shard in a', 'is no label selector'],
  ['shard=a,shard=b', 'can match nothing'],
  ['shard=a', 'would run nothing'],
  [SELECTORS.a as never, 'a label selector as text'],
])('the shard %j is refused', (shard, message) => {
  const clusters = { main: { getCurrentCluster: () => null } } as never
  expect(() => run(singleton, { clusters, shard })).toThrow(message)
  expect(() => manifests(singleton, { namespace: 'ops', image: 'x', shard })).toThrow(message)
})
