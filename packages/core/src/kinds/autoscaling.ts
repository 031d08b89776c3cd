// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as meta from './meta.js'

export type ContainerResourceMetricSource = {
  readonly container: string
  readonly name: string
  readonly target: MetricTarget
}
export const ContainerResourceMetricSource = purekube.generatedCodec<ContainerResourceMetricSource>('ContainerResourceMetricSource', '{"title":"ContainerResourceMetricSource","type":"object","required":["name","target","container"],"properties":{"container":{"type":"string"},"name":{"type":"string"},"target":{"$ref":0}}}', (): object[] => [MetricTarget])

export type ContainerResourceMetricStatus = {
  readonly container: string
  readonly current: MetricValueStatus
  readonly name: string
}
export const ContainerResourceMetricStatus = purekube.generatedCodec<ContainerResourceMetricStatus>('ContainerResourceMetricStatus', '{"title":"ContainerResourceMetricStatus","type":"object","required":["name","current","container"],"properties":{"container":{"type":"string"},"current":{"$ref":0},"name":{"type":"string"}}}', (): object[] => [MetricValueStatus])

export type CrossVersionObjectReference = {
  readonly apiVersion?: string
  readonly kind: string
  readonly name: string
}
export const CrossVersionObjectReference = purekube.generatedCodec<CrossVersionObjectReference>('CrossVersionObjectReference', '{"title":"CrossVersionObjectReference","type":"object","required":["kind","name"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"name":{"type":"string"}}}')

export type CrossVersionObjectReferenceV1 = {
  readonly apiVersion?: string
  readonly kind: string
  readonly name: string
}
export const CrossVersionObjectReferenceV1 = purekube.generatedCodec<CrossVersionObjectReferenceV1>('CrossVersionObjectReferenceV1', '{"title":"CrossVersionObjectReferenceV1","type":"object","required":["kind","name"],"x-kubernetes-map-type":"atomic","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"name":{"type":"string"}}}')

export type ExternalMetricSource = {
  readonly metric: MetricIdentifier
  readonly target: MetricTarget
}
export const ExternalMetricSource = purekube.generatedCodec<ExternalMetricSource>('ExternalMetricSource', '{"title":"ExternalMetricSource","type":"object","required":["metric","target"],"properties":{"metric":{"$ref":0},"target":{"$ref":1}}}', (): object[] => [MetricIdentifier, MetricTarget])

export type ExternalMetricStatus = {
  readonly current: MetricValueStatus
  readonly metric: MetricIdentifier
}
export const ExternalMetricStatus = purekube.generatedCodec<ExternalMetricStatus>('ExternalMetricStatus', '{"title":"ExternalMetricStatus","type":"object","required":["metric","current"],"properties":{"current":{"$ref":0},"metric":{"$ref":1}}}', (): object[] => [MetricValueStatus, MetricIdentifier])

export type HPAScalingPolicy = {
  readonly periodSeconds: number
  readonly type: string
  readonly value: number
}
export const HPAScalingPolicy = purekube.generatedCodec<HPAScalingPolicy>('HPAScalingPolicy', '{"title":"HPAScalingPolicy","type":"object","required":["type","value","periodSeconds"],"properties":{"periodSeconds":{"type":"integer","format":"int32"},"type":{"type":"string"},"value":{"type":"integer","format":"int32"}}}')

export type HPAScalingRules = {
  readonly policies?: readonly HPAScalingPolicy[]
  readonly selectPolicy?: string
  readonly stabilizationWindowSeconds?: number
  readonly tolerance?: purekube.Quantity
}
export const HPAScalingRules = purekube.generatedCodec<HPAScalingRules>('HPAScalingRules', '{"title":"HPAScalingRules","type":"object","properties":{"policies":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"selectPolicy":{"type":"string"},"stabilizationWindowSeconds":{"type":"integer","format":"int32"},"tolerance":{"format":"quantity"}}}', (): object[] => [HPAScalingPolicy])

