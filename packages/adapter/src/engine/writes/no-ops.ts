import type { Action, Plan } from '@purekube/core'
import { expectedActions } from '@purekube/core/internal/model'
import { isWrite } from './descriptions.js'

/** Writes that the server took and that changed nothing, each as JSON. That has the version which it was sent for. */
export type NoOps = Set<string>

export const noOpId = (write: Action): string => JSON.stringify(write)

/**
 * The known no-ops that need not be sent: those after which the plan does nothing else.
 * An earlier one is sent after all, because its guard keeps the rest from acting on a stale view.
 */
export function skippable(plan: Plan, known: NoOps): Set<Action> {
  const effects = expectedActions(plan).filter((action) => isWrite(action) || action.type === 'call')
  const last = effects.findLastIndex((effect) => !isWrite(effect) || !known.has(noOpId(effect)))
  return new Set(effects.slice(last + 1))
}
