import { findCondition, jsonEqual, timestamp, type JsonObject, type ObjectOf } from '@purekube/core'
import { expects, vital, type Signature } from '@purekube/core/internal/model'
import type { PersistentVolumeClaim, Pod } from '@purekube/core/kinds/core'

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
}

export const KUBELET_OPTIONS: Signature<keyof KubeletOptions> = { known: { fails: vital(expects.function) } }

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
export function nextPodStatus(
  pod: StoredPod,
  { fails }: KubeletOptions,
  now: number,
): JsonObject | undefined {
  if (hasEnded(pod)) return undefined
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
  if (pod.status?.phase !== 'Running') return statusOf('Running', false, running)

  const succeeds = !fails?.(pod)
  if ((pod.spec?.restartPolicy ?? 'Always') === 'Always')
    return isReady(pod) === succeeds ? undefined : statusOf('Running', succeeds, running)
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
