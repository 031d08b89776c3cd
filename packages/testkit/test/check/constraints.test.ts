import { expect, test } from '@jest/globals'
import { controller, field, integer, kind, optional, reads, stringMap, struct } from '@purekube/core'
import { violations } from '@purekube/core/internal/shapes'
import { arbitraryObjects, arbitraryOf, arbitraryValue, check } from '@purekube/testkit'
import * as fc from 'fast-check'
import * as t from 'io-ts'

const sample = <T>(values: fc.Arbitrary<T>) => fc.sample(values, { seed: 1, numRuns: 200 })
const sizeOf = (value: unknown) => (typeof value === 'number' ? value : Object.keys(value as object).length)
const names = { apiVersion: 'example.com/v1', kind: 'Thing', plural: 'things', scope: 'Namespaced' } as const

test.each<[t.Mixed, number, number]>([
  [field(integer, { minimum: -5, maximum: 1000 }), -5, 1000],
  [field(integer, { minimum: 0, maximum: 100, exclusiveMinimum: true, multipleOf: 7 }), 7, 98],
  [field(t.number, { minimum: 0.25, maximum: 0.5 }), 0.25, 0.5],
  [field(t.string, { minLength: 0, maxLength: 63 }), 0, 63],
  [field(t.string, { pattern: '^[a-z]([-a-z0-9]*[a-z0-9])?$', minLength: 5, maxLength: 40 }), 5, 40],
  [field(t.string, { pattern: '(?i)^\\p{Lu}[[:digit:]]+-x\\z', minLength: 4, maxLength: 30 }), 4, 30],
  [field(t.array(t.boolean), { minItems: 2, maxItems: 10 }), 2, 10],
  [field(t.array(integer), { listType: 'set', minItems: 6, maxItems: 20 }), 6, 20],
  [field(t.array(struct({ name: t.string })), { listMapKeys: ['name'], maxItems: 9 }), 0, 9],
  [field(stringMap, { minProperties: 1, maxProperties: 7 }), 1, 7],
])('drawn values are valid, and reach both bounds (%#)', (codec, least, most) => {
  const values = sample(arbitraryValue<unknown>(codec))
  expect(values.flatMap((value) => violations(codec, value))).toEqual([])
  expect([Math.min(...values.map(sizeOf)), Math.max(...values.map(sizeOf))]).toEqual([least, most])
})

test('names keep to their constraints', () => {
  const codec = struct({ metadata: struct({ name: field(t.string, { minLength: 2, maxLength: 52 }) }) })
  const lengths = sample(arbitraryOf(kind({ ...names, codec }))).map(({ metadata }) => metadata.name.length)
  expect([Math.min(...lengths), Math.max(...lengths)]).toEqual([2, 52])
})

test.each<t.Mixed>([
  field(t.array(t.boolean), { listType: 'set', minItems: 3 }),
  field(t.string, { pattern: '^aaa$', maxLength: 2 }),
])('a field that nothing fits is named (%#)', (a) => {
  expect(() => arbitraryValue(struct({ spec: struct({ a }) }))).toThrow('at spec.a: give an arbitrary')
})

test('an edit changes the other fields, and no immutable one', async () => {
  const fixed = field(integer, { immutable: true })
  const users = field(t.array(struct({ name: t.string, id: optional(fixed) })), { listMapKeys: ['name'] })
  const spec = struct({
    size: integer,
    tier: fixed,
    disk: optional(struct({ id: fixed, size: integer })),
    users,
  })
  const Thing = kind({ ...names, codec: struct({ spec }), crd: {} })
  const idle = controller({
    name: 'idle',
    for: Thing,
    uses: () => [reads(Thing)],
    *observe() {},
    reconcile: () => [],
  })
  const edits: boolean[] = []
  await check(idle, {
    world: arbitraryObjects(Thing, { names: ['a'] }).map((objects) => ({ objects })),
    seed: 1,
    runs: 40,
    invariants: {
      'edits are valid': (_, { change }) => {
        if (!change?.before || !change.after) return
        expect(violations(Thing, change.after, change.before)).toEqual([])
        edits.push(true)
      },
    },
  })
  expect(edits.length).toBeGreaterThan(15)
})
