import { getMaxListeners } from 'node:events'
import { describe, expect, test } from '@jest/globals'
import {
  call,
  create,
  ensure,
  ensureStatus,
  event,
  fail,
  get,
  independently,
  kind,
  manages,
  orElse,
} from '@purekube/core'
import {
  patch,
  patchStatus,
  reads,
  remove,
  removeFinalizer,
  requeueAfter,
  system,
  talksTo,
  text,
  writes,
} from '@purekube/core'
import type { Plan } from '@purekube/core'
import { model } from '@purekube/testkit'
import * as t from 'io-ts'
import {
  at,
  ConfigMap,
  configMap,
  forWidgets,
  launch,
  settled,
  widget,
  Widget,
  withChild,
} from './harness.js'

const mirroring = forWidgets(withChild, ({ widget, child, key }) =>
  widget
    ? ensure(ConfigMap, child, { metadata: key, data: { size: `${widget.spec.size}` } })
    : child
      ? [remove(ConfigMap, child)]
      : [],
)
const resize = (size: number) => (cluster: Awaited<ReturnType<typeof launch>>['cluster']) =>
  cluster.patch(Widget, at('a'), { spec: { size } })

describe('read your own writes', () => {
  test('a key does not run again until the watch shows its write', async () => {
    const rig = await launch(mirroring, [widget('a')])
    rig.lag(ConfigMap)
    await rig.idle()
    await rig.change(resize(2))
    await rig.pass(20)
    expect(rig.ran()).toEqual(['a'])
    await rig.catchUp()
    expect(rig.requests.filter((request) => !request.startsWith('list'))).toEqual([
      'create configmaps',
      'patch configmaps',
    ])
  })

  test.each([
    ['a deletion', [], (child: Parameters<typeof removeFinalizer>[1]): Plan => [remove(ConfigMap, child)]],
    [
      'the removal of the last finalizer',
      ['a.b/c'],
      (child: Parameters<typeof removeFinalizer>[1]) => removeFinalizer(ConfigMap, child, 'a.b/c'),
    ],
  ])('nor until %s has taken the object away', async (_, finalizers, plan) => {
    const metadata = finalizers.length > 0 ? { finalizers, deletionTimestamp: '2029-01-01T00:00:00Z' } : {}
    const rig = await launch(
      forWidgets(withChild, ({ child }) => (child ? plan(child) : [])),
      [widget('a'), configMap('a', {}, metadata)],
    )
    rig.lag(ConfigMap)
    await rig.idle()
    await rig.change(resize(2))
    expect([rig.ran(), rig.cluster.list(ConfigMap)]).toEqual([['a'], []])
    await rig.catchUp()
    expect(rig.ran()).toEqual(['a'])
  })

  test('a write that changed nothing is not waited for', async () => {
    const rig = await settled(
      forWidgets(withChild, ({ child }) => [patch(ConfigMap, child!, {})]),
      [widget('a'), configMap('a', { a: 'b' })],
    )
    await rig.change(resize(2))
    expect(rig.ran()).toEqual(['a'])
  })

  test('a watch that never shows the write is replaced by a list', async () => {
    const rig = await launch(mirroring, [widget('a')])
    rig.lag(ConfigMap)
    await rig.idle()
    await rig.change(resize(2))
    await rig.pass(31)
    expect(rig.cluster.get(ConfigMap, at('a'))?.data).toEqual({ size: '2' })
  })

  test('a write that is undone before the watch shows it is made again', async () => {
    const rig = await launch(mirroring, [widget('a')])
    rig.lag(ConfigMap)
    await rig.idle()
    await rig.change((cluster) => cluster.remove(ConfigMap, at('a')))
    await rig.relist(ConfigMap)
    expect(rig.cluster.list(ConfigMap)).toHaveLength(1)
  })

  test('the cache ignores an event that is older than what it has', async () => {
    const rig = await settled(mirroring, [widget('a')])
    const old = rig.cluster.manifests(Widget)[0]!
    await rig.change(resize(2))
    const watch = [...rig.simulation.replicas[0]!.watches].find(
      ({ collection }) => collection.plural === 'widgets',
    )!
    watch.backlog.push({ type: 'MODIFIED', object: old })
    await rig.idle()
    expect(rig.cluster.get(ConfigMap, at('a'))?.data).toEqual({ size: '2' })
  })
})

test('at rest, no request is made', async () => {
  const rig = await settled(mirroring, [widget('a'), widget('b')])
  await rig.pass(24 * 3600)
  expect([rig.requests, rig.ran()]).toEqual([[], []])
})

