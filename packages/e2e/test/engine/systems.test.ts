import { readFileSync } from 'node:fs'
import { describe, expect, test } from '@jest/globals'
import { plan, replay } from '@purekube/adapter'
import * as k from '@purekube/core'
import { Secret } from '@purekube/core/kinds/core'
import { model, reconcileOnce, simulate } from '@purekube/testkit'
import * as t from 'io-ts'
import { at, ConfigMap, configMap, widget, Widget } from '@purekube/e2e/engine'
import { directory } from '@purekube/e2e/loopback'
import { behindPorts } from '@purekube/e2e/ports'
import { echoing, secret, Service, TOKEN, withToken } from '@purekube/e2e/tokens'

const world = (value = 'good', data?: object) => [configMap('mirrored', { value }), secret(data), widget('w')]
const answering = (functions) => ({ handler: (name, input) => functions[name](input) })
const throws = (error) => () => {
  throw error
}
const planning = (reconcile, rest = {}) => ({
  ...withToken,
  uses: () => [...withToken.uses(undefined as never), k.manages(ConfigMap), k.writesStatus(Widget)],
  reconcile: (seen) => (seen ? reconcile(seen) : []),
  ...rest,
})

describe('secretKeyRef', () => {
  test('is undefined without the Secret or the key', () => {
    const empty = { metadata: { ...at('creds'), uid: '', resourceVersion: '' }, data: {} }
    for (const one of [null, empty]) expect(k.secretKeyRef(one, 'constructor')).toBeUndefined()
  })

  test('reaches the handler, stays out of the journal and the log, and replays', async () => {
    const [sent, journal] = [[], `${directory}/ref.jsonl`]
    const rig = await behindPorts(withToken, world('bad'), { ...answering(echoing(sent)), journal })
    await rig.pass(1)
    await rig.close()
    expect(sent).toEqual([`find ${TOKEN}`, `put ${TOKEN} bad`])
    const text = readFileSync(journal, 'utf8')
    expect(text).toContain('hello <redacted>')
    expect(text + JSON.stringify(rig.logs)).not.toContain(TOKEN)
    expect(await replay(journal, withToken)).toMatchObject({ same: 1, differences: [], skipped: [] })
  })

  test.each([
    ['a token/+"1\n', (token) => `no ${token.trim()}`, 'no <redacted>'],
    ['a token/+"1', (token) => `no ${encodeURIComponent(token)}`, 'no <redacted>'],
    ['a token/+"1', (token) => JSON.stringify(token), '"<redacted>"'],
    ['a token/+"1', (token) => btoa(token), '<redacted>'],
    ['on', (token) => `wrong token: ${token}`, 'wrong token: <redacted>'],
    ['', () => 'no token', 'no token'],
  ])('%j is concealed in an error', async (value, quote, message) => {
    const find = ({ token }) => throws(new Error(quote(token)))()
    const rig = await behindPorts(withToken, world('', { token: btoa(value) }), answering({ find }))
    await rig.pass(0.1)
    expect(rig.finished()[0].outcome).toMatchObject({ message })
  })

  test('leaves an answer of the type that its codec says', async () => {
    class Version {
      constructor(readonly text: string) {}
    }
    const isVersion = (value): value is Version => value instanceof Version
    const version = new t.Type('Version', isVersion, (text) => t.success(new Version(`${text}`)), String)
    const answer = k.struct({
      passwordSet: k.optional(t.boolean),
      method: t.union([t.literal('password'), t.literal('certificate')]),
      sessions: t.record(t.string, t.string),
      version,
    })
    const Accounts = k.system({ name: 'accounts', queries: { find: { input: t.string, answer } } })
    const seen: unknown[] = []
    const operator = planning(() => [], {
      uses: () => [k.reads(ConfigMap), k.reads(Secret), k.talksTo(Accounts)],
      *observe() {
        const token = k.secretKeyRef(yield* k.get(Secret, at('creds')), 'token')
        seen.push(yield* k.ask(Accounts, 'find', token!))
      },
    })
    const find = (token) => ({
      passwordSet: true,
      method: 'password',
      sessions: { [`1 ${token}`]: `2 ${token}` },
      version: '1',
    })
    await (await behindPorts(operator, world('', { token: btoa('password') }), answering({ find }))).pass(1)
    expect(seen[0]).toMatchObject({ right: { ...find('<redacted>'), version: expect.any(Version) } })
  })

  test('fails a query if the value is no text', async () => {
    const rig = await behindPorts(withToken, world('', { token: '/w==' }))
    await rig.pass(0.1)
    expect(rig.calls).toEqual([])
    expect(rig.finished()[0].outcome).toMatchObject({
      message: 'the key token of Secret default/creds is not UTF-8 text in base64',
    })
  })

  test('is filled in within a fallback, and JSON of its shape is not', async () => {
    const inputs: unknown[] = []
    const operator = planning(({ token }) =>
      k.orElse(k.fail('first'), () =>
        k.call(Service, 'put', { tokens: [token, JSON.parse(JSON.stringify(token))], value: '' }),
      ),
    )
    const put = ({ tokens }) => inputs.push(...tokens)
    await (await behindPorts(operator, world(), answering({ find: () => '', put }))).pass(1)
    expect(inputs).toEqual([TOKEN, { $secretKeyRef: { ...at('creds'), key: 'token' } }])
  })

  const models = [
    model(Service, () => echoing([]), { find: (s, one) => s.find(one), put: (s, one) => s.put(one) }),
  ]
  const subject = { metadata: { ...at('w'), uid: 'w', resourceVersion: '1' }, spec: { size: 1 } }
  const REFUSED = 'is a secretKeyRef, which only the input of ask or call can hold'

  test.each([
    ['a template', ({ token }) => [k.fail(`Bearer ${token}`)], 'build the text in the handler'],
    ['text', ({ token }) => [k.fail(k.text`Bearer ${token}`)], 'build the text in the handler'],
    ['a patch', ({ map, token }) => [k.patch(ConfigMap, map, { data: { token } })], REFUSED],
    [
      'ensure',
      ({ map, token }) => k.ensure(ConfigMap, map, { metadata: at('mirrored'), data: { token } }),
      REFUSED,
    ],
    [
      'a create',
      ({ token }) => k.ensure(ConfigMap, null, { metadata: at('copy'), data: { token } }),
      REFUSED,
    ],
    [
      'an update',
      ({ map, token }) => k.apply(ConfigMap, map, { metadata: at('mirrored'), data: { token } }),
      REFUSED,
    ],
    ['apply', ({ token }) => k.apply(Secret, null, { metadata: at('copy'), stringData: { token } }), REFUSED],
    ['a status', ({ token }) => k.applyStatus(Widget, subject, { note: token }), REFUSED],
  ])('is refused in %s', (_name, reconcile, message) => {
    const situation = { objects: world(), models }
    expect(() => reconcileOnce(planning(reconcile), 'default/mirrored', situation)).toThrow(message)
  })

  test('does not keep other data with a field of that name from being written', () => {
    const values = { $secretKeyRef: { name: 'of another tool', key: 'token' } }
    const operator = planning(() => [k.patch(Widget, subject, { spec: { values } })])
    const { actions } = reconcileOnce(operator, 'default/mirrored', { objects: world(), models })
    expect(JSON.stringify(actions)).toContain(JSON.stringify(values))
  })

  test('is filled in for a model, and shown by name', async () => {
    const { observed } = reconcileOnce(withToken, 'default/mirrored', { objects: world(), models })
    expect(observed?.found).toEqual({ _tag: 'Right', right: 'hello <redacted>' })
    const { timeline } = await simulate(withToken, { objects: world(), models })
    expect(timeline.join('\n')).toContain('calls put {"tokens":["<creds.token>"],"value":"good"}')
  })

  test('does not have inputs shown that also hold a fetched value', async () => {
    const fetching = planning(
      ({ token, size }) => [k.call(Service, 'put', { tokens: [token], value: size })],
      {
        *observe() {
          const found = yield* k.get(Secret, at('creds'))
          return { token: k.secretKeyRef(found, 'token'), size: `${found?.data?.token?.length}` }
        },
      },
    )
    const [planned] = await plan(fetching, { objects: world() })
    expect(planned.actions).toMatchObject([{ input: '<redacted>' }])
    expect((await simulate(fetching, { objects: world(), models })).timeline.join('\n')).toMatch(
      /calls put$/m,
    )
  })
})

