import type { Manifest } from '@purekube/core'
import * as E from 'fp-ts/lib/Either.js'
import type { ApiError, ApiServer, Collection } from '../ports/api-server.js'
import type { Purpose } from '../ports/reports.js'

const PAGE_SIZE = 500

interface Page {
  readonly metadata?: { readonly resourceVersion?: string; readonly continue?: string }
  readonly items?: readonly Manifest[] | null
}

const isNameless = (item: Partial<Manifest> | null): boolean => typeof item?.metadata?.name !== 'string'

/** Lists the latest state page by page, and gives its version. Only one page is held at a time. */
export async function listInPages(
  server: ApiServer,
  collection: Collection,
  onItem: (item: Manifest) => void,
  { purpose, signal }: { readonly purpose?: Purpose; readonly signal?: { readonly aborted: boolean } },
): Promise<E.Either<ApiError, string>> {
  let token: string | undefined
  for (;;) {
    const reply = await server.send(
      { ...collection, verb: 'list', limit: PAGE_SIZE, continue: token },
      purpose,
    )()
    if (E.isLeft(reply)) return reply
    if (signal?.aborted) return E.left({ type: 'network', message: 'the list was abandoned' })
    const { metadata, items } = reply.right as Page
    // Taking some other reply for an empty list would look like the deletion of everything.
    if (metadata?.resourceVersion === undefined || items === undefined || items?.some(isNameless)) {
      return E.left({ type: 'network', message: 'the reply is not a Kubernetes list' })
    }
    for (const item of items ?? []) onItem(item)
    token = metadata.continue
    if (!token) return E.right(metadata.resourceVersion)
  }
}