test('an engine that only watches keeps no key', async () => {
  const rig = await settled(mirroring, [])
  rig.engine.workers[0]!.pause()
  await rig.change((cluster) => [
    cluster.create(widget('gone')),
    cluster.remove(Widget, at('gone')),
    cluster.create(widget('a')),
  ])
  expect(rig.engine.workers[0]!.keys()).toEqual([])
  rig.engine.work()
  await rig.idle()
  expect(new Set(rig.ran())).toEqual(new Set(['a']))
})

describe('a conflict is not an error', () => {
  async function conflicted() {
    const rig = await settled(mirroring, [widget('a')])
    rig.lag(ConfigMap)
    rig.meddle((cluster) =>
      cluster.patch(ConfigMap, at('a'), { metadata: { annotations: { unseen: 'by the codec' } } }),
    )
    await rig.change(resize(2))
    expect(rig.finished().map(({ outcome }) => outcome.type)).toEqual(['conflict'])
    return rig
  }

  test('the key runs again as soon as the cache has a new version, whatever the codec sees of it', async () => {
    const rig = await conflicted()
    await rig.catchUp()
    expect(rig.cluster.get(ConfigMap, at('a'))?.data).toEqual({ size: '2' })
  })

  test('until then it backs off, quietly', async () => {
    const rig = await conflicted()
    await rig.pass(10)
    expect(rig.finished().map(({ retrySeconds }) => retrySeconds)).toEqual([1, 2, 4, 8])
  })

  test('a name that is taken and an object that is gone are conflicts, and a deletion that is done is a success', async () => {
    const rig = await settled(mirroring, [widget('a'), widget('c')])
    rig.lag(ConfigMap)
    rig.meddle((cluster) => [
      cluster.remove(ConfigMap, at('a')),
      cluster.create(configMap('b')),
      cluster.remove(ConfigMap, at('c')),
    ])
    await rig.change((cluster) => [
      resize(2)(cluster),
      cluster.create(widget('b')),
      cluster.remove(Widget, at('c')),
    ])
    expect(rig.finished().map(({ outcome }) => outcome.type)).toEqual(['conflict', 'conflict', 'success'])
  })

  test('a deletion never hits another object of that name', async () => {
    const rig = await settled(mirroring, [widget('a')])
    rig.lag(ConfigMap)
    rig.meddle((cluster) => [cluster.remove(ConfigMap, at('a')), cluster.create(configMap('a'))])
    await rig.change((cluster) => cluster.remove(Widget, at('a')))
    expect([rig.finished()[0]?.outcome.type, rig.cluster.list(ConfigMap).length]).toEqual(['conflict', 1])
  })
})

describe('one key, one reconcile at a time', () => {
  test('changes during a run are merged into one more run, and 16 keys run at once', async () => {
    const rig = await launch(
      forWidgets((key) => get(Widget, key, { fresh: true })),
      Array.from({ length: 40 }, (_, i) => widget(i ? `w${i}` : 'a')),
    )
    const running = rig.engine.workers[0]!.running
    const replica = rig.simulation.replicas[0]!
    await rig.idle(() => running.size > 0)
    const held = replica.exchanges.splice(0)
    for (const size of [2, 3, 4]) await rig.change(resize(size))
    expect([running.size, new Set([...running.keys()].map(({ key }) => key)).size]).toEqual([16, 16])
    replica.exchanges.push(...held.splice(1))
    await rig.idle()
    expect([...running.keys()].map(({ key }) => key)).toEqual(['default/a'])
    expect(rig.ran()).not.toContain('a')
    replica.exchanges.push(...held)
    await rig.idle()
    expect(rig.ran()).toEqual(['a', 'a'])
  })

  const throwing = ({ widget }: { widget: { spec: { size: number } } | null }) => {
    if (widget?.spec.size === 13) throw new Error('unlucky')
    return []
  }

  test('a controller that throws fails its key alone, which backs off from 5 ms to 1000 s', async () => {
    const rig = await launch(forWidgets(withChild, throwing), [widget('a', { size: 13 }), widget('b')])
    await rig.pass(4000)
    const delays = rig.finished().flatMap(({ retrySeconds }) => retrySeconds ?? [])
    expect([delays.slice(0, 3), delays.slice(-2)]).toEqual([
      [0.005, 0.01, 0.02],
      [1000, 1000],
    ])
    expect(rig.ran().filter((key) => key === 'b')).toHaveLength(1)
    await rig.change(resize(1))
    await rig.change(resize(13))
    expect(rig.finished().at(-1)?.retrySeconds).toBe(0.005)
  })

  test('maxRetries gives a key up until something wakes it', async () => {
    const rig = await launch(forWidgets(withChild, throwing, { maxRetries: 2 }), [widget('a', { size: 13 })])
    await rig.pass(4000)
    expect(rig.ran()).toHaveLength(3)
    rig.meddle((cluster) => cluster.create(configMap('a')))
    await rig.pass(4000)
    expect(rig.ran()).toHaveLength(3)
  })
})

