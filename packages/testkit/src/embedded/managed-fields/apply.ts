import { apiGroup, compareStrings, type JsonObject } from '@purekube/core'
import { badRequest, conflict, MODIFIED, notFound, refusal, type Refusal } from '../errors.js'
import { objectAt, textAt, withMembers } from '../json.js'
import { create, replaceWith, writerAt, type Address, type Reply } from '../writes.js'
import type { Entry } from './entries.js'
import { describePath } from './field-set.js'
import { managersOf, withoutManagers } from './ledger.js'
import { afterApply } from './managers.js'
import { schemaFor } from './structure.js'
import { typeProblems } from './type-problems.js'

/** Server-side apply. */
export function apply(
  address: Address,
  name: string,
  body: JsonObject,
  toStatus: boolean,
  force = false,
): Reply {
  const { store, type, strategy, namespace } = address
  const before = store.find(type, namespace, name)
  if (!before && toStatus && !strategy.createsOnUpdate) return notFound(type, name)
  const refused = refusalOf(address, name, body)
  if (refused) return refused

  const live = before && withoutManagers(before)
  const { object, entries, conflicts } = afterApply(
    writerAt(address, toStatus),
    managersOf(before),
    live,
    body,
  )
  if (conflicts.length > 0 && !force) return refusal(409, 'Conflict', describeConflicts(conflicts))
  const { uid, resourceVersion } = objectAt(body.metadata)
  const applying = { ...strategy, normalize: strategy.normalizeApplied ?? strategy.normalize }
  if (before) {
    // No object on a real server has the version 1, so clients send it to mean "only if absent".
    if (resourceVersion === '1' && !uid) return conflict(type, name, MODIFIED)
    return replaceWith({ ...address, strategy: applying }, object, before, toStatus, entries)
  }
  if (uid) {
    const why = `uid mismatch: the provided object specified uid ${textAt(uid)}, and no existing object was found`
    return conflict(type, name, why)
  }
  const metadata = withMembers(objectAt(object.metadata), { resourceVersion: undefined })
  // A Service that comes in by its status is given no address.
  const creating = toStatus ? { ...applying, assign: undefined } : applying
  return create({ ...address, strategy: creating }, { ...object, metadata }, { name, entries })
}

function refusalOf(address: Address, name: string, body: JsonObject): Refusal | undefined {
  const { apiVersion, kind } = address.type
  if (body.apiVersion !== apiVersion || body.kind !== kind)
    return badRequest(`invalid object type: the object provided is not a ${kind} of ${apiVersion}`)
  if (objectAt(body.metadata).managedFields) return badRequest('metadata.managedFields must be nil')
  const problems = typeProblems(schemaFor(address), body)
  if (problems.length === 0) return undefined
  const subject = `${address.namespace ?? ''}/${name}; ${apiGroup(apiVersion) ? '' : '/'}${apiVersion}, Kind=${kind}`
  const all = problems.length > 1 ? ['errors:', ...problems].join('\n  ') : problems.join()
  return refusal(500, '', `failed to create typed patch object (${subject}): ${all}`)
}

function describeOwner({ manager, operation, apiVersion, subresource }: Entry): string {
  const through = subresource ? ` with subresource "${subresource}"` : ''
  return `${JSON.stringify(manager)}${through}${operation === 'Update' ? ` using ${apiVersion}` : ''}`
}

function describeConflicts(conflicts: readonly Entry[]): string {
  const count = conflicts.reduce((sum, { fields }) => sum + fields.size, 0)
  const each = conflicts
    .toSorted((a, b) => compareStrings(describeOwner(a), describeOwner(b)))
    .map((entry) => {
      const paths = [...entry.fields].sort().map(describePath)
      return count === 1
        ? `conflict with ${describeOwner(entry)}: ${paths.join()}`
        : [`conflicts with ${describeOwner(entry)}:`, ...paths].join('\n- ')
    })
  return `Apply failed with ${count} conflict${count === 1 ? '' : 's'}: ${each.join('\n')}`
}
