import { findCondition, jsonEqual, timestamp, type JsonObject, type ObjectOf } from '@purekube/core'
import { checkArgument, expects, vital, type Signature } from '@purekube/core/internal/model'
import type { PersistentVolumeClaim, Pod } from '@purekube/core/kinds/core'
import type { Timer } from './timer.js'

// What a node does to Pods and claims, for the embedded cluster and the real server alike.

export type StoredPod = ObjectOf<typeof Pod>
export type StoredClaim = ObjectOf<typeof PersistentVolumeClaim>

/** Settings of a stand-in kubelet. */
export interface KubeletOptions {
  /**
   * Which Pods go wrong. One that is always restarted is not Ready for as long as this holds, and any other,
   * such as a Job's, ends as Failed. Default: none.
   */
  readonly fails?: (pod: ObjectOf<typeof Pod>) => boolean
  /** How long a Pod stays Pending after its creation. A function may give the number for each Pod. Default: 0. */
  readonly startSeconds?: number | ((pod: ObjectOf<typeof Pod>) => number)
  /** How long a Pod that ends, such as a Job's, runs first. It is given in the same way, and may be `Infinity`. Default: 0. */
  readonly runSeconds?: number | ((pod: ObjectOf<typeof Pod>) => number)
}

const SECONDS = {
  expected: 'a number of seconds, 0 or more',
  is: (value: unknown): boolean => typeof value === 'number' && value >= 0,
}

const SECONDS_BY_POD = vital({
  expected: `${SECONDS.expected}, or a function that gives one`,
  is: (value) => typeof value === 'function' || SECONDS.is(value),
})

export const KUBELET_OPTIONS: Signature<keyof KubeletOptions> = {
  known: { fails: vital(expects.function), startSeconds: SECONDS_BY_POD, runSeconds: SECONDS_BY_POD },
}

export const NODE = 'purekube'

export const IS_DEFAULT_CLASS = 'storageclass.kubernetes.io/is-default-class'

export const STORAGE_CLASS = {
  apiVersion: 'storage.k8s.io/v1',
  kind: 'StorageClass',
  metadata: { name: 'standard', annotations: { [IS_DEFAULT_CLASS]: 'true' } },
  provisioner: 'example.com/stand-in',
  allowVolumeExpansion: true,
}

const READINESS = ['ContainersReady', 'Ready']

export const isReady = ({ status }: StoredPod): boolean =>
  findCondition(status?.conditions, 'Ready')?.status === 'True'

/** Whether it has been Ready for long enough. */
export const isAvailable = (pod: StoredPod, minReadySeconds: number | undefined, timer: Timer): boolean =>
  isReady(pod) &&
  (!minReadySeconds ||
    timer.hasPassed(minReadySeconds, findCondition(pod.status?.conditions, 'Ready')?.lastTransitionTime))

export const hasEnded = ({ status }: StoredPod): boolean =>
  status?.phase === 'Succeeded' || status?.phase === 'Failed'

export const claimNamesOf = ({ spec }: StoredPod): string[] =>
  spec?.volumes?.flatMap((volume) => volume.persistentVolumeClaim?.claimName ?? []) ?? []

/** Whether it waits for no scheduling gate and no claim. */
export function canStart(pod: StoredPod, claims: readonly StoredClaim[]): boolean {
  const isBound = (name: string): boolean =>
    claims.some(
      (claim) =>
        claim.metadata.name === name &&
        claim.metadata.namespace === pod.metadata.namespace &&
        claim.status?.phase === 'Bound',
    )
  return !pod.spec?.schedulingGates?.length && claimNamesOf(pod).every(isBound)
}

/** The patch of a Pod's status that takes it one step on: to Running, then to Ready or to its end. */
export function nextPodStatus(pod: StoredPod, options: KubeletOptions, timer: Timer): JsonObject | undefined {
  if (hasEnded(pod)) return undefined
  const { now } = timer
  const waits = (option: 'startSeconds' | 'runSeconds', since: string | undefined): boolean => {
    const given = options[option] ?? 0
    const seconds = typeof given === 'function' ? given(pod) : given
    checkArgument('kubelet', `what ${option} returns`, seconds, SECONDS)
    return seconds > 0 && !timer.hasPassed(seconds, since)
  }
  const startTime = pod.status?.startTime ?? timestamp(now)
  const running = { running: { startedAt: startTime } }
  const statusOf = (phase: string, ready: boolean, state: JsonObject): JsonObject => ({
    phase,
    startTime,
    conditions: [
      ...(pod.status?.conditions ?? []).filter(({ type }) => !READINESS.includes(type)),
      ...READINESS.map((type) => ({
        type,
        status: ready ? 'True' : 'False',
        lastTransitionTime: timestamp(now),
      })),
    ],
    containerStatuses: (pod.spec?.containers ?? []).map(({ name, image = '' }) => ({
      name,
      image,
      imageID: '',
      ready,
      restartCount: 0,
      state,
    })),
  })
  if (pod.status?.phase !== 'Running')
    return waits('startSeconds', pod.metadata.creationTimestamp)
      ? undefined
      : statusOf('Running', false, running)

  const succeeds = !options.fails?.(pod)
  if ((pod.spec?.restartPolicy ?? 'Always') === 'Always')
    return isReady(pod) === succeeds ? undefined : statusOf('Running', succeeds, running)
  if (waits('runSeconds', startTime)) return undefined
  const outcome = succeeds ? { exitCode: 0, reason: 'Completed' } : { exitCode: 1, reason: 'Error' }
  const terminated = { ...outcome, startedAt: startTime, finishedAt: timestamp(now) }
  return statusOf(succeeds ? 'Succeeded' : 'Failed', false, { terminated })
}

/** The patch of a claim's status that makes it Bound, with the capacity that it asks for. */
export function nextClaimStatus({ metadata, spec, status }: StoredClaim): JsonObject | undefined {
  const capacity = { storage: spec?.resources?.requests?.storage }
  const isDone = status?.phase === 'Bound' && jsonEqual(status.capacity?.storage, capacity.storage)
  if (isDone || metadata.deletionTimestamp) return undefined
  return { phase: 'Bound', accessModes: spec?.accessModes, capacity }
}
