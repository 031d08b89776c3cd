import { admission, conversion, field, integer, kind, optional, stringMap, struct } from '@purekube/core'
import {
  convertObject,
  mutateObject,
  REMAINDER_ANNOTATION,
  validateObject,
  webhooksIn,
} from '@purekube/core/internal/webhooks'
import { describe, expect, test } from '@jest/globals'
import * as t from 'io-ts'

const names = { kind: 'Cache', plural: 'caches', scope: 'Namespaced' } as const
const node = struct({ name: t.string, image: optional(t.string) })
const Cache = kind({
  ...names,
  apiVersion: 'example.com/v1',
  codec: struct({
    spec: struct({
      replicas: integer,
      bytes: optional(integer),
      zone: optional(t.string),
      nodes: optional(t.array(node)),
    }),
  }),
})
const Old = kind({
  ...names,
  apiVersion: 'example.com/v1beta1',
  codec: struct({ spec: struct({ size: integer, limit: optional(integer), legacy: optional(t.string) }) }),
})

const LARGE = 9007199254740993n
const metadata = { name: 'a', namespace: 'default' }
const cache = (spec, more = {}) => ({
  apiVersion: Cache.apiVersion,
  kind: 'Cache',
  metadata: { ...metadata, ...more },
  spec,
})
const old = (spec) => ({ ...cache(spec), apiVersion: Old.apiVersion })
const asked = { userInfo: { username: 'ann', groups: [] }, dryRun: false }
const creating = (object) => ({ ...asked, operation: 'CREATE' as const, object })
const updating = (oldObject, object) => ({ ...asked, operation: 'UPDATE' as const, object, oldObject })

