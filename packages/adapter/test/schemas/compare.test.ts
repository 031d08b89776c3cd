import { expect, test } from '@jest/globals'
import {
  conditionList,
  integer,
  jsonObject,
  kind,
  optional,
  stringMap,
  struct,
  withDefault,
} from '@purekube/core'
import { shapeOf } from '@purekube/core/internal/shapes'
import fc from 'fast-check'
import * as t from 'io-ts'
import { mismatches } from '../../src/runtime/schemas/compare.js'

const string = { type: 'string' }
const object = (properties: object, more = {}) => ({ type: 'object', properties, ...more })
const ref = (name: string) => ({ allOf: [{ $ref: `#/components/schemas/${name}` }], default: {} })
const open = { 'x-kubernetes-preserve-unknown-fields': true }
const components = {
  Named: object({ name: string }),
  Quantity: { oneOf: [string, { type: 'number' }] },
  Time: { type: 'string', format: 'date-time' },
  RawExtension: { type: 'object' },
  Tree: object({ name: string, children: { type: 'array', items: ref('Tree') } }),
  Loop: ref('Loop'),
}
const named = struct({ name: t.string })
const tree = (name: t.Mixed) => {
  const codec: t.Mixed = t.recursion('Tree', () => struct({ name, children: t.array(codec) }))
  return codec
}
const compare = (codec: t.Mixed, schema: unknown) =>
  mismatches(shapeOf(struct({ a: optional(codec) })), object({ a: schema }), components)

test.each<[string, t.Mixed, unknown]>([
  ['a reference', named, ref('Named')],
  [
    'the parts of allOf',
    struct({ name: t.string, b: t.string }),
    { allOf: [ref('Named'), object({ b: string })] },
  ],
  ['preserved fields', named, object({}, open)],
  ['the items of a preserving list', t.array(named), { type: 'array', items: { type: 'object' }, ...open }],
  ['no type', t.array(named), open],
  ['a struct on a map', named, { type: 'object', additionalProperties: string }],
  ['any further field', named, { type: 'object', additionalProperties: true }],
  ['a map on a struct', stringMap, ref('Named')],
  ['any object', jsonObject, ref('Named')],
  ['one side of int-or-string', integer, { 'x-kubernetes-int-or-string': true }],
  ['int-or-string as a format', integer, { type: 'string', format: 'int-or-string' }],
  ['a Quantity', t.string, ref('Quantity')],
  ['a Time', t.string, ref('Time')],
  ['a RawExtension', named, ref('RawExtension')],
  ['an integer as a number', t.number, { type: 'integer' }],
  ['one member of a union', t.union([t.string, named]), ref('Named')],
  ['null on one side', t.union([t.null, t.string]), string],
  ['null on the other', t.string, { ...string, nullable: true }],
  ['literals', t.keyof({ x: null }), { ...string, enum: ['x', 'y'] }],
  ['recursion', tree(t.string), ref('Tree')],
  ['a reference to itself', named, ref('Loop')],
  ['a dangling reference', named, ref('Nowhere')],
  [
    'an embedded resource',
    struct({ kind: t.string, metadata: named }),
    object({}, { 'x-kubernetes-embedded-resource': true }),
  ],
  [
    'a condition without a generation',
    conditionList,
    {
      type: 'array',
      items: object({
        type: string,
        status: string,
        reason: string,
        message: string,
        lastTransitionTime: string,
      }),
    },
  ],
  ['an opaque codec', t.unknown, string],
])('%s fits', (_, codec, schema) => expect(compare(codec, schema)).toEqual([]))

test.each<[string, t.Mixed, unknown]>([
  ['a.nmae is missing', struct({ nmae: optional(t.string) }), ref('Named')],
  ['a.size is missing', struct({ size: withDefault(integer, 1) }), ref('Named')],
  ['a.constructor is missing', struct({ constructor: t.string }), ref('Named')],
  ['a.name is missing', named, { type: 'object' }],
  ['a.name is a number, not a string', named, object({ name: { type: 'integer' } }, open)],
  ['a.name is a list, not a string', named, { type: 'object', additionalProperties: { type: 'array' } }],
  ['a[] is an object, not a string', t.array(t.string), { type: 'array', items: ref('Named') }],
  ['a.*.name is missing', t.record(t.string, named), { type: 'object', additionalProperties: object({}) }],
  ['a is a string or a number, not true or false', t.boolean, ref('Quantity')],
  ['a is a string, not an object', t.union([t.null, named]), ref('Time')],
  ['a.name is missing', t.union([t.string, named]), object({})],
  ['a.name is a string, not a number', tree(integer), object({ name: string }, open)],
])('%s', (message, codec, schema) => expect(compare(codec, schema)).toEqual([message]))

test('the standard metadata fits a schema that says nothing of it', () => {
  const { codec } = kind({ apiVersion: 'a.io/v1', kind: 'A', plural: 'as', scope: 'Cluster', codec: named })
  expect(mismatches(shapeOf(codec), object({ metadata: { type: 'object' } }))).toEqual(['name is missing'])
  expect(mismatches(shapeOf(codec), { type: 'object' })).toEqual([])
})

test('a garbled schema throws nothing', () => {
  const key = fc.constantFrom('type', '$ref', 'allOf', 'oneOf', 'properties', 'items', 'name', 'children')
  const values = [fc.constantFrom('object', 'array', '#/components/schemas/Tree', null, 1, true)]
  fc.assert(
    fc.property(fc.anything({ key, values }), (schema) => {
      for (const found of compare(tree(t.string), schema)) expect(found).toMatch(/^a\S* is /)
    }),
    { seed: 1, numRuns: 500 },
  )
})
