import { describe, expect, test } from '@jest/globals'
import {
  addFinalizer,
  applyMergePatch,
  controller,
  controllerReference,
  diff,
  ensure,
  ensureStatus,
  fail,
  get,
  group,
} from '@purekube/core'
import {
  independently,
  integer,
  isControlledBy,
  kind,
  matchesSelector,
  optional,
  orElse,
  preserve,
  removeFinalizer,
} from '@purekube/core'
import {
  selectorProblem,
  setCondition,
  stringMap,
  struct,
  text,
  type Json,
  type JsonObject,
} from '@purekube/core'
import { formatSelector } from '@purekube/core/internal/model'
import * as fc from 'fast-check'
import * as t from 'io-ts'
import { withoutNulls } from '../src/kubernetes/merge-patch.js'

const port = preserve(struct({ port: integer, name: optional(t.string) }))
const Thing = kind({
  apiVersion: 'example.com/v1',
  kind: 'Thing',
  plural: 'things',
  scope: 'Namespaced',
  codec: struct({
    data: optional(stringMap),
    selector: optional(struct({ app: optional(t.string) })),
    ports: optional(t.readonlyArray(port)),
    status: optional(struct({ ready: optional(t.boolean), note: optional(t.string) })),
  }),
})
const name = { name: 'a', namespace: 'n' }
const thing = (fields: object = {}, metadata: object = {}) => ({
  metadata: { ...name, uid: 'u', resourceVersion: '7', ...metadata },
  ...fields,
})
const patchesOf = (plan: readonly object[]) => plan.map((action) => (action as { patch: unknown }).patch)

describe('ensure', () => {
  test('creates what is absent, without the nulls', () => {
    expect(ensure(Thing, null, { metadata: name, data: { a: 'b', gone: null } })).toEqual([
      {
        type: 'create',
        target: { apiVersion: 'example.com/v1', kind: 'Thing', ...name },
        object: { apiVersion: 'example.com/v1', kind: 'Thing', metadata: name, data: { a: 'b' } },
      },
    ])
  })

  test.each<[string, object, object, object[]]>([
    [
      'patches only what differs',
      { data: { a: '1', b: '1' } },
      { data: { a: '1', b: '2' } },
      [{ data: { b: '2' } }],
    ],
    ['leaves alone what is left out', { data: { a: '1', theirs: '1' } }, { data: { a: '1' } }, []],
    ['removes what is null', { data: { a: '1' } }, { data: { a: null, b: null } }, [{ data: { a: null } }]],
    ['adds an empty object, but not an empty map', {}, { selector: {}, data: {} }, [{ selector: {} }]],
    ['takes an empty list for an absent one', {}, { ports: [] }, []],
    [
      "takes a server's default in a list for no difference",
      { ports: [{ port: 1, protocol: 'TCP' }] },
      { ports: [{ port: 1 }] },
      [],
    ],
    [
      'notices a declared field that a list item should lose',
      { ports: [{ port: 1, name: 'x' }] },
      { ports: [{ port: 1 }] },
      [{ ports: [{ port: 1 }] }],
    ],
    [
      'compares lists in order',
      { ports: [{ port: 1 }, { port: 2 }] },
      { ports: [{ port: 2 }, { port: 1 }] },
      [{ ports: [{ port: 2 }, { port: 1 }] }],
    ],
  ])('%s', (_, observed, desired, patches) => {
    expect(patchesOf(ensure(Thing, thing(observed), { metadata: name, ...desired }))).toEqual(patches)
  })

  test('refuses a field that the cache would drop, since it would differ for ever', () => {
    const desired = { metadata: { ...name, annotations: { a: 'b' } } }
    for (const observed of [null, thing()]) {
      expect(() => ensure(Thing, observed, desired)).toThrow(
        'metadata.annotations: the codec of Thing does not declare it',
      )
    }
  })

  test('patches status under the guard of what was observed', () => {
    const observed = thing({ status: { ready: true, note: 'x' } })
    expect(ensureStatus(Thing, observed, { ready: true })).toEqual([])
    expect(ensureStatus(Thing, observed, { ready: true, note: null })).toMatchObject([
      { type: 'patchStatus', guard: { uid: 'u', resourceVersion: '7' }, patch: { status: { note: null } } },
    ])
  })
})

test('a diff turns one object into exactly the other, and is absent when they are the same', () => {
  const object = fc
    .dictionary(fc.constantFrom('a', 'b', '__proto__'), fc.jsonValue({ maxDepth: 2 }))
    .map((value) => JSON.parse(JSON.stringify(value)) as JsonObject)
  const roundTrip = fc.property(object, object, (from, to) => {
    const result = applyMergePatch(from, (diff<object>(from, to) ?? {}) as Json)
    expect(withoutNulls(result)).toEqual(withoutNulls(to))
    expect(diff<object>(result as object, to)).toBeUndefined()
  })
  fc.assert(roundTrip, { seed: 1, numRuns: 500 })
})

