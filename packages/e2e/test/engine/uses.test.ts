import { describe, expect, test } from '@jest/globals'
import { configure } from '@purekube/adapter/internal/config'
import {
  ask,
  controller,
  create,
  env,
  file,
  get,
  group,
  integer,
  list,
  manages,
  reads,
  struct,
  system,
  withDefault,
  writes,
} from '@purekube/core'
import type { Use } from '@purekube/core'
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

describe('uses is the whole truth', () => {
  const make = (name: string, namespace?: string) => create(ConfigMap, { metadata: at(name, namespace) })

  test.each<[string, Use[]]>([
    ['add reads(ConfigMap)', []],
    ['its entry for ConfigMap has another kind value', [reads({ ...ConfigMap })]],
    ["add reads(ConfigMap, { namespaces: ['default'] })", [reads(ConfigMap, { namespaces: ['other'] })]],
    ["add writes(ConfigMap, ['create'])", [reads(ConfigMap)]],
    ["add writes(ConfigMap, ['create'])", [writes(ConfigMap, ['create'], { names: ['x'] })]],
    [
      "add writes(ConfigMap, ['create'], { namespaces: ['other'] })",
      [manages(ConfigMap, { namespaces: ['default'] })],
    ],
  ])('what lies outside is refused, with the fix: %s', async (fix, uses) => {
    const stray = forWidgets(withChild, () => [make('x'), make('y', 'other')], {
      uses: [reads(Widget), ...uses],
    })
    const rig = await launch(stray, [widget('a')])
    await rig.idle()
    expect(rig.finished()[0]).toMatchObject({
      fault: 'refused',
      outcome: { message: expect.stringContaining(fix) },
    })
    expect(rig.cluster.list(ConfigMap)).toEqual([])
  })

  test('so is a query to an undeclared system', async () => {
    const Dns = system({ name: 'dns', queries: { lookUp: { input: t.null, answer: t.null } } })
    const rig = await launch(
      forWidgets(() => ask(Dns, 'lookUp', null)),
      [widget('a')],
    )
    await rig.idle()
    expect(rig.finished()[0]?.outcome).toMatchObject({ message: expect.stringContaining('add talksTo()') })
  })

  function* namespaces() {
    return (yield* list(Widget)).flatMap(({ spec }) => spec.group ?? [])
  }
  const roaming = controller({
    name: 'roaming',
    for: ConfigMap,
    uses: () => [reads(Widget), reads(ConfigMap, { namespaces })],
    *observe() {
      return (yield* list(ConfigMap)).map(({ metadata }) => metadata.namespace)
    },
    reconcile: () => [],
  })

  test('a key still wakes after a namespace that it read has left and come back', async () => {
    const reading = forWidgets(
      () => get(ConfigMap, at('c', 'one')),
      () => [],
      { uses: [reads(Widget), reads(ConfigMap, { namespaces })] },
    )
    const naming = widget('b', { size: 1, group: 'one' })
    const rig = await settled(reading, [widget('a'), naming])
    await rig.change((cluster) => cluster.remove(Widget, at('b')))
    await rig.change((cluster) => cluster.create(naming))
    rig.ran()
    await rig.change((cluster) => cluster.create(configMap('c', {}, { namespace: 'one' })))
    expect(rig.ran()).toContain('a')
  })

  test('watches and keys follow the namespaces that cached objects name', async () => {
    const spread = ['one', 'two', 'three'].map((namespace) => configMap('c', {}, { namespace }))
    const rig = await settled(roaming, [widget('a', { size: 1, group: 'one' }), ...spread])
    const watched = () =>
      [...rig.simulation.replicas[0]!.watches].flatMap(({ collection }) => collection.namespace ?? [])
    expect(watched()).toEqual(['one'])
    await rig.change((cluster) => cluster.create(widget('b', { size: 1, group: 'two' })))
    expect(rig.finished().map(({ reconcile }) => reconcile.observed)).toEqual([
      ['one', 'two'],
      ['one', 'two'],
    ])
    rig.ran()
    await rig.change((cluster) => cluster.remove(Widget, at('a')))
    expect([watched(), rig.ran(), rig.keys()]).toEqual([['two'], ['two/c'], ['two/c']])
  })
})

test('nothing acts on a partial cache: a key waits for what it reads, and for nothing else', async () => {
  const choosy = forWidgets(function* (key) {
    return key.name === 'a' ? yield* get(ConfigMap, key) : null
  })
  const rig = await launch(choosy, [widget('a'), widget('b'), configMap('a')])
  const { requests } = rig.simulation.replicas[0]!
  const held = requests.splice(1)
  await rig.pass(20)
  expect([rig.ran(), rig.engine.unsynced()]).toEqual([['b'], ['configmaps has not been listed yet']])
  await rig.pass(40)
  expect([rig.ran(), rig.engine.unsynced()]).toEqual([[], ['configmaps is taking over 30 s to list']])
  requests.push(...held)
  await rig.idle()
  expect(rig.finished().map(({ reconcile }) => reconcile.observed)).toMatchObject([{ metadata: at('a') }])
})

describe('config', () => {
  const tuned = controller({
    name: 'tuned',
    for: 'singleton',
    config: struct({
      path: t.string,
      limits: withDefault(struct({ size: withDefault(integer, 3) }), { size: 3 }),
    }),
    *resolve({ path, limits }) {
      return { ...limits, text: yield* file(path), user: yield* env('WHO') }
    },
    uses: () => [],
    *observe() {},
    reconcile: () => [],
  })
  const resolve = (
    settings: Record<string, unknown>,
    runnable = group('both', [tuned, forWidgets(withChild)]),
  ) =>
    configure([runnable], settings, (read) => {
      if (read.type === 'file' && read.path !== 'there') throw new Error(`${read.path}: no such file`)
      return read.type
    })

  test('settings get their defaults, are resolved, and are shared by a group', () => {
    const config = { size: 3, text: 'file', user: 'env' }
    expect(resolve({ both: { path: 'there' } })).toMatchObject([
      { id: 'both/tuned', config },
      { id: 'both/test', config },
    ])
  })

  test.each([
    [{ booth: {} }, 'config: unknown controller "booth" (known: both)'],
    [{ both: { path: 'there', pat: 1 } }, 'config of both: pat: unknown key (known: path, limits)'],
    [{ both: { path: 'there', limits: { sise: 1 } } }, 'config of both: limits.sise: unknown key'],
    [
      { both: { path: 'there', limits: { size: 1.5 } } },
      'config of both: limits.size: expected an integer, found a number',
    ],
    [{}, 'config of both: path: expected a string, found nothing'],
    [{ both: [] }, 'config of both: expected an object, found a list'],
    [{ both: { path: 'gone' } }, 'config of both: path: gone: no such file'],
  ])('%j is bad input', (settings, message) => {
    expect(() => resolve(settings)).toThrow(expect.objectContaining({ name: 'InputError', message }))
  })
})
