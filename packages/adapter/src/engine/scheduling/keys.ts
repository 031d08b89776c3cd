import { matchesSelector, type LabelSelector } from '@purekube/core'
import { parseKey } from '@purekube/core/internal/model'
import type { Informer } from '../cache/informer.js'
import type { Loop } from '../loop.js'
import type { Access } from '../reconcile/access.js'

/** Which keys belong to a controller. */
export interface KeySpace {
  /** An object can leave the controller's charge without being deleted. */
  readonly selective: boolean
  /** The keys that the cache has objects for. */
  present(): string[]
  /** Whether a key is in a namespace that the controller watches, and has a name that it does. */
  covers(key: string): boolean
  /** Whether the cache has the key's object, and it is in this shard. */
  has(key: string): boolean
  /** The informer whose events are about a key's object. */
  informerOf(key: string): Informer | undefined
}

/** The shard of the objects without labels. It also does what only one shard may do. */
export const isDefaultShard = (selector: LabelSelector | undefined): boolean =>
  matchesSelector(selector ?? {}, {})

export function keySpaceOf({ controller, definition: { for: kind } }: Loop, access: Access): KeySpace {
  const { shard } = access
  if (kind === 'singleton') {
    const runs = isDefaultShard(shard?.selector)
    return {
      selective: false,
      present: () => (runs ? [controller] : []),
      covers: () => runs,
      has: () => runs,
      informerOf: () => undefined,
    }
  }
  const informerOf = (key: string): Informer | undefined => {
    const { namespace, name } = parseKey(key)
    return access.source(kind, namespace, name)?.informer
  }
  const has = (key: string): boolean => {
    const entry = informerOf(key)?.peek(key)
    return entry !== undefined && (!shard || matchesSelector(shard.selector, entry.metadata.labels))
  }
  return {
    selective: shard !== undefined || access.selective(kind),
    present: () =>
      [...new Set(access.watched(kind).flatMap(({ source }) => source.informer ?? []))]
        .flatMap((informer) => [...informer.view(kind).entries.keys()])
        .filter(has),
    covers: (key) => informerOf(key) !== undefined,
    has,
    informerOf,
  }
}
