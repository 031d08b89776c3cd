import { describe, expect, jest, test } from '@jest/globals'
import dns from 'node:dns'
import { readFileSync } from 'node:fs'
import http from 'node:http'
import https from 'node:https'
import net from 'node:net'
import { loadKubeConfig, plan, run } from '@purekube/adapter'
import { controller, create, kind, manages, reads } from '@purekube/core'
import { HttpClient } from '../../src/runtime/http/client.js'
import {
  attempt,
  authority,
  certificate,
  cleanUps,
  client,
  CREATE,
  listen,
  mockServer,
  until,
  write,
} from './fixtures.js'

test('an intermediate authority is trusted without its root, and its sibling is not', async () => {
  const [issuer, sibling] = [await certificate('issuer', authority), await certificate('sibling', authority)]
  const { host } = await listen(
    https.createServer(await certificate('leaf', issuer), (_, reply) => reply.end('{}')),
  )
  const server = `https://${host}`
  expect(await attempt(client({ server, caFile: issuer.certFile }))).toBeNull()
  expect((await attempt(client({ server, caFile: sibling.certFile })))?.message).toContain('unable to')
  const plain = new HttpClient(new URL(server), { tls: { ca: issuer.cert } })
  expect((await plain.send({ method: 'GET', timeoutSeconds: 30 })).status).toBe(200)
})

describe('the proxy of the environment', () => {
  function setProxy(variables: Record<string, string>) {
    const env = jest.replaceProperty(process, 'env', variables)
    const { lookup } = dns
    const stub = jest.spyOn(dns, 'lookup').mockImplementation(((host: string, ...rest: [never]) => {
      if (!net.isIP(host)) throw new Error(`went to ${host} directly`)
      lookup(host, ...rest)
    }) as never)
    cleanUps.push(
      () => env.restore(),
      () => stub.mockRestore(),
    )
  }

  test('tunnels TLS', async () => {
    const mock = await mockServer()
    const targets: unknown[] = []
    const proxy = http.createServer().on('connect', ({ url }, socket: net.Socket) => {
      targets.push(url)
      socket.write('HTTP/1.1 200 OK\r\n\r\n')
      const onward = net.connect(Number(mock.host.split(':')[1]), '127.0.0.1').on('error', () => {})
      socket.pipe(onward).pipe(socket)
    })
    setProxy({ HTTPS_PROXY: (await listen(proxy)).host })
    const server = client({ ...mock.cluster, server: 'https://api.test:6443' }).fork(() => true)
    expect(await attempt(server, CREATE)).toBeNull()
    server.close()
    expect(targets).toEqual(['api.test:6443'])
  })

  test('is handed plain HTTP whole', async () => {
    const proxy = await mockServer(undefined, 'http')
    setProxy({ HTTP_PROXY: `http://me:p%40ss@${proxy.host}` })
    await new HttpClient(new URL('http://api.test:5000/v3?a=b')).send({ method: 'GET', timeoutSeconds: 30 })
    expect(proxy.requests[0]?.url).toBe('http://api.test:5000/v3?a=b')
    expect(proxy.requests[0]?.headers).toMatchObject({
      host: 'api.test:5000',
      'proxy-authorization': `Basic ${btoa('me:p@ss')}`,
    })
  })
})

test.each([
  [401, 'Unauthorized', null, true],
  [403, 'User "system:anonymous" cannot get', null, true],
  [403, 'User "behind-a-proxy" cannot get', null, false],
  [401, 'Unauthorized', { token: 't' }, false],
])('a refusal says whether credentials were sent: %s %s', async (code, message, user, anonymous) => {
  const mock = await mockServer((response) => response.writeHead(code).end(JSON.stringify({ message })))
  const error = await attempt(client(mock.cluster, user))
  expect(/carried no credentials.*tokenFile/.test(error!.message)).toBe(anonymous)
})

const core = (name: string, sensitive = false) =>
  kind({ apiVersion: 'v1', kind: name, plural: `${name.toLowerCase()}s`, scope: 'Namespaced', sensitive })
const [Pod, Secret] = [core('Pod'), core('Secret', true)]
const maker = controller({
  name: 'maker',
  for: Pod,
  uses: () => [reads(Pod), manages(Secret)],
  *observe(key) {
    return key
  },
  reconcile: (key) => [create(Secret, { metadata: key })],
})

