import { describe, expect, test } from '@jest/globals'
import { conditionList, decode, field, integer, kind, optional, quantity, reads } from '@purekube/core'
import { stringMap, struct, withDefault } from '@purekube/core'
import type { CrdOptions, Kind } from '@purekube/core'
import { deriveCrds, violations } from '@purekube/core/internal/shapes'
import { Container } from '@purekube/core/kinds/core'
import * as t from 'io-ts'

const names = { kind: 'Thing', plural: 'things', scope: 'Cluster' } as const
const thing = (spec: t.Mixed, crd: CrdOptions | undefined, version = 'v1') =>
  kind({ ...names, apiVersion: `example.com/${version}`, codec: struct({ spec }), crd })

function derive(...kinds: Kind[]) {
  const warnings: string[] = []
  const [crd] = deriveCrds(kinds.map(reads), { onWarning: (warning) => warnings.push(warning) })
  return { crd, warnings }
}
const ROOT = 'spec.versions.0.schema.openAPIV3Schema'

describe('field', () => {
  const size = field(integer, { minimum: 1, maximum: 9, default: 3 })

  test('reads a default as present, and a value that breaks a constraint as it is', () => {
    const codec = struct({ size, inner: field(struct({ size }), { default: {} }) })
    expect(decode(codec, {})).toMatchObject({ right: { size: 3, inner: { size: 3 } } })
    expect(decode(codec, { size: 50 })).toMatchObject({ right: { size: 50 } })
    expect(violations(codec, { size: 50 })).toEqual([{ path: ['size'], message: 'must be at most 9' }])
    expect(violations(codec, { size: 50, inner: { size: 2 } }, { size: 50 })).toEqual([])
  })

  const items = t.array(struct({ name: t.string, port: optional(integer) }))
  test.each<[unknown, object, string]>([
    [integer, { maximun: 1 }, 'unknown option "maximun" (did you mean "maximum"?)'],
    [integer, { colour: 1 }, 'unknown option "colour"'],
    [items, { uniqueItems: true }, "write listType: 'set'"],
    [optional(integer), {}, 'write optional(field('],
    [integer, { minimum: '1' }, 'minimum must be a number'],
    [t.string, { minimum: 1 }, 'minimum is only for numbers'],
    [quantity, { maximum: 1 }, 'maximum is only for numbers'],
    [integer, { format: 'date' }, 'the format date is only for strings'],
    [t.string, { format: 'url' }, 'format must be'],
    [integer, { minimum: 2, maximum: 1 }, 'minimum is above maximum'],
    [integer, { maximum: 1.5 }, 'must be whole numbers'],
    [integer, { minimum: 1, default: 0 }, 'default must be at least 1'],
    [size, { maximum: 2 }, 'default must be at most 2'],
    [struct({ size }), { default: { size: 10 } }, 'default.size must be at most 9'],
    [struct({ size }), { default: { sise: 1 } }, 'default: sise: unknown key'],
    [struct({ a: t.string }), { default: {} }, 'default.a is required'],
    [t.string, { pattern: '^(?!x)' }, "not in RE2's syntax"],
    [t.string, { pattern: '(a)\\1' }, "not in RE2's syntax"],
    [t.string, { enum: ['a', 1] }, 'enum[1] must be a string'],
    [items, { listType: 'map' }, 'needs listMapKeys'],
    [items, { listType: 'set' }, 'give listMapKeys'],
    [items, { listMapKeys: ['nane'] }, 'did you mean "name"'],
    [items, { listMapKeys: ['port'] }, '"port" must be required, or have a default'],
    [integer, { rules: [{ rule: 'true', mesage: 'a' }] }, 'rules[0]: unknown option "mesage"'],
  ])('names a mistake (%#)', (codec, options, message) => {
    expect(() => field(codec as t.Mixed, options)).toThrow(message)
  })
})

