import type { ApiError, ApiRequest } from '@purekube/adapter/internal/ports'
import { matchesSelector, type JsonObject, type Manifest } from '@purekube/core'
import { right, type Either } from 'fp-ts/lib/Either.js'
import { badRequest } from './errors.js'
import { parseSelector } from './parse-selector.js'
import type { TypeInfo } from './resource.js'
import { keyOf, type Store } from './store.js'

type ListRequest = Extract<ApiRequest, { verb: 'list' }>

export const listReply = (
  { apiVersion, kind }: TypeInfo,
  items: Manifest[],
  version: number,
  token?: string,
): JsonObject => ({
  apiVersion,
  kind: `${kind}List`,
  metadata: token
    ? { resourceVersion: String(version), continue: token }
    : { resourceVersion: String(version) },
  items,
})

/** All pages of a list show the version of the first. A token is that version and the last key given. */
export function list(store: Store, type: TypeInfo, request: ListRequest): Either<ApiError, JsonObject> {
  const [, pinned, lastKey] = /^(\d+):(.+)$/.exec(request.continue ?? '') ?? []
  if (request.continue && !lastKey) return badRequest('invalid continue token: continue key is not valid')
  const version = pinned ? Number(pinned) : store.version

  let items = store.all(request, version)
  if (lastKey) items = items.filter((item) => keyOf(item) > lastKey)
  if (request.labelSelector) {
    const selector = parseSelector(request.labelSelector)
    if (typeof selector === 'string') return badRequest(selector)
    items = items.filter(({ metadata }) => matchesSelector(selector, metadata.labels))
  }
  const { limit = 0 } = request
  const last = limit > 0 && items.length > limit ? items[limit - 1] : undefined
  return right(
    listReply(type, last ? items.slice(0, limit) : items, version, last && `${version}:${keyOf(last)}`),
  )
}
