import { afterAll, describe, expect, test } from '@jest/globals'
import { applyMergePatch, conditionList, decode, deepPartial, field, integer, kind } from '@purekube/core'
import { optional, quantity, reads, stringMap, struct } from '@purekube/core'
import type { JsonObject, Kind, Manifest } from '@purekube/core'
import { deriveCrds, formatPath, violations } from '@purekube/core/internal/shapes'
import { PersistentVolumeClaimSpec, PodTemplateSpec, ResourceRequirements } from '@purekube/core/kinds/core'
import { eventually, startApiServer } from '@purekube/testkit'
import * as t from 'io-ts'

const fixed = field(t.string, { immutable: true })
const count = field(integer, { minimum: 1, maximum: 9, default: 3 })

const Cache = kind({
  apiVersion: 'example.com/v1',
  kind: 'Cache',
  plural: 'caches',
  scope: 'Namespaced',
  codec: struct({
    metadata: struct({ name: field(t.string, { maxLength: 8 }) }),
    spec: struct({
      replicas: count,
      limits: field(struct({ clients: count }), { default: {} }),
      tier: optional(field(t.string, { enum: ['hot', 'cold'], immutable: true })),
      disk: optional(
        struct({ size: optional(quantity), namespace: optional(fixed), 'a.b-c': optional(fixed) }),
      ),
      zones: optional(field(t.array(t.string), { listType: 'set', maxItems: 2, immutable: true })),
      users: optional(
        field(t.array(struct({ name: t.string, id: optional(field(integer, { immutable: true })) })), {
          listMapKeys: ['name'],
          maxItems: 9,
        }),
      ),
      owner: optional(field(t.string, { pattern: '^\\pL+$', minLength: 2, maxLength: 3 })),
      config: optional(field(stringMap, { maxProperties: 1 })),
      source: optional(
        t.union([
          struct({ type: t.literal('a'), a: t.string }),
          struct({ type: t.literal('b'), b: integer }),
        ]),
      ),
      resources: optional(ResourceRequirements),
      claim: optional(PersistentVolumeClaimSpec),
      whole: optional(PodTemplateSpec),
      template: optional(deepPartial(PodTemplateSpec)),
    }),
    status: optional(struct({ replicas: optional(integer), conditions: optional(conditionList) })),
  }),
  crd: {
    shortNames: ['ca'],
    categories: ['all'],
    columns: [{ name: 'Replicas', type: 'integer', jsonPath: '.spec.replicas' }],
    scale: { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' },
    rules: [{ rule: 'self.spec.replicas != 4', message: 'four is unlucky', fieldPath: '.spec.replicas' }],
    deprecated: 'use v2',
  },
})

const nullable = (codec: t.Mixed) => t.union([codec, t.null])
const tagged = (type: string, v: t.Mixed) => struct({ type: t.literal(type), v })
const ODD: [string, t.Mixed, unknown][] = [
  ['a nullable enum', t.union([t.literal('a'), t.literal('b'), t.null]), null],
  ['a nullable field with an enum', field(nullable(t.string), { enum: ['a'] }), null],
  [
    'a null in one member',
    t.union([tagged('a', nullable(t.string)), tagged('b', t.string)]),
    { type: 'a', v: null },
  ],
  ['a null in a nested union', t.union([nullable(t.literal('a')), t.literal('b')]), null],
  ['a null in one sort of list', t.union([t.array(nullable(t.string)), t.array(t.string)]), [null]],
  ['a null in a map of anything', t.record(t.string, t.unknown), { a: null }],
  ['only null', t.null, null],
  ['a map or a struct', t.union([stringMap, struct({ a: integer })]), { a: 'x', b: 'y' }],
  ['a tuple', t.tuple([t.string, integer]), ['a', 1]],
  ['a fraction or a string', t.union([t.number, t.string]), 0.5],
]
const odd = ODD.flatMap(([name, f, value], i) =>
  [undefined, {}].map((crd) => {
    const id = `${crd ? 'own' : 'stub'}${i}`
    const names = { apiVersion: 'example.com/v1', kind: id.toUpperCase(), plural: `${id}s` }
    const codec = struct({ spec: t.type({ f }) })
    return { name, id, value, Odd: kind({ ...names, scope: 'Namespaced', codec, crd }) }
  }),
)

const server = await startApiServer({ crds: deriveCrds([Cache, ...odd.map(({ Odd }) => Odd)].map(reads)) })
afterAll(() => server.stop())

let made = 0
const object = ({ apiVersion, kind }: Kind, spec: unknown, name = `c${made++}`) =>
  ({ apiVersion, kind, metadata: { name, namespace: 'default' }, spec }) as Manifest
const pathsIn = (...args: Parameters<typeof violations>) =>
  violations(...args).map(({ path }) => formatPath(path))

test.each(odd)('$id keeps $name, as its codec does', async ({ Odd, value }) => {
  const stored = await server.create(object(Odd, { f: value }))
  expect(decode(Odd.codec, stored)).toMatchObject({ right: { spec: { f: value } } })
})

test('the server prunes, and gives the defaults that the codec gives', async () => {
  const { spec, metadata } = await server.create(object(Cache, { replcas: 5 }))
  expect(spec).toEqual({ replicas: 3, limits: { clients: 3 } })
  expect(decode(Cache.codec, { metadata, spec: {} })).toMatchObject({ right: { spec } })
})

test('a valid object is kept whole', async () => {
  const template = { metadata: { labels: { a: 'b' } }, spec: { containers: [{ name: 'a', image: 'b' }] } }
  const spec = {
    ...{ replicas: 9, limits: { clients: 1 }, owner: 'éßø', source: { type: 'b', b: 1 } },
    ...{ resources: { limits: { cpu: '500m', memory: 5 } }, template, whole: template },
  }
  expect(violations(Cache, object(Cache, spec))).toEqual([])
  expect((await server.create(object(Cache, spec))).spec).toEqual(spec)
})

test.each<[string, JsonObject]>([
  ['spec.replicas', { replicas: 10 }],
  ['spec.limits.clients', { limits: { clients: 0 } }],
  ['spec.tier', { tier: 'warm' }],
  ['spec.disk.size', { disk: { size: '1 GB' } }],
  ['spec.zones[1]', { zones: ['a', 'a'] }],
  ['spec.zones', { zones: ['a', 'b', 'c'] }],
  ['spec.users[1]', { users: [{ name: 'a' }, { name: 'a', id: 1 }] }],
  ['spec.owner', { owner: 'a1' }],
  ['spec.owner', { owner: 'é' }],
  ['spec.config', { config: { a: '', b: '' } }],
  ['spec.source', { source: { type: 'a', b: 1 } }],
  ['spec.resources.limits.cpu', { resources: { limits: { cpu: 0.5 } } }],
  ['spec.whole.spec.containers', { whole: { spec: {} } }],
  [
    'spec.template.spec.containers[1]',
    { template: { spec: { containers: [{ name: 'a' }, { name: 'a' }] } } },
  ],
])('the server and the codec both refuse %s in %j', async (path, spec) => {
  expect(pathsIn(Cache, object(Cache, spec))).toEqual([path])
  await expect(server.create(object(Cache, spec))).rejects.toThrow(path)
})

test('the name can be constrained, and the root can have rules', async () => {
  expect(pathsIn(Cache, object(Cache, {}, 'much-too-long'))).toEqual(['metadata.name'])
  await expect(server.create(object(Cache, {}, 'much-too-long'))).rejects.toThrow('metadata.name')
  await expect(server.create(object(Cache, { replicas: 4 }))).rejects.toThrow(
    /spec.replicas.*four is unlucky/,
  )
})

describe('an update', () => {
  async function update(spec: JsonObject, changes: JsonObject) {
    const old = await server.create(object(Cache, spec))
    const paths = pathsIn(Cache, applyMergePatch(old, { spec: changes }), old)
    return { paths, patch: () => server.patch(old, { spec: changes }) }
  }

  test.each<[string, JsonObject, JsonObject]>([
    ['tier', { tier: 'hot' }, { tier: 'cold' }],
    ['tier', { tier: 'hot' }, { tier: null }],
    ['tier', {}, { tier: 'hot' }],
    ['namespace', { disk: { namespace: 'a' } }, { disk: null }],
    ['namespace', { disk: {} }, { disk: { namespace: 'a' } }],
    ['a.b-c', {}, { disk: { 'a.b-c': 'a' } }],
    ['users[0].id', { users: [{ name: 'a', id: 1 }] }, { users: [{ name: 'a' }] }],
  ])('may not touch %s of %j with %j', async (path, spec, changes) => {
    const { paths, patch } = await update(spec, changes)
    expect(paths).toEqual([expect.stringContaining(path)])
    const refusal = await patch().catch((error: Error) => error.message)
    expect(refusal).toContain(path)
    expect(refusal).toContain('field is immutable')
  })

  test.each<[JsonObject, JsonObject]>([
    [{}, { disk: { size: '1Gi' } }],
    [{ zones: ['a', 'b'] }, { zones: ['b', 'a'] }],
    [{ users: [{ name: 'a', id: 1 }] }, { users: [{ name: 'b', id: 2 }] }],
  ])('may change %j with %j', async (spec, changes) => {
    const { paths, patch } = await update(spec, changes)
    expect(paths).toEqual([])
    expect((await patch()).spec).toMatchObject(changes)
  })
})

test('an object stored before a constraint still decodes, and its finalizer can be removed', async () => {
  const names = { apiVersion: 'example.com/v1', kind: 'Old', plural: 'olds', scope: 'Namespaced' } as const
  const [Loose, Tight] = [integer, count].map((size) =>
    kind({ ...names, codec: struct({ spec: struct({ size }) }), crd: {} }),
  )
  const [loose, tight] = [Loose!, Tight!].map((one) => deriveCrds([reads(one)])[0]!)
  await server.create(loose!)
  const big = () => object(Loose!, { size: 50 })
  const held = applyMergePatch(big(), { metadata: { finalizers: ['example.com/hold'] } })
  const stored = await eventually(() => server.create(held))
  await server.patch(tight!, { spec: tight!.spec })
  await eventually(() => expect(server.create(big())).rejects.toThrow('spec.size'))

  expect(decode(Tight!.codec, stored)).toMatchObject({ right: { spec: { size: 50 } } })
  const freed = await server.patch(stored, { metadata: { finalizers: null } })
  expect(freed.metadata.finalizers).toBeUndefined()
  expect(violations(Tight!, freed, stored)).toEqual([])
})
