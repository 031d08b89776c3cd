import { expect, test } from '@jest/globals'
import {
  addFinalizer,
  create,
  ensureStatus,
  get,
  isTerminating,
  patchStatus,
  remove,
  removeFinalizer,
} from '@purekube/core'
import { ConfigMap, forWidgets, widget, Widget, withChild } from '@purekube/e2e/engine'
import { arbitraryObjects, check } from '@purekube/testkit'
import * as fc from 'fast-check'
import { keep, oneWidget, outcomeOf, passes } from './support.js'

const twoWrites = forWidgets(withChild, ({ widget, child }) =>
  widget ? [...keep(widget, child, {}), ...ensureStatus(Widget, widget, { note: 'made' })] : [],
)
const halfway = (mended = false) =>
  forWidgets(withChild, ({ widget, child, key }) => {
    if (!widget) return []
    if (!child) return [create(ConfigMap, { metadata: key }), patchStatus(Widget, widget, { note: 'made' })]
    return mended ? ensureStatus(Widget, widget, { note: 'made' }) : []
  })
const atRest = { noted: (cluster) => cluster.list(Widget).every(({ status }) => status?.note) }
const still = { world: fc.constant({ objects: [widget('a')] }), editable: [], seed: 1 }

test('the summary says exactly which single faults were tried', async () => {
  // Two actions, each with a crash, a failure and a lost reply; and each of two watches behind.
  const { runs, sweep } = await check(twoWrites, {
    ...still,
    faults: { edit: false, deletion: false },
    runs: 30,
  })
  expect({ runs, sweep }).toEqual({ runs: 30, sweep: { stories: 1, complete: 1, points: 8, tried: 8 } })
})

test('the sweep finds a clean-up that trusts the cache after a lost reply', async () => {
  const cleaning = (fresh: boolean) =>
    forWidgets(
      function* (key) {
        const widget = yield* get(Widget, key)
        return {
          key,
          widget,
          child: yield* get(ConfigMap, key, { fresh: fresh && !!widget && isTerminating(widget) }),
        }
      },
      ({ key, widget, child }) => {
        if (!widget) return []
        if (isTerminating(widget))
          return [
            ...(child ? [remove(ConfigMap, child)] : []),
            ...removeFinalizer(Widget, widget, 'example.com/child'),
          ]
        return [
          ...addFinalizer(Widget, widget, 'example.com/child'),
          ...(child ? [] : [create(ConfigMap, { metadata: key })]),
        ]
      },
    )
  const options = { ...still, editable: [Widget], faults: { edit: false }, runs: 100 }
  expect(await outcomeOf(cleaning(false), options)).toMatchObject({
    law: 'nothingLeftBehind',
    replay: expect.stringContaining('unseenWrite'),
  })
  await passes(cleaning(true), options)
})

test('a fault that is switched off never strikes', async () => {
  const faults = { crash: false, lag: false, relist: false, edit: false, deletion: false, time: false }
  const summary = await check(twoWrites, { world: oneWidget, seed: 1, runs: 40, faults })
  expect(Object.keys(summary.faults).sort()).toEqual([
    'failure',
    'jump',
    'longNames',
    'lostReply',
    'namesakes',
    'recreation',
  ])
})

test('a seed gives the same check again', async () => {
  const options = { world: oneWidget, seed: 7, runs: 20 }
  expect(await check(twoWrites, options)).toEqual(await check(twoWrites, options))
})

test('a time budget ends a check that has no number of runs', async () => {
  const seen: number[] = []
  const { runs } = await check(twoWrites, { ...still, seconds: 0.05, onProgress: (runs) => seen.push(runs) })
  expect(seen.at(-1)).toBe(runs)
  await expect(check(twoWrites, { ...still, seconds: 0 })).rejects.toThrow('seconds')
})

test('a replay line outlives its bug', async () => {
  const options = { atRest, editable: [], shrink: true }
  const { replay } = await outcomeOf(halfway(), options)
  expect((await outcomeOf(halfway(), { ...options, replay }))?.law).toBe('noted')
  await passes(halfway(true), { ...options, replay })
  await expect(outcomeOf(halfway(), { replay: '1/r0:9999' })).rejects.toThrow(
    'names no case of this scenario',
  )
})

test('a replay line of the first release names the same case', async () => {
  const options = { world: arbitraryObjects(Widget).map((objects) => ({ objects })), editable: [], atRest }
  const failure = await outcomeOf(halfway(), { ...options, replay: '1/25:1:2:2:2:2:2:2:3:2:3:3:3:3' })
  expect(failure?.message).toMatch(/creates ConfigMap a\n.*fault\n.*CRASH before patchStatus Widget a/)
})

test('a sometimes rule must come true', async () => {
  const hasSize = (size) => (cluster) => cluster.list(Widget).some(({ spec }) => spec.size === size)
  await passes(twoWrites, {
    runs: 10,
    sometimes: {
      'a child is made': (_, { change }) => change?.after?.kind === 'ConfigMap',
      large: hasSize(3),
    },
  })
  expect((await outcomeOf(twoWrites, { runs: 10, sometimes: { huge: hasSize(4) } }))?.message).toContain(
    '"huge": it was never true in 10 runs',
  )
})

test.each([
  [[], 'no world holds an object that it is for'],
  [[widget('a')], 'no world gives it anything to do'],
])('a check in which nothing was written warns (%#)', async (objects, cause) => {
  const warnings: string[] = []
  await passes(
    forWidgets((key) => get(Widget, key)),
    { world: fc.constant({ objects }), runs: 3, onWarning: (one) => warnings.push(one) },
  )
  expect(warnings).toEqual([expect.stringContaining(cause)])
})
