// Work and memory are counted here, and never timed.
import { describe, expect, test } from '@jest/globals'
import { childOf, get, list, ownedBy, reads } from '@purekube/core'
import { at, ConfigMap, configMap, forWidgets, launch, settled, widget, Widget } from '@purekube/e2e/engine'

const names = (count: number, prefix = 'n') => Array.from({ length: count }, (_, i) => `${prefix}${i}`)

describe.each([false, true])('a list across many namespaces (fresh: %s)', (fresh) => {
  const across = (namespaces) =>
    forWidgets(
      function* ({ name }) {
        const found = yield* list(ConfigMap, { selector: { matchLabels: { owner: name } }, fresh })
        return found.map(({ metadata }) => metadata.namespace)
      },
      undefined,
      { uses: [reads(Widget), reads(ConfigMap, { namespaces })] },
    )
  const owned = (namespace: string) => configMap('c', {}, { namespace, labels: { owner: 'a' } })
  const seen = (rig) => rig.finished().map(({ reconcile }) => [reconcile.key, reconcile.observed])

  test('waits once, however many of them have yet to be listed', async () => {
    const rig = await launch(across(names(30)), [widget('a'), owned('n29')])
    // One reply at a time, with a turn for the key after each.
    const { requests } = rig.simulation.replicas[0]!
    const held = requests.splice(1)
    for (const request of held) {
      await rig.idle()
      requests.push(request)
    }
    await rig.idle()
    expect(seen(rig)).toEqual([['default/a', ['n29']]])
    expect(rig.reports.filter(({ type }) => type === 'started')).toHaveLength(2)
  })

  test('sees and hears of just those namespaces, as they change and move', async () => {
    function* finder() {
      return (yield* get(Widget, at('a')))?.spec.group?.split(',') ?? []
    }
    const rig = await settled(across(finder), [widget('a', { size: 1, group: 'n0,n1' }), widget('b')])
    await rig.change((cluster) => cluster.create(owned('n1')))
    await rig.change((cluster) => cluster.create(owned('n2')))
    expect(seen(rig)).toEqual([['default/a', ['n1']]])
    await rig.change((cluster) => cluster.patch(Widget, at('a'), { spec: { group: 'n0,n2' } }))
    expect(seen(rig).findLast(([key]) => key === 'default/a')).toEqual(['default/a', ['n2']])
    rig.ran()
    await rig.change((cluster) => cluster.remove(ConfigMap, at('c', 'n1')))
    await rig.change((cluster) => cluster.remove(ConfigMap, at('c', 'n2')))
    expect(seen(rig)).toEqual([['default/a', []]])
  })
})

test('a child wakes its owner alone, among many in one namespace', async () => {
  const owning = forWidgets(function* (key) {
    return yield* ownedBy(ConfigMap, (yield* get(Widget, key))!)
  })
  const rig = await settled(
    owning,
    names(40).map((name) => widget(name)),
  )
  await rig.change((cluster) =>
    cluster.create(configMap('n7', {}, childOf(Widget, cluster.get(Widget, at('n7'))!))),
  )
  expect(rig.ran()).toEqual(['n7'])
})