describe('admission', () => {
  test('keeps undeclared fields and large integers, also in items that move', () => {
    const entry = admission({
      for: Cache,
      mutate: ({ metadata, spec }) => ({
        metadata: { ...metadata, annotations: { b: '2' } },
        spec: {
          ...spec,
          nodes: [{ name: 'first' }, ...(spec.nodes ?? []).map((one) => ({ ...one, image: 'x' }))],
        },
      }),
    })
    const spec = { replicas: 1, bytes: LARGE, newer: true }
    const object = cache({ ...spec, nodes: [{ name: 'n', quota: LARGE }] }, { annotations: { a: '1' } })
    expect(mutateObject(entry, creating(object)).object).toEqual(
      cache(
        { ...spec, nodes: [{ name: 'first' }, { name: 'n', image: 'x', quota: LARGE }] },
        { annotations: { a: '1', b: '2' } },
      ),
    )
  })

  const mutated = (nodes, edit) =>
    mutateObject(
      admission({ for: Cache, mutate: ({ spec }) => ({ spec: { nodes: edit(spec.nodes) } }) }),
      creating(cache({ replicas: 1, nodes })),
    )

  test('of two items with one name, an edited one keeps its own undeclared fields', () => {
    const nodes = ['a', 'b'].map((image) => ({ name: 'n', image, origin: image }))
    expect(mutated(nodes, ([, second]) => [{ ...second, more: 1 }]).object.spec).toMatchObject({
      nodes: [{ image: 'b', origin: 'b', more: 1 }],
    })
  })

  test('does not replace an undeclared list in an item', () => {
    expect(
      mutated([{ name: 'n', env: ['old'] }], ([one]) => [{ ...one, env: ['new'] }]).denial?.message,
    ).toContain('it would replace the list spec.nodes[0].env')
  })

  test('hears the rejection of every promise within a result', () => {
    let heard = 0
    const promise = () => ({ then: () => heard++ })
    expect(mutated([], () => [promise(), { deep: promise() }]).denial?.message).toContain('must not be async')
    expect(heard).toBe(2)
  })

  test('says how to delete what does not decode', () => {
    const entry = admission({ for: Cache, operations: ['DELETE'], validate: () => [] })
    const review = { ...asked, operation: 'DELETE' as const, object: cache({ replicas: 'x' }) }
    expect(validateObject(entry, review).denial?.message).toContain('Mend it first')
  })

  test('denies with field paths, warns, and knows who asks', () => {
    const entry = admission({
      for: Cache,
      validate: ({ spec }, before, { userInfo }) => [
        before &&
          spec.replicas < before.spec.replicas && {
            field: 'spec.replicas',
            message: `${userInfo.username} may not shrink it`,
          },
        spec.replicas === 1 && { field: 'spec.replicas', warning: 'one is few' },
      ],
    })
    expect(validateObject(entry, creating(cache({ replicas: 2 }))).denial).toBeUndefined()
    expect(validateObject(entry, updating(cache({ replicas: 2 }), cache({ replicas: 1 })))).toMatchObject({
      warnings: ['spec.replicas: one is few'],
      denial: {
        code: 422,
        message: 'spec.replicas: ann may not shrink it',
        causes: [{ field: 'spec.replicas' }],
      },
    })
  })

  test.each([
    [
      'it returned a promise, and must not be async',
      { mutate: async () => Promise.reject(new Error('late')) },
    ],
    ['its result holds NaN, which is not JSON', { mutate: () => ({ spec: { replicas: NaN } }) }],
    ['it must return an object of changes, not a list', { mutate: () => [] }],
    [
      'it would replace the list spec.extra, which the codec does not declare',
      { mutate: () => ({ spec: { extra: [2] } }) },
    ],
    ['read only property', { mutate: (object) => void (object.spec.replicas = 2) }],
    ['it must return a list of problems, not nothing', { validate: () => undefined }],
    ['each problem must be { field, message }', { validate: () => ['too few'] }],
  ])('a mistaken function denies: %s', (message, functions) => {
    const answer = functions.mutate ? mutateObject : validateObject
    const { denial } = answer(
      admission({ for: Cache, ...functions }),
      creating(cache({ replicas: 1, extra: [1] })),
    )
    expect(denial).toMatchObject({ code: 500, message: expect.stringContaining(message) })
  })

  test('an undecodable object can be mended, and can lose its finalizers', () => {
    const entry = admission({ for: Cache, validate: () => [] })
    const broken = (finalizers) =>
      cache({ replicas: 'x' }, { deletionTimestamp: '2030-01-01T00:00:00Z', finalizers })
    expect(validateObject(entry, updating(broken(['a']), broken([]))).denial).toBeUndefined()
    expect(validateObject(entry, updating(broken(['a']), broken(['a']))).denial?.code).toBe(422)
    expect(validateObject(entry, updating(broken(['a']), cache({ replicas: 1 })))).toMatchObject({
      denial: undefined,
      warnings: [expect.stringContaining('the stored object does not decode')],
    })
  })

  test.each([
    [{}, 'give mutate, validate or both'],
    [{ validat: () => [] }, 'did you mean "validate"'],
    [{ validate: () => [], operations: ['create'] }, 'operations must be a list of "CREATE"'],
    [{ validate: () => [], objectSelector: { app: 'x' } }, 'objectSelector: '],
    [{ validate: () => [], namespaces: ['a'] }, 'write { namespaceSelector }'],
    [{ mutate: () => ({}), operations: ['DELETE'] }, 'mutate needs the operation CREATE or UPDATE'],
  ])('names the mistake in %j', (options, message) => {
    expect(() => admission({ for: Cache, ...options })).toThrow(message)
  })

  test('an entry counts once, and two that differ need names', () => {
    const [one, other] = [1, 2].map(() => admission({ for: Cache, validate: () => [] }))
    expect(webhooksIn([one!, one!]).admissions).toEqual([one])
    expect(() => webhooksIn([one!, other!])).toThrow('Cache has two admissions')
  })
})