test("a condition keeps its place and others' fields, and its time moves only with its status", () => {
  const old = { type: 'A', status: 'True', reason: 'Old', message: 'm', lastTransitionTime: 'then', extra: 1 }
  const other = { type: 'B', status: 'False' }
  const now = Date.UTC(2030, 0, 1, 0, 0, 1, 999)
  expect(setCondition([old, other], { type: 'A', status: 'True', reason: 'New' }, now)).toStrictEqual([
    { type: 'A', status: 'True', reason: 'New', lastTransitionTime: 'then', extra: 1 },
    other,
  ])
  expect(setCondition([old], { type: 'A', status: 'False' }, now)[0]?.lastTransitionTime).toBe(
    '2030-01-01T00:00:01Z',
  )
  expect(setCondition([other], { type: 'A', status: 'True' }, now).map(({ type }) => type)).toEqual([
    'B',
    'A',
  ])
})

test("finalizers are added and removed beside others', and only when that changes something", () => {
  const [both, theirs] = [thing({}, { finalizers: ['x', 'ours'] }), thing({}, { finalizers: ['x'] })]
  expect(patchesOf(addFinalizer(Thing, theirs, 'ours'))).toEqual([
    { metadata: { finalizers: ['x', 'ours'] } },
  ])
  expect(patchesOf(removeFinalizer(Thing, both, 'ours'))).toEqual([{ metadata: { finalizers: ['x'] } }])
  const terminating = thing({}, { deletionTimestamp: 'now' })
  expect([
    addFinalizer(Thing, both, 'ours'),
    removeFinalizer(Thing, theirs, 'ours'),
    addFinalizer(Thing, terminating, 'ours'),
  ]).toEqual([[], [], []])
})

test('a child is controlled by one uid, not by a name', () => {
  const reference = controllerReference(Thing, thing())
  const child = thing({}, { ownerReferences: [reference] })
  const merelyOwned = thing({}, { ownerReferences: [{ ...reference, controller: false }] })
  expect([
    isControlledBy(child, thing()),
    isControlledBy(child, thing({}, { uid: 'v' })),
    isControlledBy(merelyOwned, thing()),
  ]).toEqual([true, false, false])
})

describe('selectors', () => {
  test.each([
    ['In', ['x', 'y'], 'k in (x,y)', [true, false, false]],
    ['NotIn', ['x'], 'k!=x', [false, true, true]],
    ['Exists', undefined, 'k', [true, true, false]],
    ['DoesNotExist', undefined, '!k', [false, false, true]],
  ])('%s', (operator, values, formatted, matches) => {
    const selector = { matchExpressions: [{ key: 'k', operator, values }] }
    expect([{ k: 'x' }, { k: 'z' }, undefined].map((labels) => matchesSelector(selector, labels))).toEqual(
      matches,
    )
    expect([formatSelector(selector), selectorProblem(selector)]).toEqual([formatted, undefined])
  })

  test.each([
    [{ matchExpressions: [{ key: 'k', operator: 'Near' }] }, 'operator'],
    [{ matchExpressions: [{ key: 'k', operator: 'In', values: [] }] }, 'needs values'],
    [{ matchExpressions: [{ key: 'k', operator: 'Exists', values: ['x'] }] }, 'takes no values'],
    [{ matchLabels: { 'a b': 'x' } }, 'label key'],
    [{ matchLabels: { k: 'x,y' } }, 'label value'],
  ])('%j is invalid', (selector, problem) => {
    expect(selectorProblem(selector)).toContain(problem)
  })
})

describe('plans', () => {
  test('nothing to do stays an empty plan', () => {
    expect([independently([[], []]), orElse([], fail)]).toEqual([[], []])
  })

  test('a caught error is quoted through a node, and a plain template says so', () => {
    const quoted = orElse(fail('x'), (error) => fail(text`try ${1}: ${error}`))
    expect(quoted).toMatchObject([
      { fallback: [{ message: { $text: ['try ', '1', ': ', { $error: 'message' }] } }] },
    ])
    expect(text`no ${'error'}`).toBe('no error')
    expect(() => orElse(fail('x'), (error) => fail(`plain ${error}`))).toThrow('quote it with text`')
  })
})

describe('controllers', () => {
  const plain = { for: Thing, uses: () => [], reconcile: () => [], *observe() {} }

  test('a forgotten yield* is a type error', () => {
    // @ts-expect-error -- the error names the field "thing"
    const forgetful = controller({
      ...plain,
      name: 'a',
      *observe(key) {
        return { thing: get(Thing, key) }
      },
    })
    expect(forgetful.name).toBe('a')
  })

  test('names are DNS labels, and the members of a group differ in name and agree on config', () => {
    const [a, b] = ['a', 'b'].map((name) => controller({ ...plain, name, config: struct({}) }))
    expect(() => controller({ ...plain, name: 'My Controller' })).toThrow('cannot name a controller')
    expect(() => group('g', [a!, a!])).toThrow('a name of its own')
    expect(() => group('g', [a!, b!])).toThrow('share one config')
  })
})
