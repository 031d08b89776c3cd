import { once } from 'node:events'
import type { IncomingMessage, ServerResponse } from 'node:http'
import https from 'node:https'
import type { AddressInfo, Socket } from 'node:net'
import type { ClusterCredentials } from '@purekube/adapter'
import { authority } from '@purekube/e2e/loopback'

/** One request that reached the proxy. */
export interface Passage {
  readonly method: string
  /** A fault may change it before forwarding. */
  readonly url: URL
  readonly isWatch: boolean
  readonly at: number
  readonly socket: Socket
  readonly response: ServerResponse
  /** Sends it to the server. `onReply` takes the place of passing the reply on. */
  forward(onReply?: (reply: IncomingMessage) => void): void
}

export const status = (code: number, reason: string) => ({ kind: 'Status', code, reason, message: reason })

/** Stands between a controller and the API server, on loopback. `fault` decides what becomes of each request. */
export async function startProxy(upstream: ClusterCredentials) {
  const { server: origin, caData = '' } = upstream.getCurrentCluster()!
  const agent = new https.Agent({ keepAlive: true, ca: Buffer.from(caData, 'base64') })
  const sockets = new Set<Socket>()
  const silent = new WeakSet<Socket>()
  const passages: Passage[] = []

  const server = https.createServer(authority, (request, response) => {
    const { method = '', headers, socket } = request
    const url = new URL(origin + request.url)
    const unlessSilent = (act: () => unknown) => silent.has(socket) || act()
    const relay = (reply: IncomingMessage) => {
      unlessSilent(() => response.writeHead(reply.statusCode!, reply.headers).flushHeaders())
      reply.on('data', (chunk) => unlessSilent(() => response.write(chunk)))
      reply.on('end', () => unlessSilent(() => response.end()))
      reply.on('error', () => unlessSilent(() => socket.destroy()))
    }
    const forward = (onReply = relay) => {
      const outgoing = https.request(url, { method, headers, agent }, onReply)
      request.pipe(outgoing.on('error', () => unlessSilent(() => socket.destroy())))
      response.on('close', () => response.writableEnded || outgoing.destroy())
    }
    const isWatch = url.searchParams.has('watch')
    const passage = { method, url, isWatch, at: performance.now(), socket, response, forward }
    passages.push(passage)
    unlessSilent(() => (proxy.fault ? proxy.fault(passage) : forward()))
  })
  server.keepAliveTimeout = 0
  server.on('connection', (socket: Socket) => sockets.add(socket.on('close', () => sockets.delete(socket))))
  await once(server.listen(0, '127.0.0.1'), 'listening')

  const cluster = {
    server: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    caFile: authority.certFile,
  }
  const proxy = {
    credentials: { ...upstream, getCurrentCluster: () => cluster },
    passages,
    fault: undefined as ((passage: Passage) => unknown) | undefined,
    /** Sends a TCP reset on every connection. */
    reset: () => sockets.forEach((socket) => socket.resetAndDestroy()),
    /** The connections that carried these requests stay open, and nothing passes any more. */
    silence: (which: readonly Passage[]) => which.forEach(({ socket }) => silent.add(socket)),
    close() {
      server.close()
      sockets.forEach((socket) => socket.destroy())
      agent.destroy()
    },
  }
  return proxy
}
