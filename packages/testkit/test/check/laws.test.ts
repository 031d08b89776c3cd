import { describe, expect, test } from '@jest/globals'
import {
  ask,
  call,
  create,
  ensure,
  ensureStatus,
  fail,
  get,
  now,
  patchStatus,
  reads,
  requeueAfter,
  system,
  talksTo,
  writesStatus,
} from '@purekube/core'
import type { Runnable } from '@purekube/core'
import { arbitraryObjects, check, CheckFailure, model, simulate, type CheckOptions } from '@purekube/testkit'
import * as fc from 'fast-check'
import * as t from 'io-ts'
import { at, ConfigMap, configMap, forWidgets, widget, Widget, withChild } from '@purekube/e2e/engine'

const world = arbitraryObjects(Widget).map((objects) => ({ objects }))

const mirroring = forWidgets(withChild, ({ widget, child, key }) =>
  widget ? ensure(ConfigMap, child, { metadata: key, data: { size: `${widget.spec.size}` } }) : [],
)
const counting = forWidgets(withChild, ({ widget }) =>
  widget ? [patchStatus(Widget, widget, { note: `${widget.status?.note ?? ''}+` })] : [],
)
const failing = forWidgets(withChild, ({ widget }) => (widget ? [fail('no good')] : []))

const failureOf = (controller: Runnable, options: Partial<CheckOptions> = {}) =>
  check(controller, { world, seed: 1, runs: 40, shrink: false, ...options }).then(
    () => undefined,
    (error: CheckFailure) => error,
  )

test('a sound controller passes under every fault, and the summary shows that it worked', async () => {
  const summary = await check(mirroring, {
    world,
    seed: 1,
    runs: 100,
    faults: { staleRestart: true, twoReplicas: true },
  })
  expect(summary.runs).toBe(100)
  expect(summary.writes).toBeGreaterThan(100)
  expect(summary.actions['create ConfigMap']).toBeGreaterThan(100)
  expect(summary.actions['delete ConfigMap']).toBe(0)
})

describe('each law catches its kind of bug, and can be switched off', () => {
  const Weather = system({ name: 'weather', queries: { today: { input: t.null, answer: t.string } } })
  const weather = model(Weather, () => ({ today: 'sun' }), { today: (state) => state.today })
  const forgetsToPoll = forWidgets(
    function* (key) {
      return { widget: yield* get(Widget, key), today: yield* ask(Weather, 'today', null) }
    },
    ({ widget, today }) =>
      today._tag === 'Left'
        ? [fail(today.left.message)]
        : widget
          ? ensureStatus(Widget, widget, { note: today.right })
          : [],
    { uses: [writesStatus(Widget), talksTo(Weather)] },
  )
  const changing: Partial<CheckOptions> = {
    models: [weather],
    changes: { rain: (cluster) => (cluster.stateOf(weather).today = 'rain') },
  }
  let calls = 0

  test.each<[string, string, Runnable, Partial<CheckOptions>]>([
    ['converges', 'still changes things after 50 passes', counting, {}],
    ['emptyAtRest', 'still comes to: fail: no good', failing, {}],
    ['noMissedWakeUp', 'nothing would have woken it', forgetsToPoll, changing],
    ['pure', 'use yield* now()', forWidgets(withChild, () => (Date.now() > 0 ? [] : [fail('never')])), {}],
    ['withinUses', 'add reads(ConfigMap)', forWidgets(withChild, () => [], { uses: [reads(Widget)] }), {}],
    [
      'pure',
      'reconcile returned another plan',
      forWidgets(withChild, () => [requeueAfter(1e4 + calls++)]),
      {},
    ],
    [
      'pure',
      'observed.seen is a Set',
      forWidgets(function* () {
        return { seen: new Set() }
      }),
      {},
    ],
    [
      'pure',
      'read only property',
      forWidgets(withChild, ({ widget }) => (widget && Object.assign(widget.spec, { size: -1 }), [])),
      {},
    ],
  ])('%s: %s', async (law, message, controller, options) => {
    expect(await failureOf(controller, options)).toMatchObject({
      name: 'CheckFailure',
      law,
      message: expect.stringContaining(message),
    })
    expect(
      await failureOf(controller, { ...options, runs: 20, laws: { [law]: false, emptyAtRest: false } }),
    ).toBeUndefined()
  })

  test('a requeue without a pause never comes to rest', async () => {
    const spinning = forWidgets(withChild, () => [requeueAfter(0)])
    const one = { world: fc.constant({ objects: [widget('a')] }), runs: 1, maxPasses: 2, editable: [] }
    expect((await failureOf(spinning, one))?.law).toBe('converges')
  })

  test('a law that is left undefined stays on, and a misspelt one is refused', async () => {
    expect((await failureOf(failing, { laws: { emptyAtRest: undefined } }))?.law).toBe('emptyAtRest')
    expect((await failureOf(failing, { laws: { emptyAtrest: false } as object }))?.message).toContain(
      'laws has no "emptyAtrest"',
    )
  })

  test('a command that is allowed at rest is no missed wake-up', async () => {
    const Bell = system({ name: 'bell', commands: { ring: { input: t.null } } })
    const ringing = forWidgets(
      (key) => get(Widget, key),
      () => [call(Bell, 'ring', null)],
      { uses: [reads(Widget), talksTo(Bell)] },
    )
    expect(
      await failureOf(ringing, { runs: 10, allowedAtRest: ({ type }) => type === 'call' }),
    ).toBeUndefined()
  })

  test('a command that is repeated at every requeue is no missed wake-up either', async () => {
    const Bell = system({ name: 'bell', commands: { ring: { input: t.null } } })
    const ringing = forWidgets(
      (key) => get(Widget, key),
      () => [call(Bell, 'ring', null), requeueAfter(300)],
      { uses: [reads(Widget), talksTo(Bell)] },
    )
    expect(await failureOf(ringing, { runs: 10 })).toMatchObject({
      law: 'emptyAtRest',
      message: expect.stringContaining('call ring, which it sends again at every requeue'),
    })
  })

  test('what is allowed at rest may stay', async () => {
    expect(
      await failureOf(failing, { runs: 20, allowedAtRest: ({ type }) => type === 'fail' }),
    ).toBeUndefined()
  })

  test.each<[string, Partial<CheckOptions>]>([
    ['invariants', { invariants: { mine: (cluster) => cluster.list(ConfigMap).length < 2 } }],
    ['plans', { plans: { mine: ({ actions }) => actions.every(({ type }) => type !== 'patch') } }],
    [
      'atRest',
      {
        atRest: {
          mine: (cluster) => void expect(cluster.list(ConfigMap).length).toBe(cluster.list(Widget).length),
        },
      },
    ],
  ])("a scenario's own %s are judged, by name", async (_, options) => {
    expect((await failureOf(mirroring, options))?.law).toBe('mine')
  })
})

