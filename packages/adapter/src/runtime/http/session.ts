import { once } from 'node:events'
import {
  connect,
  constants,
  type ClientHttp2Session,
  type ClientHttp2Stream,
  type Settings,
} from 'node:http2'
import type { TLSSocket } from 'node:tls'
import { codeOf } from '../text/messages.js'
import { MOST_HEADER_BYTES, type Exchange } from './exchange.js'

// After so many seconds without a byte from the server, a connection is pinged, then passed over, then dropped.
// The lease tries again 7 s after its last renewal, and must get a new connection for that.
const PING_SECONDS = 3
const DOUBT_SECONDS = 5
const DEAD_SECONDS = 10
const IDLE_SECONDS = 30
// Chunks are consumed as they come, so the window holds no memory. Node's own 64 KiB would slow a distant list.
const WINDOW_BYTES = 4 * 1024 * 1024

const OPTIONS = {
  settings: { enablePush: false, initialWindowSize: WINDOW_BYTES, maxHeaderListSize: MOST_HEADER_BYTES },
  maxHeaderListPairs: 10_000,
  // In megabytes. Past it Node refuses replies.
  maxSessionMemory: 256,
}

/** One HTTP/2 connection for reads, which notices when it has gone silent. */
export class Session {
  private readonly http2: ClientHttp2Session
  private readonly watchdog: NodeJS.Timeout
  private mostStreams = 0
  private streams = 0
  private answered = false
  private retired = false
  private failure: Error | undefined
  private bytesRead = 0
  // Seconds are counted in ticks, so that a process which was busy or frozen does not blame the server.
  private quietSeconds = 0
  private idleSeconds = 0

  constructor(
    private readonly url: URL,
    private readonly socket: TLSSocket,
    private readonly listener: { closed(): void; silent(): void },
  ) {
    this.http2 = connect(url, { ...OPTIONS, createConnection: () => socket })
      .on('connect', () => this.http2.destroyed || this.http2.setLocalWindowSize(WINDOW_BYTES))
      .on(
        'remoteSettings',
        ({ maxConcurrentStreams = Infinity }: Settings) => (this.mostStreams = maxConcurrentStreams),
      )
      .on('goaway', () => this.retire())
      .on('error', (error: Error) => this.destroy(error))
      .on('close', () => this.destroy())
    // The deadline of each request keeps the process alive.
    socket.unref()
    this.watchdog = setInterval(() => this.tick(), 1000).unref()
  }

  /** Settles once the server has said how many streams it allows. */
  async greeted(signal: AbortSignal): Promise<void> {
    const closed = once(this.http2, 'close', { signal })
    await Promise.race([once(this.http2, 'remoteSettings'), closed]).catch((error: Error) =>
      this.destroy(error),
    )
    if (this.hasRoom()) return
    this.destroy(new Error('the server takes no request on a new connection'))
    throw this.failure as Error
  }

  hasRoom(): boolean {
    const isOpen = !this.retired && !this.http2.closed && !this.http2.destroyed
    return isOpen && this.streams < this.mostStreams && this.quietSeconds < DOUBT_SECONDS
  }

  carry(exchange: Exchange): void {
    const { path, headers, signal } = exchange.request
    let stream: ClientHttp2Stream
    try {
      // Node's own authority has the default port, and an IPv6 address without its brackets.
      stream = this.http2.request({
        ':method': 'GET',
        ':authority': this.url.host,
        ':path': path,
        ...headers,
      })
    } catch (error) {
      return exchange.fail(error)
    }
    const reused = this.answered
    const breakOff = (error?: Error): void => {
      if (exchange.settled) return
      const cause = this.failure ?? error ?? new Error('the server closed the connection')
      // A stream that crosses a GOAWAY is refused.
      const refused = stream.rstCode === constants.NGHTTP2_REFUSED_STREAM
      const lost = this.http2.destroyed && (this.failure === undefined || codeOf(cause) === 'ECONNRESET')
      exchange.breakOff(cause, refused || (reused && lost))
    }
    exchange.onFailure = () => {
      // A gateway can answer pings, and yet have lost what is behind it.
      if (!signal?.aborted) this.retire()
      stream.close(constants.NGHTTP2_CANCEL)
      stream.destroy()
    }
    this.streams++
    this.idleSeconds = 0
    stream
      .on('response', (received) => {
        this.answered = true
        exchange.begin(received[':status'] ?? 0, received)
        // Node defers this event but not `data`, so an earlier listener could get the body before its status.
        stream.on('data', exchange.receive)
      })
      // Node also ends a stream that was cut.
      .on('end', () => exchange.status !== 0 && !stream.rstCode && !stream.destroyed && exchange.end())
      .on('error', breakOff)
      .on('close', () => {
        breakOff()
        if (--this.streams === 0 && this.retired) this.destroy()
      })
  }

  /** Takes no more requests, and closes once those that run have ended. */
  retire(): void {
    this.retired = true
    this.closeIfIdle()
  }

  closeIfIdle(): void {
    if (this.streams === 0) this.destroy()
  }

  private tick(): void {
    const { bytesRead } = this.socket
    this.quietSeconds = bytesRead === this.bytesRead ? this.quietSeconds + 1 : 0
    this.bytesRead = bytesRead
    if (this.streams === 0 && ++this.idleSeconds >= IDLE_SECONDS) this.destroy()
    else if (this.quietSeconds === PING_SECONDS && !this.http2.destroyed) this.http2.ping(() => undefined)
    else if (this.quietSeconds >= DEAD_SECONDS) {
      // After a GOAWAY Node sends no ping, so the silence says nothing about other connections.
      const wasPinged = !this.http2.closed
      this.destroy(new Error(`the connection has been silent for ${DEAD_SECONDS} s`))
      if (wasPinged) this.listener.silent()
    }
  }

  private destroy(failure?: Error): void {
    this.failure ??= failure
    this.retired = true
    clearInterval(this.watchdog)
    this.http2.destroy(failure)
    this.socket.destroy()
    this.listener.closed()
  }
}
