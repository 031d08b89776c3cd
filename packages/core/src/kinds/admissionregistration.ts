// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as meta from './meta.js'

export type AuditAnnotation = {
  readonly key: string
  readonly valueExpression: string
}
export const AuditAnnotation = purekube.generatedCodec<AuditAnnotation>('AuditAnnotation', '{"title":"AuditAnnotation","type":"object","required":["key","valueExpression"],"properties":{"key":{"type":"string"},"valueExpression":{"type":"string"}}}')

export type ExpressionWarning = {
  readonly fieldRef: string
  readonly warning: string
}
export const ExpressionWarning = purekube.generatedCodec<ExpressionWarning>('ExpressionWarning', '{"title":"ExpressionWarning","type":"object","required":["fieldRef","warning"],"properties":{"fieldRef":{"type":"string"},"warning":{"type":"string"}}}')

export type MatchCondition = {
  readonly expression: string
  readonly name: string
}
export const MatchCondition = purekube.generatedCodec<MatchCondition>('MatchCondition', '{"title":"MatchCondition","type":"object","required":["name","expression"],"properties":{"expression":{"type":"string"},"name":{"type":"string","default":""}}}')

export type MatchResources = {
  readonly excludeResourceRules?: readonly NamedRuleWithOperations[]
  readonly matchPolicy?: 'Equivalent' | 'Exact'
  readonly namespaceSelector?: meta.LabelSelector
  readonly objectSelector?: meta.LabelSelector
  readonly resourceRules?: readonly NamedRuleWithOperations[]
}
export const MatchResources = purekube.generatedCodec<MatchResources>('MatchResources', '{"title":"MatchResources","type":"object","x-kubernetes-map-type":"atomic","properties":{"excludeResourceRules":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"matchPolicy":{"type":"string","enum":["Equivalent","Exact"]},"namespaceSelector":{"$ref":1},"objectSelector":{"$ref":1},"resourceRules":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [NamedRuleWithOperations, meta.LabelSelector])

export type MutatingWebhook = {
  readonly admissionReviewVersions: readonly string[]
  readonly clientConfig: WebhookClientConfig
  readonly failurePolicy?: 'Fail' | 'Ignore'
  readonly matchConditions?: readonly MatchCondition[]
  readonly matchPolicy?: 'Equivalent' | 'Exact'
  readonly name: string
  readonly namespaceSelector?: meta.LabelSelector
  readonly objectSelector?: meta.LabelSelector
  readonly reinvocationPolicy?: string
  readonly rules?: readonly RuleWithOperations[]
  readonly sideEffects: 'None' | 'NoneOnDryRun' | 'Some' | 'Unknown'
  readonly timeoutSeconds?: number
}
export const MutatingWebhook = purekube.generatedCodec<MutatingWebhook>('MutatingWebhook', '{"title":"MutatingWebhook","type":"object","required":["name","clientConfig","sideEffects","admissionReviewVersions"],"properties":{"admissionReviewVersions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"clientConfig":{"$ref":0},"failurePolicy":{"type":"string","enum":["Fail","Ignore"]},"matchConditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":1}},"matchPolicy":{"type":"string","enum":["Equivalent","Exact"]},"name":{"type":"string","default":""},"namespaceSelector":{"$ref":2},"objectSelector":{"$ref":2},"reinvocationPolicy":{"type":"string"},"rules":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":3}},"sideEffects":{"type":"string","enum":["None","NoneOnDryRun","Some","Unknown"]},"timeoutSeconds":{"type":"integer","format":"int32"}}}', (): object[] => [WebhookClientConfig, MatchCondition, meta.LabelSelector, RuleWithOperations])

export type MutatingWebhookConfiguration = {
  readonly apiVersion?: 'admissionregistration.k8s.io/v1'
  readonly kind?: 'MutatingWebhookConfiguration'
  readonly metadata: purekube.NewMetadata
  readonly webhooks?: readonly MutatingWebhook[]
}
export const MutatingWebhookConfiguration = purekube.generatedKind<purekube.WholeObject<{
  readonly webhooks?: readonly MutatingWebhook[]
}, 'Cluster'>, MutatingWebhookConfiguration>({ apiVersion: 'admissionregistration.k8s.io/v1', kind: 'MutatingWebhookConfiguration', plural: 'mutatingwebhookconfigurations', scope: 'Cluster' }, '{"title":"MutatingWebhookConfiguration","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"webhooks":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":1}}}}', (): object[] => [meta.ObjectMeta, MutatingWebhook])

export type NamedRuleWithOperations = {
  readonly apiGroups?: readonly string[]
  readonly apiVersions?: readonly string[]
  readonly operations?: readonly ('*' | 'CONNECT' | 'CREATE' | 'DELETE' | 'UPDATE')[]
  readonly resourceNames?: readonly string[]
  readonly resources?: readonly string[]
  readonly scope?: string
}
export const NamedRuleWithOperations = purekube.generatedCodec<NamedRuleWithOperations>('NamedRuleWithOperations', '{"title":"NamedRuleWithOperations","type":"object","x-kubernetes-map-type":"atomic","properties":{"apiGroups":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"apiVersions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"operations":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string","enum":["*","CONNECT","CREATE","DELETE","UPDATE"]}},"resourceNames":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"resources":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"scope":{"type":"string"}}}')

export type ParamKind = {
  readonly apiVersion?: string
  readonly kind?: string
}
export const ParamKind = purekube.generatedCodec<ParamKind>('ParamKind', '{"title":"ParamKind","type":"object","x-kubernetes-map-type":"atomic","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"}}}')

export type ParamRef = {
  readonly name?: string
  readonly namespace?: string
  readonly parameterNotFoundAction?: string
  readonly selector?: meta.LabelSelector
}
export const ParamRef = purekube.generatedCodec<ParamRef>('ParamRef', '{"title":"ParamRef","type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"type":"string"},"namespace":{"type":"string"},"parameterNotFoundAction":{"type":"string"},"selector":{"$ref":0}}}', (): object[] => [meta.LabelSelector])

export type RuleWithOperations = {
  readonly apiGroups?: readonly string[]
  readonly apiVersions?: readonly string[]
  readonly operations?: readonly ('*' | 'CONNECT' | 'CREATE' | 'DELETE' | 'UPDATE')[]
  readonly resources?: readonly string[]
  readonly scope?: string
}
export const RuleWithOperations = purekube.generatedCodec<RuleWithOperations>('RuleWithOperations', '{"title":"RuleWithOperations","type":"object","properties":{"apiGroups":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"apiVersions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"operations":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string","enum":["*","CONNECT","CREATE","DELETE","UPDATE"]}},"resources":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"scope":{"type":"string"}}}')

export type ServiceReference = {
  readonly name: string
  readonly namespace: string
  readonly path?: string
  readonly port?: number
}
export const ServiceReference = purekube.generatedCodec<ServiceReference>('ServiceReference', '{"title":"ServiceReference","type":"object","required":["namespace","name"],"properties":{"name":{"type":"string"},"namespace":{"type":"string"},"path":{"type":"string"},"port":{"type":"integer","format":"int32"}}}')

export type TypeChecking = {
  readonly expressionWarnings?: readonly ExpressionWarning[]
}
export const TypeChecking = purekube.generatedCodec<TypeChecking>('TypeChecking', '{"title":"TypeChecking","type":"object","properties":{"expressionWarnings":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [ExpressionWarning])

export type ValidatingAdmissionPolicy = {
  readonly apiVersion?: 'admissionregistration.k8s.io/v1'
  readonly kind?: 'ValidatingAdmissionPolicy'
  readonly metadata: purekube.NewMetadata
  readonly spec?: ValidatingAdmissionPolicySpec
  readonly status?: purekube.WrittenStatus<ValidatingAdmissionPolicyStatus>
}
export const ValidatingAdmissionPolicy = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: ValidatingAdmissionPolicySpec
  readonly status?: ValidatingAdmissionPolicyStatus
}, 'Cluster'>, ValidatingAdmissionPolicy>({ apiVersion: 'admissionregistration.k8s.io/v1', kind: 'ValidatingAdmissionPolicy', plural: 'validatingadmissionpolicies', scope: 'Cluster' }, '{"title":"ValidatingAdmissionPolicy","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, ValidatingAdmissionPolicySpec, ValidatingAdmissionPolicyStatus])

export type ValidatingAdmissionPolicyBinding = {
  readonly apiVersion?: 'admissionregistration.k8s.io/v1'
  readonly kind?: 'ValidatingAdmissionPolicyBinding'
  readonly metadata: purekube.NewMetadata
  readonly spec?: ValidatingAdmissionPolicyBindingSpec
}
export const ValidatingAdmissionPolicyBinding = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: ValidatingAdmissionPolicyBindingSpec
}, 'Cluster'>, ValidatingAdmissionPolicyBinding>({ apiVersion: 'admissionregistration.k8s.io/v1', kind: 'ValidatingAdmissionPolicyBinding', plural: 'validatingadmissionpolicybindings', scope: 'Cluster' }, '{"title":"ValidatingAdmissionPolicyBinding","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, ValidatingAdmissionPolicyBindingSpec])

export type ValidatingAdmissionPolicyBindingSpec = {
  readonly matchResources?: MatchResources
  readonly paramRef?: ParamRef
  readonly policyName?: string
  readonly validationActions?: readonly ('Audit' | 'Deny' | 'Warn')[]
}
export const ValidatingAdmissionPolicyBindingSpec = purekube.generatedCodec<ValidatingAdmissionPolicyBindingSpec>('ValidatingAdmissionPolicyBindingSpec', '{"title":"ValidatingAdmissionPolicyBindingSpec","type":"object","properties":{"matchResources":{"$ref":0},"paramRef":{"$ref":1},"policyName":{"type":"string"},"validationActions":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string","enum":["Audit","Deny","Warn"]}}}}', (): object[] => [MatchResources, ParamRef])

export type ValidatingAdmissionPolicySpec = {
  readonly auditAnnotations?: readonly AuditAnnotation[]
  readonly failurePolicy?: 'Fail' | 'Ignore'
  readonly matchConditions?: readonly MatchCondition[]
  readonly matchConstraints?: MatchResources
  readonly paramKind?: ParamKind
  readonly validations?: readonly Validation[]
  readonly variables?: readonly Variable[]
}
export const ValidatingAdmissionPolicySpec = purekube.generatedCodec<ValidatingAdmissionPolicySpec>('ValidatingAdmissionPolicySpec', '{"title":"ValidatingAdmissionPolicySpec","type":"object","properties":{"auditAnnotations":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"failurePolicy":{"type":"string","enum":["Fail","Ignore"]},"matchConditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":1}},"matchConstraints":{"$ref":2},"paramKind":{"$ref":3},"validations":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":4}},"variables":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":5}}}}', (): object[] => [AuditAnnotation, MatchCondition, MatchResources, ParamKind, Validation, Variable])

export type ValidatingAdmissionPolicyStatus = {
  readonly conditions?: readonly meta.Condition[]
  readonly observedGeneration?: number
  readonly typeChecking?: TypeChecking
}
export const ValidatingAdmissionPolicyStatus = purekube.generatedCodec<ValidatingAdmissionPolicyStatus>('ValidatingAdmissionPolicyStatus', '{"title":"ValidatingAdmissionPolicyStatus","type":"object","properties":{"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}},"observedGeneration":{"type":"integer","format":"int64"},"typeChecking":{"$ref":1}}}', (): object[] => [meta.Condition, TypeChecking])

export type ValidatingWebhook = {
  readonly admissionReviewVersions: readonly string[]
  readonly clientConfig: WebhookClientConfig
  readonly failurePolicy?: 'Fail' | 'Ignore'
  readonly matchConditions?: readonly MatchCondition[]
  readonly matchPolicy?: 'Equivalent' | 'Exact'
  readonly name: string
  readonly namespaceSelector?: meta.LabelSelector
  readonly objectSelector?: meta.LabelSelector
  readonly rules?: readonly RuleWithOperations[]
  readonly sideEffects: 'None' | 'NoneOnDryRun' | 'Some' | 'Unknown'
  readonly timeoutSeconds?: number
}
export const ValidatingWebhook = purekube.generatedCodec<ValidatingWebhook>('ValidatingWebhook', '{"title":"ValidatingWebhook","type":"object","required":["name","clientConfig","sideEffects","admissionReviewVersions"],"properties":{"admissionReviewVersions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"clientConfig":{"$ref":0},"failurePolicy":{"type":"string","enum":["Fail","Ignore"]},"matchConditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":1}},"matchPolicy":{"type":"string","enum":["Equivalent","Exact"]},"name":{"type":"string","default":""},"namespaceSelector":{"$ref":2},"objectSelector":{"$ref":2},"rules":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":3}},"sideEffects":{"type":"string","enum":["None","NoneOnDryRun","Some","Unknown"]},"timeoutSeconds":{"type":"integer","format":"int32"}}}', (): object[] => [WebhookClientConfig, MatchCondition, meta.LabelSelector, RuleWithOperations])

export type ValidatingWebhookConfiguration = {
  readonly apiVersion?: 'admissionregistration.k8s.io/v1'
  readonly kind?: 'ValidatingWebhookConfiguration'
  readonly metadata: purekube.NewMetadata
  readonly webhooks?: readonly ValidatingWebhook[]
}
export const ValidatingWebhookConfiguration = purekube.generatedKind<purekube.WholeObject<{
  readonly webhooks?: readonly ValidatingWebhook[]
}, 'Cluster'>, ValidatingWebhookConfiguration>({ apiVersion: 'admissionregistration.k8s.io/v1', kind: 'ValidatingWebhookConfiguration', plural: 'validatingwebhookconfigurations', scope: 'Cluster' }, '{"title":"ValidatingWebhookConfiguration","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"webhooks":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":1}}}}', (): object[] => [meta.ObjectMeta, ValidatingWebhook])

export type Validation = {
  readonly expression: string
  readonly message?: string
  readonly messageExpression?: string
  readonly reason?: string
}
export const Validation = purekube.generatedCodec<Validation>('Validation', '{"title":"Validation","type":"object","required":["expression"],"properties":{"expression":{"type":"string"},"message":{"type":"string"},"messageExpression":{"type":"string"},"reason":{"type":"string"}}}')

export type Variable = {
  readonly expression: string
  readonly name: string
}
export const Variable = purekube.generatedCodec<Variable>('Variable', '{"title":"Variable","type":"object","required":["name","expression"],"x-kubernetes-map-type":"atomic","properties":{"expression":{"type":"string"},"name":{"type":"string","default":""}}}')

export type WebhookClientConfig = {
  readonly caBundle?: string
  readonly service?: ServiceReference
  readonly url?: string
}
export const WebhookClientConfig = purekube.generatedCodec<WebhookClientConfig>('WebhookClientConfig', '{"title":"WebhookClientConfig","type":"object","properties":{"caBundle":{"type":"string","format":"byte"},"service":{"$ref":0},"url":{"type":"string"}}}', (): object[] => [ServiceReference])
