import { expect, test } from '@jest/globals'
import { plan } from '@purekube/adapter'
import * as core from '@purekube/core'
import * as testkit from '@purekube/testkit'
import * as fc from 'fast-check'

const { controller, kind, list, manages, reads, remove } = core
const { check, simulate } = testkit

const names = { apiVersion: 'v1', kind: 'ConfigMap', plural: 'configmaps', scope: 'Namespaced' }
const ConfigMap = kind(names)
const objects = ['a', 'b'].map((name) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } }))
const world = fc.constant({ objects })

const cleaner = (options = {}, overrides = {}) =>
  controller({
    name: 'cleaner',
    for: 'singleton',
    uses: () => [manages(ConfigMap)],
    *observe() {
      return yield* list(ConfigMap, options)
    },
    reconcile: (found) => found.map((one) => remove(ConfigMap, one)),
    ...overrides,
  })

test.each([
  ['plan', (subject, onWarning) => plan(subject, { objects, onWarning })],
  ['simulate', (subject, onWarning) => simulate(subject, { objects, onWarning })],
  ['check', (subject, onWarning) => check(subject, { world, runs: 3, seed: 1, onWarning })],
])('%s shows each warning once', async (_, start) => {
  const Odd = kind({ ...names, index: {} })
  const subject = controller({
    name: 'odd',
    for: 'singleton',
    maxRetry: 3,
    uses: () => [manages(Odd, { why: 'x' }), reads(Odd), false],
    *observe() {
      return yield* list(Odd, { namespace: 'default', note: 'x' })
    },
    reconcile: (found) => found.map((one) => remove(Odd, one, { gracePeriodSeconds: 0 })),
  })
  const warnings: string[] = []
  await start(subject, (warning) => warnings.push(warning))
  expect(warnings.map((warning) => warning.split(' is ignored')[0])).toEqual([
    'controller odd: unknown option "maxRetry"',
    'manages(ConfigMap): unknown option "why"',
    'kind ConfigMap: unknown option "index"',
    'list of ConfigMap: unknown option "note"',
    'remove of ConfigMap: unknown option "gracePeriodSeconds"',
  ])
  expect(warnings[2]).toContain('did you mean "indexes"?')
})

test.each([
  [() => undefined, 'its result must be a list (found nothing)'],
  [async () => [], 'its result must be a list (found a Promise)'],
  [() => [[manages(ConfigMap)]], 'spread a list of them (found a list)'],
  [() => [ConfigMap], 'must be an entry such as reads(Kind)'],
])('junk from uses is bad input: %#', async (uses, message) => {
  await expect(plan(cleaner({}, { uses }), { objects })).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  })
})

test.each([false, true])('a list with a malformed selector deletes nothing (fresh: %p)', async (fresh) => {
  for (const selector of [{ app: 'mine' }, 'app=mine', [], null, { matchLabels: { app: undefined } }]) {
    const result = await simulate(cleaner({ selector, fresh }), { objects })
    expect(result.repeating).toEqual([expect.stringContaining('matchLabels')])
    expect(result.objects.filter((one) => one.kind === 'ConfigMap')).toHaveLength(2)
  }
})

test.each([
  [{ invariant: { never: () => false } }, 'did you mean "invariants"?'],
  [{ invariants: () => false }, 'invariants must be an object of functions'],
  [{ atRest: { never: async () => false } }, 'none of them async'],
  [{ world: { objects } }, 'world must be an arbitrary'],
  [{ world: fc.constant({ objects, setings: {} }) }, 'did you mean "settings"?'],
  [{ laws: { sameAsFaultFree: 'false' } }, 'sameAsFaultFree must be true or false'],
])('check refuses what would test something else: %#', async (options, message) => {
  await expect(check(cleaner(), { world, runs: 1, ...options })).rejects.toThrow(message)
})

test('simulate refuses a misspelt config', async () => {
  await expect(simulate(cleaner(), { objects, confg: {} })).rejects.toThrow('did you mean "config"?')
})
