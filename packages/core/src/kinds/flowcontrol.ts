// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as meta from './meta.js'

export type ExemptPriorityLevelConfiguration = {
  readonly lendablePercent?: number
  readonly nominalConcurrencyShares?: number
}
export const ExemptPriorityLevelConfiguration = purekube.generatedCodec<ExemptPriorityLevelConfiguration>('ExemptPriorityLevelConfiguration', '{"title":"ExemptPriorityLevelConfiguration","type":"object","properties":{"lendablePercent":{"type":"integer","format":"int32"},"nominalConcurrencyShares":{"type":"integer","format":"int32"}}}')

export type FlowDistinguisherMethod = {
  readonly type: string
}
export const FlowDistinguisherMethod = purekube.generatedCodec<FlowDistinguisherMethod>('FlowDistinguisherMethod', '{"title":"FlowDistinguisherMethod","type":"object","required":["type"],"properties":{"type":{"type":"string"}}}')

export type FlowSchema = {
  readonly apiVersion?: 'flowcontrol.apiserver.k8s.io/v1'
  readonly kind?: 'FlowSchema'
  readonly metadata: purekube.NewMetadata
  readonly spec?: FlowSchemaSpec
  readonly status?: purekube.WrittenStatus<FlowSchemaStatus>
}
export const FlowSchema = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: FlowSchemaSpec
  readonly status?: FlowSchemaStatus
}, 'Cluster'>, FlowSchema>({ apiVersion: 'flowcontrol.apiserver.k8s.io/v1', kind: 'FlowSchema', plural: 'flowschemas', scope: 'Cluster' }, '{"title":"FlowSchema","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, FlowSchemaSpec, FlowSchemaStatus])

export type FlowSchemaCondition = {
  readonly lastTransitionTime?: string
  readonly message?: string
  readonly reason?: string
  readonly status?: string
  readonly type?: string
}
export const FlowSchemaCondition = purekube.generatedCodec<FlowSchemaCondition>('FlowSchemaCondition', '{"title":"FlowSchemaCondition","type":"object","properties":{"lastTransitionTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string"}}}')

export type FlowSchemaSpec = {
  readonly distinguisherMethod?: FlowDistinguisherMethod
  readonly matchingPrecedence?: number
  readonly priorityLevelConfiguration: PriorityLevelConfigurationReference
  readonly rules?: readonly PolicyRulesWithSubjects[]
}
export const FlowSchemaSpec = purekube.generatedCodec<FlowSchemaSpec>('FlowSchemaSpec', '{"title":"FlowSchemaSpec","type":"object","required":["priorityLevelConfiguration"],"properties":{"distinguisherMethod":{"$ref":0},"matchingPrecedence":{"type":"integer","format":"int32"},"priorityLevelConfiguration":{"$ref":1},"rules":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":2}}}}', (): object[] => [FlowDistinguisherMethod, PriorityLevelConfigurationReference, PolicyRulesWithSubjects])

export type FlowSchemaStatus = {
  readonly conditions?: readonly FlowSchemaCondition[]
}
export const FlowSchemaStatus = purekube.generatedCodec<FlowSchemaStatus>('FlowSchemaStatus', '{"title":"FlowSchemaStatus","type":"object","properties":{"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}}}}', (): object[] => [FlowSchemaCondition])

export type GroupSubject = {
  readonly name: string
}
export const GroupSubject = purekube.generatedCodec<GroupSubject>('GroupSubject', '{"title":"GroupSubject","type":"object","required":["name"],"properties":{"name":{"type":"string"}}}')

export type LimitResponse = {
  readonly queuing?: QueuingConfiguration
  readonly type: string
}
export const LimitResponse = purekube.generatedCodec<LimitResponse>('LimitResponse', '{"title":"LimitResponse","type":"object","required":["type"],"properties":{"queuing":{"$ref":0},"type":{"type":"string"}}}', (): object[] => [QueuingConfiguration])

export type LimitedPriorityLevelConfiguration = {
  readonly borrowingLimitPercent?: number
  readonly lendablePercent?: number
  readonly limitResponse?: LimitResponse
  readonly nominalConcurrencyShares?: number
}
export const LimitedPriorityLevelConfiguration = purekube.generatedCodec<LimitedPriorityLevelConfiguration>('LimitedPriorityLevelConfiguration', '{"title":"LimitedPriorityLevelConfiguration","type":"object","properties":{"borrowingLimitPercent":{"type":"integer","format":"int32"},"lendablePercent":{"type":"integer","format":"int32"},"limitResponse":{"$ref":0},"nominalConcurrencyShares":{"type":"integer","format":"int32"}}}', (): object[] => [LimitResponse])

export type NonResourcePolicyRule = {
  readonly nonResourceURLs: readonly string[]
  readonly verbs: readonly string[]
}
export const NonResourcePolicyRule = purekube.generatedCodec<NonResourcePolicyRule>('NonResourcePolicyRule', '{"title":"NonResourcePolicyRule","type":"object","required":["verbs","nonResourceURLs"],"properties":{"nonResourceURLs":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}},"verbs":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}}}}')

export type PolicyRulesWithSubjects = {
  readonly nonResourceRules?: readonly NonResourcePolicyRule[]
  readonly resourceRules?: readonly ResourcePolicyRule[]
  readonly subjects: readonly Subject[]
}
export const PolicyRulesWithSubjects = purekube.generatedCodec<PolicyRulesWithSubjects>('PolicyRulesWithSubjects', '{"title":"PolicyRulesWithSubjects","type":"object","required":["subjects"],"properties":{"nonResourceRules":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"resourceRules":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}},"subjects":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":2}}}}', (): object[] => [NonResourcePolicyRule, ResourcePolicyRule, Subject])

export type PriorityLevelConfiguration = {
  readonly apiVersion?: 'flowcontrol.apiserver.k8s.io/v1'
  readonly kind?: 'PriorityLevelConfiguration'
  readonly metadata: purekube.NewMetadata
  readonly spec?: PriorityLevelConfigurationSpec
  readonly status?: purekube.WrittenStatus<PriorityLevelConfigurationStatus>
}
export const PriorityLevelConfiguration = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: PriorityLevelConfigurationSpec
  readonly status?: PriorityLevelConfigurationStatus
}, 'Cluster'>, PriorityLevelConfiguration>({ apiVersion: 'flowcontrol.apiserver.k8s.io/v1', kind: 'PriorityLevelConfiguration', plural: 'prioritylevelconfigurations', scope: 'Cluster' }, '{"title":"PriorityLevelConfiguration","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, PriorityLevelConfigurationSpec, PriorityLevelConfigurationStatus])

export type PriorityLevelConfigurationCondition = {
  readonly lastTransitionTime?: string
  readonly message?: string
  readonly reason?: string
  readonly status?: string
  readonly type?: string
}
export const PriorityLevelConfigurationCondition = purekube.generatedCodec<PriorityLevelConfigurationCondition>('PriorityLevelConfigurationCondition', '{"title":"PriorityLevelConfigurationCondition","type":"object","properties":{"lastTransitionTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string"}}}')

export type PriorityLevelConfigurationReference = {
  readonly name: string
}
export const PriorityLevelConfigurationReference = purekube.generatedCodec<PriorityLevelConfigurationReference>('PriorityLevelConfigurationReference', '{"title":"PriorityLevelConfigurationReference","type":"object","required":["name"],"properties":{"name":{"type":"string"}}}')

export type PriorityLevelConfigurationSpec = {
  readonly exempt?: ExemptPriorityLevelConfiguration
  readonly limited?: LimitedPriorityLevelConfiguration
  readonly type: string
}
export const PriorityLevelConfigurationSpec = purekube.generatedCodec<PriorityLevelConfigurationSpec>('PriorityLevelConfigurationSpec', '{"title":"PriorityLevelConfigurationSpec","type":"object","required":["type"],"properties":{"exempt":{"$ref":0},"limited":{"$ref":1},"type":{"type":"string"}}}', (): object[] => [ExemptPriorityLevelConfiguration, LimitedPriorityLevelConfiguration])

export type PriorityLevelConfigurationStatus = {
  readonly conditions?: readonly PriorityLevelConfigurationCondition[]
}
export const PriorityLevelConfigurationStatus = purekube.generatedCodec<PriorityLevelConfigurationStatus>('PriorityLevelConfigurationStatus', '{"title":"PriorityLevelConfigurationStatus","type":"object","properties":{"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}}}}', (): object[] => [PriorityLevelConfigurationCondition])

export type QueuingConfiguration = {
  readonly handSize?: number
  readonly queueLengthLimit?: number
  readonly queues?: number
}
export const QueuingConfiguration = purekube.generatedCodec<QueuingConfiguration>('QueuingConfiguration', '{"title":"QueuingConfiguration","type":"object","properties":{"handSize":{"type":"integer","format":"int32"},"queueLengthLimit":{"type":"integer","format":"int32"},"queues":{"type":"integer","format":"int32"}}}')

export type ResourcePolicyRule = {
  readonly apiGroups: readonly string[]
  readonly clusterScope?: boolean
  readonly namespaces?: readonly string[]
  readonly resources: readonly string[]
  readonly verbs: readonly string[]
}
export const ResourcePolicyRule = purekube.generatedCodec<ResourcePolicyRule>('ResourcePolicyRule', '{"title":"ResourcePolicyRule","type":"object","required":["verbs","apiGroups","resources"],"properties":{"apiGroups":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}},"clusterScope":{"type":"boolean"},"namespaces":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}},"resources":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}},"verbs":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}}}}')

export type ServiceAccountSubject = {
  readonly name: string
  readonly namespace: string
}
export const ServiceAccountSubject = purekube.generatedCodec<ServiceAccountSubject>('ServiceAccountSubject', '{"title":"ServiceAccountSubject","type":"object","required":["namespace","name"],"properties":{"name":{"type":"string"},"namespace":{"type":"string"}}}')

export type Subject = {
  readonly group?: GroupSubject
  readonly kind: string
  readonly serviceAccount?: ServiceAccountSubject
  readonly user?: UserSubject
}
export const Subject = purekube.generatedCodec<Subject>('Subject', '{"title":"Subject","type":"object","required":["kind"],"properties":{"group":{"$ref":0},"kind":{"type":"string"},"serviceAccount":{"$ref":1},"user":{"$ref":2}}}', (): object[] => [GroupSubject, ServiceAccountSubject, UserSubject])

export type UserSubject = {
  readonly name: string
}
export const UserSubject = purekube.generatedCodec<UserSubject>('UserSubject', '{"title":"UserSubject","type":"object","required":["name"],"properties":{"name":{"type":"string"}}}')
