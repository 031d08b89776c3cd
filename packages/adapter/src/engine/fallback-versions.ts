import type { JsonObject } from '@purekube/core'
import { isList, isRecord } from '@purekube/core/internal/json'
import { apiVersionsOf } from '@purekube/core/internal/model'
import * as E from 'fp-ts/lib/Either.js'
import {
  hasCode,
  type ApiError,
  type ApiRequest,
  type ApiServer,
  type Collection,
} from './ports/api-server.js'
import type { Purpose } from './ports/reports.js'

const GONE: ApiError = {
  type: 'status',
  code: 410,
  reason: 'Gone',
  message: 'the version is no longer served',
}

/** A 404 that names an object or a namespace comes from a version that is served. */
const isUnserved = (error: ApiError): boolean => hasCode(error, 404) && !error.message.endsWith('" not found')

/** Sends what has `fallbackVersions` to a version that the server serves, and stays with it for as long as it does. */
export function withFallbackVersions(server: ApiServer): ApiServer {
  const chosen = new Map<string, string>()
  const idOf = (collection: Collection): string => [collection.plural, ...apiVersionsOf(collection)].join(' ')
  const current = (collection: Collection): string => chosen.get(idOf(collection)) ?? collection.apiVersion

  async function sendToServed(
    request: ApiRequest,
    purpose?: Purpose,
  ): Promise<E.Either<ApiError, JsonObject>> {
    let apiVersion = current(request)
    const others = apiVersionsOf(request).filter((one) => one !== apiVersion)
    for (;;) {
      const reply = await server.send(inVersion(request, apiVersion), purpose)()
      if (E.isRight(reply)) {
        chosen.set(idOf(request), apiVersion)
        return request.verb === 'list' ? E.right(withItemsIn(reply.right, apiVersion)) : reply
      }
      const next = isUnserved(reply.left) ? others.shift() : undefined
      if (next === undefined) return reply
      apiVersion = next
    }
  }

  return {
    send: (request, purpose) =>
      request.fallbackVersions ? () => sendToServed(request, purpose) : server.send(request, purpose),
    watch(collection, resourceVersion, sink) {
      if (!collection.fallbackVersions) return server.watch(collection, resourceVersion, sink)
      return server.watch({ ...collection, apiVersion: current(collection) }, resourceVersion, {
        event: (event) => sink.event(event),
        // The list that follows finds the next version, or reports that there is none.
        end: (error) => sink.end(hasCode(error, 404) ? GONE : error),
      })
    },
  }
}

const inVersion = (request: ApiRequest, apiVersion: string): ApiRequest =>
  'body' in request && 'apiVersion' in request.body
    ? { ...request, apiVersion, body: { ...request.body, apiVersion } }
    : { ...request, apiVersion }

/** The items of a built-in kind's list do not name their version. */
function withItemsIn(list: JsonObject, apiVersion: string): JsonObject {
  if (!isList(list.items)) return list
  const items = list.items.map((item) => (isRecord(item) ? { apiVersion, ...item } : item))
  return { ...list, items } as JsonObject
}
