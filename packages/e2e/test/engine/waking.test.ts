import { describe, expect, test } from '@jest/globals'
import {
  controller,
  create,
  get,
  kind,
  list,
  now,
  optional,
  patchStatus,
  reads,
  requeueAfter,
  struct,
  tryGet,
  tryList,
} from '@purekube/core'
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

const three = [widget('a'), widget('b'), widget('c')]

describe('no hand-written watches', () => {
  test('an object that was read as absent wakes its reader, and no one else, when it arrives, changes and goes', async () => {
    const rig = await settled(forWidgets(withChild), three)
    await rig.change((cluster) => cluster.create(configMap('b')))
    await rig.change((cluster) => cluster.patch(ConfigMap, at('b'), { data: { x: 'y' } }))
    await rig.change((cluster) => cluster.remove(ConfigMap, at('b')))
    await rig.change((cluster) => cluster.create(configMap('unread')))
    expect(rig.ran()).toEqual(['b', 'b', 'b'])
  })

  test('an empty list by label wakes when an object enters it, and when it leaves', async () => {
    const byLabel = forWidgets(function* ({ namespace, name }) {
      return yield* list(ConfigMap, { namespace, selector: { matchLabels: { owner: name } } })
    })
    const rig = await settled(byLabel, three)
    await rig.change((cluster) => cluster.create(configMap('x', {}, { labels: { owner: 'a' } })))
    expect(rig.ran()).toEqual(['a'])
    await rig.change((cluster) => cluster.patch(ConfigMap, at('x'), { metadata: { labels: { owner: 'c' } } }))
    expect(rig.finished().map(({ reconcile }) => [reconcile.key, (reconcile.observed as []).length])).toEqual(
      [
        ['default/a', 0],
        ['default/c', 1],
      ],
    )
  })

  test.each([
    [{ matchExpressions: [{ key: 'a', operator: 'in', values: ['b'] }] }, 'failure'],
    [{ matchLabels: { owner: 'x'.repeat(64) } }, 'success'],
  ])(
    'a malformed selector fails the key, and one that no label can meet does not (%#)',
    async (selector, outcome) => {
      const rig = await launch(
        forWidgets(() => list(ConfigMap, { selector })),
        [widget('a')],
      )
      await rig.idle()
      expect(rig.finished()[0]?.outcome.type).toBe(outcome)
    },
  )

  test('a list by index gives sorted members, and wakes for its value alone', async () => {
    const byIndex = forWidgets(function* ({ name }) {
      return (yield* list(Widget, { index: ['group', name] })).map(({ metadata }) => metadata.name)
    })
    const rig = await settled(byIndex, [...three, widget('z', { size: 1, group: 'b' })])
    await rig.change((cluster) => cluster.patch(Widget, at('c'), { spec: { group: 'b' } }))
    expect(rig.finished().map(({ reconcile }) => [reconcile.key, reconcile.observed])).toEqual([
      ['default/c', []],
      ['default/b', ['c', 'z']],
    ])
  })

  test('a key depends on what its latest run read, not on earlier ones', async () => {
    const following = forWidgets(function* (key) {
      return yield* get(ConfigMap, at((yield* get(Widget, key))?.spec.group ?? ''))
    })
    const rig = await settled(following, [widget('a', { size: 1, group: 'old' })])
    await rig.change((cluster) => cluster.patch(Widget, at('a'), { spec: { group: 'new' } }))
    rig.ran()
    await rig.change((cluster) => cluster.create(configMap('old')))
    expect(rig.ran()).toEqual([])
  })

  test('a fresh read is a dependency too', async () => {
    const rig = await settled(
      forWidgets((key) => get(ConfigMap, key, { fresh: true })),
      three,
    )
    await rig.change((cluster) => cluster.create(configMap('a')))
    expect(rig.ran()).toEqual(['a'])
  })

  test('a state that only a fresh read saw is not lost when a list skips over it', async () => {
    const rig = await launch(
      forWidgets((key) => get(ConfigMap, key, { fresh: true })),
      [],
    )
    await rig.idle()
    rig.lag(ConfigMap)
    await rig.change((cluster) => cluster.create(configMap('a')) && cluster.create(widget('a')))
    await rig.change((cluster) => cluster.remove(ConfigMap, at('a')))
    await rig.relist(ConfigMap)
    expect(rig.finished().map(({ reconcile }) => reconcile.observed !== null)).toEqual([true, false])
  })

  test('a change during a reconcile runs the key again', async () => {
    const slow = forWidgets(function* (key) {
      return [yield* get(ConfigMap, key), yield* get(Widget, key, { fresh: true })]
    })
    const rig = await launch(slow, [widget('a')])
    await rig.idle(rig.isSending)
    await rig.change((cluster) => cluster.create(configMap('a')))
    expect(rig.ran()).toEqual(['a', 'a'])
  })

  test('a direct change goes ahead of a mass wake', async () => {
    const shared = forWidgets(function* (key) {
      return [yield* get(Widget, key), yield* get(ConfigMap, at('shared'))]
    })
    const rig = await settled(
      shared,
      Array.from({ length: 200 }, (_, i) => widget(`w${100 + i}`)),
    )
    rig.meddle((cluster) => cluster.create(configMap('shared')))
    await rig.idle(() => rig.reports.length > 0)
    await rig.change((cluster) => cluster.patch(Widget, at('w200'), { spec: { size: 2 } }))
    const order = rig.ran()
    expect([order[0], order.length]).toEqual(['w200', 200])
  })

  test('a key runs once more after its object goes, and is then forgotten', async () => {
    const rig = await settled(
      forWidgets(withChild, () => [requeueAfter(5)]),
      [widget('a')],
    )
    await rig.change((cluster) => cluster.remove(Widget, at('a')))
    await rig.change((cluster) => cluster.create(configMap('a')))
    await rig.pass(60)
    expect([rig.ran(), rig.keys()]).toEqual([['a'], []])
  })

  test('a singleton runs at start with nothing there, and time wakes nothing', async () => {
    const single = controller({
      name: 'one',
      for: 'singleton',
      uses: () => [],
      observe: now,
      reconcile: () => [],
    })
    const rig = await launch(single, [])
    await rig.pass(3600)
    expect(rig.ran()).toEqual(['one'])
  })

  test('an object that is recreated while the watch is away counts as changed', async () => {
    const rig = await settled(forWidgets(withChild), [...three, configMap('a'), configMap('b')])
    rig.lag(ConfigMap)
    rig.meddle((cluster) => [
      cluster.remove(ConfigMap, at('a')),
      cluster.create(configMap('a')),
      cluster.remove(ConfigMap, at('b')),
    ])
    await rig.relist(ConfigMap)
    expect(rig.ran().sort()).toEqual(['a', 'b'])
  })
})

