import { HttpClient, type HttpClientOptions } from './client.js'
import { dial } from './dial.js'
import { Exchange, type HttpRequest, type HttpResponse } from './exchange.js'
import { proxyFromEnvironment } from './proxy.js'
import { Session } from './session.js'

/** A connection that takes longer to open may never, so later requests do not wait for it. */
const JOIN_MILLISECONDS = 2_000

/** A connection that is being opened, for as long as any request waits for it. */
interface Opening {
  readonly since: number
  readonly waiting: Set<Exchange>
  readonly abandoned: AbortController
}

/**
 * The connections to one server. Reads go over HTTP/2 where it agrees. Writes always go over HTTP/1.1: Node holds
 * HTTP/2 frames back until the end of a turn of the event loop, by when `beforeSending` might no longer allow them.
 */
export class Pool {
  /** Unknown until a connection has been made. */
  protocol: 'h2' | 'http/1.1' | undefined
  private readonly http1: HttpClient
  private readonly sessions = new Set<Session>()
  private opening: Opening | undefined
  private closed = false

  constructor(
    private readonly url: URL,
    private readonly options: HttpClientOptions,
  ) {
    this.http1 = new HttpClient(url, { ...options, keepAlive: true })
    // client-go heeds the same variable.
    if (url.protocol === 'http:' || process.env.DISABLE_HTTP2) this.protocol = 'http/1.1'
  }

  /** Resolves with a complete response of any status. It never repeats a request. */
  send(request: HttpRequest): Promise<HttpResponse> {
    return new Promise((resolve, reject) =>
      this.dispatch(new Exchange(request, this.options.onResponse, resolve, reject)),
    )
  }

  closeIdleSockets(): void {
    this.http1.closeIdleSockets()
    for (const session of this.sessions) session.closeIfIdle()
  }

  /** Lets running requests finish, and keeps none of their connections. */
  close(): void {
    this.closed = true
    this.http1.close()
    for (const session of this.sessions) session.retire()
  }

  private dispatch(exchange: Exchange): void {
    const { method, http2Only } = exchange.request
    if (this.protocol === 'http/1.1' && http2Only) return exchange.decline()
    if (this.protocol === 'http/1.1' || method !== 'GET') return this.http1.carry(exchange)
    for (const session of this.sessions) if (session.hasRoom()) return session.carry(exchange)
    if (this.opening === undefined || performance.now() - this.opening.since > JOIN_MILLISECONDS) {
      this.opening = { since: performance.now(), waiting: new Set(), abandoned: new AbortController() }
      void this.open(this.opening)
    }
    const { opening } = this
    opening.waiting.add(exchange)
    exchange.onFailure = () => {
      opening.waiting.delete(exchange)
      if (opening.waiting.size > 0) return
      if (this.opening === opening) this.opening = undefined
      opening.abandoned.abort()
    }
  }

  private async open(opening: Opening): Promise<void> {
    let proceed = (exchange: Exchange): void => this.dispatch(exchange)
    try {
      await this.connect(opening.abandoned.signal)
    } catch (error) {
      proceed = (exchange) => exchange.fail(error)
    }
    if (this.opening === opening) this.opening = undefined
    for (const exchange of opening.waiting) {
      exchange.onFailure = undefined
      proceed(exchange)
    }
    if (this.closed) this.close()
  }

  private async connect(signal: AbortSignal): Promise<void> {
    const { tls, proxy = proxyFromEnvironment(this.url) } = this.options
    const socket = await dial(this.url, { tls, proxy }, signal)
    this.protocol = socket.alpnProtocol === 'h2' ? 'h2' : 'http/1.1'
    if (this.protocol === 'http/1.1') return this.http1.adopt(socket)
    const session: Session = new Session(this.url, socket, {
      closed: () => this.sessions.delete(session),
      // What silenced this connection has most likely hit the writes too.
      silent: () => this.http1.dropSockets(new Error('the connection to the server has gone silent')),
    })
    await session.greeted(signal)
    this.sessions.add(session)
  }
}
