import { describe, expect, test } from '@jest/globals'
import {
  call,
  create,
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
} from '@purekube/e2e/engine'

const resize = (size: number) => (cluster: Awaited<ReturnType<typeof launch>>['cluster']) =>
  cluster.patch(Widget, at('a'), { spec: { size } })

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
    await rig.idle(rig.isSending)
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
