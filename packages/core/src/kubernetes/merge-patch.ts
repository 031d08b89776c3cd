import { isRecord, jsonEqual, member, setMember, type Json, type JsonObject } from '../json.js'
import type { Patch } from '../model/actions.js'
import { isSecretKeyRef } from '../model/secret-key-ref.js'

/** Applies a JSON merge patch (RFC 7386): `null` removes a member, objects merge, and lists are replaced. */
export function applyMergePatch(target: Json | undefined, patch: Json): Json {
  if (!isRecord(patch)) return patch
  const result: Record<string, Json | undefined> = isRecord(target) ? { ...(target as JsonObject) } : {}
  for (const [name, value] of Object.entries(patch as JsonObject)) {
    if (value === null) delete result[name]
    else if (value !== undefined) setMember(result, name, applyMergePatch(member(result, name), value))
  }
  return result
}

/**
 * The merge patch that turns `observed` into exactly `desired`, with `null` for each surplus member.
 * A `null` on either side counts as absent. The result is `undefined` when they do not differ.
 */
export function diff<T extends object>(observed: T | undefined, desired: T): Patch<T> | undefined {
  const before = (observed ?? {}) as JsonObject
  const after = desired as JsonObject
  const patch: Record<string, Json> = {}
  for (const name of new Set([...Object.keys(after), ...Object.keys(before)])) {
    const change = changeOf(member(before, name) ?? null, member(after, name) ?? null)
    if (change !== undefined) setMember(patch, name, change)
  }
  return Object.keys(patch).length > 0 ? (patch as Patch<T>) : undefined
}

function changeOf(before: Json, after: Json): Json | undefined {
  if (jsonEqual(before, after)) return undefined
  if (isRecord(before) && isRecord(after)) return diff<object>(before, after) as Json | undefined
  return jsonEqual(withoutNulls(before), withoutNulls(after)) ? undefined : after
}

/** A copy without the members that are `null` or `undefined`, at every depth. */
export function withoutNulls(value: Json): Json {
  if (Array.isArray(value)) return (value as readonly Json[]).map(withoutNulls)
  if (!isRecord(value) || isSecretKeyRef(value)) return value
  const result: Record<string, Json> = {}
  for (const name in value) {
    const item = (value as JsonObject)[name]
    if (item !== null && item !== undefined) setMember(result, name, withoutNulls(item))
  }
  return result
}
