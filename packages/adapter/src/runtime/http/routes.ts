import { type Either, tryCatch } from 'fp-ts/lib/Either.js'
import {
  DEFAULT_FIELD_MANAGER,
  type ApiError,
  type ApiRequest,
  type Collection,
} from '../../engine/ports/api-server.js'
import { causeOf } from '../text/messages.js'

/** A request, in HTTP's terms. */
export interface Route {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'
  readonly path: string
  readonly body?: string
  /** Default: JSON. */
  readonly contentType?: string
  /** How to ask for metadata alone, if that is enough. */
  readonly partial?: { readonly resource: string; readonly accept: string }
}

const manager = ({
  fieldManager = DEFAULT_FIELD_MANAGER,
  force,
}: {
  fieldManager?: string
  force?: boolean
}): string => `?fieldManager=${encodeURIComponent(fieldManager)}${force ? '&force=true' : ''}`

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

const selectorsOf = ({ labelSelector, fieldSelector }: Collection): Record<string, string | undefined> => ({
  labelSelector,
  fieldSelector,
})

export const resourceOf = ({ apiVersion, plural }: Collection): string => `${apiVersion}/${plural}`

const accepting = (kind: string): string => `application/json;as=${kind};g=meta.k8s.io;v=v1,application/json`
const ONE = accepting('PartialObjectMetadata')
const MANY = accepting('PartialObjectMetadataList')

const partialOf = (collection: Collection, accept: string): Route['partial'] =>
  collection.metadataOnly ? { resource: resourceOf(collection), accept } : undefined

function route(request: ApiRequest): Route {
  const collection = collectionPath(request)
  const object = ({ name, subresource }: { name: string; subresource?: string }): string =>
    `${collection}/${segment('name', name)}${subresource === undefined ? '' : `/${subresource}`}`
  const body = 'body' in request ? JSON.stringify(request.body) : undefined
  switch (request.verb) {
    case 'get':
      return { method: 'GET', path: object(request) }
    case 'list': {
      const search = query({ ...selectorsOf(request), limit: request.limit, continue: request.continue })
      return { method: 'GET', path: collection + search }
    }
    case 'create':
      return { method: 'POST', path: collection + manager(request), body }
    case 'update':
      return { method: 'PUT', path: object(request) + manager(request), body }
    case 'patch':
      return {
        method: 'PATCH',
        path: object(request) + manager(request),
        body,
        contentType: request.patchType,
      }
    case 'delete': {
      const { preconditions, propagationPolicy } = request
      const options = { apiVersion: 'v1', kind: 'DeleteOptions', preconditions, propagationPolicy }
      return { method: 'DELETE', path: object(request), body: JSON.stringify(options) }
    }
  }
}

export const badRequest = (error: unknown): ApiError => ({
  type: 'status',
  code: 400,
  reason: 'BadRequest',
  message: causeOf(error),
})

export const requestRoute = (request: ApiRequest): Either<ApiError, Route> =>
  tryCatch(
    () => ({ partial: partialOf(request, request.verb === 'list' ? MANY : ONE), ...route(request) }),
    badRequest,
  )

const eventsRoute = (
  collection: Collection,
  parameters: Record<string, string | number>,
): Either<ApiError, Route> =>
  tryCatch(() => {
    const search = query({
      ...selectorsOf(collection),
      watch: 'true',
      allowWatchBookmarks: 'true',
      ...parameters,
    })
    return { method: 'GET', path: collectionPath(collection) + search, partial: partialOf(collection, ONE) }
  }, badRequest)

export const watchRoute = (
  collection: Collection,
  resourceVersion: string,
  timeoutSeconds: number,
): Either<ApiError, Route> => eventsRoute(collection, { resourceVersion, timeoutSeconds })

/** With no version, it starts from the latest state. */
export const streamingListRoute = (collection: Collection): Either<ApiError, Route> =>
  eventsRoute(collection, { sendInitialEvents: 'true', resourceVersionMatch: 'NotOlderThan' })
