// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as meta from './meta.js'

export type FieldSelectorAttributes = {
  readonly rawSelector?: string
  readonly requirements?: readonly meta.FieldSelectorRequirement[]
}
export const FieldSelectorAttributes = purekube.generatedCodec<FieldSelectorAttributes>('FieldSelectorAttributes', '{"title":"FieldSelectorAttributes","type":"object","properties":{"rawSelector":{"type":"string"},"requirements":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [meta.FieldSelectorRequirement])

export type LabelSelectorAttributes = {
  readonly rawSelector?: string
  readonly requirements?: readonly meta.LabelSelectorRequirement[]
}
export const LabelSelectorAttributes = purekube.generatedCodec<LabelSelectorAttributes>('LabelSelectorAttributes', '{"title":"LabelSelectorAttributes","type":"object","properties":{"rawSelector":{"type":"string"},"requirements":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [meta.LabelSelectorRequirement])

export type LocalSubjectAccessReview = {
  readonly apiVersion?: 'authorization.k8s.io/v1'
  readonly kind?: 'LocalSubjectAccessReview'
  readonly metadata: purekube.NewMetadata
  readonly spec: SubjectAccessReviewSpec
  readonly status?: purekube.WrittenStatus<SubjectAccessReviewStatus>
}
export const LocalSubjectAccessReview = purekube.generatedKind<purekube.WholeObject<{
  readonly spec: SubjectAccessReviewSpec
  readonly status?: SubjectAccessReviewStatus
}, 'Namespaced'>, LocalSubjectAccessReview>({ apiVersion: 'authorization.k8s.io/v1', kind: 'LocalSubjectAccessReview', plural: 'localsubjectaccessreviews', scope: 'Namespaced' }, '{"title":"LocalSubjectAccessReview","type":"object","required":["spec"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, SubjectAccessReviewSpec, SubjectAccessReviewStatus])

export type NonResourceAttributes = {
  readonly path?: string
  readonly verb?: string
}
export const NonResourceAttributes = purekube.generatedCodec<NonResourceAttributes>('NonResourceAttributes', '{"title":"NonResourceAttributes","type":"object","properties":{"path":{"type":"string"},"verb":{"type":"string"}}}')

export type NonResourceRule = {
  readonly nonResourceURLs?: readonly string[]
  readonly verbs: readonly string[]
}
export const NonResourceRule = purekube.generatedCodec<NonResourceRule>('NonResourceRule', '{"title":"NonResourceRule","type":"object","required":["verbs"],"properties":{"nonResourceURLs":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"verbs":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}')

export type ResourceAttributes = {
  readonly fieldSelector?: FieldSelectorAttributes
  readonly group?: string
  readonly labelSelector?: LabelSelectorAttributes
  readonly name?: string
  readonly namespace?: string
  readonly resource?: string
  readonly subresource?: string
  readonly verb?: string
  readonly version?: string
}
export const ResourceAttributes = purekube.generatedCodec<ResourceAttributes>('ResourceAttributes', '{"title":"ResourceAttributes","type":"object","properties":{"fieldSelector":{"$ref":0},"group":{"type":"string"},"labelSelector":{"$ref":1},"name":{"type":"string"},"namespace":{"type":"string"},"resource":{"type":"string"},"subresource":{"type":"string"},"verb":{"type":"string"},"version":{"type":"string"}}}', (): object[] => [FieldSelectorAttributes, LabelSelectorAttributes])

export type ResourceRule = {
  readonly apiGroups?: readonly string[]
  readonly resourceNames?: readonly string[]
  readonly resources?: readonly string[]
  readonly verbs: readonly string[]
}
export const ResourceRule = purekube.generatedCodec<ResourceRule>('ResourceRule', '{"title":"ResourceRule","type":"object","required":["verbs"],"properties":{"apiGroups":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"resourceNames":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"resources":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"verbs":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}')

export type SelfSubjectAccessReview = {
  readonly apiVersion?: 'authorization.k8s.io/v1'
  readonly kind?: 'SelfSubjectAccessReview'
  readonly metadata: purekube.NewMetadata
  readonly spec: SelfSubjectAccessReviewSpec
  readonly status?: purekube.WrittenStatus<SubjectAccessReviewStatus>
}
export const SelfSubjectAccessReview = purekube.generatedKind<purekube.WholeObject<{
  readonly spec: SelfSubjectAccessReviewSpec
  readonly status?: SubjectAccessReviewStatus
}, 'Cluster'>, SelfSubjectAccessReview>({ apiVersion: 'authorization.k8s.io/v1', kind: 'SelfSubjectAccessReview', plural: 'selfsubjectaccessreviews', scope: 'Cluster' }, '{"title":"SelfSubjectAccessReview","type":"object","required":["spec"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, SelfSubjectAccessReviewSpec, SubjectAccessReviewStatus])

export type SelfSubjectAccessReviewSpec = {
  readonly nonResourceAttributes?: NonResourceAttributes
  readonly resourceAttributes?: ResourceAttributes
}
export const SelfSubjectAccessReviewSpec = purekube.generatedCodec<SelfSubjectAccessReviewSpec>('SelfSubjectAccessReviewSpec', '{"title":"SelfSubjectAccessReviewSpec","type":"object","properties":{"nonResourceAttributes":{"$ref":0},"resourceAttributes":{"$ref":1}}}', (): object[] => [NonResourceAttributes, ResourceAttributes])

export type SelfSubjectRulesReview = {
  readonly apiVersion?: 'authorization.k8s.io/v1'
  readonly kind?: 'SelfSubjectRulesReview'
  readonly metadata: purekube.NewMetadata
  readonly spec: SelfSubjectRulesReviewSpec
  readonly status?: purekube.WrittenStatus<SubjectRulesReviewStatus>
}
export const SelfSubjectRulesReview = purekube.generatedKind<purekube.WholeObject<{
  readonly spec: SelfSubjectRulesReviewSpec
  readonly status?: SubjectRulesReviewStatus
}, 'Cluster'>, SelfSubjectRulesReview>({ apiVersion: 'authorization.k8s.io/v1', kind: 'SelfSubjectRulesReview', plural: 'selfsubjectrulesreviews', scope: 'Cluster' }, '{"title":"SelfSubjectRulesReview","type":"object","required":["spec"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, SelfSubjectRulesReviewSpec, SubjectRulesReviewStatus])

export type SelfSubjectRulesReviewSpec = {
  readonly namespace?: string
}
export const SelfSubjectRulesReviewSpec = purekube.generatedCodec<SelfSubjectRulesReviewSpec>('SelfSubjectRulesReviewSpec', '{"title":"SelfSubjectRulesReviewSpec","type":"object","properties":{"namespace":{"type":"string"}}}')

export type SubjectAccessReview = {
  readonly apiVersion?: 'authorization.k8s.io/v1'
  readonly kind?: 'SubjectAccessReview'
  readonly metadata: purekube.NewMetadata
  readonly spec: SubjectAccessReviewSpec
  readonly status?: purekube.WrittenStatus<SubjectAccessReviewStatus>
}
export const SubjectAccessReview = purekube.generatedKind<purekube.WholeObject<{
  readonly spec: SubjectAccessReviewSpec
  readonly status?: SubjectAccessReviewStatus
}, 'Cluster'>, SubjectAccessReview>({ apiVersion: 'authorization.k8s.io/v1', kind: 'SubjectAccessReview', plural: 'subjectaccessreviews', scope: 'Cluster' }, '{"title":"SubjectAccessReview","type":"object","required":["spec"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, SubjectAccessReviewSpec, SubjectAccessReviewStatus])

export type SubjectAccessReviewSpec = {
  readonly extra?: { readonly [key: string]: readonly string[] }
  readonly groups?: readonly string[]
  readonly nonResourceAttributes?: NonResourceAttributes
  readonly resourceAttributes?: ResourceAttributes
  readonly uid?: string
  readonly user?: string
}
export const SubjectAccessReviewSpec = purekube.generatedCodec<SubjectAccessReviewSpec>('SubjectAccessReviewSpec', '{"title":"SubjectAccessReviewSpec","type":"object","properties":{"extra":{"type":"object","additionalProperties":{"type":"array","items":{"type":"string"}}},"groups":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"nonResourceAttributes":{"$ref":0},"resourceAttributes":{"$ref":1},"uid":{"type":"string"},"user":{"type":"string"}}}', (): object[] => [NonResourceAttributes, ResourceAttributes])

export type SubjectAccessReviewStatus = {
  readonly allowed: boolean
  readonly denied?: boolean
  readonly evaluationError?: string
  readonly reason?: string
}
export const SubjectAccessReviewStatus = purekube.generatedCodec<SubjectAccessReviewStatus>('SubjectAccessReviewStatus', '{"title":"SubjectAccessReviewStatus","type":"object","required":["allowed"],"properties":{"allowed":{"type":"boolean"},"denied":{"type":"boolean"},"evaluationError":{"type":"string"},"reason":{"type":"string"}}}')

export type SubjectRulesReviewStatus = {
  readonly evaluationError?: string
  readonly incomplete: boolean
  readonly nonResourceRules: readonly NonResourceRule[]
  readonly resourceRules: readonly ResourceRule[]
}
export const SubjectRulesReviewStatus = purekube.generatedCodec<SubjectRulesReviewStatus>('SubjectRulesReviewStatus', '{"title":"SubjectRulesReviewStatus","type":"object","required":["resourceRules","nonResourceRules","incomplete"],"properties":{"evaluationError":{"type":"string"},"incomplete":{"type":"boolean"},"nonResourceRules":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"resourceRules":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}}}}', (): object[] => [NonResourceRule, ResourceRule])