describe('plans', () => {
  const make = (name: string) => create(ConfigMap, { metadata: at(name) })
  const refused = make('Not A Name')

  async function runOnce(plan: (observed: Parameters<typeof patch>[1]) => Plan) {
    let spent = false
    const once = forWidgets(withChild, ({ widget }) => (spent ? [] : ((spent = true), plan(widget!))))
    const rig = await launch(once, [widget('a'), configMap('taken')])
    await rig.idle()
    const made = rig.cluster
      .list(ConfigMap)
      .map(({ metadata }) => metadata.name)
      .filter((name) => name !== 'taken')
    return { ...rig.finished()[0]!, made, rig }
  }

  test('the first failure ends a plan, and overrides its requeue', async () => {
    const { outcome, made, requeueSeconds } = await runOnce(() => [
      requeueAfter(1),
      make('x'),
      fail('no'),
      make('y'),
    ])
    expect([outcome, made, requeueSeconds]).toEqual([{ type: 'failure', message: 'no' }, ['x'], undefined])
  })

  test('the earliest requeue wins, and comes on time', async () => {
    const { rig } = await runOnce(() => [
      requeueAfter(9),
      ...independently([requeueAfter(3), requeueAfter(5)]),
    ])
    await rig.pass(2.9)
    expect(rig.ran()).toHaveLength(1)
    await rig.pass(0.1)
    expect(rig.ran()).toHaveLength(1)
  })

  test('independent branches all run, and failure outranks conflict, which outranks success', async () => {
    const worst = await runOnce(() => independently([make('taken'), refused, make('x')]))
    const middle = await runOnce(() => [...independently([make('x'), make('taken')]), make('y')])
    expect([worst.outcome.type, worst.made, middle.outcome.type, middle.made]).toEqual([
      'failure',
      ['x'],
      'conflict',
      ['x'],
    ])
  })

  test("a fallback quotes the error, is guarded by the plan's earlier write, and decides the outcome", async () => {
    const { outcome, rig } = await runOnce((a) => [
      patchStatus(Widget, a, { note: 'trying' }),
      ...orElse(
        orElse(refused, (error) => fail(text`inner: ${error}`)),
        (error) => patchStatus(Widget, a, { note: text`outer: ${error}` }),
      ),
    ])
    expect(outcome.type).toBe('success')
    expect(rig.cluster.get(Widget, at('a'))?.status?.note).toMatch(
      /^outer: inner: ConfigMap "Not A Name" is invalid/,
    )
  })

  test('a conflict skips the fallback', async () => {
    const { outcome, made } = await runOnce(() => orElse(make('taken'), () => make('x')))
    expect([outcome.type, made]).toEqual(['conflict', []])
  })

  test('what the plan failed to create is not touched by name', async () => {
    const taken = { metadata: { ...at('taken'), labels: { a: 'not valid!' } } }
    const { outcome, rig } = await runOnce(() =>
      orElse(create(ConfigMap, taken), () => remove(ConfigMap, taken)),
    )
    expect([outcome.type, rig.cluster.list(ConfigMap).length]).toEqual(['success', 1])
  })

  test('an object that the plan created can be patched by name', async () => {
    const { rig } = await runOnce(() => [
      make('x'),
      patch(ConfigMap, { metadata: at('x') }, { data: { a: 'b' } }),
    ])
    expect(rig.cluster.get(ConfigMap, at('x'))?.data).toEqual({ a: 'b' })
  })

  test.each<[string, (observed: Parameters<typeof patch>[1]) => unknown]>([
    [
      'two independent branches write Widget default/a',
      (a) => independently([patch(Widget, a, {}), patchStatus(Widget, a, {})]),
    ],
    ['patch of ConfigMap taken has no guard', () => [patch(ConfigMap, { metadata: at('taken') }, {})]],
    ['spread it with ...', () => [[make('y')]]],
    ['which is no action', () => [undefined]],
    ['requeueAfter needs a number of seconds', () => [requeueAfter(NaN)]],
    ['needs a namespace', () => [create(ConfigMap, { metadata: { name: 'y' } })]],
  ])('a malformed plan is refused whole: %s', async (message, plan) => {
    const { outcome, made } = await runOnce((a) => [make('x'), ...(plan(a) as Plan)])
    expect([outcome, made]).toEqual([
      expect.objectContaining({ message: expect.stringContaining(message) }),
      [],
    ])
  })

  test.each([
    [
      'observed.widget is a read that was never performed',
      function* () {
        return { widget: get(Widget, at('a')) }
      },
    ],
    [
      'a read was made and never performed',
      function* () {
        return get(Widget, at('a')) !== null
      },
    ],
    [
      'a read needs yield*, not yield',
      function* (): Generator<unknown, unknown, unknown> {
        return yield get(Widget, at('a'))
      },
    ],
  ])('a read without yield* is named: %s', async (message, observe) => {
    const rig = await launch(forWidgets(observe as never), [widget('a')])
    await rig.idle()
    expect(rig.finished()[0]?.outcome).toMatchObject({ message: expect.stringContaining(message) })
  })

  test('after a halt, no further action of a running plan starts', async () => {
    const rig = await launch(
      forWidgets(withChild, () => [make('x'), make('y')]),
      [widget('a')],
    )
    await rig.idle(() => rig.reports.some(({ type }) => type === 'acting'))
    rig.engine.halt()
    await rig.idle()
    expect([rig.finished()[0]?.outcome.type, rig.cluster.list(ConfigMap).length]).toEqual(['stopped', 1])
  })

  test("a failed command gives its handler's message to the fallback", async () => {
    const Pager = system({ name: 'pager', commands: { page: { input: t.string } } })
    const broken = model(Pager, () => null, {
      page: () => {
        throw new Error('HTTP 500')
      },
    })
    const paging = forWidgets(
      withChild,
      ({ widget }) =>
        widget!.status
          ? []
          : orElse(call(Pager, 'page', 'me'), (note) => ensureStatus(Widget, widget!, { note })),
      { uses: [writes(Widget, ['patchStatus']), reads(ConfigMap), talksTo(Pager)] },
    )
    const rig = await settled(paging, [widget('a')], [broken])
    expect(rig.cluster.get(Widget, at('a'))?.status).toEqual({ note: 'HTTP 500' })
  })
})

