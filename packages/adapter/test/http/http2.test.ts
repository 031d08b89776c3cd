import { afterEach, expect, jest, test } from '@jest/globals'
import http from 'node:http'
import { constants } from 'node:http2'
import net from 'node:net'
import { Duplex } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import type { TLSSocket } from 'node:tls'
import {
  attempt,
  certificate,
  client,
  CREATE,
  follow,
  listen,
  mockHttp2Server,
  until,
  write,
} from './fixtures.js'

const isWatch = ({ url }: { url: string }) => url.includes('watch=')
/** Holds watches open, and answers the rest. */
const quiet: Parameters<typeof mockHttp2Server>[0] = (response, request) =>
  isWatch(request) ? response.writeHead(200) : response.end('{}')

afterEach(() => {
  jest.useRealTimers()
  jest.restoreAllMocks()
  delete process.env.DISABLE_HTTP2
})

/** Makes the watchdog's seconds pass only when the test says so. */
function holdTheWatchdog() {
  const others = ['Date', 'hrtime', 'nextTick', 'performance', 'queueMicrotask'] as const
  jest.useFakeTimers({
    doNotFake: [...others, 'setImmediate', 'clearImmediate', 'setTimeout', 'clearTimeout'],
  })
  return async (seconds: number) => {
    for (let n = 0; n < seconds; n++) {
      jest.advanceTimersByTime(1000)
      await sleep(15)
    }
  }
}

test('reads and watches share one connection, and writes go over HTTP/1.1', async () => {
  const mock = await mockHttp2Server(quiet)
  const server = client(mock.cluster, { token: 't', impersonateUser: 'é', impersonateGroups: ['a', 'b'] })
  expect(await Promise.all([attempt(server), attempt(server)])).toEqual([null, null])
  follow(server)
  await until(() => mock.requests.length === 3)
  expect(await attempt(server, CREATE)).toBeNull()
  expect(mock.requests.map(({ httpVersion }) => httpVersion)).toEqual(['2.0', '2.0', '2.0', '1.1'])
  const sent = { authorization: 'Bearer t', 'impersonate-user': 'Ã©', 'impersonate-group': 'a, b' }
  for (const { headers } of mock.requests) expect(headers).toMatchObject(sent)
  expect(mock.requests[2]?.url).toMatch(/timeoutSeconds=(2[5-9]|30)$/)
  expect(mock.relay.sockets().length).toBe(2)
})

test('no event is lost when Node has the body before it reports the response', async () => {
  const events = ['a', 'b'].map((name) => ({
    type: 'ADDED',
    object: { apiVersion: 'v1', kind: 'Pod', metadata: { name, resourceVersion: '8' } },
  }))
  const mock = await mockHttp2Server((response) =>
    response.end(events.map((event) => `${JSON.stringify(event)}\n`).join('')),
  )
  // Against a real server this order comes about once in a thousand requests.
  const emit = Duplex.prototype.emit
  jest.spyOn(Duplex.prototype, 'emit').mockImplementation(function (this: Duplex, name, ...args) {
    if (name !== 'response') return emit.call(this, name, ...args)
    setTimeout(() => emit.call(this, name, ...args), 50)
    return true
  })
  const watch = follow(client(mock.cluster))
  expect([await watch.ended, watch.events]).toEqual([null, events])
})

test('DISABLE_HTTP2 is heeded', async () => {
  process.env.DISABLE_HTTP2 = '1'
  const mock = await mockHttp2Server(quiet)
  expect([await attempt(client(mock.cluster)), mock.requests[0]?.httpVersion]).toEqual([null, '1.1'])
})

test('watches past the limit on streams get further connections, last longer, and hold up no read', async () => {
  const mock = await mockHttp2Server(quiet, { maxConcurrentStreams: 100 })
  const server = client(mock.cluster)
  await attempt(server)
  const watches = Array.from({ length: 300 }, () => follow(server))
  await until(() => mock.requests.length === 301)
  expect([await attempt(server), mock.sessions.length]).toEqual([null, 4])
  expect(mock.requests[300]?.url).toMatch(/timeoutSeconds=(2[5-9]\d|300)$/)
  server.close()
  for (const { ended } of watches) expect((await ended)?.message).toContain('closed by this process')
  await until(() => mock.sessions.every(({ destroyed }) => destroyed))
})

test('after a GOAWAY a watch goes on, and reads use a new connection', async () => {
  const mock = await mockHttp2Server((response, request, count) => {
    quiet(response, request, count)
    if (count === 2) mock.sessions[0]?.goaway()
    if (count === 3) mock.requests[0]?.stream.end()
  })
  const server = client(mock.cluster)
  const { ended } = follow(server)
  await until(() => mock.requests.length === 1)
  expect(await attempt(server)).toBeNull()
  await sleep(50)
  expect([await attempt(server), await ended, mock.sessions.length]).toEqual([null, null, 2])
})

test('a read that is refused, or meets a reset connection, is sent once more', async () => {
  const mock = await mockHttp2Server((response, request, count) => {
    if (count === 1) request.stream.close(constants.NGHTTP2_REFUSED_STREAM)
    else if (count === 3) mock.relay.sockets().at(-1)?.resetAndDestroy()
    else response.end('{}')
  })
  const server = client(mock.cluster)
  expect([await attempt(server), await attempt(server), mock.requests.length]).toEqual([null, null, 4])
})