describe('conversion', () => {
  const versions = conversion({
    hub: Cache,
    versions: [
      {
        kind: Old,
        up: ({ spec }) => ({ spec: { replicas: spec.size, bytes: spec.limit } }),
        down: ({ spec }) => ({ spec: { size: spec.replicas, limit: spec.bytes } }),
      },
    ],
  })
  const to = ({ apiVersion }, object, entry = versions) => {
    const result = convertObject(entry, object, apiVersion)
    return result._tag === 'Right' ? result.right : result.left
  }

  test('moves a large integer whole, and adds nothing when nothing is left behind', () => {
    expect(to(Cache, old({ size: 3, limit: LARGE }))).toEqual(cache({ replicas: 3, bytes: LARGE }))
  })

  test('a required field that is absent converts as its zero value, and comes back absent', () => {
    const read = to(Old, cache({ zone: 'z' }))
    expect(read.spec).toEqual({ size: 0 })
    expect(to(Cache, read)).toEqual(cache({ zone: 'z' }))
  })

  test.each([
    '{',
    '[]',
    '{"example.com/v1":7}',
    '{"example.com/v1":{"returned":{"spec":{"replicas":1}}}}',
    '{"example.com/v1":{"original":{"spec":{"zone":1}},"returned":{"spec":{}}}}',
  ])('the spoilt annotation %s is dropped', (text) => {
    const spoilt = {
      ...old({ size: 1 }),
      metadata: { ...metadata, annotations: { [REMAINDER_ANNOTATION]: text } },
    }
    expect(to(Cache, spoilt)).toEqual(cache({ replicas: 1 }))
  })

  const narrowing = (hub, spoke) => {
    const version = ({ apiVersion }, spec) =>
      kind({ ...names, apiVersion, codec: struct({ spec: struct(spec) }) })
    const same = ({ spec }) => ({ spec })
    return conversion({
      hub: version(Cache, hub),
      versions: [{ kind: version(Old, spoke), up: same, down: same }],
    })
  }

  test.each([
    [[{ user: 'bob', quota: 2 }]],
    [
      [
        { user: 'bob', quota: 1 },
        { user: 'carol', quota: 1 },
      ],
    ],
  ])('what an item left behind does not pass to one with another key: %j', (users) => {
    const list = (more) =>
      field(t.array(struct({ user: t.string, quota: integer, ...more })), { listMapKeys: ['user'] })
    const entry = narrowing({ users: list({ admin: optional(t.boolean) }) }, { users: list({}) })
    const stored = [
      { user: 'alice', quota: 1, admin: true },
      { user: 'bob', quota: 1, admin: false },
    ]
    const read = to(Old, cache({ users: stored }), entry)
    expect(to(Cache, { ...read, spec: { users } }, entry).spec.users).toEqual(
      users.map((one) => (one.user === 'bob' ? { ...one, admin: false } : one)),
    )
  })

  test('the keys of a map stay text in the annotation', () => {
    const entry = narrowing({ config: optional(stringMap) }, {})
    const object = cache({ config: { $integer: '12', $$integer: 'abc', $: '' } })
    expect(to(Cache, to(Old, object, entry), entry)).toEqual(object)
  })

  test('names a version that is given twice, or belongs to another kind', () => {
    const spoke = (kind) => ({ hub: Cache, versions: [{ ...versions.versions[0], kind }] })
    expect(() => conversion(spoke(Cache))).toThrow('example.com/v1 is given twice')
    expect(() => conversion(spoke({ ...Old, plural: 'others' }))).toThrow('is no version of Cache')
  })

  test('what one version cannot hold survives an edit in that version', () => {
    const stored = to(Cache, old({ size: 3, legacy: 'yes' }))
    const hub = { ...stored, spec: { ...stored.spec, zone: 'z', newer: LARGE } }
    const read = to(Old, hub)
    expect(read.spec).toEqual({ size: 3, legacy: 'yes' })
    expect(Object.keys(read.metadata.annotations)).toEqual([REMAINDER_ANNOTATION])
    expect(to(Cache, read)).toEqual(hub)
    expect(to(Cache, { ...read, spec: { size: 5 } })).toEqual(cache({ replicas: 5, zone: 'z', newer: LARGE }))
  })
})
