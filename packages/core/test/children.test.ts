import { expect, test } from '@jest/globals'
import {
  apply,
  applyAll,
  applyStatus,
  childOf,
  flatten,
  generated,
  kind,
  only,
  remove,
  withCondition,
} from '@purekube/core'
import { ConfigMap, Secret } from '@purekube/core/kinds/core'

const App = kind({ apiVersion: 'example.com/v1', kind: 'App', plural: 'apps', scope: 'Namespaced' })
const stored = (name, more = {}) => ({
  metadata: { name, namespace: 'a', uid: `uid-${name}`, resourceVersion: '5', ...more },
})
const [app, other] = [stored('app'), stored('other')]
const childFor = (owner, name) => ({ metadata: childOf(App, owner, { name }) })
const digestOf = (desired) => apply(ConfigMap, null, desired)[0].digest

test('the digest of an intent never changes, or every child would be written again after an upgrade', () => {
  const metadata = { name: 'x', namespace: 'a' }
  expect(digestOf({ metadata, data: { a: '1', b: '2' } })).toBe('9b542148a49c8b1646fb1c9442fe62f0')
  expect(digestOf({ data: { b: '2', a: '1', c: undefined }, immutable: null, metadata })).toBe(
    '9b542148a49c8b1646fb1c9442fe62f0',
  )
})

test('what the server has set is left out of an intent that was copied from an observed object', () => {
  const copy = stored('x', { generation: 3, applied: {}, annotations: { 'applied.purekube/a': 'old' } })
  expect(apply(ConfigMap, null, copy)[0].object.metadata).toEqual({ name: 'x', namespace: 'a' })
})

test('pruning is guarded by the version, and spares what is terminating', () => {
  const owned = [{}, { deletionTimestamp: '2030-01-01T00:00:00Z' }].map((more, i) =>
    stored(`c${i}`, { ...childOf(App, app, { name: `c${i}` }), ...more }),
  )
  expect(flatten(applyAll(ConfigMap, owned, [null]))).toEqual([
    remove(ConfigMap, owned[0], { ifUnchanged: true }),
  ])
})

test('nothing is pruned before its replacement stands', () => {
  const plan = applyAll(ConfigMap, [stored('old', childFor(app, 'old').metadata)], [childFor(app, 'new')])
  expect(plan.map(({ type }) => type)).toEqual(['apply', 'delete'])
})

test('a condition names the generation that it is about', () => {
  expect(
    withCondition({ metadata: { generation: 4 } }, { type: 'Ready', status: false, reason: 'No' }, 0),
  ).toEqual([
    {
      type: 'Ready',
      status: 'False',
      reason: 'No',
      observedGeneration: 4,
      lastTransitionTime: '1970-01-01T00:00:00Z',
    },
  ])
})

test.each([
  [
    'another object',
    () => apply(ConfigMap, stored('x'), childFor(app, 'y')),
    'a/x was observed, but a/y is desired',
  ],
  [
    'a forgotten read',
    () => apply(ConfigMap, undefined, childFor(app, 'y')),
    'must be an object with metadata',
  ],
  [
    'paths for createOnly',
    () => apply(ConfigMap, null, childFor(app, 'y'), { createOnly: ['data'] }),
    'createOnly must be fields',
  ],
  [
    'a field manager',
    () => apply(ConfigMap, null, childFor(app, 'y'), { fieldManager: 'x' }),
    "the controller's name",
  ],
  [
    'an unread Secret',
    () => apply(only(Secret, {}), null, { ...childFor(app, 'y'), stringData: { a: 'b' } }),
    'cannot apply data',
  ],
  ['an unread status', () => applyStatus(App, app, { ready: true }), 'cannot apply status'],
  ["a list of everyone's objects", () => applyAll(ConfigMap, [stored('x')], []), 'find them with ownedBy'],
  [
    "another's children",
    () => applyAll(ConfigMap, [stored('x', childFor(other, 'x').metadata)], [childFor(app, 'y')]),
    'the same controller',
  ],
  [
    'one name twice',
    () => applyAll(ConfigMap, [], [childFor(app, 'y'), childFor(app, 'y')]),
    'the same name',
  ],
  ['a generated value in a template', () => `kv://${generated({ bytes: 8 })}`, 'a key of its own'],
  ['no bytes', () => generated({ bytes: 0 }), 'from 1 to 4096'],
  ['a misspelt policy', () => remove(ConfigMap, app, { propagationPolicy: 'orphan' }), '"Orphan"'],
])('%s is refused by name', (_, mistake, words) => expect(mistake).toThrow(words))
