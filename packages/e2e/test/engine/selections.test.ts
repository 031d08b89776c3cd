import { describe, expect, test } from '@jest/globals'
import { manifests, plan } from '@purekube/adapter'
import { configure } from '@purekube/adapter/internal/config'
import { apply, controller, create, ensure, get, list, manages, patch, reads } from '@purekube/core'
import {
  childOf,
  kind,
  remove,
  served,
  writes,
  type Key,
  type Kind,
  type Use,
  type UseOptions,
} from '@purekube/core'
import { arbitraryObjects, check, reconcileOnce, simulate } from '@purekube/testkit'
import { at, ConfigMap, configMap, forWidgets, launch, settled } from '@purekube/e2e/engine'
import { widget, Widget, withChild } from '@purekube/e2e/engine'

const labels = { owner: 'us' }
const selector = { matchLabels: labels }
const ours = (name: string, data = {}) => configMap(name, data, { labels })
const narrowed = (options: UseOptions = { selector }) => ({
  uses: [reads(Widget), manages(ConfigMap, options)],
})
const names = (objects: unknown) => (objects as { metadata: Key }[]).map(({ metadata }) => metadata.name)
const relabel = (owner: string | null) => ({ metadata: { labels: { owner } } })

type Rig = Awaited<ReturnType<typeof launch>>
const messages = (rig: Rig) =>
  rig.finished().flatMap(({ outcome }) => ('message' in outcome ? outcome.message : []))
const lastSeen = (rig: Rig, id = 'test') =>
  rig.finished().findLast(({ reconcile }) => reconcile.loop.id === id)?.reconcile.observed

function* all() {
  return yield* list(ConfigMap)
}

