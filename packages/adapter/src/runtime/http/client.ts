import { HttpProxyAgent, HttpsProxyAgent } from 'hpagent'
import http from 'node:http'
import https from 'node:https'
import type { Readable } from 'node:stream'
import type { ConnectionOptions } from 'node:tls'
import { urlToHttpOptions } from 'node:url'
import { causeOf, codeOf } from '../text/messages.js'

// A socket can die in silence. This plus a request's deadline is the longest that one can hold up a write.
const IDLE_MILLISECONDS = 10_000
const LONGEST_TIMER = 2 ** 31 - 1

export interface HttpClientOptions {
  readonly tls?: ConnectionOptions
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
  const options = { ...tls, keepAlive, timeout: IDLE_MILLISECONDS, noDelay: true }
  if (url.protocol === 'https:')
    return proxy ? new HttpsProxyAgent({ ...options, proxy }) : new https.Agent(options)
  return proxy ? new HttpProxyAgent({ ...options, proxy }) : new http.Agent(options)
}

/** HTTP/1.1 to one server. It never repeats a request, and follows no redirect, which could carry a token away. */
export class HttpClient {
  private readonly agent: http.Agent
  private readonly target: http.RequestOptions

  constructor(
    url: URL,
    private readonly options: HttpClientOptions = {},
  ) {
    // All sockets go to one place. Node would work out the pool's name, certificates and all, for each request.
    this.agent = Object.assign(createAgent(url, options), { getName: () => 'pool' })
    const { protocol, hostname, port, path, auth } = urlToHttpOptions(url)
    this.target = { protocol, hostname, port, path, auth, agent: this.agent }
  }

  /** Resolves with a complete response of any status. */
  send(request: HttpRequest): Promise<HttpResponse> {
    const { method, path = this.target.path, headers, body, timeoutSeconds, signal } = request
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted()
      // The agent decides whether this is TLS.
      const outgoing = http.request({ ...this.target, method, path, headers })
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
      outgoing.end(body)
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
