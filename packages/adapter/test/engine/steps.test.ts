import { describe, expect, test } from '@jest/globals'
import * as fc from 'fast-check'
import { step } from '../../src/engine/cache/watch-state.js'
import { isNewer } from '../../src/engine/cache/versions.js'
import { MOST_URGENT_IN_A_ROW, WorkQueue } from '../../src/engine/scheduling/queue.js'

test('versions order as integers of any size, and other spellings have no order', () => {
  const version = fc.bigInt(1n, 10n ** 30n)
  fc.assert(
    fc.property(version, version, (a, b) => isNewer(`${a}`, `${b}`) === a > b),
    { seed: 1 },
  )
  expect([isNewer('9007199254740993', '9007199254740992'), isNewer('abc', '1'), isNewer('10', 'x')]).toEqual([
    true,
    false,
    false,
  ])
})

test('the queue hands out what a plain list would: urgent first, each once, and none that is taken', () => {
  const operation = fc.record({
    op: fc.constantFrom('add', 'add', 'take', 'done'),
    item: fc.nat(4),
    urgent: fc.boolean(),
  })
  const agrees = fc.property(fc.array(operation, { maxLength: 60, size: 'max' }), (steps) => {
    const queue = new WorkQueue<number>()
    let waiting: { item: number; urgent: boolean }[] = []
    const taken = new Set<number>()
    let inARow = 0
    const toBack = (item: number, urgent: boolean) =>
      (waiting = [...waiting.filter((one) => one.item !== item), { item, urgent }])
    for (const { op, item, urgent } of steps) {
      const held = waiting.find((one) => one.item === item)
      if (op === 'add') {
        expect(queue.add(item, urgent, 0)).toBe(held === undefined)
        if (!held || (urgent && !held.urgent)) toBack(item, urgent)
      } else if (op === 'done') {
        queue.done(item)
        if (taken.delete(item) && held) toBack(item, held.urgent)
      } else {
        const ready = waiting.filter((one) => !taken.has(one.item))
        const next = ready.find((one) => one.urgent === inARow < MOST_URGENT_IN_A_ROW) ?? ready[0]
        if (next) inARow = next.urgent ? inARow + 1 : 0
        expect(queue.take()?.item).toBe(next?.item)
        waiting = waiting.filter((one) => one !== next)
        if (next) taken.add(next.item)
      }
      expect(queue.depth.urgent + queue.depth.routine).toBe(
        waiting.filter((one) => !taken.has(one.item)).length,
      )
    }
  })
  fc.assert(agrees, { seed: 1, numRuns: 200 })
})

test('a steady stream of urgent items starves no routine one', () => {
  const queue = new WorkQueue<string>()
  queue.add('routine', false, 0)
  const taken = Array.from({ length: 10 }, (_, i) => (queue.add(`urgent ${i}`, true, 0), queue.take()?.item))
  expect(taken.indexOf('routine')).toBe(MOST_URGENT_IN_A_ROW)
})

describe('reconnecting', () => {
  const status = (code: number) => ({ type: 'status', code, reason: '', message: '' }) as const
  const network = { type: 'network', message: '' } as const

  test.each([
    ['a watch that ran its time resumes at once', 5, 'watching', null, 30_000, 'watching', 0],
    ['one that closes at once backs off', 2, 'watching', null, 5, 'watching', 1600],
    ['a lost connection is followed by a probe', 0, 'watching', network, 5, 'probing', 400],
    ['a server that is away is listed anew', 1, 'probing', network, 5, 'listing', 800],
    ['a refused token resumes from the same version', 0, 'watching', status(401), 5, 'watching', 400],
    ['an expired version relists', 0, 'watching', status(410), 20_000, 'listing', 0],
    ['a failed list starts again', 0, 'listing', network, 0, 'listing', 400],
    ['an outage is retried at least twice a minute', 99, 'listing', network, 0, 'listing', 15_000],
    ['a missing CRD is looked for more often', 99, 'listing', status(404), 0, 'listing', 2500],
  ] as const)('%s', (_, failures, phase, error, lasted, next, delay) => {
    const state = step({ phase, failures, since: 0 }, { type: 'ended', error, jitter: 0 }, lasted)
    expect(state).toMatchObject({ phase: 'backingOff', next, delay })
  })
})
