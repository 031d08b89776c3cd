import { applyMergePatch, flatten } from '@purekube/core'
import type { JsonObject, Manifest, Plan, SystemRequest } from '@purekube/core'
import { targetId } from '@purekube/core/internal/model'
import { isWrite, patchOf } from '../../engine/writes/descriptions.js'
import type { Reconcile, Verdict } from '../../engine/ports/reports.js'
import { recordAnswer } from '../../runtime/journal/reads.js'
import { refersOnly } from '../../runtime/journal/secrecy.js'
import type { KeyPlan } from './types.js'
import { isSensitive } from '../../engine/loop.js'
import { redactPlan, touchesSensitive } from '../../engine/reconcile/redact.js'
import { REDACTED } from '../../engine/writes/mask.js'

export interface Preview {
  readonly plan: KeyPlan
  /** The observed state of what the plan patches, by `targetId`. Sensitive kinds are not in it. */
  readonly before?: ReadonlyMap<string, JsonObject>
}

const isWithheld = (reconcile: Reconcile): boolean => touchesSensitive(reconcile) && !refersOnly(reconcile)

/** What may be shown of a previewed key, or nothing if it has nothing to do. */
export function toPreview(
  reconcile: Reconcile,
  needs: SystemRequest | undefined,
  { outcome }: Verdict,
): Preview | undefined {
  const { loop, key, actions = [] } = reconcile
  const which = {
    controller: loop.controller,
    ...(loop.member === undefined ? {} : { member: loop.member }),
    key,
  }
  // What followed an unanswered query was decided on a failure that is not real.
  if (needs)
    return { plan: { ...which, needs: isWithheld(reconcile) ? { ...needs, input: REDACTED } : needs } }
  if (outcome.type !== 'success')
    return {
      plan: { ...which, error: 'message' in outcome ? outcome.message : 'what it reads has not been listed' },
    }
  if (actions.length === 0) return undefined
  return {
    plan: { ...which, actions: isWithheld(reconcile) ? redactPlan(loop, actions) : actions },
    before: patchedObjects(reconcile, actions),
  }
}

function patchedObjects({ loop, reads }: Reconcile, actions: Plan): Map<string, JsonObject> | undefined {
  const targets = flatten(actions).flatMap((action) =>
    isWrite(action) && patchOf(action) ? action.target : [],
  )
  if (targets.length === 0) return undefined
  const wanted = new Set(targets.map(targetId))
  const kinds = new Set(targets.map(({ kind }) => kind))
  const found = new Map<string, JsonObject>()
  for (const { read, answer } of reads) {
    if (!('fresh' in read) || !kinds.has(read.kind.kind) || isSensitive(loop, read.kind)) continue
    const { apiVersion, kind, cluster } = read.kind
    for (const object of (recordAnswer(loop, read, answer).objects ?? []) as Manifest[]) {
      const id = targetId({ ...object.metadata, apiVersion, kind, cluster })
      // Two codecs may each have seen a part of it.
      if (wanted.has(id))
        found.set(id, found.has(id) ? (applyMergePatch(found.get(id), object) as JsonObject) : object)
    }
  }
  return found
}