describe('RetryAfter', () => {
  const later = (seconds: number) => throws(new k.RetryAfter(seconds, 'later'))
  const put = k.call(Service, 'put', { tokens: [], value: '' })

  test.each([
    ['a command', planning(() => [put]), { find: () => '', put: later(30) }],
    ['a fallback that writes', withToken, { find: () => '', put: later(30) }],
    ['a Left', withToken, { find: later(30) }],
    ['the longer of two', planning(() => [put]), { find: later(30), put: later(2) }],
  ])('delays the retry after %s', async (_name, operator, functions) => {
    const rig = await behindPorts(operator, world(), answering(functions))
    await rig.pass(29.9)
    expect(rig.finished()).toMatchObject([{ retrySeconds: 30 }])
    await rig.pass(0.2)
    expect(rig.finished()).toHaveLength(2)
  })

  test('gives way to a change, and does not outlast its failure', async () => {
    const functions = { find: later(600) }
    const rig = await behindPorts(withToken, world(), answering(functions))
    await rig.pass(1)
    functions.find = throws(new Error('500'))
    rig.patch(Secret, 'creds', { data: { token: btoa('another token') } })
    await rig.pass(1)
    expect(rig.finished()[1]).toMatchObject({ retrySeconds: 0.01 })
  })

  test('is cut to the longest back-off if something else failed too', async () => {
    const functions = { find: later(86_400), put: throws(new Error('500')) }
    const rig = await behindPorts(
      planning(() => [put]),
      world(),
      answering(functions),
    )
    await rig.pass(1)
    expect(rig.finished()).toMatchObject([{ retrySeconds: 1000 }])
  })

  test('does not shorten the back-off', async () => {
    const rig = await behindPorts(withToken, world(), answering({ find: later(0) }))
    await rig.pass(0.1)
    expect(rig.finished()[0]).toMatchObject({ retrySeconds: 0.005 })
  })

  test.each([NaN, -1, Infinity, '30'])('refuses %p', (seconds) => {
    expect(() => new k.RetryAfter(seconds as number, 'later')).toThrow('needs a number of seconds from 0 up')
  })
})