test.each(['cancelled', 'closed', 'reset'])('a watch that is %s has not ended cleanly', async (how) => {
  const mock = await mockHttp2Server(quiet)
  const codes: string[] = []
  const { ended } = follow(client(mock.cluster, null, { onResponse: ({ code }) => codes.push(code) }))
  await until(() => codes.length > 0)
  if (how === 'cancelled') mock.requests[0]?.stream.destroy(new Error('a handler failed'))
  else mock.relay.sockets()[0]?.[how === 'closed' ? 'end' : 'resetAndDestroy']()
  expect((await ended)?.message).toContain('broke off')
})

test('pings keep a quiet connection, and a silent one is passed over and then dropped, with the writes', async () => {
  const pass = holdTheWatchdog()
  const mock = await mockHttp2Server(quiet)
  const server = client(mock.cluster)
  let error: unknown
  void follow(server).ended.then((ended) => (error = ended))
  await attempt(server, CREATE)
  await until(() => mock.requests.length === 2)
  let pings = 0
  mock.sessions[0]?.on('ping', () => pings++)
  await pass(14)
  await until(() => pings >= 1)
  expect([error, await attempt(server), mock.sessions.length]).toEqual([undefined, null, 1])

  mock.relay.sockets().forEach(mock.relay.silence)
  const written = attempt(server, CREATE)
  await pass(6)
  expect([error, await attempt(server), mock.sessions.length]).toEqual([undefined, null, 2])
  await pass(5)
  expect(error).toMatchObject({ message: expect.stringContaining('silent for 10 s') })
  expect((await written)?.message).toContain('gone silent')
  expect(mock.requests.filter(({ method }) => method === 'POST').length).toBe(1)
})

test('a connection that cannot be pinged after a GOAWAY is dropped without the writes', async () => {
  const pass = holdTheWatchdog()
  let answerWrite = () => {}
  const mock = await mockHttp2Server((response, request, count) => {
    if (request.method === 'POST') answerWrite = () => void response.end('{}')
    else quiet(response, request, count)
  })
  const server = client(mock.cluster)
  const { ended } = follow(server)
  const written = attempt(server, CREATE)
  await until(() => mock.requests.length === 2)
  mock.sessions[0]?.goaway()
  await sleep(50)
  await pass(12)
  await ended
  answerWrite()
  expect(await written).toBeNull()
})

test('a new client certificate gets a new connection, and the watch keeps the old one', async () => {
  const [one, two] = await Promise.all([certificate('one'), certificate('two')])
  const user = { certFile: write('user.crt', one.cert), keyFile: write('user.key', one.key) }
  const names: unknown[] = []
  const mock = await mockHttp2Server((response, request, count) => {
    names.push((request.socket as TLSSocket).getPeerCertificate().subject.CN)
    if (count === 2) return response.writeHead(401).end()
    quiet(response, request, count)
  })
  const server = client(mock.cluster, user)
  const { ended } = follow(server)
  await until(() => mock.requests.length === 1)
  write('user.crt', two.cert)
  write('user.key', two.key)
  expect([await attempt(server), names]).toEqual([null, ['one', 'one', 'two']])
  mock.requests[0]?.stream.end()
  expect(await ended).toBeNull()
  await until(() => mock.sessions[0]?.destroyed === true)
})

test('a proxy tunnels HTTP/2', async () => {
  const mock = await mockHttp2Server(quiet)
  const proxy = http.createServer().on('connect', ({ url = '' }, socket: net.Socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    socket.pipe(net.connect(Number(url.split(':')[1]), '127.0.0.1').on('error', () => {})).pipe(socket)
  })
  const { host, sockets } = await listen(proxy)
  const server = client({ ...mock.cluster, proxyUrl: `http://${host}` })
  expect([await attempt(server), mock.requests[0]?.httpVersion, sockets.length]).toEqual([null, '2.0', 1])
})

test('the host is named as on HTTP/1.1, which a gateway may route by', async () => {
  const mock = await mockHttp2Server(quiet)
  const port = Number(new URL(mock.cluster.server).port)
  const proxy = http.createServer().on('connect', (_, socket: net.Socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    socket.pipe(net.connect(port, '127.0.0.1').on('error', () => {})).pipe(socket)
  })
  const proxyUrl = `http://${(await listen(proxy)).host}`
  const server = client({ ...mock.cluster, server: 'https://127.0.0.1', proxyUrl })
  expect([await attempt(server), await attempt(server, CREATE)]).toEqual([null, null])
  const [read, written] = mock.requests.map(({ headers }) => headers)
  expect([read?.[':authority'], written?.host]).toEqual(['127.0.0.1', '127.0.0.1'])
})

test('a handshake that never ends is given up with the last request that waits for it', async () => {
  const mock = await mockHttp2Server(quiet)
  const { host, sockets } = await listen(net.createServer((socket) => socket.resume()))
  const server = client({ ...mock.cluster, server: `https://${host}` }, null, { requestTimeoutSeconds: 0.1 })
  expect((await attempt(server))?.message).toContain('no complete reply')
  await until(() => sockets[0]?.destroyed === true)
})

test('hundreds of long warnings arrive', async () => {
  const texts = Array.from({ length: 200 }, (_, i) => `${i} ${'w'.repeat(100)}`)
  const warning = texts.map((text) => `299 - "${text}"`)
  const mock = await mockHttp2Server((response) => response.writeHead(200, { warning } as never).end('{}'))
  const heard: string[] = []
  await attempt(client(mock.cluster, null, { onWarning: (text) => heard.push(text) }))
  expect(heard).toEqual(texts)
})
