// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'

export type Condition = {
  readonly lastTransitionTime: string
  readonly message: string
  readonly observedGeneration?: number
  readonly reason: string
  readonly status: string
  readonly type: string
}
export const Condition = purekube.generatedCodec<Condition>('Condition', '{"title":"Condition","type":"object","required":["type","status","lastTransitionTime","reason","message"],"properties":{"lastTransitionTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"observedGeneration":{"type":"integer","format":"int64"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string","default":""}}}')

export type FieldSelectorRequirement = {
  readonly key: string
  readonly operator: string
  readonly values?: readonly string[]
}
export const FieldSelectorRequirement = purekube.generatedCodec<FieldSelectorRequirement>('FieldSelectorRequirement', '{"title":"FieldSelectorRequirement","type":"object","required":["key","operator"],"properties":{"key":{"type":"string"},"operator":{"type":"string"},"values":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}')

export type LabelSelector = {
  readonly matchExpressions?: readonly LabelSelectorRequirement[]
  readonly matchLabels?: { readonly [key: string]: string }
}
export const LabelSelector = purekube.generatedCodec<LabelSelector>('LabelSelector', '{"title":"LabelSelector","type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}}', (): object[] => [LabelSelectorRequirement])

export type LabelSelectorRequirement = {
  readonly key: string
  readonly operator: string
  readonly values?: readonly string[]
}
export const LabelSelectorRequirement = purekube.generatedCodec<LabelSelectorRequirement>('LabelSelectorRequirement', '{"title":"LabelSelectorRequirement","type":"object","required":["key","operator"],"properties":{"key":{"type":"string"},"operator":{"type":"string"},"values":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}')

export type ManagedFieldsEntry = {
  readonly apiVersion?: string
  readonly fieldsType?: string
  readonly fieldsV1?: purekube.JsonObject
  readonly manager?: string
  readonly operation?: string
  readonly subresource?: string
  readonly time?: string
}
export const ManagedFieldsEntry = purekube.generatedCodec<ManagedFieldsEntry>('ManagedFieldsEntry', '{"title":"ManagedFieldsEntry","type":"object","properties":{"apiVersion":{"type":"string"},"fieldsType":{"type":"string"},"fieldsV1":{"type":"object","x-kubernetes-preserve-unknown-fields":true},"manager":{"type":"string"},"operation":{"type":"string"},"subresource":{"type":"string"},"time":{"type":"string","format":"date-time"}}}')

export type ObjectMeta = {
  readonly annotations?: { readonly [key: string]: string }
  readonly creationTimestamp?: string
  readonly deletionGracePeriodSeconds?: number
  readonly deletionTimestamp?: string
  readonly finalizers?: readonly string[]
  readonly generateName?: string
  readonly generation?: number
  readonly labels?: { readonly [key: string]: string }
  readonly managedFields?: readonly ManagedFieldsEntry[]
  readonly name?: string
  readonly namespace?: string
  readonly ownerReferences?: readonly OwnerReference[]
  readonly resourceVersion?: string
  readonly selfLink?: string
  readonly uid?: string
}
export const ObjectMeta = purekube.generatedCodec<ObjectMeta>('ObjectMeta', '{"title":"ObjectMeta","type":"object","properties":{"annotations":{"type":"object","additionalProperties":{"type":"string"}},"creationTimestamp":{"type":"string","format":"date-time"},"deletionGracePeriodSeconds":{"type":"integer","format":"int64"},"deletionTimestamp":{"type":"string","format":"date-time"},"finalizers":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}},"generateName":{"type":"string"},"generation":{"type":"integer","format":"int64"},"labels":{"type":"object","additionalProperties":{"type":"string"}},"managedFields":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"name":{"type":"string"},"namespace":{"type":"string"},"ownerReferences":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["uid"],"items":{"$ref":1}},"resourceVersion":{"type":"string"},"selfLink":{"type":"string"},"uid":{"type":"string"}}}', (): object[] => [ManagedFieldsEntry, OwnerReference])

export type OwnerReference = {
  readonly apiVersion: string
  readonly blockOwnerDeletion?: boolean
  readonly controller?: boolean
  readonly kind: string
  readonly name: string
  readonly uid: string
}
export const OwnerReference = purekube.generatedCodec<OwnerReference>('OwnerReference', '{"title":"OwnerReference","type":"object","required":["apiVersion","kind","name","uid"],"x-kubernetes-map-type":"atomic","properties":{"apiVersion":{"type":"string"},"blockOwnerDeletion":{"type":"boolean"},"controller":{"type":"boolean"},"kind":{"type":"string"},"name":{"type":"string"},"uid":{"type":"string","default":""}}}')
