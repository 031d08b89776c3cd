import { isControlledBy, isTerminating, setCondition, timestamp } from '@purekube/core'
import type { Condition, JsonObject, ObjectOf } from '@purekube/core'
import { Job, type JobSpec } from '@purekube/core/kinds/batch'
import { Pod } from '@purekube/core/kinds/core'
import type { Cluster } from '../scenario/scenario.js'
import { childMetadata, freeNames, living, podCount, podFrom, report, unlessZero } from './children.js'
import type { Neighbour } from './neighbour.js'
import { hasEnded } from './node.js'
import { Timer } from './timer.js'

type StoredJob = ObjectOf<typeof Job>

// A Job first announces its end, and ends once its last Pod has.
const COMPLETE = { announced: 'SuccessCriteriaMet', type: 'Complete', reason: 'CompletionsReached' }
const FAILED = { announced: 'FailureTarget', type: 'Failed', reason: 'BackoffLimitExceeded' }
const OVERDUE = { ...FAILED, reason: 'DeadlineExceeded' }

/**
 * The Job controller. It runs Pods until enough have succeeded, more have failed than `backoffLimit` allows, or
 * `activeDeadlineSeconds` have passed. It deletes a Job `ttlSecondsAfterFinished` after its end.
 * It needs a kubelet, whose `fails` option chooses the Pods that fail.
 */
export function jobController(): Neighbour {
  return (cluster) => {
    const timer = new Timer(cluster.now)
    for (const job of living(cluster, Job)) {
      const end = held(job, COMPLETE.type) ?? held(job, FAILED.type)
      if (job.spec && !end) sync(cluster, job, job.spec, timer)
      if (timer.hasPassed(job.spec?.ttlSecondsAfterFinished, end?.lastTransitionTime))
        cluster.remove(Job, job.metadata)
    }
    return timer.requeue
  }
}

const held = ({ status }: StoredJob, type: string): Condition | undefined =>
  status?.conditions?.find((one) => one.type === type && one.status === 'True')

const holds = (job: StoredJob, type: string): boolean => held(job, type) !== undefined

function sync(cluster: Cluster, job: StoredJob, spec: JobSpec, timer: Timer): void {
  const { metadata, status } = job
  const pods = cluster.list(Pod).filter((pod) => isControlledBy(pod, job))
  const active = pods.filter((pod) => !hasEnded(pod) && !isTerminating(pod))
  // A count never falls, even if the Pods are deleted.
  const count = (phase: string, known = 0): number =>
    Math.max(known, pods.filter((pod) => pod.status?.phase === phase).length)
  const succeeded = count('Succeeded', status?.succeeded)
  const failed = count('Failed', status?.failed)
  // The time to the deadline starts anew when a Job is resumed.
  const since = !spec.suspend && holds(job, 'Suspended') ? undefined : status?.startTime
  const announced = announcedEnd(job)
  const end =
    announced ??
    (failed > (spec.backoffLimit ?? 6) ? FAILED : undefined) ??
    (!spec.suspend && timer.hasPassed(spec.activeDeadlineSeconds, since) ? OVERDUE : undefined) ??
    (succeeded >= (spec.completions ?? 1) && active.length === 0 ? COMPLETE : undefined)

  report(cluster, Job, job, {
    startTime:
      (end ? status?.startTime : since) ?? (spec.suspend && !end ? undefined : timestamp(cluster.now)),
    active: unlessZero(active.length),
    succeeded: unlessZero(succeeded),
    // The Pods that a failure cuts short count as failed.
    failed: unlessZero(failed + (end?.type === FAILED.type && !announced ? active.length : 0)),
    ready: 0,
    terminating: 0,
    ...(end ? ending(job, end, active.length, cluster.now) : suspension(job, cluster.now)),
  })

  const parallelism = spec.parallelism ?? 1
  // Without `completions`, the first success lets the others finish, and starts no more.
  const open = succeeded > 0 ? active.length : parallelism
  const left = spec.completions === undefined ? open : podCount(Job, job, spec.completions) - succeeded
  const wanted = end || spec.suspend ? 0 : podCount(Job, job, Math.min(parallelism, left))
  const labels = spec.manualSelector ? {} : labelsOf(job)
  for (const name of freeNames(metadata.name, cluster.list(Pod), wanted - active.length))
    cluster.create(podFrom(spec.template, childMetadata(Job, job, name), labels))
  for (const pod of active.slice(wanted)) cluster.remove(Pod, pod.metadata)
}

function announcedEnd(job: StoredJob): typeof COMPLETE | undefined {
  if (holds(job, COMPLETE.announced)) return COMPLETE
  const failure = held(job, FAILED.announced)
  return failure && { ...FAILED, reason: failure.reason ?? FAILED.reason }
}

function ending(job: StoredJob, end: typeof COMPLETE, active: number, now: number): JsonObject {
  const type = holds(job, end.announced) && active === 0 ? end.type : end.announced
  return {
    conditions: setCondition(job.status?.conditions, { type, status: 'True', reason: end.reason }, now),
    completionTime: type === COMPLETE.type ? timestamp(now) : undefined,
  }
}

function suspension(job: StoredJob, now: number): JsonObject {
  const suspend = job.spec?.suspend ?? false
  if (suspend === holds(job, 'Suspended')) return {}
  const [status, reason] = suspend ? (['True', 'JobSuspended'] as const) : (['False', 'JobResumed'] as const)
  return { conditions: setCondition(job.status?.conditions, { type: 'Suspended', status, reason }, now) }
}

const labelsOf = ({ metadata: { name, uid } }: StoredJob): Record<string, string> => ({
  'job-name': name,
  'controller-uid': uid,
  'batch.kubernetes.io/job-name': name,
  'batch.kubernetes.io/controller-uid': uid,
})
