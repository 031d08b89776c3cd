import { once } from 'node:events'
import type { IncomingMessage, ServerResponse } from 'node:http'
import http2 from 'node:http2'
import https from 'node:https'
import type { AddressInfo, Socket } from 'node:net'
import type { ClusterCredentials } from '@purekube/adapter'
import { authority, startRelay } from '@purekube/e2e/loopback'

/** One request that reached the proxy. */
export interface Passage {
  readonly method: string
  /** A fault may change it before forwarding. */
  readonly url: URL
  readonly isWatch: boolean
  readonly httpVersion: string
  readonly at: number
  readonly socket: Socket
  readonly response: ServerResponse
  /** Sends it to the server. `onReply` takes the place of passing the reply on. */
  forward(onReply?: (reply: IncomingMessage) => void): void
}

export type Protocol = 'h2' | 'http/1.1'

export const status = (code: number, reason: string) => ({ kind: 'Status', code, reason, message: reason })

const endToEnd = (headers: IncomingMessage['headers']) =>
  Object.fromEntries(
    Object.entries(headers).filter(([name]) => !/^(:|connection|keep-alive|transfer-encoding)/.test(name)),
  )

/** Stands between a controller and the API server, on loopback. `fault` decides what becomes of each request. */
export async function startProxy(upstream: ClusterCredentials, protocol: Protocol = 'h2') {
  const { server: origin, caData = '' } = upstream.getCurrentCluster()!
  const agent = new https.Agent({ keepAlive: true, ca: Buffer.from(caData, 'base64') })
  const passages: Passage[] = []

  const listener = (request: IncomingMessage, response: ServerResponse) => {
    const { method = '', httpVersion } = request
    const socket = relay.socketFrom(request.socket.remotePort)
    if (socket === undefined) return
    const url = new URL(origin + request.url)
    const headers = endToEnd(request.headers)
    let closed = false
    const breakOff = () => closed || socket.isPaused() || socket.destroy()
    const passOn = (reply: IncomingMessage) => {
      if (closed) return
      response.writeHead(reply.statusCode!, endToEnd(reply.headers))
      if (httpVersion === '1.1') response.flushHeaders()
      reply.on('error', breakOff).pipe(response)
    }
    const forward = (onReply = passOn) => {
      const outgoing = https.request(url, { method, headers, agent }, onReply)
      request.pipe(outgoing.on('error', breakOff))
      response.on('close', () => {
        closed = true
        outgoing.destroy()
      })
    }
    const isWatch = url.searchParams.has('watch') && !url.searchParams.has('sendInitialEvents')
    const passage = { method, url, isWatch, httpVersion, at: performance.now(), socket, response, forward }
    passages.push(passage)
    if (proxy.fault) proxy.fault(passage)
    else forward()
  }
  const server =
    protocol === 'h2'
      ? http2.createSecureServer({ ...authority, allowHTTP1: true }, listener as never)
      : https.createServer({ ...authority, keepAliveTimeout: 0 }, listener)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const relay = await startRelay((server.address() as AddressInfo).port)

  const cluster = { server: `https://${relay.host}`, caFile: authority.certFile }
  const proxy = {
    credentials: { ...upstream, getCurrentCluster: () => cluster },
    passages,
    fault: undefined as ((passage: Passage) => unknown) | undefined,
    /** Sends a TCP reset on every connection. */
    reset: () => relay.sockets().forEach((socket) => socket.destroyed || socket.resetAndDestroy()),
    /** The connections that carried these requests stay open, and nothing passes any more. */
    silence: (which: readonly Passage[]) => which.forEach(({ socket }) => relay.silence(socket)),
    close() {
      server.close()
      relay.close()
      agent.destroy()
    },
  }
  return proxy
}