describe('the report', () => {
  const halfway = forWidgets(withChild, ({ widget, child, key }) =>
    widget && !child
      ? [create(ConfigMap, { metadata: key }), patchStatus(Widget, widget, { note: 'made' })]
      : [],
  )
  const options: Partial<CheckOptions> = {
    shrink: true,
    editable: [],
    faults: { failure: false, lostReply: false },
    atRest: {
      'every widget has a note': (cluster) => cluster.list(Widget).every(({ status }) => status?.note),
    },
  }

  test('tells the smallest world and schedule, and its last line replays them', async () => {
    const failure = (await failureOf(halfway, options))!
    expect(failure).toBeInstanceOf(CheckFailure)
    expect(failure.world.objects).toEqual([widget('a', { size: 0 })])
    expect(failure.message).toMatch(
      /sees Widget a; no ConfigMap a\n.*plans create ConfigMap a, patchStatus Widget a\n.*creates ConfigMap a\n.*fault\n.*CRASH/,
    )
    const [, replay] = /replay: '(.*)'$/.exec(failure.message)!
    const again = (await failureOf(halfway, { ...options, replay }))!
    expect([again.runs, again.message.split('Timeline')[1]]).toEqual([
      1,
      failure.message.split('Timeline')[1],
    ])
  })

  test('is not needed when the faults that break it are off', async () => {
    expect(
      await failureOf(halfway, { ...options, faults: { crash: false, failure: false, lostReply: false } }),
    ).toBeUndefined()
  })

  test('gives way to the error of a scenario that is itself broken', async () => {
    const changes = { broken: () => JSON.parse('{') }
    expect(await failureOf(mirroring, { changes })).toMatchObject({ name: 'SyntaxError' })
  })
})

describe('simulate', () => {
  test('keeps the given uids and status, and tells what was written', async () => {
    const given = { ...widget('a', { size: 2 }, { uid: 'mine' }), status: { note: 'kept' } }
    const { settled, objects, timeline } = await simulate(mirroring, {
      objects: [given, configMap('a', { size: '1' })],
    })
    expect([settled, timeline]).toEqual([
      true,
      ['   0.0s  test default/a', '           changes ConfigMap a: data.size: "1" -> "2"'],
    ])
    expect(objects).toContainEqual(
      expect.objectContaining({
        metadata: expect.objectContaining({ uid: 'mine' }),
        status: { note: 'kept' },
      }),
    )
  })

  test('waits on the virtual clock', async () => {
    const due = Date.parse('2030-01-01T00:20:00Z')
    const patient = forWidgets(
      function* (key) {
        return { widget: yield* get(Widget, key), time: yield* now() }
      },
      ({ widget, time }) =>
        time < due ? [requeueAfter((due - time) / 1000)] : ensureStatus(Widget, widget!, { note: 'due' }),
    )
    expect(await simulate(patient, { objects: [widget('a')], now: '2030-01-01T00:00:00Z' })).toMatchObject({
      settled: true,
      seconds: 1200,
    })
  })

  test.each([
    [counting, 'again and again: patchStatus Widget a'],
    [failing, 'test default/a keeps failing: no good'],
  ])('names what repeats when it does not settle (%#)', async (controller, line) => {
    expect(await simulate(controller, { objects: [widget('a', undefined, at('a'))] })).toMatchObject({
      settled: false,
      repeating: expect.arrayContaining([line]),
    })
  })
})
