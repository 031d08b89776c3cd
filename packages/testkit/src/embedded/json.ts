import { jsonEqual, type Json, type JsonObject } from '@purekube/core'
import { isList, isRecord, setMember } from '@purekube/core/internal/json'

const NOTHING: JsonObject = Object.freeze({})

/** The value if it is an object, else an empty one: a request may hold anything anywhere. */
export const objectAt = (value: Json | undefined): JsonObject =>
  isRecord(value) ? (value as JsonObject) : NOTHING

export const listAt = (value: Json | undefined): readonly Json[] =>
  isList(value) ? (value as readonly Json[]) : []

export const objectsAt = (value: Json | undefined): JsonObject[] => listAt(value).map(objectAt)

export const textAt = (value: Json | undefined): string => (typeof value === 'string' ? value : '')

/** Whether Go's `omitempty` would leave the value out. */
export const isEmpty = (value: Json | undefined): boolean =>
  !value || (typeof value === 'object' && Object.keys(value).length === 0)

/** A copy with only the members that `keep` accepts, at every depth. */
export function filterDeep(value: Json, keep: (member: Json) => boolean): Json {
  if (typeof value !== 'object' || value === null) return value
  if (isList(value)) return (value as readonly Json[]).map((item) => filterDeep(item ?? null, keep))
  const copy: Record<string, Json> = {}
  for (const name in value) {
    const item = (value as JsonObject)[name]
    if (item !== undefined && keep(item)) setMember(copy, name, filterDeep(item, keep))
  }
  return copy
}

/** What arrives when a value is sent: a copy, without `undefined`. */
export const received = <T extends JsonObject>(value: T): T => filterDeep(value, () => true) as T

/** A copy with some members replaced. `undefined` removes one. */
export function withMembers<T extends JsonObject>(object: T, members: JsonObject): T {
  const copy: Record<string, Json | undefined> = { ...object }
  for (const name in members) {
    if (members[name] !== undefined) copy[name] = members[name]
    else if (name in copy) delete copy[name]
  }
  return copy as T
}

export const differsOutsideMetadata = (a: JsonObject, b: JsonObject): boolean =>
  !jsonEqual({ ...a, metadata: null }, { ...b, metadata: null })
