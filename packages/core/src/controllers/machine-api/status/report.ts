import { create, diff, event, findCondition, patchStatus } from '../../../index.js'
import type { Plan, Subject, Text } from '../../../index.js'
import { ClusterOperator } from '../kinds.js'
import { CLUSTER_OPERATOR, REQUIRED_SCC } from '../names.js'
import { degraded, waiting, type Baseline, type Status } from './status.js'

const NEW_CLUSTER_OPERATOR = {
  metadata: { name: CLUSTER_OPERATOR, annotations: { [REQUIRED_SCC]: 'restricted-v2' } },
  spec: {},
}

const subjectOf = ({ clusterOperator }: Baseline): Subject => clusterOperator ?? NEW_CLUSTER_OPERATOR

function write(baseline: Baseline, before: Status | undefined, after: Status): Plan {
  const changes = diff(before, after)
  return changes ? [patchStatus(ClusterOperator, subjectOf(baseline), changes)] : []
}

function announceUpgrade(baseline: Baseline, status: Status): Plan {
  const before = findCondition(baseline.clusterOperator?.status?.conditions, 'Progressing')
  const { status: progressing, reason, message = '' } = findCondition(status.conditions, 'Progressing') ?? {}
  const known = before?.status === 'True' && before.reason === reason && before.message === message
  if (progressing !== 'True' || known) return []
  return [event(ClusterOperator, subjectOf(baseline), { type: 'Normal', reason: 'Status upgrade', message })]
}

function announceDegraded(baseline: Baseline, message: Text): Plan {
  if (findCondition(baseline.clusterOperator?.status?.conditions, 'Degraded')?.status === 'True') return []
  return [
    event(ClusterOperator, subjectOf(baseline), { type: 'Warning', reason: 'Status degraded', message }),
  ]
}

/** Makes the ClusterOperator exist and show this status. */
export const report = (baseline: Baseline, status: Status): Plan => [
  ...(baseline.clusterOperator ? [] : [create(ClusterOperator, NEW_CLUSTER_OPERATOR)]),
  ...write(baseline, baseline.clusterOperator?.status, status),
  ...announceUpgrade(baseline, status),
]

export const reportDegraded = (baseline: Baseline, cause: string): Plan => [
  ...report(baseline, degraded(baseline, cause)),
  ...announceDegraded(baseline, cause),
]

/** Reports Degraded from an `orElse`. The plan has written the waiting status by then, so the patch starts there. */
export const reportFailedWrite = (baseline: Baseline, error: Text): Plan => [
  ...write(baseline, waiting(baseline), degraded(baseline, error)),
  ...announceDegraded(baseline, error),
]
