import { isRecord } from '@purekube/core/internal/json'
import { isLeft } from 'fp-ts/lib/Either.js'
import type { ApiError, Collection, WatchEvent, WatchSink } from '../../engine/ports/api-server.js'
import type { Call } from './exchange.js'
import { networkError, parseJson, statusError } from './failures.js'
import { LineSplitter } from './lines.js'
import { watchRoute } from './routes.js'
import { cancel, type Transport } from './transport.js'

// The server closes up to a second late, and its count starts only once we have connected.
const GRACE_SECONDS = 3
const JITTER = 1 / 6

function isEvent(value: unknown): value is WatchEvent {
  if (!isRecord(value) || !isRecord(value.object) || !isRecord(value.object.metadata)) return false
  const { name, resourceVersion } = value.object.metadata
  if (typeof resourceVersion !== 'string') return false
  if (value.type === 'BOOKMARK') return true
  return (
    typeof name === 'string' &&
    (value.type === 'ADDED' || value.type === 'MODIFIED' || value.type === 'DELETED')
  )
}

function streamError(server: string, value: unknown): ApiError {
  if (!isRecord(value) || value.type !== 'ERROR' || !isRecord(value.object))
    return networkError(server, 'the watch sent a line that is not an event')
  return statusError(typeof value.object.code === 'number' ? value.object.code : 500, value.object)
}

/** A quiet watch looks like a dead one, so the server is asked to close it soon, and must do so in time. */
export function watch(
  transport: Transport,
  longestSeconds: number,
  collection: Collection,
  resourceVersion: string,
  sink: WatchSink,
): () => void {
  let call: Call | undefined
  let ended = false
  const stop = (): void => {
    if (!ended && call !== undefined) cancel(call)
    ended = true
  }
  const end = (error: ApiError | null): void => {
    if (ended) return
    stop()
    sink.end(error)
  }
  const lines = new LineSplitter((line) => {
    if (ended) return
    const value = parseJson(line)
    if (isEvent(value)) sink.event(value)
    else if (line.trim() !== '') end(streamError(transport.endpoint.label, value))
  })

  const timeoutSeconds = Math.max(1, Math.round(longestSeconds * (1 - JITTER * Math.random())))
  const route = watchRoute(collection, resourceVersion, timeoutSeconds)
  if (isLeft(route)) queueMicrotask(() => end(route.left))
  else {
    call = {
      route: route.right,
      seconds: timeoutSeconds + GRACE_SECONDS,
      stream: (chunk) => lines.push(chunk),
      cancelled: false,
      interrupt: undefined,
    }
    void transport.perform(call).then((result) => {
      if (isLeft(result)) return end(result.left)
      lines.flush()
      end(null)
    })
  }
  return stop
}