describe('events', () => {
  const eventsOf = (rig: Awaited<ReturnType<typeof launch>>) =>
    rig.cluster.manifests().filter(({ kind }) => kind === 'Event')
  const warning = (message: (size: number) => string) =>
    forWidgets(withChild, ({ widget }) => [
      event(Widget, widget!, { type: 'Warning', reason: 'Odd', message: message(widget!.spec.size) }),
    ])

  test('a repeat raises the count, and a flood is thinned to 25 and then one in five minutes', async () => {
    const rig = await settled(
      warning(() => 'odd'),
      [widget('a')],
    )
    for (let size = 2; size <= 40; size++) await rig.change(resize(size))
    const { uid } = rig.cluster.manifests(Widget)[0]!.metadata
    expect(eventsOf(rig)).toMatchObject([
      { count: 25, source: { component: 'test' }, involvedObject: { kind: 'Widget', ...at('a'), uid } },
    ])
    await rig.pass(300)
    await rig.change(resize(41))
    expect(eventsOf(rig)).toMatchObject([{ count: 41 }])
  })

  test('ten different messages with one reason are combined', async () => {
    const rig = await settled(
      warning((size) => `size ${size}`),
      [widget('a')],
    )
    for (let size = 2; size <= 12; size++) await rig.change(resize(size))
    expect(eventsOf(rig)).toHaveLength(10)
    expect(eventsOf(rig)).toContainEqual(
      expect.objectContaining({ count: 3, message: '(combined from similar events): size 12' }),
    )
  })
})

test("the server's message about a sensitive kind is withheld, since it can quote the content", async () => {
  const Secret = kind({ apiVersion: 'v1', kind: 'Secret', plural: 'secrets', scope: 'Namespaced' })
  const leaky = forWidgets(
    (key) => get(Widget, key),
    () => [create(Secret, { metadata: { ...at('s'), labels: { a: 'hunter2!' } } })],
    {
      uses: [reads(Widget), manages(Secret)],
    },
  )
  const rig = await launch(leaky, [widget('a')])
  await rig.idle()
  expect(rig.finished()[0]?.outcome).toMatchObject({
    message: '422 Invalid at metadata.labels (the message is withheld, since the kind is sensitive)',
  })
})

test('so is what a controller throws after reading one, but not where it threw', async () => {
  const Secret = kind({ apiVersion: 'v1', kind: 'Secret', plural: 'secrets', scope: 'Namespaced' })
  const parsing = forWidgets(
    (key) => get(Secret, key),
    () => JSON.parse('hunter2'),
    { uses: [reads(Widget), reads(Secret)] },
  )
  const rig = await launch(parsing, [widget('a')])
  await rig.idle()
  const { outcome } = rig.finished()[0]!
  expect(outcome).toMatchObject({
    message: expect.stringContaining('withheld'),
    detail: expect.stringContaining('JSON.parse'),
  })
  expect(JSON.stringify(outcome)).not.toContain('hunter2')
})

test('handlers get a signal that any number may listen to, and that a halt aborts', async () => {
  const rig = await settled(mirroring, [])
  const { signal } = rig.engine['runtime'].handlerContext
  expect([getMaxListeners(signal), signal.aborted]).toEqual([Infinity, false])
  rig.engine.halt()
  expect(signal.aborted).toBe(true)
})
