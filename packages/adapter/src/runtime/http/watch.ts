import { isLeft } from 'fp-ts/lib/Either.js'
import type { ApiError, Collection, WatchSink } from '../../engine/ports/api-server.js'
import { eventReader } from './events.js'
import { watchRoute } from './routes.js'
import type { Transport } from './transport.js'

// The server closes up to a second late, and its count starts only once we have connected.
const GRACE_SECONDS = 3
const JITTER = 1 / 6

/** The watches of one connection. The server is asked to close each after a while, and must do so in time. */
export class Watches {
  private running = 0

  constructor(
    private readonly transport: Transport,
    private readonly longestSeconds: number | undefined,
  ) {}

  start(collection: Collection, resourceVersion: string, sink: WatchSink): () => void {
    const { transport } = this
    const over = new AbortController()
    const stopped = { aborted: false }
    const stop = (): void => {
      if (!stopped.aborted) this.running--
      stopped.aborted = true
      over.abort()
    }
    const end = (error: ApiError | null): void => {
      if (stopped.aborted) return
      stop()
      sink.end(error)
    }
    const events = eventReader(transport.endpoint.label, collection, stopped, {
      event: (event) => sink.event(event),
      end,
    })
    const onChunk = (chunk: Buffer): boolean => {
      events.read(chunk)
      return false
    }
    this.running++
    const seconds = Math.max(1, Math.round(this.lifeSeconds() * (1 - JITTER * Math.random())))
    const route = watchRoute(collection, resourceVersion, seconds)
    const result = isLeft(route)
      ? Promise.resolve(route)
      : transport.sendUntil(over, route.right, { timeoutSeconds: seconds + GRACE_SECONDS, onChunk })
    void result.then((reply) => {
      if (!isLeft(reply)) events.end()
      end(isLeft(reply) ? reply.left : null)
    })
    return stop
  }

  /** Without pings, only its end tells a quiet watch from a dead one. With them, about one watch a second is renewed. */
  private lifeSeconds(): number {
    return this.longestSeconds ?? (this.transport.pings ? Math.min(Math.max(this.running, 30), 300) : 10)
  }
}
