import { expect, test } from '@jest/globals'
import { applyMergePatch, diff, ensure, jsonObject, kind, optional, preserve } from '@purekube/core'
import { stringMap, struct, timestamp } from '@purekube/core'
import * as fc from 'fast-check'
import * as t from 'io-ts'

const Child = kind({
  apiVersion: 'example.com/v1',
  kind: 'Child',
  plural: 'children',
  scope: 'Cluster',
  codec: struct({
    metadata: struct({ annotations: optional(stringMap) }),
    loose: optional(t.array(jsonObject)),
    kept: optional(t.array(preserve(struct({ name: t.string })))),
  }),
})
const name = 'a'
const child = (metadata = {}, fields = {}) => ({
  metadata: { name, uid: 'u', resourceVersion: '1', ...metadata },
  ...fields,
})
const owner = (name, more = {}) => ({ apiVersion: 'example.com/v1', kind: 'App', name, uid: name, ...more })
const mine = owner('mine', { controller: true })

/** The metadata after one `ensure`, which must leave nothing for a second. */
function settled(present, wanted) {
  const desired = { metadata: { name, ...wanted } }
  const [action] = ensure(Child, child(present), desired)
  const after = applyMergePatch(child(present), action?.patch ?? {})
  expect(ensure(Child, after, desired)).toEqual([])
  return after.metadata
}

test("others' owners and finalizers survive, in their order", () => {
  const someOf = fc.shuffledSubarray(['a', 'b', 'c', 'd'], { minLength: 1 })
  const lists = (names) => ({ finalizers: names, ownerReferences: names.map((one) => owner(one)) })
  const property = fc.property(someOf, someOf, (present, wanted) => {
    const all = [...new Set([...present, ...wanted])]
    expect(settled(lists(present), lists(wanted))).toMatchObject(lists(all))
  })
  fc.assert(property, { seed: 1 })
})

test.each([
  ['a recreated owner replaces its predecessor', [{ ...mine, uid: 'old' }, owner('b')], [mine, owner('b')]],
  ['control passes to another of its kind', [owner('b', { controller: true })], [mine]],
  ['our own entry is repaired', [owner('b'), owner('mine')], [owner('b'), mine]],
  [
    'a controller of another kind stays an owner',
    [owner('b', { kind: 'Other', controller: true })],
    [owner('b', { kind: 'Other', controller: false }), mine],
  ],
])('%s', (_, present, expected) => {
  expect(settled({ ownerReferences: present }, { ownerReferences: [mine] }).ownerReferences).toEqual(expected)
})

test('a plain owner leaves the controller in place', () => {
  const { ownerReferences } = settled({ ownerReferences: [mine] }, { ownerReferences: [owner('b')] })
  expect(ownerReferences).toEqual([mine, owner('b')])
})

test('a terminating object gets no new finalizer', () => {
  const present = { deletionTimestamp: '2030-01-01T00:00:00Z', finalizers: ['theirs'] }
  expect(settled(present, { finalizers: ['mine'] }).finalizers).toEqual(['theirs'])
})

test.each([[null], [[]]])('%p removes them all', (none) => {
  const after = settled(
    { finalizers: ['a'], ownerReferences: [mine] },
    { finalizers: none, ownerReferences: none },
  )
  expect([...(after.finalizers ?? []), ...(after.ownerReferences ?? [])]).toEqual([])
})

test.each(['loose', 'kept'])(
  'a key dropped from an item of the %s list stays, unless it is null',
  (field) => {
    const observed = child({}, { [field]: [{ name, cpu: '1' }] })
    const desiring = (item) => ensure(Child, observed, { metadata: { name }, [field]: [item] })
    expect(desiring({ name })).toEqual([])
    expect(desiring({ name, cpu: null })).toHaveLength(1)
  },
)

test('labels and annotations can be removed', () => {
  const annotations: Record<string, string> = { stale: 'x' }
  const observed = child({ labels: { old: 'x' }, annotations })
  const metadata = { name, labels: { old: null }, annotations: diff(annotations, {}) }
  expect(ensure(Child, observed, { metadata })).toMatchObject([
    { patch: { metadata: { labels: { old: null }, annotations: { stale: null } } } },
  ])
})

test('timestamp gives microseconds on request, and can still be mapped', () => {
  expect(timestamp(1234.5, { precision: 'microseconds' })).toBe('1970-01-01T00:00:01.234500Z')
  expect([1234, 2000].map(timestamp)).toEqual(['1970-01-01T00:00:01Z', '1970-01-01T00:00:02Z'])
  expect(() => timestamp(undefined as never)).toThrow('yield* now()')
})

test('a shorter list of finalizers lets go of a terminating object, unless that is a child', () => {
  const present = {
    deletionTimestamp: '2030-01-01T00:00:00Z',
    finalizers: ['a', 'b'],
    ownerReferences: [mine],
  }
  expect(settled(present, { finalizers: ['a'] }).finalizers).toEqual(['a'])
  expect(settled(present, { finalizers: ['a'], ownerReferences: [mine] }).finalizers).toEqual(['a', 'b'])
})
