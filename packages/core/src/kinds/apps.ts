// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as core from './core.js'
import * as meta from './meta.js'

export type ControllerRevision = {
  readonly apiVersion?: 'apps/v1'
  readonly kind?: 'ControllerRevision'
  readonly metadata: purekube.NewMetadata
  readonly data?: purekube.Json
  readonly revision: number
}
export const ControllerRevision = purekube.generatedKind<purekube.WholeObject<{
  readonly data?: purekube.Json
  readonly revision: number
}, 'Namespaced'>, ControllerRevision>({ apiVersion: 'apps/v1', kind: 'ControllerRevision', plural: 'controllerrevisions', scope: 'Namespaced' }, '{"title":"ControllerRevision","type":"object","required":["revision"],"properties":{"apiVersion":{"type":"string"},"data":{"x-kubernetes-preserve-unknown-fields":true,"x-kubernetes-map-type":"atomic"},"kind":{"type":"string"},"metadata":{"$ref":0},"revision":{"type":"integer","format":"int64"}}}', (): object[] => [meta.ObjectMeta])

export type DaemonSet = {
  readonly apiVersion?: 'apps/v1'
  readonly kind?: 'DaemonSet'
  readonly metadata: purekube.NewMetadata
  readonly spec?: DaemonSetSpec
  readonly status?: purekube.WrittenStatus<DaemonSetStatus>
}
export const DaemonSet = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: DaemonSetSpec
  readonly status?: DaemonSetStatus
}, 'Namespaced'>, DaemonSet>({ apiVersion: 'apps/v1', kind: 'DaemonSet', plural: 'daemonsets', scope: 'Namespaced' }, '{"title":"DaemonSet","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, DaemonSetSpec, DaemonSetStatus])

export type DaemonSetCondition = {
  readonly lastTransitionTime?: string
  readonly message?: string
  readonly reason?: string
  readonly status: string
  readonly type: string
}
export const DaemonSetCondition = purekube.generatedCodec<DaemonSetCondition>('DaemonSetCondition', '{"title":"DaemonSetCondition","type":"object","required":["type","status"],"properties":{"lastTransitionTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string","default":""}}}')

export type DaemonSetSpec = {
  readonly minReadySeconds?: number
  readonly revisionHistoryLimit?: number
  readonly selector: meta.LabelSelector
  readonly template: core.PodTemplateSpec
  readonly updateStrategy?: DaemonSetUpdateStrategy
}
export const DaemonSetSpec = purekube.generatedCodec<DaemonSetSpec>('DaemonSetSpec', '{"title":"DaemonSetSpec","type":"object","required":["selector","template"],"properties":{"minReadySeconds":{"type":"integer","format":"int32"},"revisionHistoryLimit":{"type":"integer","format":"int32"},"selector":{"$ref":0},"template":{"$ref":1},"updateStrategy":{"$ref":2}}}', (): object[] => [meta.LabelSelector, core.PodTemplateSpec, DaemonSetUpdateStrategy])

export type DaemonSetStatus = {
  readonly collisionCount?: number
  readonly conditions?: readonly DaemonSetCondition[]
  readonly currentNumberScheduled: number
  readonly desiredNumberScheduled: number
  readonly numberAvailable?: number
  readonly numberMisscheduled: number
  readonly numberReady: number
  readonly numberUnavailable?: number
  readonly observedGeneration?: number
  readonly updatedNumberScheduled?: number
}
export const DaemonSetStatus = purekube.generatedCodec<DaemonSetStatus>('DaemonSetStatus', '{"title":"DaemonSetStatus","type":"object","required":["currentNumberScheduled","numberMisscheduled","desiredNumberScheduled","numberReady"],"properties":{"collisionCount":{"type":"integer","format":"int32"},"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}},"currentNumberScheduled":{"type":"integer","format":"int32"},"desiredNumberScheduled":{"type":"integer","format":"int32"},"numberAvailable":{"type":"integer","format":"int32"},"numberMisscheduled":{"type":"integer","format":"int32"},"numberReady":{"type":"integer","format":"int32"},"numberUnavailable":{"type":"integer","format":"int32"},"observedGeneration":{"type":"integer","format":"int64"},"updatedNumberScheduled":{"type":"integer","format":"int32"}}}', (): object[] => [DaemonSetCondition])

export type DaemonSetUpdateStrategy = {
  readonly rollingUpdate?: RollingUpdateDaemonSet
  readonly type?: 'OnDelete' | 'RollingUpdate'
}
export const DaemonSetUpdateStrategy = purekube.generatedCodec<DaemonSetUpdateStrategy>('DaemonSetUpdateStrategy', '{"title":"DaemonSetUpdateStrategy","type":"object","properties":{"rollingUpdate":{"$ref":0},"type":{"type":"string","enum":["OnDelete","RollingUpdate"]}}}', (): object[] => [RollingUpdateDaemonSet])

export type Deployment = {
  readonly apiVersion?: 'apps/v1'
  readonly kind?: 'Deployment'
  readonly metadata: purekube.NewMetadata
  readonly spec?: DeploymentSpec
  readonly status?: purekube.WrittenStatus<DeploymentStatus>
}
export const Deployment = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: DeploymentSpec
  readonly status?: DeploymentStatus
}, 'Namespaced'>, Deployment>({ apiVersion: 'apps/v1', kind: 'Deployment', plural: 'deployments', scope: 'Namespaced' }, '{"title":"Deployment","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, DeploymentSpec, DeploymentStatus])

export type DeploymentCondition = {
  readonly lastTransitionTime?: string
  readonly lastUpdateTime?: string
  readonly message?: string
  readonly reason?: string
  readonly status: string
  readonly type: string
}
export const DeploymentCondition = purekube.generatedCodec<DeploymentCondition>('DeploymentCondition', '{"title":"DeploymentCondition","type":"object","required":["type","status"],"properties":{"lastTransitionTime":{"type":"string","format":"date-time"},"lastUpdateTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string","default":""}}}')

export type DeploymentSpec = {
  readonly minReadySeconds?: number
  readonly paused?: boolean
  readonly progressDeadlineSeconds?: number
  readonly replicas?: number
  readonly revisionHistoryLimit?: number
  readonly selector: meta.LabelSelector
  readonly strategy?: DeploymentStrategy
  readonly template: core.PodTemplateSpec
}
export const DeploymentSpec = purekube.generatedCodec<DeploymentSpec>('DeploymentSpec', '{"title":"DeploymentSpec","type":"object","required":["selector","template"],"properties":{"minReadySeconds":{"type":"integer","format":"int32"},"paused":{"type":"boolean"},"progressDeadlineSeconds":{"type":"integer","format":"int32"},"replicas":{"type":"integer","format":"int32"},"revisionHistoryLimit":{"type":"integer","format":"int32"},"selector":{"$ref":0},"strategy":{"$ref":1},"template":{"$ref":2}}}', (): object[] => [meta.LabelSelector, DeploymentStrategy, core.PodTemplateSpec])

export type DeploymentStatus = {
  readonly availableReplicas?: number
  readonly collisionCount?: number
  readonly conditions?: readonly DeploymentCondition[]
  readonly observedGeneration?: number
  readonly readyReplicas?: number
  readonly replicas?: number
  readonly terminatingReplicas?: number
  readonly unavailableReplicas?: number
  readonly updatedReplicas?: number
}
export const DeploymentStatus = purekube.generatedCodec<DeploymentStatus>('DeploymentStatus', '{"title":"DeploymentStatus","type":"object","properties":{"availableReplicas":{"type":"integer","format":"int32"},"collisionCount":{"type":"integer","format":"int32"},"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}},"observedGeneration":{"type":"integer","format":"int64"},"readyReplicas":{"type":"integer","format":"int32"},"replicas":{"type":"integer","format":"int32"},"terminatingReplicas":{"type":"integer","format":"int32"},"unavailableReplicas":{"type":"integer","format":"int32"},"updatedReplicas":{"type":"integer","format":"int32"}}}', (): object[] => [DeploymentCondition])

export type DeploymentStrategy = {
  readonly rollingUpdate?: RollingUpdateDeployment
  readonly type?: 'Recreate' | 'RollingUpdate'
}
export const DeploymentStrategy = purekube.generatedCodec<DeploymentStrategy>('DeploymentStrategy', '{"title":"DeploymentStrategy","type":"object","properties":{"rollingUpdate":{"$ref":0},"type":{"type":"string","enum":["Recreate","RollingUpdate"]}}}', (): object[] => [RollingUpdateDeployment])

export type ReplicaSet = {
  readonly apiVersion?: 'apps/v1'
  readonly kind?: 'ReplicaSet'
  readonly metadata: purekube.NewMetadata
  readonly spec?: ReplicaSetSpec
  readonly status?: purekube.WrittenStatus<ReplicaSetStatus>
}
export const ReplicaSet = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: ReplicaSetSpec
  readonly status?: ReplicaSetStatus
}, 'Namespaced'>, ReplicaSet>({ apiVersion: 'apps/v1', kind: 'ReplicaSet', plural: 'replicasets', scope: 'Namespaced' }, '{"title":"ReplicaSet","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, ReplicaSetSpec, ReplicaSetStatus])

export type ReplicaSetCondition = {
  readonly lastTransitionTime?: string
  readonly message?: string
  readonly reason?: string
  readonly status: string
  readonly type: string
}
export const ReplicaSetCondition = purekube.generatedCodec<ReplicaSetCondition>('ReplicaSetCondition', '{"title":"ReplicaSetCondition","type":"object","required":["type","status"],"properties":{"lastTransitionTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string","default":""}}}')

export type ReplicaSetSpec = {
  readonly minReadySeconds?: number
  readonly replicas?: number
  readonly selector: meta.LabelSelector
  readonly template?: core.PodTemplateSpec
}
export const ReplicaSetSpec = purekube.generatedCodec<ReplicaSetSpec>('ReplicaSetSpec', '{"title":"ReplicaSetSpec","type":"object","required":["selector"],"properties":{"minReadySeconds":{"type":"integer","format":"int32"},"replicas":{"type":"integer","format":"int32"},"selector":{"$ref":0},"template":{"$ref":1}}}', (): object[] => [meta.LabelSelector, core.PodTemplateSpec])

export type ReplicaSetStatus = {
  readonly availableReplicas?: number
  readonly conditions?: readonly ReplicaSetCondition[]
  readonly fullyLabeledReplicas?: number
  readonly observedGeneration?: number
  readonly readyReplicas?: number
  readonly replicas: number
  readonly terminatingReplicas?: number
}
export const ReplicaSetStatus = purekube.generatedCodec<ReplicaSetStatus>('ReplicaSetStatus', '{"title":"ReplicaSetStatus","type":"object","required":["replicas"],"properties":{"availableReplicas":{"type":"integer","format":"int32"},"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}},"fullyLabeledReplicas":{"type":"integer","format":"int32"},"observedGeneration":{"type":"integer","format":"int64"},"readyReplicas":{"type":"integer","format":"int32"},"replicas":{"type":"integer","format":"int32"},"terminatingReplicas":{"type":"integer","format":"int32"}}}', (): object[] => [ReplicaSetCondition])

export type RollingUpdateDaemonSet = {
  readonly maxSurge?: purekube.IntOrString
  readonly maxUnavailable?: purekube.IntOrString
}
export const RollingUpdateDaemonSet = purekube.generatedCodec<RollingUpdateDaemonSet>('RollingUpdateDaemonSet', '{"title":"RollingUpdateDaemonSet","type":"object","properties":{"maxSurge":{"x-kubernetes-int-or-string":true},"maxUnavailable":{"x-kubernetes-int-or-string":true}}}')

export type RollingUpdateDeployment = {
  readonly maxSurge?: purekube.IntOrString
  readonly maxUnavailable?: purekube.IntOrString
}
export const RollingUpdateDeployment = purekube.generatedCodec<RollingUpdateDeployment>('RollingUpdateDeployment', '{"title":"RollingUpdateDeployment","type":"object","properties":{"maxSurge":{"x-kubernetes-int-or-string":true},"maxUnavailable":{"x-kubernetes-int-or-string":true}}}')

export type RollingUpdateStatefulSetStrategy = {
  readonly maxUnavailable?: purekube.IntOrString
  readonly partition?: number
}
export const RollingUpdateStatefulSetStrategy = purekube.generatedCodec<RollingUpdateStatefulSetStrategy>('RollingUpdateStatefulSetStrategy', '{"title":"RollingUpdateStatefulSetStrategy","type":"object","properties":{"maxUnavailable":{"x-kubernetes-int-or-string":true},"partition":{"type":"integer","format":"int32"}}}')

export type StatefulSet = {
  readonly apiVersion?: 'apps/v1'
  readonly kind?: 'StatefulSet'
  readonly metadata: purekube.NewMetadata
  readonly spec?: StatefulSetSpec
  readonly status?: purekube.WrittenStatus<StatefulSetStatus>
}
export const StatefulSet = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: StatefulSetSpec
  readonly status?: StatefulSetStatus
}, 'Namespaced'>, StatefulSet>({ apiVersion: 'apps/v1', kind: 'StatefulSet', plural: 'statefulsets', scope: 'Namespaced' }, '{"title":"StatefulSet","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, StatefulSetSpec, StatefulSetStatus])

export type StatefulSetCondition = {
  readonly lastTransitionTime?: string
  readonly message?: string
  readonly reason?: string
  readonly status: string
  readonly type: string
}
export const StatefulSetCondition = purekube.generatedCodec<StatefulSetCondition>('StatefulSetCondition', '{"title":"StatefulSetCondition","type":"object","required":["type","status"],"properties":{"lastTransitionTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string","default":""}}}')

export type StatefulSetOrdinals = {
  readonly start?: number
}
export const StatefulSetOrdinals = purekube.generatedCodec<StatefulSetOrdinals>('StatefulSetOrdinals', '{"title":"StatefulSetOrdinals","type":"object","properties":{"start":{"type":"integer","format":"int32"}}}')

export type StatefulSetPersistentVolumeClaimRetentionPolicy = {
  readonly whenDeleted?: string
  readonly whenScaled?: string
}
export const StatefulSetPersistentVolumeClaimRetentionPolicy = purekube.generatedCodec<StatefulSetPersistentVolumeClaimRetentionPolicy>('StatefulSetPersistentVolumeClaimRetentionPolicy', '{"title":"StatefulSetPersistentVolumeClaimRetentionPolicy","type":"object","properties":{"whenDeleted":{"type":"string"},"whenScaled":{"type":"string"}}}')

export type StatefulSetSpec = {
  readonly minReadySeconds?: number
  readonly ordinals?: StatefulSetOrdinals
  readonly persistentVolumeClaimRetentionPolicy?: StatefulSetPersistentVolumeClaimRetentionPolicy
  readonly podManagementPolicy?: 'OrderedReady' | 'Parallel'
  readonly replicas?: number
  readonly revisionHistoryLimit?: number
  readonly selector: meta.LabelSelector
  readonly serviceName?: string
  readonly template: core.PodTemplateSpec
  readonly updateStrategy?: StatefulSetUpdateStrategy
  readonly volumeClaimTemplates?: readonly core.PersistentVolumeClaim[]
}
export const StatefulSetSpec = purekube.generatedCodec<StatefulSetSpec>('StatefulSetSpec', '{"title":"StatefulSetSpec","type":"object","required":["selector","template"],"properties":{"minReadySeconds":{"type":"integer","format":"int32"},"ordinals":{"$ref":0},"persistentVolumeClaimRetentionPolicy":{"$ref":1},"podManagementPolicy":{"type":"string","enum":["OrderedReady","Parallel"]},"replicas":{"type":"integer","format":"int32"},"revisionHistoryLimit":{"type":"integer","format":"int32"},"selector":{"$ref":2},"serviceName":{"type":"string"},"template":{"$ref":3},"updateStrategy":{"$ref":4},"volumeClaimTemplates":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":5}}}}', (): object[] => [StatefulSetOrdinals, StatefulSetPersistentVolumeClaimRetentionPolicy, meta.LabelSelector, core.PodTemplateSpec, StatefulSetUpdateStrategy, core.PersistentVolumeClaim])

export type StatefulSetStatus = {
  readonly availableReplicas?: number
  readonly collisionCount?: number
  readonly conditions?: readonly StatefulSetCondition[]
  readonly currentReplicas?: number
  readonly currentRevision?: string
  readonly observedGeneration?: number
  readonly readyReplicas?: number
  readonly replicas: number
  readonly updateRevision?: string
  readonly updatedReplicas?: number
}
export const StatefulSetStatus = purekube.generatedCodec<StatefulSetStatus>('StatefulSetStatus', '{"title":"StatefulSetStatus","type":"object","required":["replicas"],"properties":{"availableReplicas":{"type":"integer","format":"int32"},"collisionCount":{"type":"integer","format":"int32"},"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}},"currentReplicas":{"type":"integer","format":"int32"},"currentRevision":{"type":"string"},"observedGeneration":{"type":"integer","format":"int64"},"readyReplicas":{"type":"integer","format":"int32"},"replicas":{"type":"integer","format":"int32"},"updateRevision":{"type":"string"},"updatedReplicas":{"type":"integer","format":"int32"}}}', (): object[] => [StatefulSetCondition])

export type StatefulSetUpdateStrategy = {
  readonly rollingUpdate?: RollingUpdateStatefulSetStrategy
  readonly type?: 'OnDelete' | 'RollingUpdate'
}
export const StatefulSetUpdateStrategy = purekube.generatedCodec<StatefulSetUpdateStrategy>('StatefulSetUpdateStrategy', '{"title":"StatefulSetUpdateStrategy","type":"object","properties":{"rollingUpdate":{"$ref":0},"type":{"type":"string","enum":["OnDelete","RollingUpdate"]}}}', (): object[] => [RollingUpdateStatefulSetStrategy])
