import { expect, test } from '@jest/globals'
import { createLogger } from '@purekube/adapter'
import type { Effect } from '@purekube/core/internal/model'
import {
  apply,
  applyStatus,
  create,
  integer,
  optional,
  patch,
  patchStatus,
  struct,
  type JsonObject,
  type Kind,
} from '@purekube/core'
import { readable } from '../../src/runtime/telemetry/logger.js'
import { ReportLog } from '../../src/runtime/telemetry/report-log.js'
import { recordingLogger } from '@purekube/e2e/ringer'
import { finished, Gadget, manualClock, reconcileOf, Secret } from './support.js'

function setUp() {
  const { logs, logger } = recordingLogger()
  const time = manualClock()
  return { logs, log: new ReportLog(logger, time.clock), ...time }
}

const patchOf = (kind: Kind, changes: JsonObject) =>
  patch(kind, { metadata: { namespace: 'a', name: 'c' } }, changes) as Effect

function linesFor(effect: Effect) {
  const { logs, log } = setUp()
  log.hear({ type: 'acted', reconcile: reconcileOf(), effect, outcome: { type: 'success' } })
  return logs
}

const failure = { type: 'failure', message: 'denied' } as const

test('a write says what changed and why, without values', () => {
  expect(linesFor(patchOf(Gadget, { spec: { size: 7, parts: ['x'], old: null } }))).toEqual([
    {
      level: 'info',
      msg: 'wrote',
      controller: 'shop',
      member: 'gadgets',
      controllerGroup: 'example.test',
      controllerKind: 'Gadget',
      namespace: 'a',
      name: 'b',
      reconcileID: expect.any(String),
      cause: 'Gadget a/b changed',
      action: 'patch',
      kind: 'Gadget',
      object: 'a/c',
      fields: ['spec.size', 'spec.parts', 'spec.old'],
    },
  ])
})

test("not even a Secret's keys are logged, nor a command's input", () => {
  const lines = [
    ...linesFor(patchOf(Secret, { data: { 'hidden-key': 'hidden-value' } })),
    ...linesFor({ type: 'call', system: 'vault', name: 'store', input: 'hidden-input' }),
  ]
  expect(lines).toMatchObject([{ fields: ['data'] }, { msg: 'called', system: 'vault', command: 'store' }])
  expect(JSON.stringify(lines)).not.toContain('hidden')
})

test('a large patch makes a short line, and an empty one is no write', () => {
  const spec = Object.fromEntries(Array.from({ length: 50 }, (_, i) => [`f${i}`, i]))
  expect((linesFor(patchOf(Gadget, { spec }))[0]?.fields as string[]).slice(19)).toEqual([
    'spec.f19',
    'and 30 more',
  ])
  expect(linesFor(patchOf(Gadget, {}))).toMatchObject([{ level: 'debug' }])
})

test('a reconcile that does nothing, or waits for a cache, is silent', () => {
  const { logs, log } = setUp()
  for (const type of ['success', 'waiting', 'stopped'] as const) log.hear(finished({ type }))
  expect(logs).toEqual([])
})

test('a failure names its action and the next retry', () => {
  const { logs, log } = setUp()
  const reconcile = reconcileOf()
  reconcile.results.push({ effect: patchOf(Gadget, { spec: 1 }), outcome: failure })
  log.hear(finished(failure, { reconcile, retrySeconds: 0.005 }))
  log.hear(finished(failure, { attempts: 6 }))
  expect(logs).toMatchObject([
    { level: 'error', msg: 'reconcile failed', error: 'denied', object: 'a/c', retrySeconds: 0.005 },
    { level: 'error', msg: 'reconcile failed, and is not retried', attempts: 6 },
  ])
})

