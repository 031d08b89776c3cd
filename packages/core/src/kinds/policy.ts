// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as meta from './meta.js'

export type PodDisruptionBudget = {
  readonly apiVersion?: 'policy/v1'
  readonly kind?: 'PodDisruptionBudget'
  readonly metadata: purekube.NewMetadata
  readonly spec?: PodDisruptionBudgetSpec
  readonly status?: purekube.WrittenStatus<PodDisruptionBudgetStatus>
}
export const PodDisruptionBudget = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: PodDisruptionBudgetSpec
  readonly status?: PodDisruptionBudgetStatus
}, 'Namespaced'>, PodDisruptionBudget>({ apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', plural: 'poddisruptionbudgets', scope: 'Namespaced' }, '{"title":"PodDisruptionBudget","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, PodDisruptionBudgetSpec, PodDisruptionBudgetStatus])

export type PodDisruptionBudgetSpec = {
  readonly maxUnavailable?: purekube.IntOrString
  readonly minAvailable?: purekube.IntOrString
  readonly selector?: meta.LabelSelector
  readonly unhealthyPodEvictionPolicy?: 'AlwaysAllow' | 'IfHealthyBudget'
}
export const PodDisruptionBudgetSpec = purekube.generatedCodec<PodDisruptionBudgetSpec>('PodDisruptionBudgetSpec', '{"title":"PodDisruptionBudgetSpec","type":"object","properties":{"maxUnavailable":{"x-kubernetes-int-or-string":true},"minAvailable":{"x-kubernetes-int-or-string":true},"selector":{"$ref":0},"unhealthyPodEvictionPolicy":{"type":"string","enum":["AlwaysAllow","IfHealthyBudget"]}}}', (): object[] => [meta.LabelSelector])

export type PodDisruptionBudgetStatus = {
  readonly conditions?: readonly meta.Condition[]
  readonly currentHealthy: number
  readonly desiredHealthy: number
  readonly disruptedPods?: { readonly [key: string]: string }
  readonly disruptionsAllowed: number
  readonly expectedPods: number
  readonly observedGeneration?: number
}
export const PodDisruptionBudgetStatus = purekube.generatedCodec<PodDisruptionBudgetStatus>('PodDisruptionBudgetStatus', '{"title":"PodDisruptionBudgetStatus","type":"object","required":["disruptionsAllowed","currentHealthy","desiredHealthy","expectedPods"],"properties":{"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}},"currentHealthy":{"type":"integer","format":"int32"},"desiredHealthy":{"type":"integer","format":"int32"},"disruptedPods":{"type":"object","additionalProperties":{"type":"string","format":"date-time"}},"disruptionsAllowed":{"type":"integer","format":"int32"},"expectedPods":{"type":"integer","format":"int32"},"observedGeneration":{"type":"integer","format":"int64"}}}', (): object[] => [meta.Condition])
