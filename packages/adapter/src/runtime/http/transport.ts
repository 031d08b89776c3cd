import type { JsonObject } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import { type Either, isLeft, left, right } from 'fp-ts/lib/Either.js'
import { setMaxListeners } from 'node:events'
import type { OutgoingHttpHeaders } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import type { ConnectionOptions } from 'node:tls'
import pLimit from 'p-limit'
import type { ApiError, ApiRequest } from '../../engine/ports/api-server.js'
import type { CachedCredentials, CredentialCache } from '../credentials/cache.js'
import { causeOf, parseJson } from '../text/messages.js'
import type { Endpoint } from './endpoint.js'
import { StaleSocketError, type HttpRequest, type HttpResponse, type ResponseListener } from './exchange.js'
import { anonymously, networkError, statusError } from './failures.js'
import { Pool } from './pool.js'
import { requestRoute, type Route } from './routes.js'
import { parseWarnings } from './warnings.js'

export const POOL_SIZE = 64
const MOST_RETRIES = 10
const LONGEST_RETRY_AFTER_SECONDS = 60

function secondsToWait({ status, headers }: HttpResponse): number | undefined {
  const retryAfter = headers['retry-after']
  if ((status !== 429 && status < 500) || retryAfter === undefined) return undefined
  const seconds = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.min(seconds, LONGEST_RETRY_AFTER_SECONDS))
}

type Passed = 'timeoutSeconds' | 'onChunk' | 'beforeSending' | 'maxMebibytes' | 'http2Only'

export interface Call extends Pick<HttpRequest, Passed> {
  readonly signal: AbortSignal
  readonly onWarning?: (text: string) => void
}

const isAnonymous = ({ headers, certificates }: CachedCredentials): boolean =>
  headers.authorization === undefined && certificates.cert === undefined

/** Sends requests to one API server with the current credentials, and decides which of them to repeat. */
export class Transport {
  /** The resources whose server has refused to send metadata alone. */
  private readonly wholeOnly = new Set<string>()
  private readonly limit = pLimit(POOL_SIZE)
  private current: { tls: ConnectionOptions; pool: Pool } | undefined

  constructor(
    readonly endpoint: Endpoint,
    private readonly credentials: CredentialCache,
    readonly closed: AbortSignal,
    private readonly onResponse: ResponseListener,
  ) {
    setMaxListeners(0, closed)
    closed.addEventListener('abort', () => this.current?.pool.close())
  }

  /** Whether the connections are known to notice silence by themselves. */
  get pings(): boolean {
    return this.current?.pool.protocol === 'h2'
  }

  /** A request keeps its place in the pool while it waits to be repeated, which eases a busy server's load. */
  async requestText(
    request: ApiRequest,
    call: Omit<Call, 'signal'>,
    body?: string,
  ): Promise<Either<ApiError, string>> {
    const route = requestRoute(request)
    if (isLeft(route)) return route
    const sent = body === undefined ? route.right : { ...route.right, body }
    return this.limit(() => this.send(sent, { signal: this.closed, ...call }))
  }

  /** `text` is sent in place of the request's own body. */
  async request(
    request: ApiRequest,
    call: Omit<Call, 'signal'>,
    text?: string,
  ): Promise<Either<ApiError, JsonObject>> {
    const reply = await this.requestText(request, call, text)
    if (isLeft(reply)) return reply
    const body = parseJson(reply.right)
    if (isRecord(body)) return right(body as JsonObject)
    return left(networkError(this.endpoint.label, 'the reply is not a JSON object'))
  }

  /** Like `send`, and it is given up when `over` is aborted. */
  async sendUntil(
    over: AbortController,
    route: Route,
    call: Omit<Call, 'signal'>,
  ): Promise<Either<ApiError, string>> {
    const abort = (): void => over.abort()
    this.closed.addEventListener('abort', abort)
    if (this.closed.aborted) abort()
    const reply = await this.send(route, { ...call, signal: over.signal })
    this.closed.removeEventListener('abort', abort)
    return reply
  }

  /** Sends at once, however full the pool is. It gives the body of a successful reply, and never rejects. */
  async send(route: Route, call: Call): Promise<Either<ApiError, string>> {
    try {
      const [{ status, body }, credentials] = await this.sendWithRetries(route, call)
      const text = body.toString()
      if (status >= 200 && status < 300) return right(text)
      const error = statusError(status, parseJson(text), text)
      return left(isAnonymous(credentials) ? anonymously(error) : error)
    } catch (error) {
      const cause = call.signal.aborted ? 'the connection was closed by this process' : causeOf(error)
      return left(networkError(this.endpoint.label, cause))
    }
  }

  private async sendWithRetries(route: Route, call: Call): Promise<[HttpResponse, CachedCredentials]> {
    const { method, body, contentType = 'application/json', partial } = route
    const path = this.endpoint.prefix + route.path
    const onWarningHeader = (header: string): void =>
      parseWarnings(header).forEach((one) => call.onWarning?.(one))
    let retries = 0
    let reconnected = false
    let reauthenticated = false
    for (;;) {
      const credentials = await this.credentials.get()
      const headers: OutgoingHttpHeaders = Object.assign({}, credentials.headers)
      if (body) headers['content-type'] = contentType
      const asksForPart = partial !== undefined && !this.wholeOnly.has(partial.resource)
      if (asksForPart) headers.accept = partial.accept
      const pool = this.poolFor(credentials.tls)
      let response: HttpResponse
      try {
        // Node 20 is slow to add members after a spread.
        response = await pool.send({ method, path, headers, body, onWarningHeader, ...call })
      } catch (error) {
        // What killed or silenced one socket has most likely hit the others too.
        if (!call.signal.aborted) this.current?.pool.closeIdleSockets()
        if (reconnected || !(error instanceof StaleSocketError)) throw error
        reconnected = true
        continue
      }
      if (response.status === 406 && asksForPart) {
        this.wholeOnly.add(partial.resource)
        // A write may have been carried out before its reply was refused.
        if (method !== 'GET') return [response, credentials]
      } else if (response.status === 401) {
        this.credentials.reject(credentials)
        if (reauthenticated || (await this.credentials.get()) === credentials) return [response, credentials]
        reauthenticated = true
      } else {
        const seconds = secondsToWait(response)
        if (seconds === undefined || retries++ === MOST_RETRIES) return [response, credentials]
        await sleep(seconds * 1000, undefined, { signal: call.signal })
      }
    }
  }

  /** New certificates need new sockets. */
  private poolFor(tls: ConnectionOptions): Pool {
    if (this.current?.tls === tls) return this.current.pool
    this.current?.pool.close()
    const { origin, proxy } = this.endpoint
    this.current = { tls, pool: new Pool(origin, { tls, proxy, onResponse: this.onResponse }) }
    return this.current.pool
  }
}
