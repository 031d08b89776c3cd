// Files, certificates and mock servers on loopback. Each is removed when its test ends.
import { afterAll, afterEach } from '@jest/globals'
import { generate } from 'selfsigned'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import http from 'node:http'
import http2 from 'node:http2'
import https from 'node:https'
import net from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'

export const directory = mkdtempSync(join(tmpdir(), 'purekube-http-'))
afterAll(() => rmSync(directory, { recursive: true }))

export const cleanUps: (() => void)[] = []
afterEach(() => cleanUps.splice(0).forEach((cleanUp) => cleanUp()))

export function write(name: string, content: string) {
  writeFileSync(join(directory, name), content)
  return join(directory, name)
}

/** For 127.0.0.1 and `name`. It is self-signed, unless `ca` signs it. */
export async function certificate(name: string, ca?: { cert: string; key: string }) {
  const altNames = [
    { type: 7 as const, ip: '127.0.0.1' },
    { type: 2 as const, value: name },
  ]
  const { cert, private: key } = await generate([{ name: 'commonName', value: name }], {
    ca,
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

/** Passes connections on to a port. Silence and resets strike here, below TLS and HTTP/2's pings. */
export async function startRelay(port: number) {
  const links = new Map<net.Socket, net.Socket>()
  const server = net.createServer({ noDelay: true }, (client) => {
    const onward = net.connect({ port, host: '127.0.0.1', noDelay: true })
    links.set(client, onward)
    client.on('error', () => {}).on('close', () => onward.destroy())
    onward.on('error', () => {}).on('close', () => client.isPaused() || client.end())
    client.pipe(onward).pipe(client)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    host: `127.0.0.1:${(server.address() as net.AddressInfo).port}`,
    sockets: () => [...links.keys()],
    /** The client's end of the connection that the server sees as coming from this port. */
    socketFrom: (remotePort?: number) =>
      [...links].find(([, onward]) => !onward.destroyed && onward.localPort === remotePort)?.[0],
    silence(client: net.Socket) {
      for (const socket of [client, links.get(client)]) socket?.unpipe().pause()
    },
    close() {
      server.close()
      for (const socket of [...links].flat()) socket.destroy()
    },
  }
}

/** Speaks HTTP/2 and HTTP/1.1, behind a relay. */
export async function mockHttp2Server(
  handle: (response: http2.Http2ServerResponse, request: http2.Http2ServerRequest, count: number) => unknown,
  settings: http2.Settings = {},
) {
  const requests: http2.Http2ServerRequest[] = []
  const sessions: http2.ServerHttp2Session[] = []
  const options = { ...authority, allowHTTP1: true, requestCert: true, rejectUnauthorized: false, settings }
  const server = http2.createSecureServer(options, (request, response) => {
    handle(response, request.resume(), requests.push(request))
  })
  server.on('session', (session) => sessions.push(session))
  await listen(server)
  const relay = await startRelay((server.address() as net.AddressInfo).port)
  cleanUps.push(relay.close)
  const cluster = { server: `https://${relay.host}`, caFile: authority.certFile }
  return { requests, sessions, relay, cluster }
}
