import {
  applyMergePatch,
  flatten,
  type JsonObject,
  type Manifest,
  type Plan,
  type SystemRequest,
} from '@purekube/core'
import { targetId } from '../../engine/reconcile/decide.js'
import type { Reconcile, Verdict } from '../../engine/ports/reports.js'
import { recordAnswer } from '../../runtime/journal/reads.js'
import type { KeyPlan } from './plan.js'
import { isSensitive, REDACTED, redactPlan, touchesSensitive } from '../../engine/reconcile/redact.js'

export interface Preview {
  readonly plan: KeyPlan
  /** The observed state of what the plan patches, by `targetId`. Sensitive kinds are not in it. */
  readonly before?: ReadonlyMap<string, JsonObject>
}

/** What may be shown of a previewed key, or nothing if it has nothing to do. */
export function toPreview(
  reconcile: Reconcile,
  needs: SystemRequest | undefined,
  failure: Verdict | undefined,
): Preview | undefined {
  const { loop, key, actions = [] } = reconcile
  const which = {
    controller: loop.controller,
    ...(loop.member === undefined ? {} : { member: loop.member }),
    key,
  }
  // What followed an unanswered query was decided on a failure that is not real.
  if (needs)
    return { plan: { ...which, needs: touchesSensitive(reconcile) ? { ...needs, input: REDACTED } : needs } }
  if (failure) {
    const message =
      'message' in failure.outcome ? failure.outcome.message : 'what it reads has not been listed'
    return { plan: { ...which, error: message } }
  }
  if (actions.length === 0) return undefined
  return {
    plan: { ...which, actions: touchesSensitive(reconcile) ? redactPlan(loop, actions) : actions },
    before: patchedObjects(reconcile, actions),
  }
}

function patchedObjects({ loop, reads }: Reconcile, actions: Plan): Map<string, JsonObject> | undefined {
  const targets = flatten(actions).flatMap((action) => ('patch' in action ? action.target : []))
  if (targets.length === 0) return undefined
  const wanted = new Set(targets.map(targetId))
  const kinds = new Set(targets.map(({ kind }) => kind))
  const found = new Map<string, JsonObject>()
  for (const { read, answer } of reads) {
    if (!('kind' in read) || !kinds.has(read.kind.kind) || isSensitive(loop, read.kind)) continue
    const { apiVersion, kind, cluster } = read.kind
    for (const object of (recordAnswer(loop, read, answer).objects ?? []) as Manifest[]) {
      const id = targetId({
        apiVersion,
        kind,
        cluster,
        namespace: object.metadata.namespace,
        name: object.metadata.name,
      })
      // Two codecs may each have seen a part of it.
      if (wanted.has(id))
        found.set(id, found.has(id) ? (applyMergePatch(found.get(id), object) as JsonObject) : object)
    }
  }
  return found
}
