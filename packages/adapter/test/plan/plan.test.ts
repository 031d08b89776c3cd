import { describe, expect, test } from '@jest/globals'
import { InputError, plan } from '@purekube/adapter'
import * as k from '@purekube/core'
import { Secret } from '@purekube/core/kinds/core'
import { reconcileOnce } from '@purekube/testkit'
import * as E from 'fp-ts/lib/Either.js'
import { readOnlyHandler, readOnlyServer } from '../../src/tools/plan/read-only.js'
import { census, ConfigMap, configMap, dictionaryHandler, everyCase, greeter } from '@purekube/e2e/greeter'
import { Greeting, greeting, greetings, secret, SECRET_WORD } from '@purekube/e2e/greeter'

const now = '2030-01-01T00:00:00Z'

describe('an offline plan', () => {
  test('gives actions, needs or an error for each key, sorted, and no failing key stops another', async () => {
    expect(await plan(greetings, { objects: everyCase, now })).toMatchObject([
      {
        controller: 'greetings',
        member: 'greeter',
        key: 'default/broken',
        error: expect.stringContaining('spec.text'),
      },
      { key: 'default/foreign', needs: { system: 'dictionary', name: 'translate', input: 'hello' } },
      { key: 'default/new', actions: [{ type: 'create', object: { data: { text: 'hello!' } } }] },
      { key: 'default/private', needs: { name: 'translate' } },
      { key: 'default/stale', actions: [{ type: 'patch', patch: { data: { text: 'hello!' } } }] },
      { key: 'default/throws', error: 'cannot greet anyone' },
      { key: 'default/unknown', needs: { input: 'untranslatable' } },
      { member: 'census', key: 'greetings', actions: [k.fail(`broken of 2 at ${now}`)] },
    ])
  })

  test('has needs in place of actions, even when handlers are given', async () => {
    const objects = [greeting('a', { text: 'hi', language: 'de' })]
    expect(await plan(greeter, { objects, handlers: [dictionaryHandler()] })).toStrictEqual([
      {
        controller: 'greeter',
        key: 'default/a',
        needs: { system: 'dictionary', name: 'translate', input: 'hi' },
      },
    ])
  })

  test('leaves out the keys that have nothing to do under the given settings', async () => {
    const objects = [greeting('a', { text: 'hi' }), configMap('a', 'hi?')]
    expect(await plan(greeter, { objects, config: { greeter: { suffix: '?' } } })).toEqual([])
    expect(await plan(greeter, { objects })).toHaveLength(1)
  })

  test('fills in guards whatever the order of the input, and keeps those that are given', async () => {
    const given = { ...configMap('b', ''), metadata: { name: 'b', uid: 'mine', resourceVersion: '7' } }
    const objects = [greeting('a', { text: 'hi' }), configMap('a', ''), greeting('b', { text: 'hi' }), given]
    const planned = await plan(greeter, { objects })
    expect(planned).toMatchObject([
      { actions: [{ guard: { uid: expect.stringMatching(/^[0-9a-f-]{36}$/), resourceVersion: '1' } }] },
      { actions: [{ guard: { uid: 'mine', resourceVersion: '7' } }] },
    ])
    expect(await plan(greeter, { objects: objects.toReversed() })).toEqual(planned)
  })

  test('looks only at the namespaces that are named', async () => {
    const objects = ['x', 'y', 'z'].map((namespace) => greeting('a', { text: 'hi' }, { namespace }))
    expect((await plan(greeter, { objects, namespaces: ['z', 'x'] })).map(({ key }) => key)).toEqual([
      'x/a',
      'z/a',
    ])
  })

  test('waits for the namespaces that uses finds in other objects', async () => {
    function* namespaces() {
      return (yield* k.list(Greeting)).map(({ metadata }) => metadata.namespace)
    }
    const following = { ...greeter, uses: () => [k.reads(Greeting), k.manages(ConfigMap, { namespaces })] }
    const objects = [greeting('a', { text: 'hi' }), configMap('a', '')]
    expect(await plan(following, { objects })).toMatchObject([{ actions: [{ type: 'patch' }] }])
  })

  test('refuses an action outside uses, as a run would', async () => {
    const narrow = { ...greeter, uses: () => [k.reads(Greeting), k.reads(ConfigMap)] }
    const [planned] = await plan(narrow, { objects: [greeting('a', { text: 'hi' })] })
    expect(planned?.error).toContain("add writes(ConfigMap, ['create'])")
  })

  test('warns once of each type that differs from a used one only in case or API version', async () => {
    const warnings: string[] = []
    const near = [{ kind: 'Configmap' }, { apiVersion: 'v2' }, { apiVersion: 'v2' }, { kind: 'Pod' }, {}]
    const objects = near.map((type, i) => ({ ...configMap(`c${i}`, ''), ...type }))
    await plan(greeter, { objects, onWarning: (message) => warnings.push(message) })
    expect(warnings).toEqual([
      'ignored every v1 Configmap: the controller reads v1 ConfigMap',
      'ignored every v2 ConfigMap: the controller reads v1 ConfigMap',
    ])
  })

  test.each([
    ['neither objects nor clusters', {}],
    ['a time that is none', { objects: [], now: 'soon' }],
    ['two differing copies', { objects: [greeting('a', { text: 'x' }), greeting('a', { text: 'y' })] }],
  ])('rejects %s', async (_, options) => {
    await expect(plan(census, options)).rejects.toThrow(InputError)
  })
})

