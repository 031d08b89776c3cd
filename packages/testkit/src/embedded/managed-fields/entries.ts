import { compareStrings, jsonEqual, type Json, type JsonObject } from '@purekube/core'
import { tryCatch, toUndefined } from 'fp-ts/lib/Option.js'
import { objectAt, objectsAt, received, textAt } from '../json.js'
import { fromFieldsV1, toFieldsV1, type FieldSet } from './field-set.js'

/** One item of `metadata.managedFields`. */
export interface Entry {
  readonly manager: string
  readonly operation: 'Apply' | 'Update'
  readonly apiVersion: string
  readonly subresource: string | undefined
  readonly time: string | undefined
  readonly fields: FieldSet
}

export type Owner = Omit<Entry, 'time' | 'fields'>

/** An updater is another owner in each version of the API, and an applier is not. */
export const isSameOwner = (a: Owner, b: Owner): boolean =>
  a.manager === b.manager &&
  a.operation === b.operation &&
  a.subresource === b.subresource &&
  (a.operation === 'Apply' || a.apiVersion === b.apiVersion)

/** Whether two lists differ in nothing but times. */
export const isSameOwnership = (a: readonly Entry[], b: readonly Entry[]): boolean =>
  a.length === b.length &&
  a.every((one) =>
    b.some((other) => isSameOwner(one, other) && jsonEqual(encoded(one.fields), encoded(other.fields))),
  )

// Most entries come through a write unchanged.
const encodings = new WeakMap<FieldSet, JsonObject>()

function encoded(fields: FieldSet): JsonObject {
  const fieldsV1 = encodings.get(fields) ?? toFieldsV1(fields)
  encodings.set(fields, fieldsV1)
  return fieldsV1
}

const ORDER = ['operation', 'time', 'manager', 'apiVersion', 'subresource'] as const

const inOrder = (a: Entry, b: Entry): number =>
  ORDER.map((field) => compareStrings(a[field] ?? '', b[field] ?? '')).find(Boolean) ?? 0

export const encodeEntries = (entries: readonly Entry[]): JsonObject[] =>
  entries
    .toSorted(inOrder)
    .map(({ fields, ...rest }) => ({ ...received(rest), fieldsType: 'FieldsV1', fieldsV1: encoded(fields) }))

function decodeEntry(entry: JsonObject): Entry {
  const { operation, apiVersion, fieldsType } = entry
  if ((operation !== 'Apply' && operation !== 'Update') || !apiVersion || fieldsType !== 'FieldsV1')
    throw new Error('not an entry of managedFields')
  return {
    manager: textAt(entry.manager),
    operation,
    apiVersion: textAt(apiVersion),
    subresource: textAt(entry.subresource) || undefined,
    time: textAt(entry.time) || undefined,
    fields: fromFieldsV1(objectAt(entry.fieldsV1)),
  }
}

/** The managedFields that a client sent. The server passes over any that it cannot read, and `[{}]` clears them. */
export function decodeEntries(given: Json | undefined): Entry[] | undefined {
  if (jsonEqual(given, []) || jsonEqual(given, [{}])) return []
  const entries = objectsAt(given)
  return entries.length > 0 ? toUndefined(tryCatch(() => entries.map(decodeEntry))) : undefined
}
