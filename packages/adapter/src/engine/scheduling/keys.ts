import { parseKey } from '@purekube/core/internal/model'
import type { Informer } from '../cache/informer.js'
import type { Loop } from '../loop.js'
import type { Access } from '../reconcile/access.js'

/** Which keys belong to a controller. */
export interface KeySpace {
  /** The keys that the cache has objects for. */
  present(): string[]
  /** Whether a key is in a namespace that the controller watches. */
  covers(key: string): boolean
  /** Whether the cache has the key's object. */
  has(key: string): boolean
}

export function keySpaceOf({ controller, definition: { for: kind } }: Loop, access: Access): KeySpace {
  if (kind === 'singleton') return { present: () => [controller], covers: () => true, has: () => true }
  const informerOf = (key: string): Informer | undefined => access.informer(kind, parseKey(key).namespace)
  const covers = (key: string): boolean => informerOf(key) !== undefined
  return {
    present: () =>
      [...new Set(access.watched(kind).map(({ informer }) => informer))]
        .flatMap((informer) => [...informer.view(kind).entries.keys()])
        .filter(covers),
    covers,
    has: (key) => informerOf(key)?.peek(key) !== undefined,
  }
}
