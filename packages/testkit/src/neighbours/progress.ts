import { findCondition, setCondition, timestamp, type Condition, type ObjectOf } from '@purekube/core'
import type { Deployment } from '@purekube/core/kinds/apps'
import type { Timer } from './timer.js'

const COMPLETE = { status: 'True', reason: 'NewReplicaSetAvailable' } as const
const UNDER_WAY = { status: 'True', reason: 'ReplicaSetUpdated' } as const
const PAUSED = { status: 'Unknown', reason: 'DeploymentPaused' } as const
const TIMED_OUT = { status: 'False', reason: 'ProgressDeadlineExceeded' } as const

/** With this deadline, no progress is reported at all. */
const NO_DEADLINE = 2 ** 31 - 1

type Counts = Readonly<Record<'replicas' | 'updatedReplicas' | 'readyReplicas' | 'availableReplicas', number>>

/** A Deployment as it is stored, and what its controller has just found. */
interface Sighting {
  readonly deployment: ObjectOf<typeof Deployment>
  readonly wanted: number
  /** Whether a ReplicaSet has its template. */
  readonly hasSet: boolean
  readonly counts: Counts
}

/** Conditions with `Progressing` brought up to date. Its `lastUpdateTime` is when the rollout last moved. */
export function withProgress(
  conditions: readonly Condition[],
  sighting: Sighting,
  timer: Timer,
): readonly Condition[] {
  const { deployment, wanted, hasSet, counts } = sighting
  const { spec, status } = deployment
  if (spec?.progressDeadlineSeconds === NO_DEADLINE)
    return conditions.filter(({ type }) => type !== 'Progressing')
  const last = findCondition(status?.conditions, 'Progressing')
  const set = (
    next: Pick<Condition, 'reason'> & { status: 'True' | 'False' | 'Unknown' },
    isNews = false,
  ) => {
    const condition = { type: 'Progressing', ...next, lastUpdateTime: timestamp(timer.now) }
    return isNews || last?.reason !== next.reason
      ? setCondition(conditions, condition, timer.now)
      : conditions
  }
  const hasTimedOut = last?.reason === TIMED_OUT.reason
  if (spec?.paused) return hasTimedOut ? conditions : set(PAUSED)

  const isUpdated = hasSet && counts.replicas === counts.updatedReplicas
  // A rollout that has ended does not begin again when a Pod fails.
  if (isUpdated && last?.reason === COMPLETE.reason) return conditions
  if (isUpdated && counts.replicas === wanted && counts.availableReplicas === wanted) return set(COMPLETE)
  if (hasMoved(sighting)) return set(UNDER_WAY, true)
  if (hasTimedOut) return conditions
  const isLate =
    last?.reason === UNDER_WAY.reason && timer.hasPassed(spec?.progressDeadlineSeconds, last.lastUpdateTime)
  return set(isLate ? TIMED_OUT : UNDER_WAY)
}

/** Whether there is a new template, or there are more new, ready or available Pods, or fewer old ones. */
function hasMoved({ deployment: { metadata, status = {} }, hasSet, counts }: Sighting): boolean {
  const { replicas = 0, updatedReplicas = 0, readyReplicas = 0, availableReplicas = 0 } = status
  return (
    (!hasSet && status.observedGeneration !== metadata.generation) ||
    counts.updatedReplicas > updatedReplicas ||
    counts.replicas - counts.updatedReplicas < replicas - updatedReplicas ||
    counts.readyReplicas > readyReplicas ||
    counts.availableReplicas > availableReplicas
  )
}
