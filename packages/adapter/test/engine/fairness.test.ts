import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from '@jest/globals'
import { handle } from '@purekube/adapter'
import { kind, system } from '@purekube/core'
import * as t from 'io-ts'
import { forgetDependencies } from '../../src/engine/cache/dependencies.js'
import { toEntry } from '../../src/engine/cache/entry.js'
import { View } from '../../src/engine/cache/view.js'
import { Slots } from '../../src/engine/scheduling/slots.js'
import { manualClock } from '../telemetry/support.js'

test('jobs that take long leave a turn for I/O after each, and quick ones go in batches', () => {
  const startsInOneTurn = (seconds: number) => {
    const { clock } = manualClock()
    let started = 0
    let spent = 0
    const turns: (() => void)[] = []
    const busy = {
      ...clock,
      elapsed: () => spent,
      after: (_: number, turn: () => void) => (turns.push(turn), () => {}),
    }
    new Slots(16, busy, () => (started++, (spent += seconds * 1000), new Promise(() => {}))).fillSoon()
    turns[0]!()
    return [started, turns.length]
  }
  expect([startsInOneTurn(0.1), startsInOneTurn(0.0001)]).toEqual([
    [1, 2],
    [16, 1],
  ])
})

test('the index for a label is dropped when no key needs it any more', () => {
  const Pod = kind({ apiVersion: 'v1', kind: 'Pod', plural: 'pods', scope: 'Namespaced' })
  const view = new View(Pod)
  const metadata = { name: 'a', namespace: 'b', uid: 'u', resourceVersion: '1', labels: { label0: 'x' } }
  view.set('b/a', toEntry(Pod, { apiVersion: 'v1', kind: 'Pod', metadata }), new Set())
  const readers = Array.from({ length: 500 }, () => ({ dependencies: [], wake() {} }))
  const listFor = (i: number) => view.list({ selector: { matchLabels: { [`label${i}`]: 'x' } } }, readers[i]!)
  readers.forEach((_, i) => listFor(i))
  readers.slice(1).forEach(forgetDependencies)
  expect(view['groupings'].size).toBe(9)
  const woken = new Set<(typeof readers)[number]>()
  view.set('b/a', undefined, woken as never)
  expect([...woken]).toEqual([readers[0]])
})

const Cloud = system({ name: 'cloud', commands: { go: { input: t.number } } })

test('a handler that passes its time limit fails, and its signal is aborted', async () => {
  const signals: AbortSignal[] = []
  const go = (seconds: number, { signal }: { signal: AbortSignal }) => (
    signals.push(signal),
    seconds ? new Promise(() => {}) : 'done'
  )
  const { perform } = handle(Cloud, { go }, { timeoutSeconds: 0.01 })
  const context = { signal: new AbortController().signal }
  expect(await perform('go', 0, context)).toBe('done')
  await expect(perform('go', 1, context)).rejects.toThrow('go: no answer within 0.01 s')
  await sleep(20)
  expect(signals.map(({ aborted }) => aborted)).toEqual([false, true])
})

test.each([
  [{ timeout: 5 }, 'no option "timeout"'],
  [{ timeoutSeconds: '5' }, 'must be a number above 0'],
])('the handler options %j are refused', (options, words) => {
  expect(() => handle(Cloud, { go() {} }, options as never)).toThrow(words)
})