export type HorizontalPodAutoscaler = {
  readonly apiVersion?: 'autoscaling/v2'
  readonly kind?: 'HorizontalPodAutoscaler'
  readonly metadata: purekube.NewMetadata
  readonly spec?: HorizontalPodAutoscalerSpec
  readonly status?: purekube.WrittenStatus<HorizontalPodAutoscalerStatus>
}
export const HorizontalPodAutoscaler = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: HorizontalPodAutoscalerSpec
  readonly status?: HorizontalPodAutoscalerStatus
}, 'Namespaced'>, HorizontalPodAutoscaler>({ apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler', plural: 'horizontalpodautoscalers', scope: 'Namespaced' }, '{"title":"HorizontalPodAutoscaler","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, HorizontalPodAutoscalerSpec, HorizontalPodAutoscalerStatus])

export type HorizontalPodAutoscalerBehavior = {
  readonly scaleDown?: HPAScalingRules
  readonly scaleUp?: HPAScalingRules
}
export const HorizontalPodAutoscalerBehavior = purekube.generatedCodec<HorizontalPodAutoscalerBehavior>('HorizontalPodAutoscalerBehavior', '{"title":"HorizontalPodAutoscalerBehavior","type":"object","properties":{"scaleDown":{"$ref":0},"scaleUp":{"$ref":0}}}', (): object[] => [HPAScalingRules])

export type HorizontalPodAutoscalerCondition = {
  readonly lastTransitionTime?: string
  readonly message?: string
  readonly reason?: string
  readonly status: string
  readonly type: string
}
export const HorizontalPodAutoscalerCondition = purekube.generatedCodec<HorizontalPodAutoscalerCondition>('HorizontalPodAutoscalerCondition', '{"title":"HorizontalPodAutoscalerCondition","type":"object","required":["type","status"],"properties":{"lastTransitionTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string","default":""}}}')

export type HorizontalPodAutoscalerSpec = {
  readonly behavior?: HorizontalPodAutoscalerBehavior
  readonly maxReplicas: number
  readonly metrics?: readonly MetricSpec[]
  readonly minReplicas?: number
  readonly scaleTargetRef: CrossVersionObjectReference
}
export const HorizontalPodAutoscalerSpec = purekube.generatedCodec<HorizontalPodAutoscalerSpec>('HorizontalPodAutoscalerSpec', '{"title":"HorizontalPodAutoscalerSpec","type":"object","required":["scaleTargetRef","maxReplicas"],"properties":{"behavior":{"$ref":0},"maxReplicas":{"type":"integer","format":"int32"},"metrics":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}},"minReplicas":{"type":"integer","format":"int32"},"scaleTargetRef":{"$ref":2}}}', (): object[] => [HorizontalPodAutoscalerBehavior, MetricSpec, CrossVersionObjectReference])

export type HorizontalPodAutoscalerSpecV1 = {
  readonly maxReplicas: number
  readonly minReplicas?: number
  readonly scaleTargetRef: CrossVersionObjectReferenceV1
  readonly targetCPUUtilizationPercentage?: number
}
export const HorizontalPodAutoscalerSpecV1 = purekube.generatedCodec<HorizontalPodAutoscalerSpecV1>('HorizontalPodAutoscalerSpecV1', '{"title":"HorizontalPodAutoscalerSpecV1","type":"object","required":["scaleTargetRef","maxReplicas"],"properties":{"maxReplicas":{"type":"integer","format":"int32"},"minReplicas":{"type":"integer","format":"int32"},"scaleTargetRef":{"$ref":0},"targetCPUUtilizationPercentage":{"type":"integer","format":"int32"}}}', (): object[] => [CrossVersionObjectReferenceV1])

export type HorizontalPodAutoscalerStatus = {
  readonly conditions?: readonly HorizontalPodAutoscalerCondition[]
  readonly currentMetrics?: readonly MetricStatus[]
  readonly currentReplicas?: number
  readonly desiredReplicas: number
  readonly lastScaleTime?: string
  readonly observedGeneration?: number
}
export const HorizontalPodAutoscalerStatus = purekube.generatedCodec<HorizontalPodAutoscalerStatus>('HorizontalPodAutoscalerStatus', '{"title":"HorizontalPodAutoscalerStatus","type":"object","required":["desiredReplicas"],"properties":{"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}},"currentMetrics":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}},"currentReplicas":{"type":"integer","format":"int32"},"desiredReplicas":{"type":"integer","format":"int32"},"lastScaleTime":{"type":"string","format":"date-time"},"observedGeneration":{"type":"integer","format":"int64"}}}', (): object[] => [HorizontalPodAutoscalerCondition, MetricStatus])

export type HorizontalPodAutoscalerStatusV1 = {
  readonly currentCPUUtilizationPercentage?: number
  readonly currentReplicas: number
  readonly desiredReplicas: number
  readonly lastScaleTime?: string
  readonly observedGeneration?: number
}
export const HorizontalPodAutoscalerStatusV1 = purekube.generatedCodec<HorizontalPodAutoscalerStatusV1>('HorizontalPodAutoscalerStatusV1', '{"title":"HorizontalPodAutoscalerStatusV1","type":"object","required":["currentReplicas","desiredReplicas"],"properties":{"currentCPUUtilizationPercentage":{"type":"integer","format":"int32"},"currentReplicas":{"type":"integer","format":"int32"},"desiredReplicas":{"type":"integer","format":"int32"},"lastScaleTime":{"type":"string","format":"date-time"},"observedGeneration":{"type":"integer","format":"int64"}}}')

export type HorizontalPodAutoscalerV1 = {
  readonly apiVersion?: 'autoscaling/v1'
  readonly kind?: 'HorizontalPodAutoscaler'
  readonly metadata: purekube.NewMetadata
  readonly spec?: HorizontalPodAutoscalerSpecV1
  readonly status?: purekube.WrittenStatus<HorizontalPodAutoscalerStatusV1>
}
export const HorizontalPodAutoscalerV1 = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: HorizontalPodAutoscalerSpecV1
  readonly status?: HorizontalPodAutoscalerStatusV1
}, 'Namespaced'>, HorizontalPodAutoscalerV1>({ apiVersion: 'autoscaling/v1', kind: 'HorizontalPodAutoscaler', plural: 'horizontalpodautoscalers', scope: 'Namespaced' }, '{"title":"HorizontalPodAutoscalerV1","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, HorizontalPodAutoscalerSpecV1, HorizontalPodAutoscalerStatusV1])

export type MetricIdentifier = {
  readonly name: string
  readonly selector?: meta.LabelSelector
}
export const MetricIdentifier = purekube.generatedCodec<MetricIdentifier>('MetricIdentifier', '{"title":"MetricIdentifier","type":"object","required":["name"],"properties":{"name":{"type":"string"},"selector":{"$ref":0}}}', (): object[] => [meta.LabelSelector])

export type MetricSpec = {
  readonly containerResource?: ContainerResourceMetricSource
  readonly external?: ExternalMetricSource
  readonly object?: ObjectMetricSource
  readonly pods?: PodsMetricSource
  readonly resource?: ResourceMetricSource
  readonly type: string
}
export const MetricSpec = purekube.generatedCodec<MetricSpec>('MetricSpec', '{"title":"MetricSpec","type":"object","required":["type"],"properties":{"containerResource":{"$ref":0},"external":{"$ref":1},"object":{"$ref":2},"pods":{"$ref":3},"resource":{"$ref":4},"type":{"type":"string"}}}', (): object[] => [ContainerResourceMetricSource, ExternalMetricSource, ObjectMetricSource, PodsMetricSource, ResourceMetricSource])

export type MetricStatus = {
  readonly containerResource?: ContainerResourceMetricStatus
  readonly external?: ExternalMetricStatus
  readonly object?: ObjectMetricStatus
  readonly pods?: PodsMetricStatus
  readonly resource?: ResourceMetricStatus
  readonly type: string
}
export const MetricStatus = purekube.generatedCodec<MetricStatus>('MetricStatus', '{"title":"MetricStatus","type":"object","required":["type"],"properties":{"containerResource":{"$ref":0},"external":{"$ref":1},"object":{"$ref":2},"pods":{"$ref":3},"resource":{"$ref":4},"type":{"type":"string"}}}', (): object[] => [ContainerResourceMetricStatus, ExternalMetricStatus, ObjectMetricStatus, PodsMetricStatus, ResourceMetricStatus])

export type MetricTarget = {
  readonly averageUtilization?: number
  readonly averageValue?: purekube.Quantity
  readonly type: string
  readonly value?: purekube.Quantity
}
export const MetricTarget = purekube.generatedCodec<MetricTarget>('MetricTarget', '{"title":"MetricTarget","type":"object","required":["type"],"properties":{"averageUtilization":{"type":"integer","format":"int32"},"averageValue":{"format":"quantity"},"type":{"type":"string"},"value":{"format":"quantity"}}}')

export type MetricValueStatus = {
  readonly averageUtilization?: number
  readonly averageValue?: purekube.Quantity
  readonly value?: purekube.Quantity
}
export const MetricValueStatus = purekube.generatedCodec<MetricValueStatus>('MetricValueStatus', '{"title":"MetricValueStatus","type":"object","properties":{"averageUtilization":{"type":"integer","format":"int32"},"averageValue":{"format":"quantity"},"value":{"format":"quantity"}}}')

export type ObjectMetricSource = {
  readonly describedObject: CrossVersionObjectReference
  readonly metric: MetricIdentifier
  readonly target: MetricTarget
}
export const ObjectMetricSource = purekube.generatedCodec<ObjectMetricSource>('ObjectMetricSource', '{"title":"ObjectMetricSource","type":"object","required":["describedObject","target","metric"],"properties":{"describedObject":{"$ref":0},"metric":{"$ref":1},"target":{"$ref":2}}}', (): object[] => [CrossVersionObjectReference, MetricIdentifier, MetricTarget])

export type ObjectMetricStatus = {
  readonly current: MetricValueStatus
  readonly describedObject: CrossVersionObjectReference
  readonly metric: MetricIdentifier
}
export const ObjectMetricStatus = purekube.generatedCodec<ObjectMetricStatus>('ObjectMetricStatus', '{"title":"ObjectMetricStatus","type":"object","required":["metric","current","describedObject"],"properties":{"current":{"$ref":0},"describedObject":{"$ref":1},"metric":{"$ref":2}}}', (): object[] => [MetricValueStatus, CrossVersionObjectReference, MetricIdentifier])

export type PodsMetricSource = {
  readonly metric: MetricIdentifier
  readonly target: MetricTarget
}
export const PodsMetricSource = purekube.generatedCodec<PodsMetricSource>('PodsMetricSource', '{"title":"PodsMetricSource","type":"object","required":["metric","target"],"properties":{"metric":{"$ref":0},"target":{"$ref":1}}}', (): object[] => [MetricIdentifier, MetricTarget])

export type PodsMetricStatus = {
  readonly current: MetricValueStatus
  readonly metric: MetricIdentifier
}
export const PodsMetricStatus = purekube.generatedCodec<PodsMetricStatus>('PodsMetricStatus', '{"title":"PodsMetricStatus","type":"object","required":["metric","current"],"properties":{"current":{"$ref":0},"metric":{"$ref":1}}}', (): object[] => [MetricValueStatus, MetricIdentifier])

export type ResourceMetricSource = {
  readonly name: string
  readonly target: MetricTarget
}
export const ResourceMetricSource = purekube.generatedCodec<ResourceMetricSource>('ResourceMetricSource', '{"title":"ResourceMetricSource","type":"object","required":["name","target"],"properties":{"name":{"type":"string"},"target":{"$ref":0}}}', (): object[] => [MetricTarget])

export type ResourceMetricStatus = {
  readonly current: MetricValueStatus
  readonly name: string
}
export const ResourceMetricStatus = purekube.generatedCodec<ResourceMetricStatus>('ResourceMetricStatus', '{"title":"ResourceMetricStatus","type":"object","required":["name","current"],"properties":{"current":{"$ref":0},"name":{"type":"string"}}}', (): object[] => [MetricValueStatus])
