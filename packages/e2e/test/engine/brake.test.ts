import { describe, expect, test } from '@jest/globals'
import {
  call,
  controller,
  create,
  ensure,
  ensureStatus,
  fail,
  get,
  list,
  manages,
  now,
  orElse,
} from '@purekube/core'
import {
  patch,
  reads,
  remove,
  requeueAfter,
  system,
  talksTo,
  writes,
  type Key,
  type Plan,
} from '@purekube/core'
import { at, ConfigMap, configMap, forWidgets, widget, Widget, withChild } from '@purekube/e2e/engine'
import { behindPorts } from '@purekube/e2e/ports'
import * as t from 'io-ts'

const Cloud = system({ name: 'cloud', commands: { provision: { input: t.string } } })
const uses = [writes(Widget, ['patch', 'patchStatus']), manages(ConfigMap), talksTo(Cloud)]
const SLOWED = 'a key does not come to rest, and is slowed down'

function* withTime(key: Key) {
  return { ...(yield* withChild(key)), time: yield* now() }
}
type Seen = ReturnType<typeof withTime> extends Generator<unknown, infer T, never> ? T : never
const planning = (reconcile: (seen: Seen & { widget: object }) => Plan) =>
  forWidgets(withTime, (seen) => (seen.widget ? reconcile(seen as never) : []), { uses })
const slowed = (rig: { warnings(): { msg: string }[] }) => rig.warnings().filter(({ msg }) => msg === SLOWED)

describe('a key that goes round in circles', () => {
  test('by stamping the time is slowed, named once with its fields, and counted', async () => {
    const stamping = planning(({ widget, time }) => ensureStatus(Widget, widget, { note: `${time}` }))
    const rig = await behindPorts(stamping, [widget('a')])
    await rig.pass(10)
    expect(rig.sent('patch')).toBeLessThan(110)
    await rig.pass(600)
    expect(rig.sent('patch')).toBeLessThan(170)
    expect(rig.warnings()).toMatchObject([
      { msg: SLOWED, reason: 'writing', kind: 'Widget', object: 'default/a', fields: ['status.note'] },
    ])
    expect(await rig.registry.metrics()).toMatch(
      /purekube_braked_total\{controller="test",reason="writing"\} 6\d/,
    )
  })

  test('by fighting another controller is slowed', async () => {
    const wanting = (name: string) => ({
      ...planning(({ key, child }) => ensure(ConfigMap, child, { metadata: key, data: { by: name } })),
      name,
    })
    const rig = await behindPorts([wanting('one'), wanting('two')], [widget('a')])
    await rig.pass(10)
    expect(rig.sent('patch')).toBeLessThan(250)
    expect(slowed(rig)[0]).toMatchObject({ kind: 'ConfigMap', fields: ['data.by'] })
  })

  test.each<[string, Parameters<typeof planning>[0], string]>([
    [
      'creating and deleting in turn',
      ({ key, child }) => [child ? remove(ConfigMap, child) : create(ConfigMap, { metadata: key })],
      'writing',
    ],
    ['calling and requeueing at once', () => [call(Cloud, 'provision', 'a'), requeueAfter(0)], 'writing'],
    ['only requeueing at once', () => [requeueAfter(0)], 'requeueing'],
  ])('by %s is slowed', async (_, reconcile, reason) => {
    const rig = await behindPorts(planning(reconcile), [widget('a')])
    await rig.pass(10)
    expect(rig.finished().length).toBeLessThan(110)
    expect(slowed(rig)).toMatchObject([{ reason, name: 'a' }])
  })

  test('by failing whenever its busy object changes is slowed, and recovers within 10 s of a fix', async () => {
    const picky = planning(({ widget }) =>
      widget.spec.size > 0 ? [fail('no')] : ensureStatus(Widget, widget, { note: 'ok' }),
    )
    const rig = await behindPorts(picky, [widget('a')])
    await rig.repeat(500, 0.02, (i) => rig.patch(Widget, 'a', { spec: { size: i + 2 } }))
    expect(rig.finished().length).toBeLessThan(125)
    expect(slowed(rig)).toMatchObject([{ reason: 'failing', error: 'no' }])
    rig.patch(Widget, 'a', { spec: { size: 0 } })
    await rig.pass(10.1)
    expect(rig.get(Widget, 'a')?.status).toEqual({ note: 'ok' })
  })

  test('by repeating a command before a write that conflicts is slowed after a few', async () => {
    const provisioning = planning(({ widget }) => [
      call(Cloud, 'provision', 'a'),
      ...ensureStatus(Widget, widget, { note: 'done' }),
    ])
    const rig = await behindPorts(provisioning, [widget('a')], {
      handler: (_name, _input, wait) => wait(0.3),
    })
    await rig.repeat(75, 0.2, (i) => rig.patch(Widget, 'a', { metadata: { annotations: { beat: `${i}` } } }))
    expect(rig.calls.length).toBeLessThan(10)
    expect(slowed(rig)).toMatchObject([{ reason: 'conflicting', object: 'default/a' }])
    await rig.pass(11)
    expect(rig.get(Widget, 'a')?.status).toEqual({ note: 'done' })
  })

  test('by stamping the time before each write to a cluster that is down still backs off', async () => {
    const stamping = planning(({ widget, key, time }) => [
      ...ensureStatus(Widget, widget, { note: `${time}` }),
      create(ConfigMap, { metadata: key }),
    ])
    const down = { _tag: 'Left', left: { type: 'network', message: 'down' } } as const
    const rig = await behindPorts(stamping, [widget('a')], {
      request: ({ verb }, serve) => (verb === 'create' ? down : serve()),
    })
    await rig.pass(20)
    expect(rig.sent('patch')).toBeLessThan(16)
  })

  test('cannot cut its back-off short by writing an error that varies to its status', async () => {
    const reporting = planning(({ widget }) =>
      orElse(call(Cloud, 'provision', 'a'), (error) => [
        ...ensureStatus(Widget, widget, { note: error }),
        fail(error),
      ]),
    )
    let requests = 0
    const handler = () => Promise.reject(new Error(`denied, request ${++requests}`))
    const rig = await behindPorts(reporting, [widget('a')], { handler })
    await rig.pass(8)
    expect(requests).toBe(11)
    await rig.pass(3600)
    expect(requests).toBe(21)
    rig.patch(Widget, 'a', { spec: { size: 2 } })
    await rig.pass(0.1)
    expect(requests).toBe(22)
  })
})

