import type { KubeObject, Manifest } from '@purekube/core'
import {
  DIGEST_PREFIX,
  markSensitive,
  withContainersMarked,
  type Applied,
  type FieldSet,
} from '@purekube/core/internal/children'
import { deepFreeze, isList, isRecord, member } from '@purekube/core/internal/json'
import { isBuiltIn } from '@purekube/core/internal/shapes'

export const MANAGER_PREFIX = 'purekube/'

/** Each controller applies as a field manager of its own, so that two can share an object. */
export const fieldManagerOf = (applier: string): string => MANAGER_PREFIX + applier

/** One entry of `metadata.managedFields`. */
export type ManagedFields = {
  readonly manager?: string
  readonly operation?: string
  readonly apiVersion?: string
  readonly subresource?: string
  readonly fieldsV1?: FieldSet
}

export const managedFieldsOf = ({ metadata }: Manifest): readonly ManagedFields[] =>
  isList(metadata.managedFields) ? (metadata.managedFields.filter(isRecord) as ManagedFields[]) : []

/** What each purekube controller has applied to an object, by its `applier`. The rest of its managedFields is not kept. */
export function appliedByController(raw: Manifest): Record<string, Applied> | undefined {
  let found: Record<string, Applied> | undefined
  const entries = managedFieldsOf(raw)
  for (const { manager, operation, subresource, fieldsV1 } of entries) {
    if (operation !== 'Apply' || !manager?.startsWith(MANAGER_PREFIX) || !isRecord(fieldsV1)) continue
    const applier = manager.slice(MANAGER_PREFIX.length)
    const others = entries.flatMap((one) =>
      one.manager !== manager && isRecord(one.fieldsV1) ? [one.fieldsV1] : [],
    )
    const fields = shared(isBuiltIn(raw) ? fieldsV1 : withContainersMarked(fieldsV1, others, raw))
    const digest = member(raw.metadata.annotations, DIGEST_PREFIX + applier)
    const own = subresource === 'status' ? { statusFields: fields } : { fields, digest }
    found = { ...found, [applier]: { ...member(found, applier), ...own } }
  }
  return found
}

/** An object as the controller that has applied it sees it. */
export function withApplied(object: KubeObject, applied: Applied, sensitive: boolean): KubeObject {
  const own = deepFreeze({ ...object, metadata: { ...object.metadata, applied } })
  if (sensitive) markSensitive(own)
  return own
}

const MOST_SHARED = 1000
const known = new Map<string, FieldSet>()

/** The sets of sibling objects differ mostly in their metadata, so one copy of each other part serves all. */
function shared(fields: FieldSet): FieldSet {
  const parts = Object.entries(fields).map(([element, part]) => {
    if (element === 'f:metadata') return [element, part]
    const text = JSON.stringify(part)
    if (known.size >= MOST_SHARED) known.clear()
    if (!known.has(text)) known.set(text, part)
    return [element, known.get(text)]
  })
  return deepFreeze(Object.fromEntries(parts) as FieldSet)
}
