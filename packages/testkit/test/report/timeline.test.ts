import { expect, test } from '@jest/globals'
import { create, ensureStatus, get, kind, manages, now, reads, requeueAfter } from '@purekube/core'
import type { Manifest, Runnable } from '@purekube/core'
import { loopsOf } from '@purekube/adapter/internal/config'
import { at, ConfigMap, configMap, forWidgets, widget, Widget, withChild } from '@purekube/e2e/engine'
import { check, simulate } from '@purekube/testkit'
import * as fc from 'fast-check'
import { formatDuration } from '../../src/report/duration.js'
import { failureOf } from '../../src/report/failure.js'
import { Timeline } from '../../src/report/timeline.js'
import { settle } from '../../src/simulation/settle.js'
import { Simulation } from '../../src/simulation/simulation.js'

/** The report of a story, each of whose steps is taken at rest. */
async function reportOf(
  controller: Runnable,
  objects: Manifest[],
  ...steps: ((on: Simulation) => unknown)[]
) {
  const [world, loops] = [{ objects }, loopsOf(controller, undefined)]
  const simulation = new Simulation({ world, loops })
  const { lines } = new Timeline(simulation, true)
  for (const step of [() => simulation.start(), ...steps]) {
    step(simulation)
    await settle(simulation, 50, () => false)
  }
  return failureOf({
    controller: 'test',
    law: 'a rule',
    message: 'no',
    runs: 1,
    replay: '',
    world,
    lines,
    loops,
  })
}

const resize = (size: number) => (simulation: Simulation) =>
  simulation.act('someone', (cluster) => cluster.patch(Widget, widget('a').metadata, { spec: { size } }))

const makesOnce = forWidgets(withChild, ({ widget, child, key }) =>
  widget && !child ? [create(ConfigMap, { metadata: key })] : [],
)

test.each([
  [0.25, '0.25s'],
  [59.9999, '1m'],
  [330, '5m 30s'],
  [3599.7, '1h'],
  [3605, '1h'],
  [183_600, '2d 3h'],
])('%d seconds are %s', (seconds, text) => expect(formatDuration(seconds)).toBe(text))

test("a key's last empty plan is shown, and no earlier one", async () => {
  const { message, diagram } = await reportOf(makesOnce, [widget('a')], resize(5), resize(6))
  expect(message.match(/plans nothing/g)).toHaveLength(1)
  expect(message).toMatch(/5 -> 6\n.*test default\/a\n +sees Widget a; ConfigMap a\n +plans nothing\n\n/)
  expect(diagram).toBe(`sequenceDiagram
  participant other1 as someone
  participant api as API server
  participant key1 as test default/a
  api-->>key1: sees Widget a#59; no ConfigMap a
  Note over key1: plans create ConfigMap a
  key1->>api: creates ConfigMap a
  other1->>api: changes Widget a: spec.size: 1 -> 5
  other1->>api: changes Widget a: spec.size: 5 -> 6
  api-->>key1: sees Widget a#59; ConfigMap a
  Note over key1: plans nothing
  Note over other1,key1: test breaks "a rule": no`)
})

test('a turn of the test is told only if a key then does something', async () => {
  const turn = (text: string) => (simulation: Simulation) => simulation.note('test', text)
  const { message } = await reportOf(makesOnce, [widget('a')], turn('idle turn'), resize(5), (simulation) => {
    simulation.act('someone', (cluster) => cluster.remove(ConfigMap, widget('a').metadata))
    turn('busy turn')(simulation)
  })
  expect(message.match(/\w+ turn/g)).toEqual(['busy turn'])
})

test('an empty plan that came from a stale view is shown', async () => {
  const lag = '0 v1/configmaps'
  const { message } = await reportOf(
    makesOnce,
    [widget('a'), configMap('a', {})],
    ({ lagging }) => lagging.add(lag),
    (simulation) => simulation.act('someone', (cluster) => cluster.remove(ConfigMap, widget('a').metadata)),
    resize(5),
    ({ lagging }) => lagging.delete(lag),
  )
  expect(message).toMatch(/ConfigMap a \(STALE: a is gone\)\n +plans nothing\n[^]*creates ConfigMap a/)
})

test('polling is told once, and many idle keys do not drown the story', async () => {
  const polling = forWidgets(withChild, () => [requeueAfter(600)])
  const many = [...'abcdefghij'].map((name) => widget(name))
  const { message } = await reportOf(polling, many)
  expect(message.match(/plans only requeue after 10m \(\d+ times\)/g)).toHaveLength(5)
})

test('what someone creates is shown with its content, unless that is secret', async () => {
  const Token = kind({
    apiVersion: 'example.com/v1',
    kind: 'Token',
    plural: 'tokens',
    scope: 'Namespaced',
    sensitive: true,
  })
  const reader = forWidgets(
    (key) => get(Token, key),
    () => [],
    { uses: [reads(Widget), reads(Token)] },
  )
  const secrets = (name: string) => [
    { apiVersion: 'v1', kind: 'Secret', metadata: { name }, data: { password: 'aHVzaA==' } },
    { apiVersion: 'example.com/v1', kind: 'Token', metadata: { name, annotations: { copy: 'hush' } } },
  ]
  const { message, diagram } = await reportOf(reader, secrets('old'), (simulation) =>
    simulation.act('someone', (cluster) =>
      [widget('a', { size: 7 }), ...secrets('new')].map((one) => cluster.create(one)),
    ),
  )
  expect(message).toMatch(/creates Widget .*a\n +\{"spec":\{"size":7\}\}\n/)
  expect(message.match(/its content is withheld/g)).toHaveLength(4)
  expect(message + diagram).not.toMatch(/hush|aHVzaA/)
})