/** Has one Pod, and grants the lease. */
async function cluster(onCreate: (response: http.ServerResponse) => unknown, user = {}) {
  const metadata = { namespace: 'default', name: 'a', uid: 'u', resourceVersion: '1' }
  const mock = await mockServer((response, { method, url = '', body }) => {
    if (url.includes('leases')) return response.writeHead(method === 'GET' ? 404 : 200).end(body)
    if (method === 'POST') return onCreate(response)
    if (url.includes('watch')) return response.flushHeaders()
    const items = url.includes('pods') ? [{ apiVersion: 'v1', kind: 'Pod', metadata }] : []
    response.setHeader('warning', ['299 - "v1 is \\"old\\", move on"', '110 cache "stale"'])
    return response.end(JSON.stringify({ metadata, items }))
  })
  const config = {
    'current-context': 'c',
    contexts: [{ name: 'c', context: { cluster: 'c', user: 'u' } }],
    clusters: [
      { name: 'c', cluster: { server: mock.cluster.server, 'certificate-authority': authority.certFile } },
    ],
    users: [{ name: 'u', user }],
  }
  const creates = () =>
    mock.requests.filter(({ method, url }) => method === 'POST' && url?.includes('secrets'))
  return {
    creates,
    clusters: { main: await loadKubeConfig({ file: write('config', JSON.stringify(config)) }) },
  }
}

function recorder() {
  const lines: Record<string, unknown>[] = []
  const log = (fields: object, msg: string) => void lines.push({ ...fields, msg })
  return { lines, debug: log, info: log, warn: log, error: log }
}

describe("the server's warnings", () => {
  test('are logged once each, and withheld for a write of a sensitive kind', async () => {
    const { clusters, creates } = await cluster((response) =>
      response.writeHead(422, { warning: `299 - "hunter2 ${'x'.repeat(20_000)}"` }).end('{}'),
    )
    const [logger, stop] = [recorder(), new AbortController()]
    const { done } = run(maker, { clusters, logger, signal: stop.signal })
    await until(() => creates().length >= 3)
    stop.abort()
    await done
    expect(
      logger.lines.filter(({ msg }) => msg === 'the server warns').map(({ warning }) => warning),
    ).toEqual(['v1 is "old", move on', 'a warning about secrets is withheld, since the kind is sensitive'])
    expect(JSON.stringify(logger.lines)).not.toContain('hunter2')
  })

  test('reach the caller of a live plan', async () => {
    const onWarning = jest.fn()
    await plan(maker, { clusters: (await cluster(() => {})).clusters, onWarning })
    expect(onWarning.mock.calls).toEqual([['the server warns: v1 is "old", move on']])
  })
})

describe('without the lease', () => {
  test('a write that waited out Retry-After is not sent again, though no timer has noticed the loss', async () => {
    const { clusters, creates } = await cluster((response) => {
      const now = performance.now.bind(performance)
      const thawed = jest.spyOn(performance, 'now').mockImplementation(() => now() + 3_600_000)
      cleanUps.push(() => thawed.mockRestore())
      response.writeHead(429, { 'retry-after': '0' }).end()
    })
    const [logger, stop] = [recorder(), new AbortController()]
    const { done } = run(maker, {
      clusters,
      logger,
      signal: stop.signal,
      leaderElection: { leaseSeconds: 600 },
    })
    await until(() => logger.lines.some(({ msg }) => msg === 'reconcile failed'))
    stop.abort()
    await done
    expect(creates()).toHaveLength(1)
  })

  test('a write whose connection was being set up is not sent, and reads go on', async () => {
    const mock = await mockServer()
    const server = client(mock.cluster).fork(() => mock.sockets.length === 0)
    cleanUps.push(() => server.close())
    expect((await attempt(server, CREATE))?.message).toContain('does not hold the lease')
    expect(await attempt(server)).toBeNull()
    expect(mock.requests.map(({ method }) => method)).toEqual(['GET'])
  })
})

test('the lease and the controllers share one login', async () => {
  const runs = write('logins', '')
  const script = `echo x >> "${runs}"; printf '{"status":{"token":"t%s"}}' $(grep -c . "${runs}")`
  const { clusters, creates } = await cluster((response) => response.writeHead(422).end(), {
    exec: { command: 'sh', args: ['-c', script] },
  })
  const stop = new AbortController()
  const { done } = run(maker, { clusters, logger: recorder(), signal: stop.signal, leaderElection: {} })
  await until(() => creates().length > 0)
  stop.abort()
  await done
  expect(readFileSync(runs, 'utf8')).toBe('x\n')
})

test('a plugin that has prompted may take longer than a request', async () => {
  const script = `printf 'Signing in. ' >&2; sleep 1.2; echo '{"status":{"token":"t"}}'`
  const user = { exec: { command: 'sh', args: ['-c', script] } }
  expect(await attempt(client((await mockServer()).cluster, user, { requestTimeoutSeconds: 1 }))).toBeNull()
})
