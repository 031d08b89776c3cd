import { describe, expect, test } from '@jest/globals'
import { right } from 'fp-ts/lib/Either.js'
import http from 'node:http'
import net from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { POOL_SIZE } from '../../src/runtime/http/transport.js'
import type { ApiRequest } from '../../src/engine/ports/api-server.js'
import {
  attempt,
  cleanUps,
  client,
  CREATE,
  follow,
  GET,
  listen,
  mockServer,
  PODS,
  until,
} from './fixtures.js'

describe('requests', () => {
  test('each verb has its method, path and body, under the prefix, on one socket', async () => {
    const mock = await mockServer((response) => response.end('{"é":1}'))
    const server = client({ ...mock.cluster, server: `${mock.cluster.server}/k8s/c-1/` })
    const roles = { apiVersion: 'rbac.authorization.k8s.io/v1', plural: 'clusterroles' }
    const requests: ApiRequest[] = [
      { ...roles, verb: 'get', name: 'system:a b?' },
      { ...PODS, verb: 'list', labelSelector: 'a=b', limit: 500, continue: 'x+y' },
      { ...PODS, verb: 'create', body: { a: 'é' } },
      { ...PODS, verb: 'update', name: 'a', body: {} },
      {
        ...PODS,
        verb: 'patch',
        patchType: 'application/merge-patch+json',
        name: 'a',
        subresource: 'status',
        body: { a: null },
      },
      { ...PODS, verb: 'delete', name: 'a', preconditions: { uid: 'u' } },
    ]
    for (const request of requests) expect(await server.send(request)()).toEqual(right({ é: 1 }))

    const pods = '/k8s/c-1/api/v1/namespaces/default/pods'
    expect(mock.requests.map(({ method, url, body }) => `${method} ${url} ${body}`.trim())).toEqual([
      'GET /k8s/c-1/apis/rbac.authorization.k8s.io/v1/clusterroles/system%3Aa%20b%3F',
      `GET ${pods}?labelSelector=a%3Db&limit=500&continue=x%2By`,
      `POST ${pods}?fieldManager=purekube {"a":"é"}`,
      `PUT ${pods}/a?fieldManager=purekube {}`,
      `PATCH ${pods}/a/status?fieldManager=purekube {"a":null}`,
      `DELETE ${pods}/a {"apiVersion":"v1","kind":"DeleteOptions","preconditions":{"uid":"u"}}`,
    ])
    expect(mock.requests[4]?.headers).toMatchObject({
      'content-type': 'application/merge-patch+json',
      'user-agent': 'purekube',
    })
    expect(mock.sockets).toHaveLength(1)
  })

  test.each(['', '.', '..', 'a/b', '%2e', '\ud800'])(
    'the name or namespace %j is refused unsent',
    async (name) => {
      const mock = await mockServer()
      const server = client(mock.cluster)
      expect(await attempt(server, { ...PODS, verb: 'delete', name })).toMatchObject({ code: 400 })
      expect(await attempt(server, { ...GET, namespace: name })).toMatchObject({ code: 400 })
      expect(mock.sockets).toEqual([])
    },
  )

  test.each([
    [
      409,
      '{"kind":"Status","reason":"AlreadyExists","message":"m"}',
      { code: 409, reason: 'AlreadyExists', message: 'm' },
    ],
    [404, '404 page not found\n', { code: 404, reason: 'NotFound', message: '404 page not found' }],
    [503, '', { code: 503, message: 'Service Unavailable' }],
    [302, '', { code: 302 }],
    [200, '<html>', { type: 'network', message: expect.stringContaining('not a JSON object') }],
  ])('%d %j is an error, and is not repeated', async (code, body, error) => {
    const mock = await mockServer((response) => response.writeHead(code).end(body))
    expect(await attempt(client(mock.cluster))).toMatchObject(error)
    expect(mock.requests).toHaveLength(1)
  })

  test('a refused connection names the server and the cause', async () => {
    const mock = await mockServer()
    cleanUps.pop()?.()
    const codes: string[] = []
    const error = await attempt(client(mock.cluster, null, { onResponse: ({ code }) => codes.push(code) }))
    expect(error?.message).toBe(`${mock.cluster.server}: connect ECONNREFUSED ${mock.host}`)
    expect(codes).toEqual(['<error>'])
  })

  test('the pool is bounded, and close fails what runs, waits or comes later', async () => {
    const mock = await mockServer(() => {}, 'http')
    const server = client(mock.cluster)
    const errors = Array.from({ length: POOL_SIZE * 2 }, () => attempt(server))
    await until(() => mock.requests.length >= POOL_SIZE)
    const { ended } = follow(server)
    await until(() => mock.requests.some(({ url }) => url?.includes('watch')))
    expect(mock.sockets).toHaveLength(POOL_SIZE + 1)
    server.close()
    for (const error of await Promise.all([...errors, ended, attempt(server)]))
      expect(error?.message).toContain('closed')
    await until(() => mock.sockets.every((socket) => socket.destroyed))
  })

  test('those who wait for the pool go in order', async () => {
    const held: http.ServerResponse[] = []
    const mock = await mockServer(
      (response, { url }) => (url?.endsWith('/a') ? held.push(response) : response.end('{}')),
      'http',
    )
    const server = client(mock.cluster)
    for (let n = 0; n < POOL_SIZE; n++) void attempt(server)
    const waiting = ['1', '2', '3'].map((name) => attempt(server, { ...PODS, verb: 'get', name }))
    await until(() => held.length === POOL_SIZE)
    held[0]?.end('{}')
    expect(await Promise.all(waiting)).toEqual([null, null, null])
    expect(mock.requests.slice(POOL_SIZE).map(({ url }) => url?.at(-1))).toEqual(['1', '2', '3'])
  })
})