test('caught failures and unanswered queries come with their detail', () => {
  const { logs, log } = setUp()
  const [reconcile, detailed] = [reconcileOf(), { ...failure, detail: 'HTTP 403' }]
  log.hear({ type: 'caught', reconcile, failure: detailed })
  log.hear({
    type: 'unanswered',
    reconcile,
    query: { system: 'cloud', name: 'servers', input: 1 },
    failure: detailed,
  })
  const common = { level: 'warn', error: 'denied', detail: 'HTTP 403', reconcileID: logs[0]?.reconcileID }
  expect(logs).toMatchObject([common, { ...common, system: 'cloud', query: 'servers' }])
})

test('the same failure thins out, and a new one is logged at once', () => {
  const { logs, log, advance } = setUp()
  for (let second = 0; second < 2000; second++, advance(1))
    log.hear(finished(failure, { attempts: second, retrySeconds: 1 }))
  expect(logs.map(({ attempts }) => attempts)).toEqual([0, 10, 30, 70, 150, 310, 630, 1230, 1830])
  log.hear(finished({ type: 'failure', message: 'another' }, { retrySeconds: 1 }))
  expect(logs.at(-1)).toMatchObject({ error: 'another' })
})

test.each(['its window closes', 'the run ends'])('a flood is summed up when %s', (end) => {
  const { logs, log, advance, timers } = setUp()
  for (let i = 0; i < 5000; i++)
    log.hear(finished(failure, { reconcile: reconcileOf(`a/${i}`), retrySeconds: 1 }))
  if (end === 'the run ends') log.flush()
  else advance(10)
  expect(logs.slice(10)).toMatchObject([
    {
      level: 'error',
      msg: 'left out similar lines',
      like: 'reconcile failed',
      count: 4990,
      last: { name: '4999' },
    },
  ])
  expect(timers.size).toBe(0)
})

test('a conflict is a warning only when it persists', () => {
  const { logs, log } = setUp()
  for (const attempts of [1, 2, 3, 4, 5])
    log.hear(finished({ type: 'conflict', message: 'stale' }, { attempts }))
  expect(logs.filter(({ level }) => level !== 'debug')).toMatchObject([{ level: 'warn', attempts: 4 }])
})

const gadget = { metadata: { namespace: 'a', name: 'c', uid: 'u', resourceVersion: '1' } }
const unmade = { metadata: { namespace: 'a', name: 'c' } }
const withStatus = { ...Gadget, codec: struct({ status: optional(struct({ size: integer })) }) }

test.each([
  [create(Gadget, unmade), 'observe the object before creating it'],
  [apply(Gadget, null, unmade)[0], 'observe the object before creating it'],
  [patchStatus(Gadget, gadget, { size: 1 }), 'give the CRD of Gadget a status subresource'],
  [applyStatus(withStatus, gadget, { size: 1 })[0], 'give the CRD of Gadget a status subresource'],
  [patchOf(Gadget, { spec: 1 }), undefined],
])('a conflict that persists comes with the likely fix (%#)', (effect, fix) => {
  const { logs, log } = setUp()
  const [reconcile, outcome] = [reconcileOf(), { type: 'conflict', message: 'not found' } as const]
  reconcile.results.push({ effect, outcome })
  log.hear(finished(outcome, { reconcile, attempts: 4 }))
  expect(logs.at(-1)).toMatchObject({ msg: 'a conflict persists', fix })
})

test('text for a terminal is one line with no control characters', () => {
  const fields = {
    reconcileID: '1',
    name: 'a\u001b[2J',
    error: 'two\nlines \u009b\u202e',
    fields: ['spec.a'],
  }
  expect(
    readable(JSON.stringify({ level: 'warn', ts: '2026-01-02T03:04:05.678Z', msg: 'oh', ...fields })),
  ).toBe('03:04:05.678 WARN  oh name=a\\u001b[2J error="two\\nlines \\u009b\\u202e" fields=["spec.a"]\n')
})

test('an unknown level is refused', () => {
  expect(() => createLogger({ level: 'loud' as never })).toThrow('unknown log level "loud"')
})
