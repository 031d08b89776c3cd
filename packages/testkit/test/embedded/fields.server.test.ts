import { afterAll, beforeAll, expect, test } from '@jest/globals'
import {
  field,
  integer,
  kind,
  optional,
  struct,
  type FieldOptions,
  type Json,
  type JsonObject,
  type Manifest,
} from '@purekube/core'
import { violations } from '@purekube/core/internal/shapes'
import { startApiServer, type RealApiServer } from '@purekube/testkit'
import * as fc from 'fast-check'
import { isRight } from 'fp-ts/lib/Either.js'
import * as t from 'io-ts'
import { EmbeddedCluster } from '../../src/embedded/cluster.js'
import { resourcesOf } from '../../src/embedded/custom/crd.js'
import { crdOf } from '../../src/embedded/custom/own-kinds.js'
import { objectAt } from '../../src/embedded/json.js'

const SEED = Number(process.env.PUREKUBE_SEED ?? 1)
const [DECLARATIONS, VALUES] = [48, 20]

type Value = Json | undefined

interface Declaration {
  codec: t.Mixed
  /** On and around its bounds. */
  values: fc.Arbitrary<Value>
  /** A rule that suits its type. */
  rule: string
}

const withOptions = (codec: t.Mixed, options: object) => field(codec, options as FieldOptions<unknown>)
const some = (options: Record<string, fc.Arbitrary<unknown>>) => fc.record(options, { requiredKeys: [] })
const mostly = (usual: fc.Arbitrary<Value>, rare: fc.Arbitrary<Value>) =>
  fc.oneof({ weight: 8, arbitrary: usual }, rare)
const around = (...bounds: number[]) => fc.constantFrom(...bounds.flatMap((n) => [n - 1, n, n + 1]))
const [low, high] = [fc.integer({ min: 0, max: 1 }), fc.integer({ min: 2, max: 3 })]

const numbers = fc
  .tuple(
    fc.boolean(),
    low,
    high,
    some({ exclusiveMinimum: fc.boolean(), exclusiveMaximum: fc.boolean(), multipleOf: fc.constant(2) }),
  )
  .map(([isWhole, least, most, options]): Declaration => ({
    codec: withOptions(isWhole ? integer : t.number, { minimum: -least, maximum: most + 2, ...options }),
    values: mostly(around(-least, 2, most + 2), fc.constant(most + 0.5)),
    rule: isWhole ? 'self >= oldSelf' : 'self < 2.5',
  }))

const strings = fc
  .tuple(high, some({ minLength: low, pattern: fc.constantFrom('^[a-z]*$', '(?i)a', '^\\pL+$') }))
  .map(([maxLength, options]): Declaration => ({
    codec: withOptions(t.string, { maxLength, ...options }),
    values: fc.string({ unit: fc.constantFrom('a', 'a', 'a', 'A', 'é', '😀'), maxLength: maxLength + 1 }),
    rule: 'self.startsWith(oldSelf)',
  }))

const listed = (codec: t.Mixed, rule: string, ...values: Json[]): Declaration => ({
  codec,
  rule,
  values: fc.constantFrom(...values),
})

const scalars = fc.oneof(
  numbers,
  strings,
  fc.constantFrom(
    listed(t.boolean, 'self || !oldSelf', true, false),
    listed(field(t.string, { enum: ['a', 'b'] }), "oldSelf != 'b' || self == 'b'", 'a', 'b', 'c'),
    listed(t.keyof({ a: null, b: null }), "self != 'b'", 'a', 'b', 'c'),
    listed(field(t.string, { format: 'ipv4', maxLength: 20 }), 'isIP(self)', '1.2.3.4', '01.2.3.4', '1.2.3'),
    listed(t.union([integer, t.string]), 'type(self) == int', 1, 'a', 1.5),
  ),
)

/**
 * Adds what any field may have. What `field` refuses, such as a default out of bounds, is left out.
 * No value of the wrong type is a list, which the real server lets pass for a string with a format.
 */
const dressed = (bare: fc.Arbitrary<Declaration>, hasRules: boolean) =>
  fc
    .tuple(bare, fc.array(fc.nat(3), { minLength: 4, maxLength: 4 }), fc.nat())
    .map(([one, dice, seed]): Declaration => {
      const [isNullable, isImmutable, hasDefault, hasRule] = dice.map((die) => die === 1)
      const [fallback] = fc.sample(one.values, { seed, numRuns: 1 })
      let codec = withOptions(isNullable ? t.union([one.codec, t.null]) : one.codec, {
        immutable: isImmutable,
        // The server holds a default to the rules too, so declarations with rules have no defaults.
        rules: hasRules && hasRule ? [{ rule: one.rule }] : undefined,
      })
      try {
        if (hasDefault && !hasRules) codec = withOptions(codec, { default: fallback })
      } catch (error) {
        expect(error).toMatchObject({ message: expect.stringMatching(/^field: default/) })
      }
      return {
        ...one,
        codec,
        values: mostly(one.values, fc.constantFrom(null, undefined, undefined, true, {})),
      }
    })

