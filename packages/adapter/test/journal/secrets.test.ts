import { readFileSync } from 'node:fs'
import { describe, expect, test } from '@jest/globals'
import { replay } from '@purekube/adapter'
import * as k from '@purekube/core'
import { Secret } from '@purekube/core/kinds/core'
import { replayEntry } from '@purekube/testkit'
import fc from 'fast-check'
import * as t from 'io-ts'
import { dictionary, Greeting, greeting } from '@purekube/e2e/greeter'
import { linesOf, record } from './support.js'

const at = { namespace: 'default', name: 'db' }
const made = { namespace: 'default', name: 'made' }

const Bare = k.only(Secret, {})
const Annotated = k.only(Secret, { metadata: { annotations: true }, type: true })
const Indexed = k.only(
  Secret,
  { data: true },
  { indexes: { size: ({ data }) => [`${data?.password?.length}`] } },
)
const Token = k.kind({
  apiVersion: 'example.com/v1',
  kind: 'Token',
  plural: 'tokens',
  scope: 'Namespaced',
  sensitive: true,
  codec: k.struct({
    type: t.string,
    key: t.string,
    spec: k.struct({ parts: t.array(t.string), size: t.number }),
  }),
})

function world(word: string, others = 0) {
  const data = { password: btoa(word) }
  const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify({ data }) }
  const secret = (name: string) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name, annotations, labels: { app: 'db' } },
    type: 'Opaque',
    data,
  })
  const token = { type: word, key: word, spec: { parts: [...word], size: word.length } }
  return [
    greeting('a', { text: 'hello' }),
    secret('db'),
    ...Array.from({ length: others }, (_, i) => secret(`other-${i}`)),
    { apiVersion: 'example.com/v1', kind: 'Token', metadata: { name: 'db' }, ...token },
  ]
}

const KINDS = [Secret, Bare, Annotated, Indexed, Token]

const operator = (observe, reconcile, verbs = ['patch', 'delete']) =>
  k.controller({
    name: 'operator',
    for: Greeting,
    config: k.struct({ note: k.withDefault(t.string, 'in the config') }),
    uses: () => [k.reads(Greeting), k.talksTo(dictionary), ...KINDS.map((kind) => k.writes(kind, verbs))],
    observe,
    reconcile,
  })

const ALL = ['create', 'patch', 'delete']
const db = () => k.get(Secret, at)
const waitUnless = (ready) => (ready ? [] : [k.requeueAfter(5)])
const tell = (input) => [k.call(dictionary, 'remember', String(input))]
const exists = (secret) => waitUnless(secret !== null)
const hasPassword = (secret) => waitUnless(secret.data?.password !== undefined)
const password = k.generated({ bytes: 16 })
const throws = (message) => {
  throw new Error(message)
}

const asking = (inputOf) =>
  function* () {
    const secret = yield* db()
    yield* k.ask(dictionary, 'translate', inputOf(secret))
    return secret
  }

async function outcomeOf(recording, replaying = recording) {
  const { same, differences, skipped } = await replay(
    await record(recording, world('correct horse')),
    replaying,
  )
  return [
    ...Array(same).fill('same'),
    ...differences.map(() => 'different'),
    ...skipped.map((one) => one.reason),
  ].join()
}

