import { expect, test } from '@jest/globals'
import { create, ensureStatus, get, now, remove, requeueAfter, timestamp } from '@purekube/core'
import { call, patchStatus, reads, system, talksTo } from '@purekube/core'
import { at, ConfigMap, forWidgets, widget, Widget, withChild } from '@purekube/e2e/engine'
import { simulate } from '@purekube/testkit'
import * as fc from 'fast-check'
import * as t from 'io-ts'
import { keep, outcomeOf, passes } from './support.js'

function* withTime(key) {
  return { ...(yield* withChild(key)), time: yield* now() }
}

const renewing = (lifeSeconds, wakes = true) =>
  forWidgets(withTime, ({ widget, child, time }) => {
    if (!widget) return []
    const left = (Number(child?.data?.expiry ?? 0) - time) / 1000 - lifeSeconds / 2
    if (left > 0) return wakes ? [requeueAfter(left)] : []
    return keep(widget, child, { expiry: String(time + lifeSeconds * 1000) })
  })

const isValid = (cluster) => cluster.list(ConfigMap).every(({ data }) => Number(data.expiry) > cluster.now)

test('a renewal that nothing wakes is found, also after months', async () => {
  const failure = await outcomeOf(renewing(90 * 86_400, false), { runs: 200, shrink: true })
  expect(failure?.law).toBe('noMissedWakeUp')
  expect(failure?.message).toMatch(/time\n +\d+d.* later/)
})

test.each([300, 86_400])('a renewal every %i s is rest, and is not blamed for downtime', (life) =>
  passes(renewing(life), { runs: 25, atRest: { isValid }, invariants: { isValid } }),
)

test('a note of the time every few seconds is rest', async () => {
  const stamping = forWidgets(withTime, ({ widget, time }) =>
    widget ? [...ensureStatus(Widget, widget, { note: timestamp(time) }), requeueAfter(10)] : [],
  )
  await passes(stamping, { runs: 15 })
  expect((await simulate(stamping, { objects: [widget('a')] })).settled).toBe(true)
})

test('a loop on a short timer is no periodic work', async () => {
  expect((await outcomeOf(renewing(10)))?.law).toBe('converges')
})

test('slow progress is waited for before a rule of rest is called broken', async () => {
  const stepping = forWidgets(withTime, ({ widget, child, time }) => {
    const { steps = '0', next = '0' } = child?.data ?? {}
    if (!widget || steps === '10') return []
    if (Number(next) > time) return [requeueAfter((Number(next) - time) / 1000)]
    return keep(widget, child, { steps: String(Number(steps) + 1), next: String(time + 120_000) })
  })
  const isDone = (cluster) => cluster.list(ConfigMap).every(({ data }) => data.steps === '10')
  await passes(stepping, { runs: 10, atRest: { isDone } })
})

test('a rule that knows nothing of time is not held against what has rightly expired', async () => {
  const start = Date.parse('2030-01-01T00:00:00Z')
  const expiring = forWidgets(withTime, ({ widget, child, time }) => {
    const left = 86_400 - (time - start) / 1000
    if (!widget) return []
    if (left > 0) return [...keep(widget, child, {}), requeueAfter(left)]
    return child ? [remove(ConfigMap, child)] : []
  })
  const hasChild = (cluster) => cluster.list(ConfigMap).length === cluster.list(Widget).length
  await passes(expiring, { runs: 60, atRest: { hasChild }, faults: { recreation: false, deletion: false } })
})

test('a neighbour that asks for a requeue runs when that time has come', async () => {
  const start = Date.parse('2030-01-01T00:00:00Z')
  const late = (cluster) =>
    cluster.now < start + 600_000
      ? requeueAfter((start + 600_000 - cluster.now) / 1000)
      : cluster.create({ apiVersion: 'v1', kind: 'ConfigMap', metadata: at('late') })
  const idle = forWidgets((key) => get(Widget, key))
  expect(await simulate(idle, { objects: [], neighbours: { late }, now: timestamp(start) })).toMatchObject({
    settled: true,
    seconds: 600,
  })
})

test('one key may serve more objects, one at a time, than the usual bound on passes', async () => {
  const widgets = Array.from({ length: 60 }, (_, i) => widget(`w${i}`))
  const serving = forWidgets(
    function* ({ name }) {
      for (const { metadata } of name === 'w0' ? widgets : [])
        if (!(yield* get(ConfigMap, metadata))) return metadata
      return null
    },
    (next) => (next ? [create(ConfigMap, { metadata: next })] : []),
  )
  expect((await simulate(serving, { objects: widgets })).repeating).toEqual([])
  await passes(serving, {
    world: fc.constant({ objects: widgets }),
    runs: 1,
    editable: [],
    faults: { time: false },
  })
})

test('a new transition time on every poll is no periodic work', async () => {
  const restless = forWidgets(withTime, ({ widget, time }) =>
    widget ? [patchStatus(Widget, widget, { lastTransitionTime: timestamp(time) }), requeueAfter(120)] : [],
  )
  expect((await outcomeOf(restless))?.law).toBe('converges')
})

test('with converges off, periodic work is not judged at rest', () => {
  const Bell = system({ name: 'bell', commands: { ring: { input: t.null } } })
  const beating = forWidgets(
    (key) => get(Widget, key),
    () => [call(Bell, 'ring', null), requeueAfter(60)],
    { uses: [reads(Widget), talksTo(Bell)] },
  )
  return passes(beating, { runs: 3, editable: [], laws: { converges: false } })
})
