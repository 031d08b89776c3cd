// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as meta from './meta.js'

export type AggregationRule = {
  readonly clusterRoleSelectors?: readonly meta.LabelSelector[]
}
export const AggregationRule = purekube.generatedCodec<AggregationRule>('AggregationRule', '{"title":"AggregationRule","type":"object","properties":{"clusterRoleSelectors":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [meta.LabelSelector])

export type ClusterRole = {
  readonly apiVersion?: 'rbac.authorization.k8s.io/v1'
  readonly kind?: 'ClusterRole'
  readonly metadata: purekube.NewMetadata
  readonly aggregationRule?: AggregationRule
  readonly rules?: readonly PolicyRule[]
}
export const ClusterRole = purekube.generatedKind<purekube.WholeObject<{
  readonly aggregationRule?: AggregationRule
  readonly rules?: readonly PolicyRule[]
}, 'Cluster'>, ClusterRole>({ apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', plural: 'clusterroles', scope: 'Cluster' }, '{"title":"ClusterRole","type":"object","properties":{"aggregationRule":{"$ref":0},"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":1},"rules":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":2}}}}', (): object[] => [AggregationRule, meta.ObjectMeta, PolicyRule])

export type ClusterRoleBinding = {
  readonly apiVersion?: 'rbac.authorization.k8s.io/v1'
  readonly kind?: 'ClusterRoleBinding'
  readonly metadata: purekube.NewMetadata
  readonly roleRef: RoleRef
  readonly subjects?: readonly Subject[]
}
export const ClusterRoleBinding = purekube.generatedKind<purekube.WholeObject<{
  readonly roleRef: RoleRef
  readonly subjects?: readonly Subject[]
}, 'Cluster'>, ClusterRoleBinding>({ apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRoleBinding', plural: 'clusterrolebindings', scope: 'Cluster' }, '{"title":"ClusterRoleBinding","type":"object","required":["roleRef"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"roleRef":{"$ref":1},"subjects":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":2}}}}', (): object[] => [meta.ObjectMeta, RoleRef, Subject])

export type PolicyRule = {
  readonly apiGroups?: readonly string[]
  readonly nonResourceURLs?: readonly string[]
  readonly resourceNames?: readonly string[]
  readonly resources?: readonly string[]
  readonly verbs: readonly string[]
}
export const PolicyRule = purekube.generatedCodec<PolicyRule>('PolicyRule', '{"title":"PolicyRule","type":"object","required":["verbs"],"properties":{"apiGroups":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"nonResourceURLs":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"resourceNames":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"resources":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"verbs":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}')

export type Role = {
  readonly apiVersion?: 'rbac.authorization.k8s.io/v1'
  readonly kind?: 'Role'
  readonly metadata: purekube.NewMetadata
  readonly rules?: readonly PolicyRule[]
}
export const Role = purekube.generatedKind<purekube.WholeObject<{
  readonly rules?: readonly PolicyRule[]
}, 'Namespaced'>, Role>({ apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'Role', plural: 'roles', scope: 'Namespaced' }, '{"title":"Role","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"rules":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}}}}', (): object[] => [meta.ObjectMeta, PolicyRule])

export type RoleBinding = {
  readonly apiVersion?: 'rbac.authorization.k8s.io/v1'
  readonly kind?: 'RoleBinding'
  readonly metadata: purekube.NewMetadata
  readonly roleRef: RoleRef
  readonly subjects?: readonly Subject[]
}
export const RoleBinding = purekube.generatedKind<purekube.WholeObject<{
  readonly roleRef: RoleRef
  readonly subjects?: readonly Subject[]
}, 'Namespaced'>, RoleBinding>({ apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'RoleBinding', plural: 'rolebindings', scope: 'Namespaced' }, '{"title":"RoleBinding","type":"object","required":["roleRef"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"roleRef":{"$ref":1},"subjects":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":2}}}}', (): object[] => [meta.ObjectMeta, RoleRef, Subject])

export type RoleRef = {
  readonly apiGroup: string
  readonly kind: string
  readonly name: string
}
export const RoleRef = purekube.generatedCodec<RoleRef>('RoleRef', '{"title":"RoleRef","type":"object","required":["apiGroup","kind","name"],"x-kubernetes-map-type":"atomic","properties":{"apiGroup":{"type":"string"},"kind":{"type":"string"},"name":{"type":"string"}}}')

export type Subject = {
  readonly apiGroup?: string
  readonly kind: string
  readonly name: string
  readonly namespace?: string
}
export const Subject = purekube.generatedCodec<Subject>('Subject', '{"title":"Subject","type":"object","required":["kind","name"],"x-kubernetes-map-type":"atomic","properties":{"apiGroup":{"type":"string"},"kind":{"type":"string"},"name":{"type":"string"},"namespace":{"type":"string"}}}')
