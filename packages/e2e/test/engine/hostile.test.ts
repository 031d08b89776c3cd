// Whatever one key's object, plan, thrown value or log does, only that key fails, and no Secret gets out.
import { readFileSync } from 'node:fs'
import { inspect } from 'node:util'
import { describe, expect, test } from '@jest/globals'
import {
  ask,
  call,
  controller,
  create,
  ensure,
  event,
  fail,
  get,
  independently,
  jsonObject,
  kind,
} from '@purekube/core'
import {
  manages,
  optional,
  orElse,
  patch,
  reads,
  stringMap,
  struct,
  system,
  talksTo,
  writes,
} from '@purekube/core'
import type { Key, Manifest } from '@purekube/core'
import { at, ConfigMap } from '@purekube/e2e/engine'
import { directory } from '@purekube/e2e/loopback'
import { behindPorts, type Bends } from '@purekube/e2e/ports'
import * as fc from 'fast-check'
import { left } from 'fp-ts/lib/Either.js'
import * as t from 'io-ts'
import { Registry } from 'prom-client'

const PASSWORD = 'hunter2'
const namespaced = { apiVersion: 'example.com/v1', scope: 'Namespaced' } as const
const App = kind({
  ...namespaced,
  kind: 'App',
  plural: 'apps',
  codec: struct({ spec: struct({ values: jsonObject }) }),
})
const Secret = kind({
  ...namespaced,
  apiVersion: 'v1',
  kind: 'Secret',
  plural: 'secrets',
  codec: struct({ data: optional(stringMap) }),
})
const Cloud = system({
  name: 'cloud',
  queries: { look: { input: t.unknown, answer: t.unknown } },
  commands: { change: { input: t.unknown } },
})

const app = (name: string) => ({
  apiVersion: App.apiVersion,
  kind: 'App',
  metadata: at(name),
  spec: { values: {} },
})
const secret = { apiVersion: 'v1', kind: 'Secret', metadata: at('odd'), data: { password: btoa(PASSWORD) } }
const nested = (depth: number) => Array.from({ length: depth }).reduce((inner) => [inner], 1)

const throwing = () => {
  throw new Error(PASSWORD)
}
const ODDITIES: Record<string, () => unknown> = {
  undefined: () => undefined,
  NaN: () => NaN,
  bigint: () => 1n,
  symbol: () => Symbol(PASSWORD),
  function: () => throwing,
  map: () => new Map([['a', PASSWORD]]),
  bare: () => Object.create(null),
  cycle: () => ((self: Record<string, unknown>) => Object.assign(self, { self }))({}),
  deep: () => nested(20_000),
  getters: () =>
    Object.defineProperties(
      {},
      Object.fromEntries(
        ['message', 'stack', 'cause', 'name', 'type'].map((name) => [
          name,
          { get: throwing, enumerable: true },
        ]),
      ),
    ),
  revoked: () => ((revocable) => (revocable.revoke(), revocable.proxy))(Proxy.revocable({}, {})),
  rejection: () => Promise.reject(new Error(PASSWORD)),
  rejections: () => [Promise.reject(new Error(PASSWORD)), Promise.reject(new Error(PASSWORD))],
  generator: () => get(App, at('a')),
  error: () => new SyntaxError(`${PASSWORD}\n    at ${PASSWORD} (file:1:1)`, { cause: PASSWORD }),
  renamed: () => Object.assign(new Error(`\n    at ${PASSWORD}`), { message: 'other', name: PASSWORD }),
  text: () => PASSWORD,
}

type Subject = { metadata: { name: string; namespace: string } }
type Place = (odd: () => never, app: Subject) => unknown

/** Where a controller that has read a Secret can put an odd value. */
const PLANS: Record<string, Place> = {
  thrown: (odd) => {
    throw odd()
  },
  plan: (odd) => odd(),
  action: (odd) => [odd()],
  secretContent: (odd) => [create(Secret, { metadata: at('new'), data: { a: odd() } })],
  callInput: (odd) => [call(Cloud, 'change', odd())],
  fallbackInput: (odd) =>
    orElse(fail('first'), () => independently([call(Cloud, 'change', odd()), fail('second')])),
}
/** What is put here is public, so these run without a Secret. */
const PUBLIC_PLANS: Record<string, Place> = {
  patchContent: (odd, subject) => [patch(App, subject, { spec: { values: { a: odd() } } })],
  name: (odd) => [create(ConfigMap, { metadata: { name: odd(), namespace: 'default' } })],
  owners: (odd) => [create(ConfigMap, { metadata: { ...at('new'), ownerReferences: [odd()] } })],
  failure: (odd) => [fail(odd())],
  eventMessage: (odd, subject) => [event(App, subject, { type: 'Normal', reason: 'Odd', message: odd() })],
  eventReason: (odd, subject) => [event(App, subject, { type: 'Normal', reason: odd(), message: 'odd' })],
}