describe('a narrowed watch', () => {
  const objects = [widget('w'), ours('a', { k: '1' }), ours('b'), configMap('c', { k: '1' })]

  test.each<[UseOptions, string[]]>([
    [{ selector }, ['a', 'b']],
    [{ watchNames: ['c', 'a', 'x'] }, ['a', 'c']],
    [{ watchNames: ['c', 'a'], namespaces: ['default', 'other'], selector }, ['a']],
    [{ fieldSelector: 'metadata.name!=a' }, ['b', 'c']],
  ])('gives the engine, plan and reconcileOnce the same objects: %j', async (options, expected) => {
    const sweeper = forWidgets(all, (found) => found.map((one) => remove(ConfigMap, one)), narrowed(options))
    const [planned] = await plan(sweeper, { objects })
    expect(planned?.actions).toMatchObject(expected.map((name) => ({ target: { name } })))
    expect(names(reconcileOnce(sweeper, 'default/w', { objects }).observed)).toEqual(expected)
    const left = (await settled(sweeper, objects)).cluster.manifests(ConfigMap)
    expect([...names(left), ...expected].sort()).toEqual(['a', 'b', 'c'])
  })

  test('is each controller’s own, and follows objects in and out', async () => {
    const theirs = { selector: { matchLabels: { owner: 'them' } } }
    const other = { ...forWidgets(all, undefined, narrowed(theirs)), name: 'other' }
    const whole = { ...forWidgets(all, undefined, narrowed({})), name: 'whole' }
    const rig = await settled([forWidgets(all, undefined, narrowed()), other, whole], objects)
    await rig.change((cluster) => cluster.patch(ConfigMap, at('a'), relabel('them')))
    expect(['test', 'other', 'whole'].map((id) => names(lastSeen(rig, id)))).toEqual([
      ['b'],
      ['a'],
      ['a', 'b', 'c'],
    ])
    rig.ran()
    await rig.change((cluster) => cluster.patch(ConfigMap, at('c'), { data: { k: '2' } }))
    expect(rig.finished().map(({ reconcile }) => reconcile.loop.id)).toEqual(['whole'])
  })

  test('keeps its own codec beside another that is spelt differently and selects the same', async () => {
    const Bare = kind({ apiVersion: 'v1', kind: 'ConfigMap', plural: 'configmaps', scope: 'Namespaced' })
    const uses = [reads(Widget), reads(Bare, { watchNames: ['a'] })]
    const byName = { ...forWidgets(() => list(Bare), undefined, { uses }), name: 'by-name' }
    const byField = forWidgets(all, undefined, narrowed({ fieldSelector: 'metadata.name=a' }))
    const rig = await launch([byName, byField], objects)
    await rig.idle()
    expect(lastSeen(rig)).toMatchObject([{ data: { k: '1' } }])
  })

  test('hides an object from a cached get, and not from a fresh one', async () => {
    function* both() {
      return [yield* get(ConfigMap, at('c')), (yield* get(ConfigMap, at('c'), { fresh: true }))?.data]
    }
    const looker = forWidgets(both, ([, data]) => (data ? [create(ConfigMap, ours('saw'))] : []), narrowed())
    expect(reconcileOnce(looker, 'default/w', { objects }).observed).toEqual([null, { k: '1' }])
    expect(await plan(looker, { objects })).toMatchObject([{ actions: [{ type: 'create' }] }])
    const rig = await launch(looker, objects)
    await rig.idle()
    expect(lastSeen(rig)).toEqual([null, { k: '1' }])
  })

  test.each<[UseOptions, () => Generator, string]>([
    [{ watchNames: ['a'] }, () => get(ConfigMap, at('b')), 'add it to watchNames'],
    [{ fieldSelector: 'metadata.name!=b' }, () => get(ConfigMap, at('b')), 'metadata.name!=b leaves out'],
    [
      { selector },
      () => list(ConfigMap, { selector: { matchLabels: { owner: 'x' } } }),
      'select only owner=us',
    ],
    [{ watch: false }, () => list(ConfigMap), 'it is not watched: add { fresh: true }'],
    [{}, () => served(ConfigMap), '{ optional: true }'],
  ])('refuses a read that it could never answer: %j', async (options, read, message) => {
    const reader = forWidgets(read as typeof all, undefined, narrowed(options))
    const rig = await launch(reader, objects)
    await rig.idle()
    expect(messages(rig)).toEqual([expect.stringContaining(message)])
    expect(() => reconcileOnce(reader, 'default/w', { objects })).toThrow(message)
  })

  test.each<[() => Use[], string]>([
    [() => [reads(ConfigMap, { selector: labels as never })], 'put labels under matchLabels'],
    [() => [reads(ConfigMap, { selector: { matchLabels: { a: 'b,c=d' } } })], 'not a valid label value'],
    [() => [reads(ConfigMap, { fieldSelector: 'a in (b)' })], 'neither FIELD=VALUE nor FIELD!=VALUE'],
    [() => [reads(ConfigMap, { watchNames: [''] })], 'cannot name an object'],
    [() => [reads(ConfigMap, { selector }), writes(ConfigMap, ['delete'])], 'differ in selector'],
    [() => [reads(ConfigMap, { optional: true }), manages(ConfigMap)], 'differ in optional'],
  ])('refuses a faulty entry at the start: %#', (uses, message) => {
    const faulty = { ...forWidgets(all), uses: () => [reads(Widget), ...uses()] }
    expect(() => configure([faulty], {}, () => undefined)).toThrow(message)
  })
})

