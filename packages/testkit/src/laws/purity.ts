import { decide, newReconcile } from '@purekube/adapter/internal/decide'
import { messageOf } from '@purekube/adapter/internal/text'
import type { Reconcile } from '@purekube/adapter/internal/ports'
import { jsonEqual } from '@purekube/core'
import { isList } from '@purekube/core/internal/json'
import { findAmbientCall } from './ambient.js'

// Cached objects come up in reconcile after reconcile.
const knownJson = new WeakSet<object>()

/** The path of the first value that JSON cannot carry, and what it is. */
function findNonJson(value: unknown): string | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
    return undefined
  if (typeof value !== 'object')
    return ` is ${typeof value === 'function' ? 'a function' : String(value as number)}`
  if (knownJson.has(value)) return undefined
  // By name, because objects of a test runner's realm have another Object.prototype.
  const type = (Object.getPrototypeOf(value) as object | null)?.constructor.name ?? 'Object'
  if (type !== 'Object' && type !== 'Array') return ` is a ${type}`
  const members = value as Readonly<Record<string, unknown>>
  for (const name in members) {
    const found = members[name] === undefined && !isList(value) ? undefined : findNonJson(members[name])
    if (found) return `${isList(value) ? `[${name}]` : `.${name}`}${found}`
  }
  if ('metadata' in value && Object.isFrozen(value)) knownJson.add(value)
  return undefined
}

/** Gives a reconcile the same answers again, and says how it is impure, if it is. */
export function findImpurity({ loop, key, reads, observed, actions }: Reconcile): string | undefined {
  const nonJson = findNonJson({ observed, actions })
  if (nonJson) return `${nonJson.slice(1)}, which is not JSON`
  const again = newReconcile(loop, key)
  try {
    // Both runs could read the same time, so comparing them is not enough.
    const call = findAmbientCall(() => void decide(again, () => reads[again.reads.length]?.answer))
    if (call) return call
  } catch (error) {
    return `given the same answers again, it threw: ${messageOf(error)}`
  }
  if (!jsonEqual(again.observed, observed))
    return 'given the same answers again, observe returned something else'
  return jsonEqual(again.actions, actions)
    ? undefined
    : 'given the same input again, reconcile returned another plan'
}
