// Who manages the fields of each stored object. Only an object with an Apply entry carries its managedFields.
// Those of any other are worked out from its writes when they are asked for, so that tracking costs nothing
// and shows nowhere until someone applies.

import type { Manifest } from '@purekube/core'
import { deepFreeze } from '@purekube/core/internal/json'
import { withMembers } from '../json.js'
import { encodeEntries, type Entry } from './entries.js'

/** What a write does to the managers of an object. */
export type Transfer = (entries: readonly Entry[]) => readonly Entry[]

const known = new WeakMap<Manifest, readonly Entry[]>()
const deferred = new WeakMap<Manifest, { before: Manifest | undefined; transfer: Transfer }>()

export function managersOf(stored: Manifest | undefined): readonly Entry[] {
  const pending: Manifest[] = []
  let oldest = stored
  for (; oldest && !known.has(oldest); oldest = deferred.get(oldest)?.before) pending.push(oldest)
  let entries = (oldest && known.get(oldest)) ?? []
  for (const object of pending.reverse()) {
    entries = deferred.get(object)?.transfer(entries) ?? entries
    known.set(object, entries)
  }
  return entries
}

export function recordManagers(stored: Manifest, entries: readonly Entry[]): Manifest {
  known.set(stored, entries)
  return stored
}

export function deferManagers(stored: Manifest, before: Manifest | undefined, transfer: Transfer): Manifest {
  deferred.set(stored, { before, transfer })
  return stored
}

/** An object as it is stored, given its managers. */
export function withManagers(object: Manifest, entries: readonly Entry[]): Manifest {
  const isApplied = entries.some(({ operation }) => operation === 'Apply')
  if (!isApplied && !object.metadata.managedFields) return object
  const managedFields = isApplied ? encodeEntries(entries) : undefined
  return { ...object, metadata: withMembers(object.metadata, { managedFields }) }
}

export const withoutManagers = (object: Manifest): Manifest => withManagers(object, [])

/** A stored object as a `get` gives it: with its managedFields, whoever wrote it. */
export function showingManagers(stored: Manifest): Manifest {
  if (stored.metadata.managedFields) return stored
  const metadata = Object.defineProperty({ ...stored.metadata }, 'managedFields', {
    enumerable: true,
    get() {
      const entries = managersOf(stored)
      return entries.length > 0 ? deepFreeze(encodeEntries(entries)) : undefined
    },
  })
  return Object.freeze({ ...stored, metadata: Object.freeze(metadata) })
}
