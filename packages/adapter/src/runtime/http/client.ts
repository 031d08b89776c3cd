import { HttpProxyAgent, HttpsProxyAgent } from 'hpagent'
import http from 'node:http'
import https from 'node:https'
import type { Socket } from 'node:net'
import type { ConnectionOptions, TLSSocket } from 'node:tls'
import { urlToHttpOptions } from 'node:url'
import { codeOf } from '../text/messages.js'
import { Exchange, MOST_HEADER_BYTES } from './exchange.js'
import type { HttpRequest, HttpResponse, ResponseListener } from './exchange.js'
import { proxyFromEnvironment } from './proxy.js'

// A socket can die in silence. This plus a request's deadline is the longest that one can hold up a write.
const IDLE_MILLISECONDS = 10_000

export interface HttpClientOptions {
  readonly tls?: ConnectionOptions
  /** To tunnel through. Default: the one that the environment names. */
  readonly proxy?: URL
  /** Reuses sockets. Without it, no request can inherit a dead one. */
  readonly keepAlive?: boolean
  readonly onResponse?: ResponseListener
}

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
    // The protocol is `null` until the handshake is over.
    if (outgoing.reusedSocket || ('alpnProtocol' in socket && socket.alpnProtocol !== null)) then()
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
    return new Promise((resolve, reject) =>
      this.carry(new Exchange(request, this.options.onResponse, resolve, reject)),
    )
  }

  carry(exchange: Exchange): void {
    const { method, path = this.target.path, headers, beforeSending } = exchange.request
    // Beside a string, Node would write the headers as UTF-8 too, and they already are.
    const body = exchange.request.body === undefined ? undefined : Buffer.from(exchange.request.body)
    const options = Object.assign({}, this.target, { method, path, headers })
    if (this.forwarder) Object.assign(options, forwarded(this.url, this.forwarder, { path, headers }))
    let outgoing: http.ClientRequest
    try {
      // The agent decides whether this is TLS.
      outgoing = http.request(options)
    } catch (error) {
      return exchange.fail(error)
    }
    exchange.onFailure = () => outgoing.destroy()
    const breakOff = (error: Error): void =>
      exchange.breakOff(error, outgoing.reusedSocket && isSafeToRepeat(method, error))
    outgoing.on('error', breakOff).on('response', (response) => {
      exchange.begin(response.statusCode ?? 0, response.headers)
      response.on('error', breakOff).on('data', exchange.receive)
      response.on('end', () => exchange.end())
    })
    // Node would leave it out of a DELETE.
    if (body !== undefined) outgoing.setHeader('content-length', body.length)
    if (beforeSending === undefined) return void outgoing.end(body)
    const fail = (error: unknown): void => exchange.fail(error)
    const send = (): void => void (outgoing.destroyed || outgoing.end(body))
    whenConnected(outgoing, () => {
      try {
        const pending = beforeSending()
        if (pending) pending.then(send, fail)
        else send()
      } catch (error) {
        fail(error)
      }
    })
  }

  /** Uses an open connection in place of the next new one, if that is needed at once. */
  adopt(socket: TLSSocket): void {
    let taken = false
    const restore = (): boolean => Reflect.deleteProperty(this.agent, 'createConnection')
    this.agent.createConnection = () => {
      taken = restore()
      return socket
    }
    setImmediate(() => {
      restore()
      if (!taken) socket.destroy()
    })
  }

  /** Busy sockets stay: each gets its response or meets its deadline. */
  closeIdleSockets(): void {
    for (const socket of Object.values(this.agent.freeSockets).flat()) socket?.destroy()
  }

  /** Fails every running request. */
  dropSockets(cause: Error): void {
    for (const socket of Object.values(this.agent.sockets).flat()) socket?.destroy(cause)
    this.closeIdleSockets()
  }

  /** Lets running requests finish, and keeps none of their sockets. */
  close(): void {
    this.agent.maxFreeSockets = 0
    this.closeIdleSockets()
  }
}
