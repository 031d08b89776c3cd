import { diff, type JsonObject, type Manifest } from '@purekube/core'
import { isNamespace, NAMESPACES } from '../../embedded/namespaces.js'
import type { TypeInfo } from '../../embedded/resource.js'
import type { RealApiServer } from '../api-server.js'
import { eventually } from '../eventually.js'
import { carryOut } from './chores.js'
import type { Feed } from './feed.js'
import { idOf } from './resources.js'

/** Removes all that a story has left on a server. Namespaces stay, emptied and without what the story gave them. */
export async function cleanUp(server: RealApiServer, feed: Feed): Promise<void> {
  const leftOf = async (type: TypeInfo): Promise<Manifest[]> =>
    ((await feed.list(type))?.objects ?? []).filter((object) => feed.shows(object))

  const empty = async (type: TypeInfo): Promise<void> => {
    const left = (await leftOf(type)).filter(({ metadata }) => !feed.baseline.has(metadata.uid))
    for (const object of left) {
      // A deletion may go on to wait for finalizers, so those go first.
      if (object.metadata.finalizers)
        await carryOut(server, { type, object, patch: { metadata: { finalizers: null } } })
      await carryOut(server, { type, object })
    }
    if (left[0]) throw new Error(`${idOf(left[0])} cannot be removed from the real API server`)
  }
  const contents = feed.types.filter(({ kind }) => kind !== NAMESPACES.kind)
  await Promise.all(contents.map((type) => eventually(() => empty(type))))

  for (const object of (await leftOf(NAMESPACES)).filter(isNamespace)) {
    const own = (one?: Manifest): object => {
      const { labels, annotations, finalizers, ownerReferences } = one?.metadata ?? {}
      return { metadata: { labels, annotations, finalizers, ownerReferences } }
    }
    const patch = diff(own(object), own(feed.baseline.get(object.metadata.uid))) as JsonObject | undefined
    if (patch) await carryOut(server, { type: NAMESPACES, object, patch })
    if (object.metadata.deletionTimestamp) await carryOut(server, { type: NAMESPACES, object })
  }
}
