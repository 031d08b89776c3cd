import type { DaemonSet, Deployment, StatefulSet } from '../kinds/apps.js'
import type { Job } from '../kinds/batch.js'
import type { Declares, Declaring } from '../model/declaring.js'
import type { KubeObject } from '../model/kind.js'
import { Misuse } from '../model/misuse.js'
import type { DeepPartial } from '../schema/deep-partial.js'

/** The paths of the fields that {@link isRolledOut} needs of a `T`. */
export type RolloutFields<T> =
  | 'metadata.generation'
  | 'status.observedGeneration'
  | (Declares<T, 'spec.strategy'> extends true
      ? | 'spec.replicas'
        | `status.${'replicas' | 'updatedReplicas' | 'availableReplicas'}`
        | `status.conditions.${'type' | 'reason'}`
      : true extends Declares<T, 'status.desiredNumberScheduled' | 'status.numberAvailable'>
        ? `status.${'desiredNumberScheduled' | 'updatedNumberScheduled' | 'numberAvailable'}`
        : Declares<T, 'spec.updateStrategy'> extends true
          ? | `spec.${'replicas' | 'updateStrategy.type' | 'updateStrategy.rollingUpdate.partition'}`
            | `status.${'readyReplicas' | 'updatedReplicas' | 'currentRevision' | 'updateRevision'}`
          : 'spec.strategy of a Deployment, or spec.updateStrategy of a StatefulSet')

type Workload = KubeObject & {
  readonly metadata: { readonly generation?: number }
  readonly spec?: DeepPartial<Deployment['spec'] & StatefulSet['spec']>
  readonly status?: DeepPartial<Deployment['status'] & StatefulSet['status'] & DaemonSet['status']>
}

/**
 * Whether a Deployment, StatefulSet or DaemonSet runs its latest spec, by the rules of `kubectl rollout status`.
 * It is false for `null`. If the kind leaves out a field that the rules need, the compiler names that field.
 */
export function isRolledOut<T extends KubeObject>(workload: Declaring<T, RolloutFields<T>> | null): boolean {
  if (workload === null) return false
  const { metadata, spec = {}, status = {} }: Workload = workload as KubeObject
  if (metadata.generation === undefined && status.observedGeneration !== undefined)
    throw new Misuse('isRolledOut: the workload has no metadata.generation, so its status may be out of date')
  if (!status.observedGeneration || status.observedGeneration < (metadata.generation ?? 0)) return false
  // An observed object does not name its kind, but each kind has fields of its own.
  if (status.desiredNumberScheduled !== undefined) return daemonSetIsRolledOut(status)
  if (spec.updateStrategy ?? status.updateRevision) return statefulSetIsRolledOut(spec, status)
  return deploymentIsRolledOut(spec, status)
}

type Spec = NonNullable<Workload['spec']>
type Status = NonNullable<Workload['status']>

function daemonSetIsRolledOut(status: Status): boolean {
  const { desiredNumberScheduled = 0, updatedNumberScheduled = 0, numberAvailable = 0 } = status
  return updatedNumberScheduled >= desiredNumberScheduled && numberAvailable >= desiredNumberScheduled
}

function statefulSetIsRolledOut({ replicas = 1, updateStrategy = {} }: Spec, status: Status): boolean {
  const { readyReplicas = 0, updatedReplicas = 0 } = status
  if (readyReplicas < replicas) return false
  const { type, rollingUpdate } = updateStrategy
  if (type === 'RollingUpdate' && !rollingUpdate) return status.updateRevision === status.currentRevision
  return updatedReplicas >= replicas - (rollingUpdate?.partition ?? 0)
}

function deploymentIsRolledOut({ replicas: wanted = 1 }: Spec, status: Status): boolean {
  const { replicas = 0, updatedReplicas = 0, availableReplicas = 0, conditions = [] } = status
  const isStuck = conditions.some(
    ({ type, reason }) => type === 'Progressing' && reason === 'ProgressDeadlineExceeded',
  )
  return !isStuck && updatedReplicas >= Math.max(wanted, replicas) && availableReplicas >= updatedReplicas
}

/** How a Job has ended. It is `undefined` while the Job runs or its Pods are stopping, and for `null`. */
export function jobOutcome<T extends KubeObject>(
  job: Declaring<T, 'status.conditions.type' | 'status.conditions.status'> | null,
): 'Complete' | 'Failed' | undefined {
  const seen = job as Pick<Job, 'status'> | null
  const holds = (outcome: string): boolean | undefined =>
    seen?.status?.conditions?.some(({ type, status }) => type === outcome && status === 'True')
  return (['Complete', 'Failed'] as const).find(holds)
}