interface Mischief extends Bends {
  observe?(): unknown
  reconcile?(app: Subject): unknown
  readsSecret?: boolean
}

/** Lets the key `odd` do mischief, and demands that the key `sound` is served before and after it. */
async function survive({ observe, reconcile, readsSecret, ...bends }: Mischief) {
  const definition = controller({
    name: 'test',
    for: App,
    uses: () => [writes(App, ['patch', 'event']), manages(ConfigMap), manages(Secret), talksTo(Cloud)],
    *observe(key: Key) {
      const seen = { key, app: yield* get(App, key), child: yield* get(ConfigMap, key) }
      if (key.name !== 'odd') return seen
      if (readsSecret) yield* get(Secret, key)
      if (bends.handler) yield* ask(Cloud, 'look', null)
      return { ...seen, extra: observe?.() }
    },
    reconcile: ({ key, app, child }) =>
      key.name === 'odd' && reconcile
        ? (reconcile(app!) as never)
        : ensure(ConfigMap, child, { metadata: key, data: { label: app?.metadata.labels?.a ?? '' } }),
  })
  const journal = `${directory}/${++journals}.jsonl`
  const rig = await behindPorts(definition, [app('odd'), app('sound'), secret], { journal, ...bends })
  await rig.pass(0.05)
  for (const name of ['odd', 'sound']) rig.patch(App, name, { metadata: { labels: { a: 'later' } } })
  await rig.pass(0.05)
  await rig.close()
  expect(rig.get(ConfigMap, 'sound')?.data).toEqual({ label: 'later' })
  const outcomes = (name: string) =>
    rig.finished().flatMap(({ reconcile, outcome }) => (reconcile.key === `default/${name}` ? outcome : []))
  expect(new Set(outcomes('sound').map(({ type }) => type))).toEqual(new Set(['success']))
  const output = inspect(rig.logs, { depth: null, maxStringLength: null }) + readFileSync(journal, 'utf8')
  if (readsSecret) expect(output).not.toMatch(new RegExp(`${PASSWORD}|${btoa(PASSWORD)}`))
  return { ...rig, odd: outcomes('odd') }
}
let journals = 0

// Jest cannot be told to fail on a rejection that no one handles, so each is watched for its handler.
async function withoutUnhandled(make: () => unknown, run: (odd: () => never) => Promise<unknown>) {
  const unhandled = new Set<unknown>()
  await run(() => {
    const value = make()
    for (const promise of make === ODDITIES.rejection || make === ODDITIES.rejections ? [value].flat() : []) {
      const { then } = promise as Promise<unknown>
      then.call(promise, undefined, () => undefined)
      unhandled.add(promise)
      Object.assign(promise as object, {
        then: (...args: []) => (unhandled.delete(promise), then.apply(promise, args)),
      })
    }
    return value as never
  })
  return unhandled.size
}

describe.each(Object.entries(ODDITIES))('the odd value "%s"', (_, make) => {
  test('harms nothing in a plan, or if it is thrown', async () => {
    for (const [where, place] of Object.entries({ ...PLANS, ...PUBLIC_PLANS })) {
      const readsSecret = where in PLANS
      const unhandled = await withoutUnhandled(make, (odd) =>
        survive({ readsSecret, reconcile: (app) => place(odd, app) }),
      )
      // A handler is given its input as it is.
      if (!/Input$/.test(where)) expect({ where, unhandled }).toEqual({ where, unhandled: 0 })
    }
  })

  test('harms nothing in what is observed', async () => {
    expect(await withoutUnhandled(make, (odd) => survive({ readsSecret: true, observe: odd }))).toBe(0)
  })

  test("harms nothing as a handler's answer or error", async () => {
    await withoutUnhandled(make, (odd) => survive({ handler: odd }))
    await withoutUnhandled(make, (odd) => survive({ handler: () => Promise.reject(odd()) }))
  })
})

