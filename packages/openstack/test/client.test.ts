import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import { getEventListeners } from 'node:events'
import type { Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from '@jest/globals'
import { eventually } from '@purekube/testkit'
import {
  failureOf,
  fakeCloud,
  NEW_SERVER,
  NO_AGGREGATES,
  NO_FLAVORS,
  PASSWORD,
  type Canned,
} from '@purekube/e2e/fake-cloud'

async function connected(settings?: unknown) {
  const cloud = await fakeCloud()
  const tokensSent = () => cloud.calls().map(({ headers }) => headers['x-auth-token'])
  return { ...cloud, tokensSent, perform: await cloud.connect(settings) }
}

describe('tokens', () => {
  test('are fetched when first needed, one for each scope, and shared', async () => {
    const { perform, requests, logins, tokensSent } = await connected({
      testProjectName: 'p',
      testDomainName: 'd',
    })
    expect(requests).toEqual([])
    await Promise.all([1, 2, 3].map(() => perform('aggregates', {}, NO_AGGREGATES)))
    await perform('flavors', {}, NO_FLAVORS)
    await perform('aggregates', {}, NO_AGGREGATES)
    expect(tokensSent()).toEqual(['token-1', 'token-1', 'token-1', 'token-2', 'token-1'])
    expect(logins()[1]).toEqual({ ...logins()[0], scope: { project: { name: 'p', domain: { name: 'd' } } } })
  })

  test('are renewed on 401, and the call is repeated once', async () => {
    const { perform, tokensSent } = await connected()
    await perform('createServer', NEW_SERVER, [401], [202, { server: { id: 'a' } }])
    await expect(perform('flavors', {}, [401], [401])).rejects.toThrow('flavors: HTTP 401')
    expect(tokensSent()).toEqual(['token-1', 'token-2', 'token-2', 'token-3'])
  })

  test('are not used after a freeze, when an overdue timer is about to abort the call', async () => {
    const { perform, calls } = await connected()
    await perform('aggregates', {}, NO_AGGREGATES)
    // The freeze comes while the connection is being set up.
    const freeze = ({ socket }: { socket: Socket }) =>
      socket.prependOnceListener('connect', () => {
        setTimeout(() => perform.stop.abort(), 1)
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5)
      })
    subscribe('net.client.socket', freeze as never)
    const failure = await failureOf(perform('aggregates', {}, NO_AGGREGATES))
    unsubscribe('net.client.socket', freeze as never)
    await sleep(50)
    expect([failure.cause, calls().length]).toEqual([expect.stringContaining('stopping'), 1])
  })

  test('are not renewed again for a 401 that arrives late', async () => {
    const { perform, logins } = await connected()
    let refuse: (() => unknown) | undefined
    const slow = perform('aggregates', {}, (response) => (refuse = () => response.writeHead(401).end()))
    await eventually(() => expect(refuse).toBeDefined())
    await perform('aggregates', {}, [401], NO_AGGREGATES, NO_AGGREGATES)
    refuse?.()
    await slow
    expect(logins()).toHaveLength(2)
  })

  test.each<[Canned, string, string]>([
    [[401, 'wrong password'], 'HTTP 401', 'auth/tokens: HTTP 401 wrong password'],
    [[201, {}], 'no usable answer', 'token: expected an object'],
    [[201, { token: {} }], 'no usable answer', 'the catalog has no public compute endpoint'],
    [(response) => response.writeHead(201).end('{"token":{}}'), 'no usable answer', 'no X-Subject-Token'],
  ])('are asked for anew after a failed login (%#)', async (reply, message, cause) => {
    const { perform, tokenReplies, requests } = await connected()
    tokenReplies.push(reply)
    const failure = await failureOf(perform('aggregates', {}))
    expect(failure).toEqual({ message: `aggregates: ${message}`, cause: expect.stringContaining(cause) })
    expect(requests).toHaveLength(1)
    expect(await perform('aggregates', {}, NO_AGGREGATES)).toEqual([])
  })
})