describe('the codec is the filter', () => {
  test('a change to an undeclared field wakes no one, but the next write has its version', async () => {
    const noting = forWidgets(withChild, ({ widget, child }) =>
      widget && child && !widget.status ? [patchStatus(Widget, widget, { note: 'seen' })] : [],
    )
    const rig = await settled(noting, [widget('a')])
    await rig.change((cluster) =>
      cluster.patch(Widget, at('a'), { spec: { colour: 'red' }, metadata: { annotations: { a: 'b' } } }),
    )
    expect(rig.ran()).toEqual([])
    await rig.change((cluster) => cluster.create(configMap('a')))
    const [first] = rig.finished()
    expect(first?.outcome).toEqual({ type: 'success' })
    expect(JSON.stringify(first?.reconcile.observed)).not.toMatch(/colour|annotations/)
  })

  test('two codecs for one resource share a watch, and each sees its own fields', async () => {
    const Colour = kind({
      ...Widget,
      codec: struct({ spec: struct({ colour: optional(t.string) }) }),
      indexes: {},
    })
    const painter = controller({
      name: 'painter',
      for: Colour,
      uses: () => [reads(Colour)],
      observe: (key) => get(Colour, key),
      reconcile: () => [],
    })
    const rig = await launch([forWidgets(withChild), painter], [widget('a')])
    await rig.idle()
    rig.ran()
    await rig.change((cluster) => cluster.patch(Widget, at('a'), { spec: { colour: 'red' } }))
    expect(rig.requests.filter((request) => request === 'list widgets')).toHaveLength(1)
    expect(rig.finished().map(({ reconcile }) => [reconcile.loop.id, reconcile.observed])).toEqual([
      ['painter', expect.objectContaining({ spec: { colour: 'red' } })],
    ])
  })
})

