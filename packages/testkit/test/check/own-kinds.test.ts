import { expect, test } from '@jest/globals'
import {
  admission,
  controller,
  conversion,
  field,
  integer,
  kind,
  optional,
  reads,
  struct,
  webhooks,
  type JsonObject,
  type Use,
} from '@purekube/core'
import { arbitraryObjects, check, simulate, type CheckFailure, type Cluster } from '@purekube/testkit'
import * as fc from 'fast-check'
import * as t from 'io-ts'

const names = { kind: 'Cache', plural: 'caches', scope: 'Namespaced' } as const
const Cache = kind({
  ...names,
  apiVersion: 'example.com/v1',
  codec: struct({
    spec: field(
      struct({
        replicas: field(integer, { minimum: 1, maximum: 9, default: 3 }),
        spare: optional(field(integer, { minimum: 0, maximum: 9 })),
        tier: optional(t.string),
      }),
      {
        rules: [
          {
            rule: '!has(self.spare) || self.spare < self.replicas',
            message: 'too many spares',
            fieldPath: '.spare',
          },
        ],
      },
    ),
  }),
  crd: { storage: true },
})
const OldCache = kind({
  ...names,
  apiVersion: 'example.com/v1beta1',
  codec: struct({
    spec: struct({ size: field(integer, { minimum: 1, maximum: 9 }), class: optional(t.string) }),
  }),
  crd: {},
})

const versions = (
  up = (spec: { size: number; class?: string }) => ({ replicas: spec.size, tier: spec.class }),
) =>
  conversion({
    hub: Cache,
    versions: [
      {
        kind: OldCache,
        up: ({ spec }) => ({ spec: up(spec) }),
        down: ({ spec }) => ({ spec: { size: spec.replicas, class: spec.tier } }),
      },
    ],
  })

const using = (...uses: Use[]) =>
  controller({
    name: 'caches',
    for: Cache,
    uses: () => [reads(Cache), ...uses],
    *observe() {
      return null
    },
    reconcile: () => [],
  })

const a = { name: 'a', namespace: 'default' }
const cache = (spec: JsonObject, { apiVersion }: { apiVersion: string } = Cache) => ({
  apiVersion,
  kind: 'Cache',
  metadata: a,
  spec,
})
const world = arbitraryObjects(Cache).map((objects) => ({ objects }))
const failure = (run: Promise<unknown>) =>
  run.then(
    () => Promise.reject(new Error('it passed')),
    (error) => error as CheckFailure,
  )

/** Lets someone act once, and gives what they got and the objects at the end. */
async function act<T>(uses: Use[], spec: JsonObject, action: (cluster: Cluster) => T) {
  const results: T[] = []
  const once = (cluster: Cluster) => results.length > 0 || results.push(action(cluster))
  const { objects, repeating } = await simulate([using(...uses)], {
    objects: [cache(spec)],
    neighbours: { once },
  })
  return { result: results[0], objects, repeating }
}

test('drawn objects keep to CEL rules', async () => {
  expect(await check(using(), { world, runs: 40, seed: 1 })).toMatchObject({ runs: 40 })
})

test('a first object is defaulted and pruned, and later writes are validated', async () => {
  const { result, objects } = await act([], { x: 1 }, (cluster) =>
    [10, 3, 2].map((spare) => cluster.patch(Cache, a, { spec: { spare } })),
  )
  expect(result).toEqual([false, false, true])
  expect(objects.map(({ spec }) => spec)).toEqual([{ replicas: 3, spare: 2 }])
})

test.each([
  [{ replicas: 10 }, /^Cache default\/a is invalid: spec.replicas: .*less than or equal to 9/],
  [{ spare: 3 }, /^Cache default\/a is invalid: spec.spare: Invalid value: too many spares/],
])('an invalid first object is named: %j', async (spec, message) => {
  await expect(simulate([using()], { objects: [cache(spec)] })).rejects.toThrow(message)
  await expect(check(using(), { world: fc.constant({ objects: [cache(spec)] }) })).rejects.toThrow(message)
})

test('a rule that cannot be evaluated is named once', async () => {
  const rules = [{ rule: 'semver(self.spec.tier).major() > 0' }]
  const Odd = kind({
    ...names,
    apiVersion: 'example.com/v2',
    codec: struct({ spec: struct({ tier: t.string }) }),
    crd: { rules },
  })
  const warnings: string[] = []
  const objects = [cache({ tier: 'a' }, Odd)]
  await check(using(reads(Odd)), {
    world: fc.constant({ objects }),
    runs: 5,
    onWarning: (one) => warnings.push(one),
  })
  await simulate([using(reads(Odd))], { objects, onWarning: (one) => warnings.push(one) })
  const named = expect.stringMatching(
    /^Cache of example.com\/v2: the rule "semver.* at the root cannot be evaluated/,
  )
  expect(warnings).toEqual([named, named])
})