describe('a plan that touches a Secret', () => {
  test('sees its stringData as data, as reconcileOnce does', async () => {
    const reading = k.controller({
      name: 'reading',
      for: Secret,
      uses: () => [k.reads(Secret)],
      observe: (key) => k.get(Secret, key),
      reconcile: (seen) =>
        k.jsonEqual(seen, { ...seen, data: { a: 'bmV3', b: 'b2xk' } }) ? [k.requeueAfter(1)] : [],
    })
    const objects = [{ ...secret, data: { a: 'b2xk', b: 'b2xk' }, stringData: { a: 'new' } }]
    const actions = [k.requeueAfter(1)]
    expect(await plan(reading, { objects })).toMatchObject([{ actions }])
    expect(reconcileOnce(reading, 'default/password', { objects }).actions).toEqual(actions)
  })

  test('shows no value in a write, a call, a query or a thrown error', async () => {
    const specs = [{ text: 'hi' }, { text: 'hi', language: 'de' }, { text: 'throw' }]
    const objects = [secret, ...specs.map((spec, i) => greeting(`g${i}`, { ...spec, secret: 'password' }))]
    const planned = await plan(greeter, { objects })
    expect(JSON.stringify(planned)).not.toContain(SECRET_WORD)
    expect(k.flatten(planned[0]?.actions ?? [])).toMatchObject([
      {
        type: 'create',
        object: { kind: 'Secret', metadata: { name: 'g0-copy' }, data: { word: '<redacted>' } },
      },
      { type: 'patch', patch: { data: { word: '<redacted>', old: null } } },
      { type: 'call', name: 'remember', input: '<redacted>' },
    ])
    expect(planned.slice(1)).toMatchObject([
      { needs: { input: '<redacted>' } },
      { error: expect.stringContaining('withheld') },
    ])
  })
})

describe('the wrappers of a live plan', () => {
  test('pass no write on to the server', async () => {
    const sent: string[] = []
    const server = readOnlyServer({
      send: (request) => async () => (sent.push(request.verb), E.right({})),
      watch: () => () => undefined,
    })
    for (const verb of ['get', 'create', 'update', 'patch', 'delete', 'list'] as const)
      await server.send({ verb, apiVersion: 'v1', plural: 'configmaps', name: 'a', body: {} } as never)()
    expect(sent).toEqual(['get', 'list'])
  })

  test('pass no command on to a handler', async () => {
    const calls: string[] = []
    const handler = readOnlyHandler(dictionaryHandler(calls))
    await expect(handler.perform('remember', 'x', { signal: AbortSignal.abort() })).rejects.toThrow(
      'no query',
    )
    expect(calls).toEqual([])
  })
})
