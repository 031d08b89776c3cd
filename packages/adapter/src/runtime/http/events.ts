import type { Manifest } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import type { ApiError, Collection, WatchEvent, WatchSink } from '../../engine/ports/api-server.js'
import { parseJson } from '../text/messages.js'
import { networkError, statusError } from './failures.js'
import { LineReader } from './pieces.js'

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

/** An object that names the version it came in. Metadata alone comes as a kind of its own, and items name none. */
export function asServed({ apiVersion, metadataOnly }: Collection, object: Manifest): Manifest {
  if (metadataOnly) return { apiVersion, metadata: object.metadata } as Manifest
  return object.apiVersion === undefined ? Object.assign(object, { apiVersion }) : object
}

/** Turns the body of a watch into events, until `stopped` is aborted. A line that is no event ends the sink. */
export const eventReader = (
  server: string,
  collection: Collection,
  stopped: { readonly aborted: boolean },
  sink: WatchSink,
): LineReader =>
  new LineReader((line) => {
    if (stopped.aborted) return
    const value = parseJson(line)
    if (!isEvent(value)) return line.trim() === '' ? undefined : sink.end(streamError(server, value))
    const isPartial = collection.metadataOnly && value.type !== 'BOOKMARK'
    sink.event(isPartial ? { type: value.type, object: asServed(collection, value.object) } : value)
  })