describe('paging', () => {
  const elsewhere = 'http://elsewhere.invalid/internal/list'
  const linked = (list: string) => (items: object[], query?: string) => ({
    [list]: items,
    [`${list}_links`]: [
      { rel: 'previous', href: `${elsewhere}?back` },
      ...(query ? [{ rel: 'next', href: elsewhere + query }] : []),
    ],
  })
  const item = (id: string) => ({ id, name: id, status: 'ACTIVE', created: '2026-03-02T09:00:00Z' })

  describe.each([
    ['servers', '/nova/servers/detail', linked('servers')],
    ['flavors', '/nova/flavors/detail', linked('flavors')],
    ['networks', '/neutron/v2.0/networks', linked('networks')],
    [
      'images',
      '/glance/v2/images',
      (images: object[], query?: string) => ({
        images: images.map((one) => ({ ...one, visibility: 'public' })),
        next: query && `/v2/images${query}`,
      }),
    ],
  ])('%s', (name, path, page) => {
    const first: Canned = [200, page([item('a')], '?marker=a')]

    test('follows only the query string of each link, to an empty last page', async () => {
      const { perform, calls } = await connected()
      const answer = await perform(
        name,
        { name: 'x' },
        first,
        [200, page([item('b')], '?marker=b')],
        [200, page([])],
      )
      expect(answer).toMatchObject([{ id: 'a' }, { id: 'b' }])
      expect(calls().slice(1)).toMatchObject([{ url: `${path}?marker=a` }, { url: `${path}?marker=b` }])
    })

    test('fails as a whole when a page does, or the links go round', async () => {
      const { perform } = await connected()
      await expect(perform(name, { name: 'x' }, first, [500])).rejects.toThrow(`${name}: HTTP 500`)
      await expect(perform(name, { name: 'x' }, first, first)).rejects.toThrow(`${name}: no usable answer`)
    })
  })
})

describe('no usable answer', () => {
  const server = { id: 'a', name: 'a', status: 'ACTIVE', created: 'yesterday' }

  test.each<[string, Canned, string]>([
    ['a page of HTML', [200, '<html>Log in</html>'], 'expected JSON, in GET'],
    ['a missing list', [200, {}], 'servers: expected a list'],
    ['a bad time', [200, { servers: [server] }], 'servers[0].created: expected a time'],
    ['a reset', (response) => response.destroy(), 'socket hang up'],
    ['half a reply', (response) => response.write('{"serv', () => response.destroy()), 'GET http'],
  ])('%s', async (_, reply, cause) => {
    const { perform, calls } = await connected()
    const failure = await failureOf(perform('servers', { name: 'a' }, reply))
    expect(failure).toEqual({ message: 'servers: no usable answer', cause: expect.stringContaining(cause) })
    expect(calls()).toHaveLength(1)
  })

  test.each<[string, Canned]>([
    ['never starts', () => undefined],
    ['never ends', (response) => response.write('{')],
  ])('a reply that %s', async (_, reply) => {
    const { perform, tokenReplies } = await connected({ requestTimeoutSeconds: 0.1 })
    tokenReplies.push(reply)
    expect((await failureOf(perform('aggregates', {}))).cause).toContain('no complete reply within 0.1 s')
  })

  test('a stop ends the request in flight, and starts no other', async () => {
    const { perform, calls } = await connected()
    const failure = await failureOf(perform('aggregates', {}, () => perform.stop.abort()))
    expect(failure.cause).toContain('the controller is stopping')
    await failureOf(perform('aggregates', {}, NO_AGGREGATES))
    expect(calls()).toHaveLength(1)
  })
})

test('requests share the stop signal, and none leaves a listener on it', async () => {
  const { perform } = await connected()
  await Promise.all(Array.from({ length: 8 }, () => perform('aggregates', {}, NO_AGGREGATES)))
  expect(getEventListeners(perform.stop.signal, 'abort')).toEqual([])
})

test('a cloud that is too old gets the name of the setting', async () => {
  const { perform, calls } = await connected({ computeMicroversion: '2.96' })
  expect(await failureOf(perform('aggregates', {}, [406, 'maximum is 2.93']))).toEqual({
    message: 'aggregates: HTTP 406',
    cause: expect.stringMatching(/2\.96: set computeMicroversion.*maximum is 2\.93/),
  })
  expect(calls()[0]?.headers['openstack-api-version']).toBe('compute 2.96')
})

test.each<[number, unknown]>([
  [500, { echo: `${PASSWORD} token-1` }],
  [500, `${PASSWORD} token-1`],
  [200, { server: { id: 'a', adminPass: 'hunter3' } }],
  [202, { server: { adminPass: 'a "hunter3"' } }],
  [202, '{"server": {"adminPass": "hunter3'],
  [400, { message: "Invalid input. Value: {'adminPass': 'hunter3'}" }],
  [400, { message: JSON.stringify({ adminPass: 'hunter3' }) }],
])('no password or token is quoted from a reply (%#)', async (status, body) => {
  const { perform } = await connected()
  const { cause } = await failureOf(perform('createServer', NEW_SERVER, [status, body]))
  expect(cause).toContain('<redacted>')
  expect(cause).not.toMatch(/hunter|token-1/)
})
