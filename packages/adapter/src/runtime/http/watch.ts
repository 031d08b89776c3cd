import { isRecord } from '@purekube/core/internal/json'
import { isLeft } from 'fp-ts/lib/Either.js'
import type { Readable } from 'node:stream'
import type { ApiError, Collection, WatchEvent, WatchSink } from '../../engine/ports/api-server.js'
import { lineBatches } from '../text/lines.js'
import { parseJson } from '../text/messages.js'
import { networkError, statusError } from './failures.js'
import { watchRoute } from './routes.js'
import type { Transport } from './transport.js'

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
  const controller = new AbortController()
  const { signal } = controller
  const abort = (): void => controller.abort()
  let ended = false
  const stop = (): void => {
    ended = true
    transport.closed.removeEventListener('abort', abort)
    abort()
  }
  const end = (error: ApiError | null): void => {
    if (ended) return
    stop()
    sink.end(error)
  }
  const deliver = (line: string): void => {
    const value = parseJson(line)
    if (isEvent(value)) sink.event(value)
    else if (line.trim() !== '') end(streamError(transport.endpoint.label, value))
  }
  const stream = async (body: Readable): Promise<void> => {
    for await (const lines of lineBatches(body)) for (const line of lines) if (!ended) deliver(line)
  }
  transport.closed.addEventListener('abort', abort)
  if (transport.closed.aborted) abort()

  const seconds = Math.max(1, Math.round(longestSeconds * (1 - JITTER * Math.random())))
  const route = watchRoute(collection, resourceVersion, seconds)
  const result = isLeft(route)
    ? Promise.resolve(route)
    : transport.send(route.right, { timeoutSeconds: seconds + GRACE_SECONDS, signal, stream })
  void result.then((reply) => end(isLeft(reply) ? reply.left : null))
  return stop
}