test("a refused write is told once, in the server's words", async () => {
  const careless = forWidgets(
    withChild,
    ({ key }) => [create(ConfigMap, { metadata: { ...key, name: 'Not_A_Name' } })],
    { uses: [reads(Widget), manages(ConfigMap)] },
  )
  const { timeline, diagram } = await simulate(careless, { objects: [widget('a')] })
  expect(timeline.slice(1)).toEqual([
    expect.stringMatching(
      /create ConfigMap Not_A_Name is refused: .*metadata\.name: Invalid value.* times\)$/,
    ),
  ])
  expect((await reportOf(careless, [widget('a')])).message.match(/plans create/g)).toHaveLength(1)
  expect(diagram).toMatch(
    /key1-xapi: create ConfigMap Not_A_Name is refused[^]*: Did not settle\.<br\/>test default\/a keeps/,
  )
})

test('periodic work is folded between its first round and its last', async () => {
  const start = Date.parse('2030-01-01T00:00:00Z')
  const renewing = forWidgets(
    function* (key) {
      return { widget: yield* get(Widget, key), time: yield* now() }
    },
    ({ widget, time }) => {
      const round = Math.floor((time - start) / 600_000)
      const renewal = ensureStatus(Widget, widget!, { note: `${round}` })
      return round < 12 ? [...renewal, requeueAfter(600)] : renewal
    },
  )
  const result = await simulate(renewing, { objects: [widget('a')], now: '2030-01-01T00:00:00Z' })
  expect(result).toEqual({
    settled: true,
    timeline: [
      '   0.0s  test default/a',
      '           changes Widget a: status.note: "0"',
      '    10m  ...',
      '           the last step comes 11 more times, over 1h 50m',
      '     2h  test default/a',
      '           changes Widget a: status.note: "11" -> "12"',
    ],
    repeating: [],
    objects: expect.any(Array),
    seconds: 7200,
  })
  expect(result.diagram).toContain('key1->>api: [2h] changes Widget a')
})

test('a failure of check has a diagram that ends in its verdict', async () => {
  const world = fc.constant({ objects: [widget('a')] })
  await expect(
    check(makesOnce, { world, seed: 1, atRest: { 'never; ever': () => false } }),
  ).rejects.toMatchObject({
    diagram: expect.stringMatching(/^sequenceDiagram\n[^]*: test breaks "never#59; ever": .*$/),
  })
})

test('a long timeline keeps the edit in its middle, and counts what it leaves out', async () => {
  const chatter = (prefix) =>
    Array.from(
      { length: 60 },
      (_, i) => (simulation: Simulation) =>
        simulation.act('neighbour', (cluster) => cluster.create(configMap(`${prefix}${i}`))),
    )
  const steps = [...chatter('early'), resize(2), ...chatter('late')]
  const { message } = await reportOf(makesOnce, [widget('a')], ...steps)
  expect(message).toMatch(
    /creates ConfigMap a\n[^]*\d+ more steps\n.*someone\n.*spec.size: 1 -> 2\n[^]*\d+ more steps[^]*ConfigMap late59\n/,
  )
  const left = [...message.matchAll(/(\d+) more steps/g)].reduce((sum, [, count]) => sum + Number(count), 0)
  expect(left + message.match(/ConfigMap (early|late)/g).length).toBe(120)
  expect(message.split('\n').length).toBeLessThan(80)
})

test("an object in another namespace than the key's is named with it", async () => {
  const copying = forWidgets(
    function* ({ name }) {
      return [yield* get(ConfigMap, at(name)), yield* get(ConfigMap, at(name, 'other'))]
    },
    ([here]) =>
      here ? [] : ['default', 'other'].map((place) => create(ConfigMap, { metadata: at('a', place) })),
  )
  expect((await reportOf(copying, [widget('a')])).message).toMatch(
    /sees no ConfigMap a; no ConfigMap other\/a\n +plans create ConfigMap a, create ConfigMap other\/a\n/,
  )
})

test('a change to a Secret names the fields, and no value', async () => {
  const Secret = kind({ apiVersion: 'v1', kind: 'Secret', plural: 'secrets', scope: 'Namespaced' })
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: at('s'), data: { password: 'b2xk' } }
  const { message } = await reportOf(makesOnce, [secret], (simulation) =>
    simulation.act('someone', (cluster) => cluster.patch(Secret, at('s'), { data: { password: 'bmV3' } })),
  )
  expect(message).toContain('changes Secret s: data.password\n')
  expect(message).not.toMatch(/b2xk|bmV3/)
})
