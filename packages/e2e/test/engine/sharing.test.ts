import { describe, expect, test } from '@jest/globals'
import { controller, create, get, kind, list, manages, reads, struct, type Use } from '@purekube/core'
import { at, ConfigMap, configMap, forWidgets, settled, widget, Widget } from '@purekube/e2e/engine'

/** The names of the objects that each codec has been given. An index sees all that the cache keeps. */
const decoded = new Map<string, Set<string>>()
const spied = (label: string, base, codec = base.codec) =>
  kind({
    ...base,
    codec,
    indexes: {
      spy({ metadata }) {
        decoded.set(label, (decoded.get(label) ?? new Set<string>()).add(metadata.name))
        return []
      },
    },
  })
const Full = spied('Full', ConfigMap)
const Twin = spied('Twin', ConfigMap)
const Meta = spied('Meta', ConfigMap, struct({}))

const inA = { namespaces: ['a'] }
function* groups() {
  return (yield* list(Widget)).flatMap(({ spec }) => spec.group ?? [])
}
const moving = { namespaces: groups }
const naming = (group: string) => widget('w', { size: 1, group })
const spread = ['a', 'b', 'c'].map((namespace) => configMap(namespace, { k: 'v' }, { namespace }))

const using = (uses: Use[], number = 0) =>
  controller({
    name: `user${number}`,
    for: 'singleton',
    uses: () => [reads(Widget), ...uses],
    observe: () => list(Widget),
    reconcile: () => [],
  })

async function start(controllers) {
  decoded.clear()
  const rig = await settled(controllers, [naming('a'), ...spread])
  const watches = () =>
    [...rig.simulation.replicas[0]!.watches]
      .map(({ collection }) => collection)
      .filter(({ plural }) => plural === 'configmaps')
      .map((one) => `${one.fieldSelector ?? one.namespace ?? '*'}${one.metadataOnly ? ' metadata' : ''}`)
      .sort()
  const kept = () =>
    Object.fromEntries([...decoded].map(([label, names]) => [label, [...names].sort().join('')]))
  return { ...rig, watches, kept }
}

describe.each([
  ['one controller', (uses: Use[]) => [using(uses)]],
  ['one controller, in reverse', (uses: Use[]) => [using(uses.toReversed())]],
  ['a controller each', (uses: Use[]) => uses.map((use, i) => using([use], i))],
  ['a controller each, in reverse', (uses: Use[]) => uses.toReversed().map((use, i) => using([use], i))],
])('an entry costs nothing outside its namespaces and names: %s', (_, arrange) => {
  test.each([
    [
      'content beside metadata everywhere',
      [reads(Full, inA), reads(Meta)],
      ['* metadata', 'a'],
      { Full: 'a', Meta: 'abc' },
    ],
    [
      'content of one name',
      [reads(Full, { watchNames: ['a'] }), reads(Meta)],
      ['* metadata', 'metadata.name=a'],
      { Full: 'a', Meta: 'abc' },
    ],
    [
      'content beside metadata elsewhere',
      [reads(Full, inA), reads(Meta, { namespaces: ['a', 'b'] })],
      ['a', 'b metadata'],
      { Full: 'a', Meta: 'ab' },
    ],
    ['content beside other content', [reads(Full, inA), reads(Twin)], ['*'], { Full: 'a', Twin: 'abc' }],
    ['metadata beside content', [reads(Meta, inA), reads(Full)], ['*'], { Meta: 'a', Full: 'abc' }],
    ['one kind twice', [reads(Full, inA), reads(Full)], ['*'], { Full: 'abc' }],
  ])('%s', async (_, uses, watches, kept) => {
    const rig = await start(arrange(uses))
    await rig.change((cluster) => cluster.patch(ConfigMap, at('c', 'c'), { data: { k: 'w' } }))
    expect([rig.watches(), rig.kept()]).toEqual([watches, kept])
  })

  test.each([
    ['metadata everywhere', reads(Meta), ['* metadata', 'a'], ['* metadata', 'b'], { Meta: 'abc' }],
    ['other content everywhere', reads(Twin), ['*', 'a'], ['*', 'b'], { Twin: 'abc' }],
    ['metadata in a namespace', reads(Meta, inA), ['a', 'a metadata'], ['a metadata', 'b'], { Meta: 'a' }],
    ['the same kind in a namespace', reads(Full, inA), ['a'], ['a', 'b'], {}],
    ['the same generator', reads(Full, moving), ['a'], ['b'], {}],
  ])('a generator that moves, beside %s', async (_, other, before, after, kept) => {
    const rig = await start(arrange([reads(Full, moving), other]))
    expect([rig.watches(), rig.kept()]).toEqual([before, { Full: 'a', ...kept }])
    await rig.change((cluster) => cluster.patch(Widget, at('w'), { spec: { group: 'b' } }))
    expect([rig.watches(), rig.kept()]).toEqual([after, { Full: 'ab', ...kept }])
  })
})

