import type { ApiError, Preconditions, PropagationPolicy } from '@purekube/adapter/internal/ports'
import { apiGroup, type JsonObject, type Manifest } from '@purekube/core'
import { right, type Either } from 'fp-ts/lib/Either.js'
import { denial } from './admission.js'
import { conflict, notFound } from './errors.js'
import { withMembers } from './json.js'
import { isNamespace } from './namespaces.js'
import { complete, isHeld, save, type Address, type Reply } from './writes.js'

interface DeleteOptions {
  readonly preconditions?: Preconditions
  readonly propagationPolicy?: PropagationPolicy
}

/** What holds an object until the garbage collector has dealt with its dependents. */
export const FINALIZERS = { Orphan: 'orphan', Foreground: 'foregroundDeletion' } as const

/** The policy that an object's finalizers call for. */
export const policyOf = ({ metadata }: Manifest): keyof typeof FINALIZERS | undefined =>
  (['Orphan', 'Foreground'] as const).find((policy) => metadata.finalizers?.includes(FINALIZERS[policy]))

export function remove(
  address: Address,
  name: string,
  { preconditions: expected = {}, propagationPolicy }: DeleteOptions,
): Either<ApiError, JsonObject> {
  const { store, type, strategy, namespace } = address
  const before = store.find(type, namespace, name)
  if (!before) return notFound(type, name)
  const { uid, resourceVersion, generation, deletionTimestamp } = before.metadata
  const mismatch = (field: string, wanted: string, actual = '', guess: string): Reply =>
    conflict(
      type,
      name,
      `the ${field} in the precondition (${wanted}) does not match the ${field} in record (${actual}). The object might have been ${guess}`,
      type.kind,
    )
  if (expected.uid !== undefined && expected.uid !== uid)
    return mismatch('UID', expected.uid, uid, 'deleted and then recreated')
  if (expected.resourceVersion !== undefined && expected.resourceVersion !== resourceVersion) {
    return mismatch('ResourceVersion', expected.resourceVersion, resourceVersion, 'modified')
  }

  const denied = denial(address, 'DELETE', before, before)
  if (denied) return denied

  const finalizers = finalizersFor(before, propagationPolicy)
  const held = { ...before, metadata: withMembers(before.metadata, { finalizers }) }
  if (!isHeld(held)) {
    const removed = store.remove(type, before)
    const details = withMembers<JsonObject>(
      { name, kind: type.plural, uid },
      { group: apiGroup(type.apiVersion) || undefined },
    )
    return right(
      strategy.returnsDeleted
        ? removed
        : { apiVersion: 'v1', kind: 'Status', metadata: {}, status: 'Success', details },
    )
  }
  const metadata = deletionTimestamp
    ? held.metadata
    : withMembers(held.metadata, {
        deletionTimestamp: store.timestamp(),
        deletionGracePeriodSeconds: isNamespace(before) ? undefined : 0,
        generation: generation && generation + 1,
      })
  const marked = complete(address, { ...before, metadata }, before)
  return right(save(address, marked, before, (entries) => entries))
}

/** The finalizer of the policy takes the place of any other policy's. Without a policy, one that is there stays. */
function finalizersFor(
  object: Manifest,
  asked: PropagationPolicy | undefined,
): readonly string[] | undefined {
  const { apiVersion, kind, metadata } = object
  if (kind === 'Event' && apiVersion === 'v1') return metadata.finalizers
  const byDefault = kind === 'Job' && apiVersion === 'batch/v1' ? 'Orphan' : 'Background'
  const policy = asked ?? policyOf(object) ?? byDefault
  const wanted = policy === 'Background' ? undefined : FINALIZERS[policy]
  const kept = (metadata.finalizers ?? []).filter(
    (one) => one === wanted || (one !== FINALIZERS.Orphan && one !== FINALIZERS.Foreground),
  )
  if (wanted && !kept.includes(wanted)) kept.push(wanted)
  return kept.length > 0 ? kept : undefined
}
