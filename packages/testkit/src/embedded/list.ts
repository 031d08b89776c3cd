import { isNarrowed, selectedBy, type ApiError, type ApiRequest } from '@purekube/adapter/internal/ports'
import type { JsonObject, Manifest } from '@purekube/core'
import { right, type Either } from 'fp-ts/lib/Either.js'
import { badRequest } from './errors.js'
import type { Resource, TypeInfo } from './resource.js'
import { selectionProblem } from './selection.js'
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
export function list(store: Store, resource: Resource, request: ListRequest): Either<ApiError, JsonObject> {
  const [, pinned, lastKey] = /^(\d+):(.+)$/.exec(request.continue ?? '') ?? []
  if (request.continue && !lastKey) return badRequest('invalid continue token: continue key is not valid')
  const version = pinned ? Number(pinned) : store.version

  let items = store.all(request, version)
  if (lastKey) items = items.filter((item) => keyOf(item) > lastKey)
  const problem = selectionProblem(request, resource)
  if (problem) return badRequest(problem)
  if (isNarrowed(request)) items = items.filter(selectedBy(request))
  const { limit = 0 } = request
  const last = limit > 0 && items.length > limit ? items[limit - 1] : undefined
  return right(
    listReply(
      resource.type,
      last ? items.slice(0, limit) : items,
      version,
      last && `${version}:${keyOf(last)}`,
    ),
  )
}