test('the kinds that a controller has under one generator share its watches', async () => {
  const rig = await start(using([reads(Full, moving), reads(Meta, moving)]))
  expect([rig.watches(), rig.kept()]).toEqual([['a'], { Full: 'a', Meta: 'a' }])
})

test('a generator uses the watch that has its kind everywhere', async () => {
  const rig = await start([using([reads(Full, moving)]), using([reads(Full)], 1)])
  expect(rig.watches()).toEqual(['*'])
})

test('a custom resource is sent whole only where it may be applied', async () => {
  const Bare = kind({ ...Widget, kind: 'Gadget', plural: 'gadgets', codec: struct({}), indexes: {} })
  const rig = await start([using([reads(Bare)]), using([manages(Bare, inA)], 1)])
  const gadgets = [...rig.simulation.replicas[0]!.watches]
    .filter(({ collection }) => collection.plural === 'gadgets')
    .map(({ collection }) => `${collection.namespace} ${collection.metadataOnly}`)
  expect(gadgets.sort()).toEqual(['a undefined', 'undefined true'])
})

describe('a key sees its own write through an entry with another watch', () => {
  /** It makes a ConfigMap through `Meta`, and notes whether `Full` shows it once the Widget names its namespace. */
  async function maker(...others) {
    const seen: boolean[] = []
    const making = forWidgets(
      function* (key) {
        const made = yield* get(Meta, at('new', 'b'))
        const named = (yield* get(Widget, key))?.spec.group === 'b'
        if (made && named) seen.push((yield* get(Full, at('new', 'b'))) !== null)
        return { made, wanted: (yield* get(Widget, key))?.spec.size === 2 }
      },
      ({ made, wanted }) => (wanted && !made ? [create(Meta, { metadata: at('new', 'b') })] : []),
      { uses: [reads(Widget), manages(Meta), reads(Full, moving)] },
    )
    const rig = await start([making, ...others])
    const edit = (spec: object) => rig.change((cluster) => cluster.patch(Widget, at('w'), { spec }))
    /** Keeps back the events of the watch in `b`, until the result is called. */
    function stall() {
      const { sink } = [...rig.simulation.replicas[0]!.watches].find(
        (one) => one.collection.namespace === 'b',
      )!
      const { event } = sink
      const held: Parameters<typeof event>[0][] = []
      sink.event = (one) => void held.push(one)
      return () => held.forEach(event)
    }
    return { rig, seen, edit, stall }
  }

  test('that lags', async () => {
    const { rig, seen, edit, stall } = await maker()
    await edit({ group: 'b' })
    const release = stall()
    await edit({ size: 2 })
    expect(seen).toEqual([])
    release()
    await rig.idle()
    expect(seen).toEqual([true])
  })

  test('that lags, and that its generator joins after the write', async () => {
    const { seen, edit, stall } = await maker(using([reads(Full, { namespaces: ['b'] })]))
    stall()
    await edit({ size: 2 })
    await edit({ group: 'b' })
    expect(seen).toEqual([true])
  })
})