test('any JSON as the content of an object, or as a plan, fails at most its own key', async () => {
  const junk = fc.oneof(fc.jsonValue({ maxDepth: 3 }), fc.constantFrom(400, 600, 2000, 20_000).map(nested))
  const action = fc.record(
    {
      type: fc.constantFrom(
        'create',
        'patch',
        'patchStatus',
        'delete',
        'event',
        'call',
        'orElse',
        'independently',
        'fail',
      ),
      ...Object.fromEntries(
        ['target', 'guard', 'object', 'patch', 'event', 'plan', 'branches', 'message'].map((name) => [
          name,
          junk,
        ]),
      ),
    },
    { requiredKeys: ['type'] },
  )
  const field = fc.constantFrom('values', 'spec', 'labels', 'ownerReferences', 'finalizers')
  await fc.assert(
    fc.asyncProperty(
      field,
      junk,
      fc.option(fc.array(action, { maxLength: 2 })),
      async (name, value, plan) => {
        const spoil = (object: Manifest) =>
          name === 'values' || name === 'spec'
            ? { ...object, spec: name === 'spec' ? value : { values: { value } } }
            : { ...object, metadata: { ...object.metadata, [name]: value } }
        await survive({
          readsSecret: true,
          object: (object) =>
            object.kind === 'App' && object.metadata.name === 'odd' ? (spoil(object) as Manifest) : object,
          reconcile: plan ? () => plan : undefined,
        })
      },
    ),
    { seed: 12, numRuns: 150 },
  )
})

test.each<[string, Mischief, string]>([
  ['an async reconcile', { reconcile: async () => [] }, 'reconcile must not be async'],
  [
    'NaN',
    { reconcile: (app) => PUBLIC_PLANS.patchContent!(() => NaN as never, app) },
    'content.spec.values.a is NaN',
  ],
  [
    'a Map',
    { reconcile: (app) => PUBLIC_PLANS.patchContent!(ODDITIES.map as never, app) },
    'content.spec.values.a is a Map',
  ],
  [
    'a cycle',
    { reconcile: (app) => PUBLIC_PLANS.patchContent!(ODDITIES.cycle as never, app) },
    'contains itself',
  ],
  [
    'generateName',
    { reconcile: () => [create(ConfigMap, { metadata: { generateName: 'a-' } as never })] },
    'needs metadata.name',
  ],
  [
    'an object past the limit on nesting',
    {
      object: (one) =>
        one.metadata.name === 'odd' ? ({ ...one, spec: { values: { a: nested(2000) } } } as Manifest) : one,
    },
    'cannot decode App default/odd: nesting is deeper than the limit of 500 levels',
  ],
])('%s is named', async (_, mischief, words) => {
  expect((await survive(mischief)).odd[0]).toMatchObject({
    type: 'failure',
    message: expect.stringContaining(words),
  })
})

test('a metric that throws stops no key, and is said once', async () => {
  const registry = new Registry()
  const register = registry.registerMetric.bind(registry)
  registry.registerMetric = (metric) =>
    register(Object.defineProperty(metric, 'observe', { get: () => throwing, set() {} }))
  const { logs } = await survive({ registry })
  expect(logs.filter(({ level }) => level === 'error')).toMatchObject([
    { msg: 'cannot report what is happening' },
  ])
})

describe('no Secret gets out', () => {
  test('by the error of a generator that finds namespaces, in the log or among the reasons for not being ready', async () => {
    function* namespaces() {
      return JSON.parse(atob((yield* get(Secret, at('odd')))?.data?.password ?? ''))
    }
    const uses = () => [reads(Secret), reads(App, { namespaces })]
    const rig = await behindPorts(
      controller({ name: 'test', for: App, uses, *observe() {}, reconcile: () => [] }),
      [secret],
    )
    await rig.pass(1)
    expect(rig.engine.unsynced()).toEqual([expect.stringContaining('the message is withheld')])
    expect(JSON.stringify(rig.logs)).not.toContain(PASSWORD)
  })

  test.each([
    `Token "a" is invalid: spec.value: Invalid value: "${PASSWORD}"`,
    `admission webhook denied the request: ${PASSWORD} is forbidden: User "a" cannot use resource`,
  ])('by a refusal, though the kind also has a plain codec: %s', async (message) => {
    const options = { ...namespaced, kind: 'Token', plural: 'tokens' }
    const [Plain, Token] = [kind(options), kind({ ...options, sensitive: true })]
    const definition = controller({
      name: 'test',
      for: 'singleton',
      uses: () => [manages(Plain), manages(Token)],
      *observe() {},
      reconcile: () => [create(Token, { metadata: at('a'), spec: { value: PASSWORD } })],
    })
    const refusal = left({ type: 'status', code: 422, reason: 'Invalid', message } as const)
    const rig = await behindPorts(definition, [], {
      request: ({ verb }, serve) => (verb === 'list' ? serve() : refusal),
    })
    await rig.pass(0.1)
    expect(rig.logs[0]).toMatchObject({
      msg: 'reconcile failed',
      error: expect.stringContaining('422 Invalid'),
    })
    expect(JSON.stringify(rig.logs)).not.toContain(PASSWORD)
  })
})
