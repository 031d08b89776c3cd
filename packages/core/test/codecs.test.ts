import { describe, expect, test } from '@jest/globals'
import {
  decode,
  integer,
  jsonObject,
  kind,
  optional,
  preserve,
  stringMap,
  struct,
  withDefault,
  type Codec,
} from '@purekube/core'
import { reads, writesStatus } from '@purekube/core'
import { deriveCrds } from '@purekube/core/internal/shapes'
import * as fc from 'fast-check'
import * as t from 'io-ts'

const decoded = (codec: Codec, input: unknown) => {
  const result = decode(codec, input)
  return result._tag === 'Right' ? result.right : result.left.message
}

describe('decode', () => {
  const item = t.type({ a: t.string })
  const extra = { a: 'x', b: 1 }

  test.each<[string, Codec, unknown, unknown]>([
    ['type', item, extra, { a: 'x' }],
    ['strict, nested', t.strict({ item }), { item: extra }, { item: { a: 'x' } }],
    ['array', t.readonlyArray(item), [extra], [{ a: 'x' }]],
    ['record', t.record(t.string, item), { k: extra }, { k: { a: 'x' } }],
    ['union', t.union([t.type({ c: t.number }), item]), extra, { a: 'x' }],
    [
      'intersection',
      t.intersection([t.type({ item }), t.partial({ item: t.type({ b: t.number }) })]),
      { item: { ...extra, c: 2 } },
      { item: extra },
    ],
    [
      'union, by its fullest member',
      t.union([item, t.type({ a: t.string, b: t.number })]),
      { ...extra, c: 2 },
      extra,
    ],
    [
      'intersection of lists',
      t.intersection([t.array(item), t.array(t.type({ b: t.number }))]),
      [{ ...extra, c: 2 }],
      [extra],
    ],
    ['refinement', t.refinement(item, () => true), extra, { a: 'x' }],
    ['preserve, at every depth', preserve(struct({ item })), { item: extra, c: 2 }, { item: extra, c: 2 }],
    ['jsonObject', struct({ spec: jsonObject }), { spec: extra, c: 2 }, { spec: extra }],
  ])('keeps just what is declared: %s', (_, codec, input, expected) => {
    expect(decoded(codec, input)).toStrictEqual(expected)
  })

  test('follows a recursive codec', () => {
    const tree: t.Type<unknown> = t.recursion('tree', () => t.partial({ child: tree }) as t.Type<unknown>)
    expect(decoded(tree, { child: { child: { x: 1 }, x: 1 } })).toStrictEqual({ child: { child: {} } })
  })

  test('reads an optional null as absent, and fills in a default', () => {
    const codec = struct({
      a: optional(t.string),
      b: withDefault(integer, 3),
      c: preserve(struct({ d: optional(t.string) })),
    })
    expect(decoded(codec, { a: null, b: null, c: { d: null } })).toStrictEqual({ b: 3, c: {} })
  })

  test('takes names that objects inherit for ordinary ones', () => {
    const labels = JSON.parse('{"__proto__":"a","constructor":"b"}')
    expect(Object.entries(decoded(stringMap, labels) as object)).toEqual(Object.entries(labels))
  })

  test.each<[Codec, unknown, string]>([
    [
      struct({ a: t.array(struct({ b: t.string, c: optional(t.string) })) }),
      { a: [{ b: 'ok' }, { b: 4711 }] },
      'a[1].b: expected a string, found a number',
    ],
    [
      struct({ port: t.union([integer, t.string]) }),
      { port: true },
      'port: expected an integer or a string, found a boolean',
    ],
    [
      struct({ mode: t.keyof({ On: null, Off: null }) }),
      { mode: 'hunter2' },
      'mode: expected "On" or "Off", found a string',
    ],
    [struct({ a: t.union([t.string, item]) }), { a: { a: 1 } }, 'a.a: expected a string, found a number'],
    [
      struct({ n: t.refinement(t.number, (n) => n > 0, 'a positive number') }),
      { n: -1 },
      'n: expected a positive number, found a number',
    ],
    [
      t.union([struct({ type: t.literal('a') }), struct({ type: t.literal('b'), size: optional(integer) })]),
      { type: 'b', size: 'x' },
      'size: expected an integer, found a string',
    ],
    [struct({ a: item }), {}, 'a: expected an object, found nothing'],
  ])('names the field at fault and never its value (%#)', (codec, input, message) => {
    expect(decoded(codec, input)).toBe(message)
  })
})

describe('derived CRDs', () => {
  const base = { apiVersion: 'example.com/v1', kind: 'Thing', plural: 'things', scope: 'Namespaced' } as const
  const open = { 'x-kubernetes-preserve-unknown-fields': true }
  const versionOf = (...uses: Parameters<typeof deriveCrds>[0]) =>
    (deriveCrds(uses)[0]?.spec as { versions: object[] }).versions[0]

  test('are structural and open, with a status subresource where status is written', () => {
    const spec = struct({
      port: t.union([integer, t.string]),
      size: withDefault(integer, 1),
      tags: optional(stringMap),
    })
    const Thing = kind({ ...base, codec: struct({ spec, status: struct({ mode: t.literal('On') }) }) })
    const properties = {
      spec: {
        type: 'object',
        required: ['port'],
        ...open,
        properties: {
          port: { 'x-kubernetes-int-or-string': true },
          size: { type: 'integer', default: 1 },
          tags: { type: 'object', additionalProperties: { type: 'string' } },
        },
      },
      status: {
        type: 'object',
        required: ['mode'],
        properties: { mode: { type: 'string', enum: ['On'] } },
        ...open,
      },
    }
    const schema = { openAPIV3Schema: { type: 'object', required: ['spec'], properties, ...open } }
    expect(versionOf(reads(Thing))).toEqual({ name: 'v1', served: true, storage: true, schema })
    expect(versionOf(writesStatus(Thing))).toMatchObject({ subresources: { status: {} } })
  })

  test('join two codecs of one resource, and leave built-in kinds out', () => {
    const [a, b] = ['a', 'b'].map((name) =>
      kind({ ...base, codec: struct({ spec: struct({ [name]: t.string }) }) }),
    )
    const builtIn = ['v1', 'apps/v1', 'discovery.k8s.io/v1'].map((apiVersion) =>
      reads(kind({ ...base, apiVersion })),
    )
    expect(deriveCrds([reads(a!), reads(b!), ...builtIn]).map(({ metadata }) => metadata.name)).toEqual([
      'things.example.com',
    ])
    expect(versionOf(reads(a!), reads(b!))).toMatchObject({
      schema: {
        openAPIV3Schema: {
          properties: { spec: { properties: { a: { type: 'string' }, b: { type: 'string' } } } },
        },
      },
    })
  })
})

test('optional fields decode as they do with t.partial, errors included', () => {
  const props = { a: t.string, b: withDefault(t.number, 1), c: t.unknown, d: t.array(t.boolean) }
  const ours = struct(Object.fromEntries(Object.entries(props).map(([name, one]) => [name, optional(one)])))
  const outcome = (codec, input) => {
    const { left, right } = codec.decode(input)
    return { errors: left?.map(({ context }) => context.map(({ key }) => key)), right, same: right === input }
  }
  const value = fc.constantFrom(undefined, null, 'x', 2, [true], [1, 2])
  const object = fc.dictionary(fc.constantFrom('a', 'b', 'c', 'd', 'e'), value, { noNullPrototype: true })
  fc.assert(
    fc.property(fc.oneof(object, value), (input) => {
      expect(outcome(ours, input)).toEqual(outcome(t.partial(props), input))
    }),
    { seed: 1, numRuns: 500 },
  )
})
