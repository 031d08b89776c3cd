// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as meta from './meta.js'

export type PriorityClass = {
  readonly apiVersion?: 'scheduling.k8s.io/v1'
  readonly kind?: 'PriorityClass'
  readonly metadata: purekube.NewMetadata
  readonly description?: string
  readonly globalDefault?: boolean
  readonly preemptionPolicy?: 'Never' | 'PreemptLowerPriority'
  readonly value: number
}
export const PriorityClass = purekube.generatedKind<purekube.WholeObject<{
  readonly description?: string
  readonly globalDefault?: boolean
  readonly preemptionPolicy?: 'Never' | 'PreemptLowerPriority'
  readonly value: number
}, 'Cluster'>, PriorityClass>({ apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', plural: 'priorityclasses', scope: 'Cluster' }, '{"title":"PriorityClass","type":"object","required":["value"],"properties":{"apiVersion":{"type":"string"},"description":{"type":"string"},"globalDefault":{"type":"boolean"},"kind":{"type":"string"},"metadata":{"$ref":0},"preemptionPolicy":{"type":"string","enum":["Never","PreemptLowerPriority"]},"value":{"type":"integer","format":"int32"}}}', (): object[] => [meta.ObjectMeta])