describe('undecodable is not absent', () => {
  const outcomes = (rig: Awaited<ReturnType<typeof launch>>) =>
    Object.fromEntries(
      rig
        .finished()
        .map(({ reconcile, outcome }) => [reconcile.key, 'message' in outcome ? outcome.message : 'ok']),
    )

  test('it fails the key that reads it, with the path and without the value, and other keys go on', async () => {
    const making = forWidgets(withChild, ({ child, key }) =>
      child ? [] : [create(ConfigMap, { metadata: key })],
    )
    const rig = await launch(making, [widget('a', { size: 'hunter2' }), widget('b')])
    await rig.idle()
    expect(outcomes(rig)).toEqual({
      'default/a': 'cannot decode Widget default/a: spec.size: expected an integer, found a string',
      'default/b': 'ok',
    })
    await rig.change((cluster) => cluster.patch(Widget, at('a'), { spec: { size: 1 } }))
    expect(rig.cluster.list(ConfigMap)).toHaveLength(2)
  })

  test('a codec that throws on one object does the same', async () => {
    const group = t.refinement(t.string, (url) => new URL(url).protocol === 'https:')
    const Link = kind({ ...Widget, codec: struct({ spec: struct({ group }) }), indexes: {} })
    const linking = controller({
      name: 'links',
      for: Link,
      uses: () => [reads(Link)],
      observe: (key) => get(Link, key),
      reconcile: () => [],
    })
    const rig = await launch(linking, [
      widget('a', { group: 'hunter2' }),
      widget('b', { group: 'https://example.com' }),
    ])
    await rig.idle()
    expect(outcomes(rig)).toEqual({
      'default/a': 'cannot decode Widget default/a: its codec threw TypeError',
      'default/b': 'ok',
    })
  })

  test('it arrives as a value where that was asked for', async () => {
    const rig = await launch(
      forWidgets((key) => tryGet(Widget, key)),
      [widget('a', {})],
    )
    await rig.idle()
    expect(rig.finished()[0]?.reconcile.observed).toMatchObject({ _tag: 'Left', left: at('a') })
  })

  test.each([
    [
      'another field is at fault, it stays under its own value',
      { size: 'x', group: 'a' },
      { a: ['Left'], b: [] },
    ],
    [
      'the indexed field is at fault, it is under every value',
      { size: 1, group: 7 },
      { a: ['Left'], b: ['Left'] },
    ],
    ['the parent of that field is at fault, it is under every value', 'oops', { a: ['Left'], b: ['Left'] }],
  ])('in an indexed list, where %s', async (_, spec, expected) => {
    const byIndex = forWidgets(function* ({ name }) {
      return (yield* tryList(Widget, { index: ['group', name] })).map(({ _tag }) => _tag)
    })
    const rig = await launch(byIndex, [widget('a'), widget('b'), widget('m', { size: 1, group: 'a' })])
    await rig.idle()
    await rig.change((cluster) => cluster.patch(Widget, at('m'), { spec }))
    const latest = Object.fromEntries(
      rig.finished().map(({ reconcile }) => [reconcile.key.slice(-1), reconcile.observed]),
    )
    expect(latest).toMatchObject(expected)
  })
})