function declarations(depth: number, hasRules: boolean): fc.Arbitrary<Declaration> {
  if (depth === 0) return dressed(scalars, hasRules)
  const inner = declarations(depth - 1, hasRules)
  const structs = fc.tuple(inner, inner).map(([a, b]): Declaration => ({
    codec: struct({ a: a.codec, 'b-c': optional(b.codec) }),
    values: fc.record({ a: a.values, 'b-c': b.values, unknown: fc.constantFrom(undefined, 1) }),
    rule: 'has(self.b__dash__c) || !has(oldSelf.b__dash__c)',
  }))
  const keys = fc.constantFrom('a', 'b', 'c', 'd')
  const keyed = fc.tuple(inner, low, high).map(([one, minItems, maxItems]): Declaration => ({
    codec: field(t.array(struct({ key: field(t.string, { maxLength: 1 }), value: optional(one.codec) })), {
      minItems,
      maxItems,
      listMapKeys: ['key'],
    }),
    values: fc.array(fc.record({ key: keys, value: one.values }), { maxLength: maxItems + 1 }),
    rule: 'oldSelf.all(old, self.exists(item, item.key == old.key))',
  }))
  const lists = fc
    .tuple(scalars, high, fc.constantFrom('set', 'atomic'))
    .map(([one, maxItems, listType]): Declaration => ({
      codec: withOptions(t.array(one.codec), { maxItems, listType }),
      values: fc.array(mostly(one.values, fc.constant(null)), {
        maxLength: maxItems + 1,
      }) as fc.Arbitrary<Value>,
      rule: 'size(self) != 1',
    }))
  const maps = fc.tuple(inner, low, high).map(([one, minProperties, maxProperties]): Declaration => ({
    codec: field(t.record(t.string, one.codec), { minProperties, maxProperties }),
    values: fc.dictionary(keys, one.values, { maxKeys: maxProperties + 1 }),
    rule: "!('d' in self)",
  }))
  return dressed(fc.oneof(scalars, structs, structs, keyed, lists, maps), hasRules)
}

const drawn = [false, true].flatMap((hasRules) =>
  fc
    .sample(declarations(2, hasRules), {
      seed: SEED + Number(hasRules),
      numRuns: DECLARATIONS / 2,
      unbiased: true,
    })
    .map((declaration, at) => ({ ...declaration, hasRules, name: `${hasRules ? 'ruled' : 'plain'}${at}` })),
)

// Each declaration is a field of one kind, since installing a CRD is slow.
const Probe = kind({
  apiVersion: 'example.com/v1',
  kind: 'Probe',
  plural: 'probes',
  scope: 'Namespaced',
  codec: struct({
    spec: struct(Object.fromEntries(drawn.map(({ name, codec }) => [name, optional(codec)]))),
  }),
  crd: {},
})
const crd = crdOf(Probe)
const schemas = objectAt(objectAt(objectAt(resourcesOf(crd)[0]?.strategy.schema?.properties).spec).properties)
const probes = { apiVersion: Probe.apiVersion, plural: Probe.plural, namespace: 'default' }
const PATH = '/apis/example.com/v1/namespaces/default/probes'

let real: RealApiServer
beforeAll(async () => {
  real = await startApiServer({ crds: [crd] })
})
afterAll(() => real?.stop())

const seen = new Set<string>()

test.each(drawn.map((one, at) => [one.name, one, at] as const))(
  'the codec and both servers agree on %s',
  async (name, { values, hasRules }, at) => {
    const schema = schemas[name]
    const warnings: string[] = []
    const embedded = new EmbeddedCluster({ now: () => 0, crds: [crd], warn: (text) => warnings.push(text) })
    let stored: { ours: Manifest; theirs: Manifest } | undefined
    for (const [step, value] of fc
      .sample(values, { seed: SEED * 1000 + at, numRuns: VALUES, unbiased: true })
      .entries()) {
      // Each object is created, and then updated a few times.
      if (step % 7 === 0) stored = undefined
      const spec = JSON.parse(JSON.stringify({ [name]: value })) as JsonObject
      const fresh = {
        apiVersion: Probe.apiVersion,
        kind: Probe.kind,
        metadata: { name: `${name}-${step}` },
        spec,
      }
      const target = stored?.ours.metadata.name ?? ''
      const ours = embedded.handle(
        stored
          ? { ...probes, verb: 'update', name: target, body: { ...stored.ours, spec } }
          : { ...probes, verb: 'create', body: fresh },
      )
      const theirs = await (stored
        ? real.request('PUT', `${PATH}/${target}`, { ...stored.theirs, spec })
        : real.request('POST', PATH, fresh))
      const isTaken = theirs.code < 300
      const found = violations(Probe, { ...fresh, spec }, stored && { ...fresh, spec: stored.theirs.spec })
      const context = JSON.stringify({
        old: (stored?.theirs.spec as JsonObject | undefined)?.[name],
        value,
        server: theirs.body.message,
        schema,
      })

      expect([
        context,
        isRight(ours) ? ours.right.spec : ours.left.type === 'status' && ours.left.code,
      ]).toEqual([context, isTaken ? theirs.body.spec : theirs.code])
      // The codec knows nothing of CEL.
      const isByRule =
        hasRules && /failed rule|evaluating rule/.test(JSON.stringify(theirs.body.message ?? ''))
      if (!isByRule) expect([context, found.length === 0]).toEqual([context, isTaken])
      seen.add(
        `${stored ? 'update' : 'create'} ${isTaken ? 'taken' : isByRule ? 'refused by a rule' : 'refused'}`,
      )
      if (found.some(({ message }) => message === 'is immutable')) seen.add('immutable')
      if (isRight(ours)) stored = { ours: ours.right as Manifest, theirs: theirs.body as Manifest }
    }
    expect(warnings).toEqual([])
  },
)

test('the draws reach every outcome', () => {
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'create taken',
      'create refused',
      'update taken',
      'update refused',
      'update refused by a rule',
      'immutable',
    ]),
  )
})
