import { HttpProxyAgent, HttpsProxyAgent } from 'hpagent'
import http from 'node:http'
import https from 'node:https'
import type { Socket } from 'node:net'
import type { Readable } from 'node:stream'
import type { ConnectionOptions } from 'node:tls'
import { urlToHttpOptions } from 'node:url'
import { causeOf, codeOf } from '../text/messages.js'
import { proxyFromEnvironment } from './proxy.js'

// A socket can die in silence. This plus a request's deadline is the longest that one can hold up a write.
const IDLE_MILLISECONDS = 10_000
// A server's warnings can pass Node's own limit of 16 KiB.
const MOST_HEADER_BYTES = 1024 * 1024
const LONGEST_TIMER = 2 ** 31 - 1

export interface HttpClientOptions {
  readonly tls?: ConnectionOptions
  /** To tunnel through. Default: the one that the environment names. */
  readonly proxy?: URL
  /** Reuses sockets. Without it, no request can inherit a dead one. */
  readonly keepAlive?: boolean
  /** Called when a response begins, or without a status when a request has failed before that. */
  readonly onResponse?: (method: string, status: number | undefined) => void
}

export interface HttpRequest {
  readonly method: string
  /** With the query string. Default: that of the client's URL. */
  readonly path?: string
  readonly headers?: http.OutgoingHttpHeaders
  readonly body?: string
  /** Up to the last byte of the response. */
  readonly timeoutSeconds: number
  readonly signal?: AbortSignal
  readonly maxMebibytes?: number
  /** Called once the connection stands, just before the first byte leaves. If it fails, none does. */
  readonly beforeSending?: () => void | Promise<void>
  /** Reads the body of a 200 response as it arrives. The result's `body` is then empty. */
  readonly stream?: (body: Readable) => Promise<void>
}

export interface HttpResponse {
  readonly status: number
  readonly headers: http.IncomingHttpHeaders
  readonly body: Buffer
}

/** The server had closed a reused socket, and the request is safe to send again. */
export class StaleSocketError extends Error {}

/** After EPIPE the request never left whole. After a reset it may have been carried out, so it must be a read. */
const isSafeToRepeat = (method: string, error: Error): boolean =>
  codeOf(error) === 'EPIPE' || (codeOf(error) === 'ECONNRESET' && method === 'GET')

function createAgent(url: URL, { tls, proxy, keepAlive }: HttpClientOptions): http.Agent {
  // Go trusts any certificate that it is given as an authority. OpenSSL by itself wants a self-signed root.
  const trust = { allowPartialTrustChain: true, ...tls }
  const options = { ...trust, keepAlive, timeout: IDLE_MILLISECONDS, noDelay: true }
  if (url.protocol === 'https:')
    return proxy ? new HttpsProxyAgent({ ...options, proxy }) : new https.Agent(options)
  return proxy ? new HttpProxyAgent({ ...options, proxy }) : new http.Agent(options)
}

/** Plain HTTP is handed to a proxy whole, since most of them tunnel only to port 443. */
function forwarded(url: URL, proxy: URL, { path, headers }: http.RequestOptions): http.RequestOptions {
  const { protocol, hostname, port, auth } = urlToHttpOptions(proxy)
  const login = auth && { 'proxy-authorization': `Basic ${Buffer.from(auth).toString('base64')}` }
  return {
    protocol,
    hostname,
    port,
    path: url.origin + path,
    headers: { ...headers, ...login, host: url.host },
  }
}

function whenConnected(outgoing: http.ClientRequest, then: () => void): void {
  outgoing.once('socket', (socket: Socket) => {
    if (outgoing.reusedSocket) then()
    else if ('encrypted' in socket) socket.once('secureConnect', then)
    else if (socket.connecting) socket.once('connect', then)
    else then()
  })
}

/** HTTP/1.1 to one server. It never repeats a request, and follows no redirect, which could carry a token away. */
export class HttpClient {
  private readonly agent: http.Agent
  private readonly target: http.RequestOptions
  private readonly forwarder: URL | undefined

