import { type Either, tryCatch } from 'fp-ts/lib/Either.js'
import type { ApiError, ApiRequest, Collection } from '../../engine/ports/api-server.js'
import { causeOf } from './failures.js'

/** A request, in HTTP's terms. */
export interface Route {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'
  readonly path: string
  readonly body?: string
}

const FIELD_MANAGER = '?fieldManager=purekube'

/** Throws for what would lead to another path: deleting the name "" would delete the whole collection. */
function segment(what: string, value: string): string {
  if (value === '' || value === '.' || value === '..' || value.includes('/') || value.includes('%'))
    throw new Error(`${JSON.stringify(value)} is not a valid ${what}`)
  return encodeURIComponent(value)
}

function collectionPath({ apiVersion, plural, namespace }: Collection): string {
  const slash = apiVersion.indexOf('/')
  const root = slash < 0 ? '/api' : `/apis/${segment('API group', apiVersion.slice(0, slash))}`
  const scope = namespace === undefined ? '' : `/namespaces/${segment('namespace', namespace)}`
  return `${root}/${segment('API version', apiVersion.slice(slash + 1))}${scope}/${segment('plural', plural)}`
}

function query(parameters: Readonly<Record<string, string | number | undefined>>): string {
  const search = new URLSearchParams()
  for (const [name, value] of Object.entries(parameters)) if (value) search.set(name, String(value))
  return search.size === 0 ? '' : `?${search.toString()}`
}

function route(request: ApiRequest): Route {
  const collection = collectionPath(request)
  if (request.verb === 'create')
    return { method: 'POST', path: collection + FIELD_MANAGER, body: JSON.stringify(request.body) }
  if (request.verb === 'list') {
    const { labelSelector, limit } = request
    return { method: 'GET', path: collection + query({ labelSelector, limit, continue: request.continue }) }
  }
  const path = `${collection}/${segment('name', request.name)}`
  if (request.verb === 'get') return { method: 'GET', path }
  if (request.verb === 'delete') {
    const options = { apiVersion: 'v1', kind: 'DeleteOptions', preconditions: request.preconditions }
    return { method: 'DELETE', path, body: JSON.stringify(options) }
  }
  return {
    method: request.verb === 'update' ? 'PUT' : 'PATCH',
    path: path + (request.subresource === undefined ? '' : '/status') + FIELD_MANAGER,
    body: JSON.stringify(request.body),
  }
}

const badRequest = (error: unknown): ApiError => ({
  type: 'status',
  code: 400,
  reason: 'BadRequest',
  message: causeOf(error),
})

export const requestRoute = (request: ApiRequest): Either<ApiError, Route> =>
  tryCatch(() => route(request), badRequest)

export const watchRoute = (
  collection: Collection,
  resourceVersion: string,
  timeoutSeconds: number,
): Either<ApiError, Route> =>
  tryCatch(() => {
    const search = query({ watch: 'true', allowWatchBookmarks: 'true', resourceVersion, timeoutSeconds })
    return { method: 'GET', path: collectionPath(collection) + search }
  }, badRequest)