describe('an own CRD', () => {
  test.each<[t.Mixed, object, string]>([
    [stringMap, { shortnames: ['a'] }, 'did you mean "shortNames"'],
    [stringMap, { shortNames: ['A'] }, 'in lower case'],
    [
      stringMap,
      { columns: [{ name: 'A', type: 'string', jsonPath: 'spec' }] },
      'columns[0]: jsonPath must be',
    ],
    [stringMap, { scale: { specReplicasPath: '.spec.a', statusReplicasPath: '.status.a' } }, 'is no field'],
    [t.array(field(integer, { immutable: true })), {}, 'spec[*]: it cannot be compared'],
    [withDefault(field(integer, { minimum: 1 }), 0), {}, 'spec: default must be at least 1'],
    [field(t.unknown, { immutable: true }), {}, 'spec: a field of no one type'],
  ])('names a mistake (%#)', (spec, crd, message) => {
    expect(() => derive(thing(spec, crd))).toThrow(message)
  })

  const tree: t.Type<unknown> = t.recursion('tree', () => t.partial({ next: tree }) as t.Type<unknown>)
  test.each<[t.Mixed, string]>([
    [t.refinement(integer, (n) => n > 0, 'Positive'), 'spec: a CRD cannot express the refinement Positive'],
    [t.tuple([t.string, integer]), 'spec: a CRD cannot express the codec [string, integer]'],
    [tree, 'spec: a CRD cannot express recursion'],
    [t.union([t.boolean, t.string]), 'spec: a CRD cannot express this union'],
    [t.union([t.literal('auto'), integer]), 'spec: a CRD cannot express this union'],
    [t.record(t.keyof({ a: null }), t.string), 'spec: a CRD cannot express the keys'],
  ])('says what it cannot express (%#)', (spec, message) => {
    expect(derive(thing(spec, {})).warnings).toEqual([expect.stringContaining(`Thing v1: ${message}`)])
  })

  test('says nothing where it is exact', () => {
    const choice = t.union([struct({ is: t.literal('a') }), struct({ is: t.literal('b'), b: integer })])
    const port = t.union([integer, t.string, t.null])
    expect(derive(thing(struct({ choice, port, any: t.unknown, main: Container }), {})).warnings).toEqual([])
  })

  test('warns of a column that shows no field', () => {
    const columns = [{ name: 'Size', type: 'integer', jsonPath: '.spec.sise' }] as const
    expect(derive(thing(struct({ size: integer }), { columns })).warnings).toEqual([
      expect.stringContaining('.spec.sise'),
    ])
  })

  test('has merge markers and a status subresource, which a stub has not', () => {
    const codec = struct({ spec: Container, status: struct({ conditions: conditionList }) })
    const [own, stub] = [{}, undefined].map((crd) =>
      derive(kind({ ...names, apiVersion: 'a.io/v1', codec, crd })),
    )
    expect(own?.crd).toHaveProperty('spec.versions.0.subresources', { status: {} })
    const keys = 'x-kubernetes-list-map-keys'
    expect(own?.crd).toHaveProperty(`${ROOT}.properties.status.properties.conditions.${keys}`, ['type'])
    const ports = `${ROOT}.properties.spec.properties.ports`
    expect(own?.crd).toHaveProperty(`${ports}.${keys}`, ['containerPort', 'protocol'])
    expect(own?.crd).toHaveProperty(`${ports}.items.properties.containerPort`, {
      type: 'integer',
      format: 'int32',
    })
    expect(JSON.stringify(stub?.crd)).not.toMatch(/list-type|subresources/)
    expect(stub?.warnings).toEqual([expect.stringContaining('things.a.io is a stub')])
  })

  test('is the only sort that `own` gives', () => {
    const other = kind({ ...names, apiVersion: 'other.io/v1' })
    const derived = deriveCrds([other, thing(stringMap, {})].map(reads), { own: true })
    expect(derived.map(({ metadata }) => metadata.name)).toEqual(['things.example.com'])
  })

  test('ignores a narrower view of the same kind', () => {
    const Thing = thing(struct({ a: integer, b: integer }), {})
    expect(derive(thing(struct({ a: integer }), undefined), Thing).crd).toEqual(derive(Thing).crd)
    expect(() => derive(Thing, thing(stringMap, {}))).toThrow('declared twice')
  })
})

test('the storage version is the one that says so, or of stubs the most stable', () => {
  const stored = (...kinds: Kind[]) =>
    (derive(...kinds).crd?.spec as { versions: { name: string; storage: boolean }[] }).versions
      .filter(({ storage }) => storage)
      .map(({ name }) => name)
  expect(stored(thing(stringMap, {}, 'v2'), thing(stringMap, { storage: true }))).toEqual(['v1'])
  expect(() => stored(thing(stringMap, {}, 'v2'), thing(stringMap, {}))).toThrow('storage: true')
  const stubs = ['v3beta1', 'v1', 'v2', 'v4alpha1'].map((version) => thing(stringMap, undefined, version))
  expect(stored(...stubs)).toEqual(['v2'])
})
