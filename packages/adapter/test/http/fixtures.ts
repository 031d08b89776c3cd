import { afterAll, afterEach } from '@jest/globals'
import { isLeft } from 'fp-ts/lib/Either.js'
import { generate } from 'selfsigned'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import http from 'node:http'
import https from 'node:https'
import net from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import type { KubeConfigCluster, KubeConfigUser } from '../../src/http/cluster-credentials.js'
import { connect, type ConnectOptions } from '../../src/http/connect.js'
import type { ApiError, ApiRequest, ApiServer, WatchEvent } from '../../src/ports/api-server.js'

export const directory = mkdtempSync(join(tmpdir(), 'purekube-http-'))
afterAll(() => rmSync(directory, { recursive: true }))

export const cleanUps: (() => void)[] = []
afterEach(() => cleanUps.splice(0).forEach((cleanUp) => cleanUp()))

export function write(name: string, content: string) {
  writeFileSync(join(directory, name), content)
  return join(directory, name)
}

/** Self-signed, for 127.0.0.1 and `name`. */
export async function certificate(name: string) {
  const altNames = [
    { type: 7 as const, ip: '127.0.0.1' },
    { type: 2 as const, value: name },
  ]
  const { cert, private: key } = await generate([{ name: 'commonName', value: name }], {
    keyType: 'ec',
    algorithm: 'sha256',
    notBeforeDate: new Date(Date.now() - 60_000),
    extensions: [
      { name: 'basicConstraints', cA: true },
      { name: 'subjectAltName', altNames },
    ],
  })
  return { certFile: write(`${name}.crt`, cert), keyFile: write(`${name}.key`, key), cert, key }
}

export const authority = await certificate('api.test')

export async function listen(server: net.Server) {
  const sockets: net.Socket[] = []
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  cleanUps.push(() => {
    server.close()
    for (const socket of sockets) socket.destroy()
  })
  return { sockets, host: `127.0.0.1:${(server.address() as net.AddressInfo).port}` }
}

type Seen = http.IncomingMessage & { body: string }
type Handler = (response: http.ServerResponse, request: Seen, count: number) => unknown

export async function mockServer(handle: Handler = (response) => response.end('{}'), scheme = 'https') {
  const requests: Seen[] = []
  const listener: http.RequestListener = (request, response) =>
    void text(request).then((body) => {
      const seen = Object.assign(request, { body })
      handle(response, seen, requests.push(seen))
    })
  const tls = { ...authority, requestCert: true, rejectUnauthorized: false }
  const server = scheme === 'https' ? https.createServer(tls, listener) : http.createServer(listener)
  server.keepAliveTimeout = 0
  const { sockets, host } = await listen(server)
  return { requests, sockets, host, cluster: { server: `${scheme}://${host}`, caFile: authority.certFile } }
}

export function client(
  cluster: KubeConfigCluster | null,
  user: KubeConfigUser | null = null,
  options?: ConnectOptions,
) {
  const credentials = {
    getCurrentContext: () => 'test',
    getContextObject: () => null,
    getCurrentCluster: () => cluster,
    getCurrentUser: () => user,
  }
  const connection = connect(credentials, options)
  cleanUps.push(() => connection.close())
  return connection
}

export const PODS = { apiVersion: 'v1', plural: 'pods', namespace: 'default' }
export const GET: ApiRequest = { ...PODS, verb: 'get', name: 'a' }
export const CREATE: ApiRequest = { ...PODS, verb: 'create', body: {} }

/** The request's error, or `null`. */
export async function attempt(server: ApiServer, request = GET) {
  const result = await server.send(request)()
  return isLeft(result) ? result.left : null
}

export function follow(server: ApiServer) {
  const events: WatchEvent[] = []
  const ended = new Promise<ApiError | null>((end) =>
    server.watch(PODS, '7', { event: (event) => events.push(event), end }),
  )
  return { events, ended }
}

export async function until(condition: () => boolean) {
  while (!condition()) await sleep(5)
}
