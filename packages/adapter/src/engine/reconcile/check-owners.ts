import { flatten, formatKey, type KubeObject, type ManifestMetadata, type Plan } from '@purekube/core'
import { isList } from '@purekube/core/internal/json'
import { Misuse, type Write } from '@purekube/core/internal/model'
import { objectsRead } from '../objects-read.js'
import type { Reconcile } from '../ports/reports.js'
import { descriptionOf, isWrite } from '../writes/descriptions.js'

/**
 * Refuses to give an object an owner in another namespace. The server would take that, and the garbage collector
 * would then delete the object at once or, if it is cluster-scoped, never.
 */
export function checkOwners(plan: Plan, reads: Reconcile['reads']): void {
  let byUid: Map<string | undefined, KubeObject> | undefined
  let readIn: Set<string | undefined> | undefined
  for (const write of flatten(plan).filter(isWrite)) {
    const { ownerReferences } = metadataOf(write) ?? {}
    if (!isList(ownerReferences)) continue
    const { target } = write
    // A reference names no namespace, so the owner is looked for among what was read.
    readIn ??= new Set(reads.map(({ read }) => ('namespace' in read ? read.namespace : undefined)))
    if (target.namespace !== undefined && readIn.size === 1 && readIn.has(target.namespace)) continue
    byUid ??= new Map([...objectsRead(reads)].map(({ object }) => [object.metadata.uid, object]))
    const present = byUid.get(descriptionOf(write).guard(write, undefined)?.uid)?.metadata.ownerReferences
    for (const { uid, kind } of ownerReferences) {
      const owner = byUid.get(uid)?.metadata
      if (owner?.namespace === undefined || owner.namespace === target.namespace) continue
      if (present?.some((one) => one.uid === uid)) continue
      throw new Misuse(
        `${kind} ${formatKey(owner)} cannot own ${target.kind} ${formatKey(target)}: an owner must be ` +
          'cluster-scoped or in the same namespace. Label the object instead, and delete it under a finalizer',
      )
    }
  }
}

const metadataOf = (write: Write): ManifestMetadata | undefined =>
  descriptionOf(write).content(write)?.metadata as ManifestMetadata | undefined