describe('a reconcile that touches a sensitive kind', () => {
  test.each([
    ['finds no Secret', operator(() => k.get(Secret, made), exists)],
    ['lists none', operator(() => k.list(Secret, { namespace: 'empty' }), exists)],
    ['reads ordinary metadata', operator(() => k.get(Bare, at), exists)],
    ['tests that one exists', operator(db, exists)],
    ['tests that a Token exists', operator(() => k.get(Token, at), exists)],
    ['tests a key with in', operator(db, (secret) => tell('password' in secret.data))],
    ['lists its keys', operator(db, (secret) => tell(Object.keys(secret.data)))],
    ['uses the type and labels', operator(db, (secret) => tell(secret.type + secret.metadata.labels.app))],
    [
      'asks an outside system',
      operator(
        asking(() => 'hello'),
        exists,
      ),
    ],
    ['deletes one', operator(db, (secret) => [k.remove(Secret, secret)])],
    ['adds a finalizer', operator(db, (secret) => k.addFinalizer(Secret, secret, 'example.com/keep'))],
    ['labels one', operator(db, (secret) => [k.patch(Secret, secret, { metadata: { labels: { a: 'b' } } })])],
    [
      'applies generated values',
      operator(
        db,
        (secret) => k.apply(Secret, secret, { metadata: at, type: 'Opaque', data: { password } }),
        ALL,
      ),
    ],
    ['throws', operator(db, () => throws('not yet'))],
  ])('replays if it %s', async (name, controller) => {
    const { outcome } = JSON.parse(linesOf(await record(controller, world('correct horse')))[0]!)
    expect(outcome.type).toBe(name === 'throws' ? 'failure' : 'success')
    expect(await outcomeOf(controller)).toBe('same')
    const changed = { ...controller, reconcile: () => [k.fail('changed')] }
    expect(await outcomeOf(controller, changed)).toBe('different')
  })

  const swallowing = (secret) => {
    try {
      atob(secret.data.password)
    } catch {
      // The plan is the same either way.
    }
    return []
  }

  test.each([
    ['fetches a value', operator(db, hasPassword)],
    ['measures a value', operator(db, (secret) => waitUnless(secret.data.password.length > 3))],
    [
      'finds a value equal',
      operator(db, (secret) => waitUnless(secret.data.password === btoa('correct horse'))),
    ],
    ['tells how a value compares', operator(db, (secret) => tell(secret.data.password === 'x'))],
    [
      'tests a field of a Token',
      operator(
        () => k.get(Token, at),
        (token) => waitUnless(token.spec.size),
      ),
    ],
    ['lists by an index of values', operator(() => k.list(Indexed, { index: ['size', '20'] }), exists)],
    ['writes a value', operator(db, () => [k.create(Secret, { metadata: made, data: { a: 'YQ==' } })], ALL)],
    [
      'writes an annotation',
      operator(db, (secret) => [k.patch(Secret, secret, { metadata: { annotations: { a: 'b' } } })]),
    ],
    [
      'may have stored an answer',
      operator(
        asking(() => 'hello'),
        exists,
        ALL,
      ),
    ],
    [
      'is told what a missing Secret may have held',
      operator(function* () {
        yield* k.ask(dictionary, 'translate', 'hello')
        return yield* k.get(Secret, made)
      }, exists),
    ],
    ['has the value from elsewhere', operator(db, () => tell('it is correct horse'))],
  ])('is redacted if it %s', async (_, controller) => {
    const entry = JSON.parse(linesOf(await record(controller, world('correct horse')))[0]!)
    expect([entry.outcome.type, entry.config]).toEqual(['success', undefined])
    expect(await outcomeOf(controller)).toBe('redacted')
  })

  test("is passed over if today's code fetches a value, even where it catches the error", async () => {
    for (const today of [hasPassword, swallowing])
      expect(await outcomeOf(operator(db, exists), operator(db, today))).toBe('redacted')
  })

  test('shows the code nothing but the real Secret while it is recorded', async () => {
    const seen: unknown[] = []
    const spy = (secret) => {
      seen.push(structuredClone(secret))
      return []
    }
    await record(operator(db, spy), world('horse'))
    expect(seen[0]).toMatchObject({ data: { password: btoa('horse') } })
    expect(seen).toEqual([seen[0], seen[0]])
  })

  test('is marked as redacted where values are withheld, so that an older replay passes it over', async () => {
    const entryOf = async (kind) =>
      JSON.parse(
        linesOf(
          await record(
            operator(() => k.get(kind, at), exists),
            world('horse'),
          ),
        )[0]!,
      )
    expect(await entryOf(Secret)).toMatchObject({
      redacted: true,
      replayable: true,
      reads: [{ masked: true, objects: [{ type: 'Opaque', data: { password: '<redacted>' } }] }],
    })
    expect(await entryOf(Bare)).not.toHaveProperty('redacted')
  })

  test('can become a regression test', async () => {
    const line = linesOf(await record(operator(db, exists), world('correct horse')))[0]!
    const { observed, actions, recorded } = replayEntry(operator(db, exists), line)
    expect([Object.keys(observed.data), actions, recorded]).toEqual([['password'], [], []])
    expect(() => replayEntry(operator(db, hasPassword), line)).toThrow(
      'needs Secret default/db data.password',
    )
  })
})

test('no controller gets a sensitive value, or anything made from one, into a journal', async () => {
  const first = function* (observation) {
    return (yield* observation)[0]
  }
  const reads = [
    db,
    () => k.get(Secret, at, { fresh: true }),
    () => k.get(Bare, at),
    () => k.get(Annotated, at),
    () => k.get(Token, at),
    () => first(k.list(Secret)),
    function* () {
      return (yield* k.tryGet(Secret, at)).right
    },
  ]
  const uses = [
    () => 'nothing',
    (one) => Object.keys(one).join(),
    (one) => one.type,
    (one) => one.data?.password,
    (one) => one.data?.password !== undefined,
    (one) => atob(one.data?.password ?? ''),
    (one) => (one.data?.password ?? one.key)?.length,
    (one) => one.spec?.size,
    (one) => k.digest({ ...one.data }),
    (one) => Object.values(one.metadata.annotations ?? {}).join(),
    (one) => JSON.stringify(one),
    (one) => JSON.stringify(structuredClone(one)),
  ]
  const sinks = {
    nowhere: () => [],
    query: () => [],
    call: tell,
    fallback: (text) => [k.orElse(tell('first'), () => tell(text))].flat(),
    error: throws,
    data: (text) => [k.create(Secret, { metadata: made, stringData: { text }, data: { password } })],
    annotation: (text) => [k.create(Secret, { metadata: { ...made, annotations: { text } } })],
  }
  const shapes = fc.record({
    read: fc.constantFrom(...reads),
    use: fc.constantFrom(...uses),
    sink: fc.constantFrom(...Object.keys(sinks)),
    early: fc.boolean(),
    others: fc.constantFrom(0, 0, 0, 32),
  })
  const seen = { same: 0, skipped: 0 }
  const property = fc.asyncProperty(shapes, async ({ read, use, sink, early, others }) => {
    function* observe() {
      const one = yield* read()
      if (sink === 'query') yield* k.ask(dictionary, 'translate', String(use(one)))
      return early ? { value: use(one) } : { one }
    }
    const reconcile = ({ one, value }) => sinks[sink](String(early ? value : use(one)))
    const controller = operator(observe, reconcile, ['data', 'annotation'].includes(sink) ? ALL : undefined)
    const path = await record(controller, world('MARKER', others))
    const other = await record(controller, world('another and longer value', others))
    const [text, otherText] = [path, other].map((one) =>
      readFileSync(one, 'utf8').replace(/"time":"[^"]*"/, ''),
    )
    expect(text).not.toMatch(new RegExp(`MARKER|${btoa('MARKER')}`))
    // A length or a digest would tell the two apart.
    expect(text).toBe(otherText)
    const { same, differences, skipped } = await replay(path, controller)
    expect(differences).toEqual([])
    seen.same += same
    seen.skipped += skipped.length
  })
  await fc.assert(property, { seed: 46, numRuns: 150 })
  expect(Math.min(seen.same, seen.skipped)).toBeGreaterThan(30)
})
