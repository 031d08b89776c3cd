import type { Manifest } from '@purekube/core'
import { isList } from '@purekube/core/internal/json'
import * as E from 'fp-ts/lib/Either.js'
import type { ApiError, ApiServer, Collection } from '../ports/api-server.js'
import type { Purpose } from '../ports/reports.js'

const PAGE_SIZE = 500
const NO_LIST: ApiError = { type: 'network', message: 'the reply is not a Kubernetes list' }

interface Page {
  readonly kind?: string
  readonly metadata?: { readonly resourceVersion?: string; readonly continue?: string }
  readonly items?: readonly Manifest[] | null
}

const isNameless = (item: Partial<Manifest> | null): boolean => typeof item?.metadata?.name !== 'string'

/**
 * Lists the latest state page by page, and keeps no item. It gives the list's version,
 * which is empty for the aggregated APIs that have none.
 */
export async function listInPages(
  server: ApiServer,
  collection: Collection,
  onItem: (item: Manifest) => void,
  { purpose, signal }: { readonly purpose?: Purpose; readonly signal?: { readonly aborted: boolean } },
): Promise<E.Either<ApiError, string>> {
  let token: string | undefined
  let hasNameless = false
  const take = (item: Manifest): void => {
    hasNameless ||= isNameless(item)
    if (!hasNameless && !signal?.aborted) onItem(item)
  }
  for (;;) {
    const reply = await server.send(
      { ...collection, verb: 'list', limit: PAGE_SIZE, continue: token, onItem: take },
      purpose,
    )()
    if (E.isLeft(reply)) return reply
    if (signal?.aborted) return E.left({ type: 'network', message: 'the list was abandoned' })
    const { kind, metadata, items } = reply.right as Page
    // Taking some other reply for an empty list would look like the deletion of everything.
    const isKubernetesList = metadata?.resourceVersion !== undefined || /List$/.test(kind ?? '')
    if (!isKubernetesList || (items !== null && !isList(items))) return E.left(NO_LIST)
    for (const item of items ?? []) take(item)
    if (hasNameless) return E.left(NO_LIST)
    token = metadata?.continue
    if (!token) return E.right(metadata?.resourceVersion ?? '')
  }
}

/** The version that the server is at, for the price of one object. */
export async function currentVersion(
  server: ApiServer,
  collection: Collection,
): Promise<E.Either<ApiError, string>> {
  const reply = await server.send({ ...collection, verb: 'list', limit: 1 })()
  return E.isLeft(reply) ? reply : E.right((reply.right as Page).metadata?.resourceVersion ?? '')
}