  constructor(
    private readonly url: URL,
    private readonly options: HttpClientOptions = {},
  ) {
    const proxy = options.proxy ?? proxyFromEnvironment(url)
    this.forwarder = url.protocol === 'http:' && !options.proxy ? proxy : undefined
    const agent = this.forwarder
      ? createAgent(this.forwarder, { keepAlive: options.keepAlive })
      : createAgent(url, { ...options, proxy })
    // All sockets go to one place. Node would work out the pool's name, certificates and all, for each request.
    this.agent = Object.assign(agent, { getName: () => 'pool' })
    const { protocol, hostname, port, path, auth } = urlToHttpOptions(url)
    this.target = {
      protocol,
      hostname,
      port,
      path,
      auth,
      agent: this.agent,
      maxHeaderSize: MOST_HEADER_BYTES,
    }
  }

  /** Resolves with a complete response of any status. */
  send(request: HttpRequest): Promise<HttpResponse> {
    const { method, path = this.target.path, headers, body, timeoutSeconds, signal, beforeSending } = request
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted()
      const detour = this.forwarder && forwarded(this.url, this.forwarder, { path, headers })
      // The agent decides whether this is TLS.
      const outgoing = http.request({ ...this.target, method, path, headers, ...detour })
      let awaitingResponse = true
      const cleanUp = (): void => {
        awaitingResponse = false
        clearTimeout(deadline)
        signal?.removeEventListener('abort', abort)
      }
      const fail = (error: Error): void => {
        if (awaitingResponse && !signal?.aborted) this.options.onResponse?.(method, undefined)
        cleanUp()
        reject(error)
        outgoing.destroy()
      }
      const abort = (): void => fail(new Error('the request was aborted'))
      const expire = (): void => fail(new Error(`no complete reply within ${timeoutSeconds} s`))
      const deadline = setTimeout(expire, Math.min(timeoutSeconds * 1000, LONGEST_TIMER))
      signal?.addEventListener('abort', abort)

      outgoing.on('error', (error) => {
        const stale = awaitingResponse && outgoing.reusedSocket && isSafeToRepeat(method, error)
        fail(stale ? new StaleSocketError(causeOf(error)) : error)
      })
      outgoing.on('response', (response) => {
        const { statusCode: status = 0, headers } = response
        awaitingResponse = false
        this.options.onResponse?.(method, status)
        response.on('error', (error) => fail(new Error(`the reply broke off: ${causeOf(error)}`)))
        readBody(response, request).then((body) => {
          cleanUp()
          resolve({ status, headers, body })
        }, fail)
      })
      // Node would leave it out of a DELETE.
      if (body !== undefined) outgoing.setHeader('content-length', Buffer.byteLength(body))
      if (beforeSending === undefined) return void outgoing.end(body)
      const sendIfAllowed = async (): Promise<void> => {
        await beforeSending()
        if (!outgoing.destroyed) outgoing.end(body)
      }
      whenConnected(outgoing, () => void sendIfAllowed().catch(fail))
    })
  }

  /** Busy sockets stay: each gets its response or meets its deadline. */
  closeIdleSockets(): void {
    for (const socket of Object.values(this.agent.freeSockets).flat()) socket?.destroy()
  }

  /** Lets running requests finish, and keeps none of their sockets. */
  close(): void {
    this.agent.maxFreeSockets = 0
    this.closeIdleSockets()
  }
}

function readBody(response: http.IncomingMessage, request: HttpRequest): Promise<Buffer> {
  const { stream, maxMebibytes = Infinity } = request
  if (stream && response.statusCode === 200) return stream(response).then(() => Buffer.alloc(0))
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = []
    let size = 0
    response.on('data', (chunk: Buffer) => {
      size += chunk.length
      chunks.push(chunk)
      if (size > maxMebibytes * 2 ** 20) reject(new Error(`the reply is larger than ${maxMebibytes} MiB`))
    })
    response.on('end', () => resolve(Buffer.concat(chunks)))
  })
}