describe('a write beside a selection', () => {
  test.each([ensure, apply] as (typeof ensure)[])(
    'names an unselected object that has its name: %p',
    async (keep) => {
      const keeper = forWidgets(
        withChild,
        ({ child }) => keep(ConfigMap, child, { metadata: { ...at('w'), labels }, data: { k: 'ours' } }),
        narrowed(),
      )
      const rig = await launch(keeper, [widget('w'), configMap('w', { k: 'theirs' })])
      await rig.pass(600)
      expect([...new Set(messages(rig))]).toEqual([
        expect.stringContaining('ConfigMap default/w exists, but outside the selection owner=us'),
      ])
      expect(rig.finished().length).toBeLessThan(20)
      expect(rig.cluster.get(ConfigMap, at('w'))?.data).toEqual({ k: 'theirs' })
      await rig.change((cluster) => cluster.patch(ConfigMap, at('w'), relabel('us')))
      expect(rig.cluster.get(ConfigMap, at('w'))?.data).toEqual({ k: 'ours' })
    },
  )

  test('is refused if it would create what the controller cannot see', async () => {
    const rig = await launch(
      forWidgets(withChild, () => [create(ConfigMap, configMap('w'))], narrowed()),
      [widget('w')],
    )
    await rig.idle()
    expect(messages(rig)).toEqual([
      expect.stringContaining('give it labels that meet the selection owner=us'),
    ])
    expect(rig.cluster.manifests(ConfigMap)).toEqual([])
  })

  test('may let an object go, which is told and awaited', async () => {
    const releaser = forWidgets(
      withChild,
      ({ child }) => (child ? [patch(ConfigMap, child, relabel(null) as never)] : []),
      narrowed(),
    )
    const rig = await settled(releaser, [widget('w')])
    await rig.change((cluster) => cluster.create(ours('x')))
    rig.meddle((cluster) => cluster.create(ours('w')))
    await rig.idle(rig.isSending)
    rig.lag(ConfigMap)
    await rig.change((cluster) => cluster.patch(Widget, at('w'), { spec: { size: 2 } }))
    expect(rig.reports).toContainEqual(
      expect.objectContaining({ type: 'notice', fields: expect.objectContaining({ object: 'default/w' }) }),
    )
    expect(rig.ran()).toEqual(['w'])
    await rig.catchUp()
    expect(lastSeen(rig)).toMatchObject({ child: null })
  })

  test.each(['patch', 'delete'])('does not wait for a watch that will never show it: %s', async (verb) => {
    function* observe(key: Key) {
      return { widget: yield* get(Widget, key), child: yield* get(ConfigMap, key, { fresh: true }) }
    }
    const writer = forWidgets(
      observe,
      ({ widget, child }) => {
        if (!child) return []
        return [
          verb === 'patch'
            ? patch(ConfigMap, child, { data: { k: `${widget?.spec.size}` } })
            : remove(ConfigMap, child),
        ]
      },
      narrowed(),
    )
    const rig = await settled(writer, [widget('w')])
    await rig.change((cluster) => cluster.create(configMap('w')))
    for (const size of [2, 3])
      await rig.change((cluster) => cluster.patch(Widget, at('w'), { spec: { size } }))
    expect(rig.ran()).toEqual(['w', 'w'])
  })

  test('is awaited in each selection of its kind', async () => {
    const Second: Kind = { ...ConfigMap }
    function* observe(key: Key) {
      return { widget: yield* get(Widget, key), child: yield* get(Second, key) }
    }
    const uses = [reads(Widget), manages(ConfigMap, { watch: false }), reads(Second, { selector })]
    const rig = await launch(
      forWidgets(observe, ({ child }) => (child ? [] : [create(ConfigMap, ours('w'))]), { uses }),
      [widget('w')],
    )
    rig.lag(ConfigMap)
    await rig.idle()
    await rig.change((cluster) => cluster.patch(Widget, at('w'), { spec: { size: 2 } }))
    await rig.catchUp()
    expect(rig.requests.filter((one) => one.startsWith('create'))).toHaveLength(1)
  })
})

test.each(['watch', 'list'])('an object that leaves by a %s is not taken for deleted', async (how) => {
  const uses = [reads(Widget, { selector }), manages(ConfigMap)]
  const cleaner = forWidgets(
    withChild,
    ({ widget, child }) => (!widget && child ? [remove(ConfigMap, child)] : []),
    { uses },
  )
  const rig = await settled(
    cleaner,
    ['a', 'b'].flatMap((name) => [widget(name, { size: 1 }, { labels }), configMap(name)]),
  )
  rig.lag(Widget)
  await rig.change(
    (cluster) => cluster.patch(Widget, at('a'), relabel('them')) && cluster.remove(Widget, at('b')),
  )
  await (how === 'watch' ? rig.catchUp() : rig.relist(Widget))
  expect(names(rig.cluster.manifests(ConfigMap))).toEqual(['a'])
  expect(rig.keys()).toEqual([])
})

