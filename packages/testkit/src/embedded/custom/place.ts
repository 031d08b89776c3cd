import { jsonEqual, type Json } from '@purekube/core'
import { isList, isRecord, member } from '@purekube/core/internal/json'
import { listAt, objectAt } from '../json.js'
import type { Schema } from './schema.js'

/** A value in an object that is being written. */
export interface Place {
  readonly schema: Schema
  readonly path: string
  readonly value: Json
  /** Its counterpart in the stored object. Of items, only those of a keyed list have one. */
  readonly stored?: Json
}

/** What tells an item from the others of its list. */
export const identityOf = ({ listType, listKeys }: Schema, item: Json): Json =>
  listType === 'map' ? Object.fromEntries(listKeys.map((key) => [key, objectAt(item)[key]])) : item

/** The items or fields for which the schema has a node. */
export function placesIn({ schema, path, value, stored }: Place): Place[] {
  const { items } = schema
  if (isList(value) && items) {
    const keyOf = (item: Json): string => JSON.stringify(identityOf(schema, item))
    const olds = new Map(listAt(schema.listType === 'map' ? stored : []).map((old) => [keyOf(old), old]))
    return listAt(value).map((item, at) => ({
      schema: items,
      path: `${path}[${at}]`,
      value: item,
      stored: olds.size > 0 ? olds.get(keyOf(item)) : undefined,
    }))
  }
  const places: Place[] = []
  for (const [name, item = null] of Object.entries(objectAt(value))) {
    const child = schema.properties.get(name) ?? schema.additional
    if (!child) continue
    const old = member(objectAt(stored), name)
    places.push({ schema: child, path: pathTo(path, name), value: item, stored: old })
  }
  return places
}

export const pathTo = (path: string, name: string): string => (path ? `${path}.${name}` : name)

/**
 * Whether an update leaves a value alone, so that it may stay invalid. A keyed list may be reordered.
 * The server never finds the root unchanged, since it has no schema by which to compare the metadata.
 */
export function isUnchanged(place: Place): boolean {
  const { schema, path, value, stored } = place
  if (stored === undefined || path === '') return false
  if (jsonEqual(value, stored)) return true
  const isPaired = isList(value)
    ? schema.listType === 'map' && isList(stored)
    : isRecord(value) && isRecord(stored)
  if (!isPaired) return false
  const [size, inner] = [Object.keys(value as object).length, placesIn(place)]
  return size === Object.keys(stored as object).length && size === inner.length && inner.every(isUnchanged)
}
