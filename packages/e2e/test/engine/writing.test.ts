import { describe, expect, test } from '@jest/globals'
import { ensure, get } from '@purekube/core'
import { patch, remove, removeFinalizer } from '@purekube/core'
import type { Plan } from '@purekube/core'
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
  await rig.engine.drain()
  await rig.change((cluster) => [
    cluster.create(widget('gone')),
    cluster.remove(Widget, at('gone')),
    cluster.create(widget('a')),
  ])
  expect(rig.keys()).toEqual([])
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
    const running = () => {
      const ended = new Set(
        rig.reports.flatMap((report) => (report.type === 'finished' ? report.reconcile : [])),
      )
      return rig.reports.flatMap((report) =>
        report.type === 'started' && !ended.has(report.reconcile) ? report.reconcile.key : [],
      )
    }
    const replica = rig.simulation.replicas[0]!
    await rig.idle(() => running().length > 0)
    const held = replica.requests.splice(0)
    for (const size of [2, 3, 4]) await rig.change(resize(size))
    expect([running().length, new Set(running()).size]).toEqual([16, 16])
    expect(rig.engine.status()[0]?.runningSeconds).toHaveLength(16)
    replica.requests.push(...held.splice(1))
    await rig.idle()
    expect(running()).toEqual(['default/a'])
    expect(rig.ran()).not.toContain('a')
    replica.requests.push(...held)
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
