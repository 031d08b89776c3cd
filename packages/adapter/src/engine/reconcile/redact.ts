import { flatten, type Action, type JsonObject, type Manifest, type Plan } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import type { Loop } from '../loop.js'
import { isWrite } from './decide.js'
import type { Reconcile } from '../ports/reports.js'

export const REDACTED = '<redacted>'

interface TypeName {
  readonly apiVersion: string
  readonly kind: string
}

/** By name, so that a second codec for the same resource cannot give it away. */
export const isSensitive = ({ uses }: Loop, { apiVersion, kind }: TypeName): boolean =>
  uses.some(
    (use) =>
      use.type === 'kind' &&
      use.kind.sensitive &&
      use.kind.kind === kind &&
      use.kind.apiVersion === apiVersion,
  )

/** Whether a reconcile read or wrote a sensitive kind. What it tells outside systems may then be secret too. */
export const touchesSensitive = ({ loop, reads, actions = [] }: Reconcile): boolean =>
  loop.uses.some((use) => use.type === 'kind' && use.kind.sensitive) &&
  (reads.some(({ read }) => 'kind' in read && isSensitive(loop, read.kind)) ||
    flatten(actions).some((action) => isWrite(action) && isSensitive(loop, action.target)))

/** The plan of a reconcile that touched a sensitive kind, without that kind's values and without the inputs of calls. */
export function redactPlan(loop: Loop, plan: Plan): Plan {
  return plan.map((action): Action => {
    switch (action.type) {
      case 'independently':
        return { ...action, branches: action.branches.map((branch) => redactPlan(loop, branch)) }
      case 'orElse':
        return { ...action, plan: redactPlan(loop, action.plan), fallback: redactPlan(loop, action.fallback) }
      case 'call':
        return { ...action, input: REDACTED }
      case 'create':
        return isSensitive(loop, action.target)
          ? { ...action, object: redactBody(action.object) as Manifest }
          : action
      case 'patch':
      case 'patchStatus':
        return isSensitive(loop, action.target) ? { ...action, patch: redactBody(action.patch) } : action
      default:
        return action
    }
  })
}

// Annotations can hold a copy of the whole object, so they count as content.
function redactBody(body: JsonObject): JsonObject {
  const { apiVersion, kind, metadata, ...content } = body
  const own = isRecord(metadata) ? (metadata as JsonObject) : undefined
  const masked = own && { ...own, annotations: mask(own.annotations) }
  return { apiVersion, kind, metadata: masked, ...(mask(content) as JsonObject) } as JsonObject
}

/** Keeps the names of fields, and the `null` that removes one. */
function mask(value: unknown): unknown {
  if (value === null || value === undefined) return value
  if (!isRecord(value)) return REDACTED
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, mask(item)]))
}