describe('honest work is not slowed', () => {
  const counting = controller({
    name: 'counting',
    for: 'singleton',
    uses: () => [reads(Widget), manages(ConfigMap)],
    *observe() {
      return { widgets: yield* list(Widget), total: yield* get(ConfigMap, at('total')) }
    },
    reconcile: ({ widgets, total }) =>
      ensure(ConfigMap, total, { metadata: at('total'), data: { n: `${widgets.length}` } }),
  })

  test('one key that counts 1,000 arrivals', async () => {
    const rig = await behindPorts(counting, [])
    await rig.repeat(1000, 0.005, (i) => rig.create(Widget, widget(`w${i}`)))
    expect([rig.get(ConfigMap, 'total')?.data, rig.sent('patch'), rig.warnings()]).toEqual([
      { n: '1000' },
      1000,
      [],
    ])
  })

  test('one key that wakes itself for each of 500 children', async () => {
    const growing = forWidgets(
      () => list(ConfigMap),
      (made) => (made.length < 500 ? [create(ConfigMap, { metadata: at(`c${made.length}`) })] : []),
    )
    const rig = await behindPorts(growing, [widget('a')])
    await rig.pass(1)
    expect([rig.sent('create'), rig.warnings()]).toEqual([500, []])
  })

  test('one object that is edited 500 times', async () => {
    const noting = planning(({ widget }) => ensureStatus(Widget, widget, { note: `${widget.spec.size}` }))
    const rig = await behindPorts(noting, [widget('a')])
    await rig.repeat(500, 0.005, (i) => rig.patch(Widget, 'a', { spec: { size: i } }))
    expect([rig.get(Widget, 'a')?.status, rig.warnings()]).toEqual([{ note: '499' }, []])
  })

  test('one object that is toggled 500 times', async () => {
    const noting = planning(({ widget }) => ensureStatus(Widget, widget, { note: `${widget.spec.size}` }))
    const rig = await behindPorts(noting, [widget('a')])
    await rig.repeat(500, 0.005, (i) => rig.patch(Widget, 'a', { spec: { size: i % 2 } }))
    expect([rig.sent('patch'), rig.warnings()]).toEqual([501, []])
  })

  test('a command that is given twice a second', async () => {
    const rig = await behindPorts(
      planning(() => [call(Cloud, 'provision', 'a'), requeueAfter(0.5)]),
      [widget('a')],
    )
    await rig.pass(250)
    expect([rig.calls.length, rig.warnings()]).toEqual([500, []])
  })

  test('a failing key whose own writes take it a step further each time', async () => {
    const stepping = forWidgets(
      () => list(ConfigMap),
      (made) =>
        made.length < 30 ? [create(ConfigMap, { metadata: at(`c${made.length}`) }), fail('not yet')] : [],
    )
    const rig = await behindPorts(stepping, [widget('a')])
    await rig.pass(1)
    expect(rig.sent('create')).toBe(30)
  })
})

describe('a write that changed nothing', () => {
  const poke = (rig: Awaited<ReturnType<typeof behindPorts>>) =>
    rig.repeat(5, 1, (i) => ['a', 'b'].map((name) => rig.patch(Widget, name, { spec: { size: i + 2 } })))
  const objects = ['a', 'b'].flatMap((name) => [widget(name), configMap(name, { k: 'v' })])
  const needless = ({ child }: Seen) => patch(ConfigMap, child!, { data: { k: 'v' } })

  test('is not sent again for that version, and one warning names its fields', async () => {
    const rig = await behindPorts(
      planning((seen) => [needless(seen)]),
      objects,
    )
    await poke(rig)
    expect(rig.sent('patch')).toBe(2)
    expect(rig.warnings()).toMatchObject([
      { msg: 'a write changed nothing', kind: 'ConfigMap', fields: ['data.k'] },
    ])
    rig.patch(ConfigMap, 'a', { data: { k: 'other' } })
    await rig.pass(1)
    expect(rig.get(ConfigMap, 'a')?.data).toEqual({ k: 'v' })
  })

  test('still guards what follows it', async () => {
    const guarded = planning((seen) => [needless(seen), call(Cloud, 'provision', 'a')])
    const rig = await behindPorts(guarded, objects.slice(0, 2))
    await rig.pass(1)
    rig.stalled.add('configmaps')
    rig.patch(ConfigMap, 'a', { data: { unseen: 'yes' } })
    rig.patch(Widget, 'a', { spec: { size: 2 } })
    await rig.pass(0.5)
    expect([rig.calls.length, rig.finished().at(-1)?.outcome.type]).toEqual([1, 'conflict'])
  })

  test('is no cause for a warning if it only tests its guard', async () => {
    const rig = await behindPorts(
      planning(({ child }) => [patch(ConfigMap, child!, {})]),
      objects,
    )
    await poke(rig)
    expect([rig.sent('patch'), rig.warnings()]).toEqual([12, []])
  })
})