describe('an optional kind', () => {
  const mirror = controller({
    name: 'test',
    for: ConfigMap,
    uses: () => [reads(ConfigMap), manages(Widget, { optional: true })],
    *observe(key) {
      return { key, isServed: yield* served(Widget), found: yield* get(Widget, key) }
    },
    reconcile: ({ key, isServed, found }) =>
      isServed ? ensure(Widget, found, { metadata: key, spec: { size: 1 } }) : [],
  })
  const objects = [configMap('a')]

  test('that gives the keys is not taken for deleted while it is not served', async () => {
    const uses = [reads(Widget, { optional: true })]
    const rig = await settled(
      forWidgets((key) => get(Widget, key), undefined, { uses }),
      [widget('w')],
    )
    const notFound = { type: 'status', code: 404, reason: 'NotFound', message: 'no such version' } as const
    for (const { sink } of [...rig.simulation.replicas[0]!.watches]) sink.end(notFound)
    await rig.idle()
    expect(rig.ran()).toEqual([])
    await rig.pass(6)
    expect(lastSeen(rig)).toMatchObject({ spec: { size: 1 } })
    await rig.change((cluster) => cluster.remove(Widget, at('w')))
    expect(lastSeen(rig)).toBeNull()
  })

  test('comes and goes while the controller runs', async () => {
    const rig = await launch(mirror, objects)
    await rig.idle()
    for (const isServed of [false, true, false, true]) {
      rig.simulation.setServed(Widget, isServed)
      await rig.pass(6)
      expect(lastSeen(rig)).toMatchObject({ isServed, found: isServed ? { spec: { size: 1 } } : null })
      expect(rig.engine.unsynced()).toEqual([])
      rig.ran()
      await rig.pass(60)
      expect(rig.reports).toEqual([])
    }
  })

  test.each([[[]], [['Widget']]])(
    'can be lacking for plan, simulate and reconcileOnce: %j',
    async (unserved) => {
      const count = 1 - unserved.length
      expect(await plan(mirror, { objects, unserved })).toHaveLength(count)
      expect(reconcileOnce(mirror, 'default/a', { objects, unserved }).actions).toHaveLength(count)
      const simulated = await simulate(mirror, { objects, unserved })
      expect([simulated.settled, simulated.objects.length]).toEqual([true, 1 + count])
    },
  )

  describe('under check', () => {
    const world = arbitraryObjects(ConfigMap).map((objects) => ({ objects }))
    const options = { world, seed: 1, runs: 25, editable: [ConfigMap] }
    const parent = (asks: boolean) =>
      controller({
        name: 'parent',
        for: ConfigMap,
        uses: () => [reads(ConfigMap), manages(Widget, { optional: true, selector })],
        *observe(key) {
          const isServed = asks ? yield* served(Widget) : true
          return { own: yield* get(ConfigMap, key), isServed, found: yield* get(Widget, key) }
        },
        reconcile: ({ own, isServed, found }) =>
          own && isServed
            ? ensure(Widget, found, { metadata: childOf(ConfigMap, own, { labels }), spec: { size: 1 } })
            : [],
      })

    test('comes and goes, which a controller that asks survives', async () => {
      expect((await check(parent(true), options)).faults?.crd).toBeGreaterThan(1)
    })

    test('fails a controller that does not ask', async () => {
      await expect(check(parent(false), options)).rejects.toThrow(/uninstalls Widget/)
    })
  })

  test('is the only one that can be lacking', async () => {
    await expect(plan(mirror, { objects, unserved: ['Widgets'] })).rejects.toThrow('did you mean "Widget"?')
  })
})

test('RBAC keeps to the watched names, and asks for no watch that is not made', () => {
  const uses = [reads(Widget), manages(ConfigMap, { watchNames: ['a', 'b'], names: ['b', 'c'] })]
  const Other = { ...Widget, kind: 'Other', plural: 'others' }
  const operator = forWidgets(all, undefined, { uses: [...uses, reads(Other, { watch: false })] })
  const role = manifests(operator, { namespace: 'ops', image: 'x' }).find(
    ({ kind }) => kind === 'ClusterRole',
  )
  const rules = (role?.rules as { resources: string[] }[]).filter(
    ({ resources }) => !resources[0]?.startsWith('widgets'),
  )
  expect(rules).toEqual([
    { apiGroups: [''], resources: ['configmaps'], verbs: ['create'] },
    {
      apiGroups: [''],
      resources: ['configmaps'],
      resourceNames: ['b'],
      verbs: ['delete', 'get', 'list', 'patch', 'watch'],
    },
    { apiGroups: [''], resources: ['configmaps'], resourceNames: ['a'], verbs: ['get', 'list', 'watch'] },
    { apiGroups: ['example.com'], resources: ['others'], verbs: ['get', 'list'] },
  ])
})