describe('Retry-After', () => {
  test('is waited out', async () => {
    const times: number[] = []
    const mock = await mockServer((response) =>
      response.writeHead(times.push(Date.now()) === 1 ? 429 : 201, { 'retry-after': '1' }).end('{}'),
    )
    const heard: unknown[] = []
    expect(await attempt(client(mock.cluster, null, { onResponse: (r) => heard.push(r) }), CREATE)).toBeNull()
    expect(times[1]! - times[0]!).toBeGreaterThan(900)
    expect(heard).toEqual(['429', '201'].map((code) => ({ method: 'POST', code, host: mock.host })))
  })

  test('is followed ten times, by watches too', async () => {
    const mock = await mockServer((response) => response.writeHead(503, { 'retry-after': '0' }).end())
    const server = client(mock.cluster)
    expect(await attempt(server)).toMatchObject({ code: 503 })
    expect(await follow(server).ended).toMatchObject({ code: 503 })
    expect(mock.requests).toHaveLength(22)
  })
})

describe('dead sockets', () => {
  test('a reset on a kept socket repeats a read, and never a write', async () => {
    const mock = await mockServer((response, _, count) =>
      count % 2 === 0 ? response.destroy() : response.end('{}'),
    )
    const server = client(mock.cluster)
    await attempt(server)
    expect(await attempt(server)).toBeNull()
    expect(await attempt(server, CREATE)).toMatchObject({ type: 'network' })
    expect(mock.requests.map(({ method }) => method)).toEqual(['GET', 'GET', 'GET', 'POST'])
  })

  test('a reply that breaks off is an error', async () => {
    const mock = await mockServer((response) => response.write('{}', () => response.destroy()))
    expect((await attempt(client(mock.cluster)))?.message).toContain('broke off')
  })

  test('the deadline covers a reply that trickles', async () => {
    const mock = await mockServer(async (response) => {
      for (; !response.destroyed; await sleep(10)) response.write(' ')
    })
    const error = await attempt(client(mock.cluster, null, { requestTimeoutSeconds: 0.2 }))
    expect(error?.message).toBe(`${mock.cluster.server}: no complete reply within 0.2 s`)
  })

  test('a request or a watch that overruns takes the idle sockets with it', async () => {
    const overrun = async (hang: (server: ReturnType<typeof client>) => Promise<unknown>) => {
      const silent = new Set<unknown>()
      const mock = await mockServer(
        (response, { socket, url }) => silent.has(socket) || url?.includes('watch') || response.end('{}'),
        'http',
      )
      const server = client(mock.cluster, null, { requestTimeoutSeconds: 3, watchTimeoutSeconds: 1 })
      await Promise.all([attempt(server), attempt(server), attempt(server)])
      for (const socket of mock.sockets) silent.add(socket)
      expect(await hang(server)).toMatchObject({ message: expect.stringContaining('no complete reply') })
      expect([silent.size, await attempt(server, CREATE)]).toEqual([3, null])
    }
    await Promise.all([overrun(attempt), overrun((server) => follow(server).ended)])
  })
})

describe('proxy-url', () => {
  async function proxy(tunnel: (socket: net.Socket) => void) {
    const connects: http.IncomingMessage[] = []
    const server = http.createServer().on('connect', (request, socket: net.Socket) => {
      connects.push(request)
      tunnel(socket)
    })
    return { connects, ...(await listen(server)) }
  }

  test.each(['https', 'http'])('tunnels requests and watches to an %s server', async (scheme) => {
    const mock = await mockServer(
      (response, { url }) => response.end(url?.includes('watch') ? '' : '{}'),
      scheme,
    )
    const { connects, host } = await proxy((socket) => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n')
      const onward = net.connect(Number(mock.host.split(':')[1]), '127.0.0.1').on('error', () => {})
      socket.pipe(onward).pipe(socket)
    })
    const server = client({ ...mock.cluster, proxyUrl: `http://me:pw@${host}` })
    expect([await attempt(server), await attempt(server), await follow(server).ended]).toEqual([
      null,
      null,
      null,
    ])
    expect(connects.map(({ url }) => url)).toEqual([mock.host])
    expect(connects[0]?.headers['proxy-authorization']).toBe(`Basic ${btoa('me:pw')}`)
  })

  test('the deadline covers a proxy that never answers, and the message names it without its password', async () => {
    const [mock, { host }] = await Promise.all([mockServer(), proxy(() => {})])
    const server = client({ ...mock.cluster, proxyUrl: `http://me:pw@${host}` }, null, {
      requestTimeoutSeconds: 0.1,
    })
    expect((await attempt(server))?.message).toBe(
      `${mock.cluster.server} through ${host}: no complete reply within 0.1 s`,
    )
  })
})
