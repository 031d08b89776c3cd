import { ensureStatus, setCondition, type Condition, type Plan, type Text } from '../../index.js'
import { Hypervisor } from './kinds.js'
import type { Host } from './observed.js'

export type ConditionValue = readonly [status: 'True' | 'False', reason: string, message: Text]

export interface Report {
  readonly ids?: { readonly hypervisorId: string; readonly serviceId: string }
  readonly ready?: ConditionValue
  readonly onboarding?: ConditionValue
}

/** The one status patch of a plan. It is empty if the status says all this already. */
export function report({ hypervisor, now }: Host, { ids, ready, onboarding }: Report): Plan {
  let conditions: readonly Condition<Text>[] | undefined = hypervisor.status?.conditions
  for (const [type, value] of Object.entries({ Ready: ready, Onboarding: onboarding })) {
    if (value === undefined) continue
    const [status, reason, message] = value
    conditions = setCondition(conditions, { type, status, reason, message }, now)
  }
  return ensureStatus(Hypervisor, hypervisor, { ...ids, conditions })
}

export const reportTesting = (host: Host, message: Text): Plan =>
  report(host, { onboarding: ['True', 'testing', message] })