test('a write is mutated, then held to the schema, then validated', async () => {
  const validated: number[] = []
  const review = admission({
    for: Cache,
    mutate: ({ spec }) => ({ spec: { replicas: spec.tier === 'huge' ? 10 : Math.min(spec.replicas, 9) } }),
    validate: ({ spec }, old, { operation }) => {
      validated.push(spec.replicas)
      return [(operation === 'DELETE' || spec.replicas < (old?.spec.replicas ?? 0)) && { message: 'no' }]
    },
    operations: ['CREATE', 'UPDATE', 'DELETE'],
  })
  const { result } = await act([review], { replicas: 20 }, (cluster) => [
    ...[{ tier: 'huge' }, { replicas: 2 }, { replicas: 30, tier: 'a' }].map((spec) =>
      cluster.patch(Cache, a, { spec }),
    ),
    cluster.remove(Cache, a),
    cluster.create({ ...cache({ replicas: 11 }), metadata: { name: 'b' } }),
  ])
  expect(result).toEqual([false, false, true, false, true])
  expect(validated).toEqual([9, 2, 9, 9, 9])
})

test('selectors narrow an admission', async () => {
  const selector = (name: string, value: string) => ({ matchLabels: { [name]: value } })
  const review = admission({
    for: Cache,
    validate: () => [{ message: 'no' }],
    objectSelector: selector('x', 'y'),
    namespaceSelector: selector('kubernetes.io/metadata.name', 'strict'),
  })
  const places = [
    { namespace: 'strict', labels: { x: 'y' } },
    { namespace: 'strict' },
    { namespace: 'lax', labels: { x: 'y' } },
  ]
  const { result } = await act([review], {}, (cluster) =>
    places.map((place) => cluster.create({ ...cache({}), metadata: { name: 'b', ...place } })),
  )
  expect(result).toEqual([false, true, true])
})

test('a denied first object is an error to simulate, and is left out of a drawn world', async () => {
  const review = admission({
    for: Cache,
    validate: ({ spec }) => [spec.replicas > 2 && { field: 'spec.replicas', message: 'too dear' }],
  })
  await expect(simulate([using(review)], { objects: [cache({})] })).rejects.toThrow(
    /^Cache default\/a: .*spec.replicas: too dear/,
  )
  const warnings: string[] = []
  const atRest = {
    cheap: (cluster: Pick<Cluster, 'list'>) => cluster.list(Cache).every(({ spec }) => spec.replicas <= 2),
  }
  await check(using(review), { world, atRest, runs: 20, seed: 1, onWarning: (one) => warnings.push(one) })
  expect(warnings).toEqual([expect.stringContaining('the admission of Cache denies')])
})

test.each(['CREATE', 'UPDATE'] as const)(
  'an admission that throws on %s fails the check',
  async (operation) => {
    const review = admission({
      for: Cache,
      operations: [operation],
      mutate: () => JSON.parse('{') as undefined,
    })
    const error = await failure(check(using(review), { world, seed: 1 }))
    expect(error.message).toMatch(/mutate of Cache failed: .*JSON/)
    expect(error.law).toBe(operation === 'UPDATE' ? 'pure' : undefined)
  },
)

test('an object is the same in every version, and is stored and reviewed in the hub', async () => {
  const review = admission({ for: Cache, validate: ({ spec }) => [spec.replicas === 7 && { message: 'no' }] })
  const { result, objects } = await act([versions(), review], { replicas: 4, spare: 1 }, (cluster) => [
    cluster.get(OldCache, a)?.spec,
    cluster.create(cache({ size: 1 }, OldCache)),
    ...[7, 5].map((size) => cluster.patch(OldCache, a, { spec: { size } })),
  ])
  expect(result).toEqual([{ size: 4 }, false, false, true])
  expect(objects).toMatchObject([cache({ replicas: 5, spare: 1 })])
  const given = await simulate([using(versions())], { objects: [cache({ size: 2 }, OldCache)] })
  expect(given.objects).toMatchObject([cache({ replicas: 2 })])
})

test('a sound conversion passes, with worlds in the old version', async () => {
  const old = arbitraryObjects(OldCache).map((objects) => ({ objects }))
  expect(await check(using(versions(), reads(OldCache)), { world: old, runs: 40, seed: 1 })).toMatchObject({
    runs: 40,
  })
})

test('a conversion that loses a field breaks roundTrip, replayably', async () => {
  const lossy = webhooks('caches', [versions((spec) => ({ replicas: spec.size, tier: undefined }))])
  const { law, message, replay } = await failure(check(lossy, { world, seed: 1 }))
  expect(law).toBe('roundTrip')
  expect(message).toMatch(/spec.class was "\w+", and comes back absent/)
  expect(message).toMatch(/Cache \S+ \{.*size/)
  expect((await failure(check(lossy, { world, replay }))).message.split('\n')[0]).toBe(message.split('\n')[0])
  await check(lossy, { world, runs: 5, seed: 1, laws: { roundTrip: false } })
})
