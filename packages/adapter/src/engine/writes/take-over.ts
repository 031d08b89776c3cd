import type { JsonObject, Manifest } from '@purekube/core'
import { elementsOf, type FieldSet } from '@purekube/core/internal/children'
import { isRecord, member } from '@purekube/core/internal/json'
import { managedFieldsOf, MANAGER_PREFIX, type ManagedFields } from '../cache/applied.js'
import { DEFAULT_FIELD_MANAGER } from '../ports/api-server.js'

export interface TakeOver {
  readonly manager: string
  readonly subresource: 'status' | undefined
  /** The body of the apply that follows. */
  readonly intent: Manifest
  /** The predecessors that the controller has named. */
  readonly named: readonly string[]
}

/**
 * The managedFields in which what an object's earlier controller wrote counts as applied by this one.
 * Only then does the server remove the old fields that are no longer asked for. `undefined` if there is no predecessor.
 */
export function takenOver(live: Manifest, takeOver: TakeOver): JsonObject[] | undefined {
  const { manager, subresource, intent, named } = takeOver
  const entries = managedFieldsOf(live)
  const own = entries.filter((one) => (one.subresource || undefined) === subresource)
  if (own.some((one) => one.manager === manager)) return undefined
  const references = (intent.metadata.ownerReferences ?? [])
    .filter((one) => one.controller)
    .map(({ uid }) => `k:${JSON.stringify({ uid })}`)
  const predecessors = own.filter(({ manager = '', fieldsV1 = {} }) => {
    const owned = fieldsV1['f:metadata']?.['f:ownerReferences'] ?? {}
    if (named.includes(manager)) return true
    // Another controller that applies is a neighbour, even if it names the same owner.
    if (manager.startsWith(MANAGER_PREFIX)) return false
    if (references.some((element) => element in owned)) return true
    // All of purekube's other writes have one manager, and a status is often shared.
    const status = elementsOf(fieldsV1['f:status'] ?? {})
    const losesStatus = status.some(
      (element) => !isRecord(intent.status) || !(element.slice(2) in intent.status),
    )
    return manager === DEFAULT_FIELD_MANAGER && overlaps(fieldsV1, intent) && !(subresource && losesStatus)
  })
  const [first] = predecessors
  if (first === undefined) return undefined
  // Field names can differ between versions, so only sets of one version can be joined.
  const joined = predecessors.filter(({ apiVersion }) => apiVersion === first.apiVersion)
  const fieldsV1 = withoutFinalizers(joined.map((one) => one.fieldsV1 ?? {}).reduce(union))
  const merged: ManagedFields = { ...first, manager, operation: 'Apply', fieldsV1 }
  return [...entries.filter((one) => !joined.includes(one)), merged]
}

/** Whether a set has any field that an intent sets. */
function overlaps(fields: FieldSet, intent: unknown): boolean {
  if (!isRecord(intent) || elementsOf(fields).length === 0) return true
  return Object.keys(intent).some((name) => {
    const inner = member(fields, `f:${name}`)
    return inner !== undefined && overlaps(inner, intent[name])
  })
}

function union(a: FieldSet, b: FieldSet): FieldSet {
  const both = Object.entries(b).map(([element, inner]) => [element, union(member(a, element) ?? {}, inner)])
  return { ...a, ...(Object.fromEntries(both) as FieldSet) }
}

/** A finalizer stands for work that is still owed, so no apply may drop it for not naming it. */
function withoutFinalizers({ 'f:metadata': metadata = {}, ...rest }: FieldSet): FieldSet {
  const { 'f:finalizers': _finalizers, ...others } = metadata
  return elementsOf(others).length > 0 ? { ...rest, 'f:metadata': others } : rest
}
