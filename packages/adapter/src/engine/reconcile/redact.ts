import { flatten, type Action, type Plan } from '@purekube/core'
import { isSensitive, type Loop } from '../loop.js'
import type { Reconcile } from '../ports/reports.js'
import { descriptionOf, isWrite } from '../writes/descriptions.js'
import { REDACTED } from '../writes/mask.js'

/** Whether a reconcile read or wrote a sensitive kind. What it tells outside systems may then be secret too. */
export const touchesSensitive = ({
  loop,
  reads,
  actions = [],
}: Pick<Reconcile, 'loop' | 'reads' | 'actions'>): boolean =>
  loop.uses.some((use) => use.type === 'kind' && use.kind.sensitive) &&
  (reads.some(({ read }) => 'fresh' in read && isSensitive(loop, read.kind)) ||
    flatten(actions).some((action) => isWrite(action) && isSensitive(loop, action.target)))

/** The plan of a reconcile that touched a sensitive kind, without that kind's values and without the inputs of calls. */
export function redactPlan(loop: Loop, plan: Plan): Plan {
  return plan.map((action): Action => {
    if (isWrite(action))
      return isSensitive(loop, action.target) ? descriptionOf(action).redact(action) : action
    switch (action.type) {
      case 'independently':
        return { ...action, branches: action.branches.map((branch) => redactPlan(loop, branch)) }
      case 'orElse':
        return { ...action, plan: redactPlan(loop, action.plan), fallback: redactPlan(loop, action.fallback) }
      case 'call':
        return { ...action, input: REDACTED }
      case 'event':
      case 'requeueAfter':
      case 'fail':
        return action
    }
  })
}
