// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as core from './core.js'
import * as meta from './meta.js'

export type HTTPIngressPath = {
  readonly backend: IngressBackend
  readonly path?: string
  readonly pathType: 'Exact' | 'ImplementationSpecific' | 'Prefix'
}
export const HTTPIngressPath = purekube.generatedCodec<HTTPIngressPath>('HTTPIngressPath', '{"title":"HTTPIngressPath","type":"object","required":["pathType","backend"],"properties":{"backend":{"$ref":0},"path":{"type":"string"},"pathType":{"type":"string","enum":["Exact","ImplementationSpecific","Prefix"]}}}', (): object[] => [IngressBackend])

export type HTTPIngressRuleValue = {
  readonly paths: readonly HTTPIngressPath[]
}
export const HTTPIngressRuleValue = purekube.generatedCodec<HTTPIngressRuleValue>('HTTPIngressRuleValue', '{"title":"HTTPIngressRuleValue","type":"object","required":["paths"],"properties":{"paths":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [HTTPIngressPath])

export type IPAddress = {
  readonly apiVersion?: 'networking.k8s.io/v1'
  readonly kind?: 'IPAddress'
  readonly metadata: purekube.NewMetadata
  readonly spec?: IPAddressSpec
}
export const IPAddress = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: IPAddressSpec
}, 'Cluster'>, IPAddress>({ apiVersion: 'networking.k8s.io/v1', kind: 'IPAddress', plural: 'ipaddresses', scope: 'Cluster' }, '{"title":"IPAddress","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, IPAddressSpec])

export type IPAddressSpec = {
  readonly parentRef: ParentReference
}
export const IPAddressSpec = purekube.generatedCodec<IPAddressSpec>('IPAddressSpec', '{"title":"IPAddressSpec","type":"object","required":["parentRef"],"properties":{"parentRef":{"$ref":0}}}', (): object[] => [ParentReference])

export type IPBlock = {
  readonly cidr: string
  readonly except?: readonly string[]
}
export const IPBlock = purekube.generatedCodec<IPBlock>('IPBlock', '{"title":"IPBlock","type":"object","required":["cidr"],"properties":{"cidr":{"type":"string"},"except":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}')

export type Ingress = {
  readonly apiVersion?: 'networking.k8s.io/v1'
  readonly kind?: 'Ingress'
  readonly metadata: purekube.NewMetadata
  readonly spec?: IngressSpec
  readonly status?: purekube.WrittenStatus<IngressStatus>
}
export const Ingress = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: IngressSpec
  readonly status?: IngressStatus
}, 'Namespaced'>, Ingress>({ apiVersion: 'networking.k8s.io/v1', kind: 'Ingress', plural: 'ingresses', scope: 'Namespaced' }, '{"title":"Ingress","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, IngressSpec, IngressStatus])

export type IngressBackend = {
  readonly resource?: core.TypedLocalObjectReference
  readonly service?: IngressServiceBackend
}
export const IngressBackend = purekube.generatedCodec<IngressBackend>('IngressBackend', '{"title":"IngressBackend","type":"object","properties":{"resource":{"$ref":0},"service":{"$ref":1}}}', (): object[] => [core.TypedLocalObjectReference, IngressServiceBackend])

export type IngressClass = {
  readonly apiVersion?: 'networking.k8s.io/v1'
  readonly kind?: 'IngressClass'
  readonly metadata: purekube.NewMetadata
  readonly spec?: IngressClassSpec
}
export const IngressClass = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: IngressClassSpec
}, 'Cluster'>, IngressClass>({ apiVersion: 'networking.k8s.io/v1', kind: 'IngressClass', plural: 'ingressclasses', scope: 'Cluster' }, '{"title":"IngressClass","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, IngressClassSpec])

export type IngressClassParametersReference = {
  readonly apiGroup?: string
  readonly kind: string
  readonly name: string
  readonly namespace?: string
  readonly scope?: string
}
export const IngressClassParametersReference = purekube.generatedCodec<IngressClassParametersReference>('IngressClassParametersReference', '{"title":"IngressClassParametersReference","type":"object","required":["kind","name"],"properties":{"apiGroup":{"type":"string"},"kind":{"type":"string"},"name":{"type":"string"},"namespace":{"type":"string"},"scope":{"type":"string"}}}')

export type IngressClassSpec = {
  readonly controller?: string
  readonly parameters?: IngressClassParametersReference
}
export const IngressClassSpec = purekube.generatedCodec<IngressClassSpec>('IngressClassSpec', '{"title":"IngressClassSpec","type":"object","properties":{"controller":{"type":"string"},"parameters":{"$ref":0}}}', (): object[] => [IngressClassParametersReference])

export type IngressLoadBalancerIngress = {
  readonly hostname?: string
  readonly ip?: string
  readonly ports?: readonly IngressPortStatus[]
}
export const IngressLoadBalancerIngress = purekube.generatedCodec<IngressLoadBalancerIngress>('IngressLoadBalancerIngress', '{"title":"IngressLoadBalancerIngress","type":"object","properties":{"hostname":{"type":"string"},"ip":{"type":"string"},"ports":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [IngressPortStatus])

export type IngressLoadBalancerStatus = {
  readonly ingress?: readonly IngressLoadBalancerIngress[]
}
export const IngressLoadBalancerStatus = purekube.generatedCodec<IngressLoadBalancerStatus>('IngressLoadBalancerStatus', '{"title":"IngressLoadBalancerStatus","type":"object","properties":{"ingress":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [IngressLoadBalancerIngress])

export type IngressPortStatus = {
  readonly error?: string
  readonly port: number
  readonly protocol: 'SCTP' | 'TCP' | 'UDP'
}
export const IngressPortStatus = purekube.generatedCodec<IngressPortStatus>('IngressPortStatus', '{"title":"IngressPortStatus","type":"object","required":["port","protocol"],"properties":{"error":{"type":"string"},"port":{"type":"integer","format":"int32"},"protocol":{"type":"string","enum":["SCTP","TCP","UDP"]}}}')

export type IngressRule = {
  readonly host?: string
  readonly http?: HTTPIngressRuleValue
}
export const IngressRule = purekube.generatedCodec<IngressRule>('IngressRule', '{"title":"IngressRule","type":"object","properties":{"host":{"type":"string"},"http":{"$ref":0}}}', (): object[] => [HTTPIngressRuleValue])

export type IngressServiceBackend = {
  readonly name: string
  readonly port?: ServiceBackendPort
}
export const IngressServiceBackend = purekube.generatedCodec<IngressServiceBackend>('IngressServiceBackend', '{"title":"IngressServiceBackend","type":"object","required":["name"],"properties":{"name":{"type":"string"},"port":{"$ref":0}}}', (): object[] => [ServiceBackendPort])

export type IngressSpec = {
  readonly defaultBackend?: IngressBackend
  readonly ingressClassName?: string
  readonly rules?: readonly IngressRule[]
  readonly tls?: readonly IngressTLS[]
}
export const IngressSpec = purekube.generatedCodec<IngressSpec>('IngressSpec', '{"title":"IngressSpec","type":"object","properties":{"defaultBackend":{"$ref":0},"ingressClassName":{"type":"string"},"rules":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}},"tls":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":2}}}}', (): object[] => [IngressBackend, IngressRule, IngressTLS])

export type IngressStatus = {
  readonly loadBalancer?: IngressLoadBalancerStatus
}
export const IngressStatus = purekube.generatedCodec<IngressStatus>('IngressStatus', '{"title":"IngressStatus","type":"object","properties":{"loadBalancer":{"$ref":0}}}', (): object[] => [IngressLoadBalancerStatus])

export type IngressTLS = {
  readonly hosts?: readonly string[]
  readonly secretName?: string
}
export const IngressTLS = purekube.generatedCodec<IngressTLS>('IngressTLS', '{"title":"IngressTLS","type":"object","properties":{"hosts":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"secretName":{"type":"string"}}}')

export type NetworkPolicy = {
  readonly apiVersion?: 'networking.k8s.io/v1'
  readonly kind?: 'NetworkPolicy'
  readonly metadata: purekube.NewMetadata
  readonly spec?: NetworkPolicySpec
}
export const NetworkPolicy = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: NetworkPolicySpec
}, 'Namespaced'>, NetworkPolicy>({ apiVersion: 'networking.k8s.io/v1', kind: 'NetworkPolicy', plural: 'networkpolicies', scope: 'Namespaced' }, '{"title":"NetworkPolicy","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, NetworkPolicySpec])

export type NetworkPolicyEgressRule = {
  readonly ports?: readonly NetworkPolicyPort[]
  readonly to?: readonly NetworkPolicyPeer[]
}
export const NetworkPolicyEgressRule = purekube.generatedCodec<NetworkPolicyEgressRule>('NetworkPolicyEgressRule', '{"title":"NetworkPolicyEgressRule","type":"object","properties":{"ports":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"to":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}}}}', (): object[] => [NetworkPolicyPort, NetworkPolicyPeer])

export type NetworkPolicyIngressRule = {
  readonly from?: readonly NetworkPolicyPeer[]
  readonly ports?: readonly NetworkPolicyPort[]
}
export const NetworkPolicyIngressRule = purekube.generatedCodec<NetworkPolicyIngressRule>('NetworkPolicyIngressRule', '{"title":"NetworkPolicyIngressRule","type":"object","properties":{"from":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"ports":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}}}}', (): object[] => [NetworkPolicyPeer, NetworkPolicyPort])

export type NetworkPolicyPeer = {
  readonly ipBlock?: IPBlock
  readonly namespaceSelector?: meta.LabelSelector
  readonly podSelector?: meta.LabelSelector
}
export const NetworkPolicyPeer = purekube.generatedCodec<NetworkPolicyPeer>('NetworkPolicyPeer', '{"title":"NetworkPolicyPeer","type":"object","properties":{"ipBlock":{"$ref":0},"namespaceSelector":{"$ref":1},"podSelector":{"$ref":1}}}', (): object[] => [IPBlock, meta.LabelSelector])

export type NetworkPolicyPort = {
  readonly endPort?: number
  readonly port?: purekube.IntOrString
  readonly protocol?: 'SCTP' | 'TCP' | 'UDP'
}
export const NetworkPolicyPort = purekube.generatedCodec<NetworkPolicyPort>('NetworkPolicyPort', '{"title":"NetworkPolicyPort","type":"object","properties":{"endPort":{"type":"integer","format":"int32"},"port":{"x-kubernetes-int-or-string":true},"protocol":{"type":"string","enum":["SCTP","TCP","UDP"]}}}')

export type NetworkPolicySpec = {
  readonly egress?: readonly NetworkPolicyEgressRule[]
  readonly ingress?: readonly NetworkPolicyIngressRule[]
  readonly podSelector?: meta.LabelSelector
  readonly policyTypes?: readonly ('Egress' | 'Ingress')[]
}
export const NetworkPolicySpec = purekube.generatedCodec<NetworkPolicySpec>('NetworkPolicySpec', '{"title":"NetworkPolicySpec","type":"object","properties":{"egress":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"ingress":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}},"podSelector":{"$ref":2},"policyTypes":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string","enum":["Egress","Ingress"]}}}}', (): object[] => [NetworkPolicyEgressRule, NetworkPolicyIngressRule, meta.LabelSelector])

export type ParentReference = {
  readonly group?: string
  readonly name: string
  readonly namespace?: string
  readonly resource: string
}
export const ParentReference = purekube.generatedCodec<ParentReference>('ParentReference', '{"title":"ParentReference","type":"object","required":["resource","name"],"properties":{"group":{"type":"string"},"name":{"type":"string"},"namespace":{"type":"string"},"resource":{"type":"string"}}}')

export type ServiceBackendPort = {
  readonly name?: string
  readonly number?: number
}
export const ServiceBackendPort = purekube.generatedCodec<ServiceBackendPort>('ServiceBackendPort', '{"title":"ServiceBackendPort","type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"type":"string"},"number":{"type":"integer","format":"int32"}}}')

export type ServiceCIDR = {
  readonly apiVersion?: 'networking.k8s.io/v1'
  readonly kind?: 'ServiceCIDR'
  readonly metadata: purekube.NewMetadata
  readonly spec?: ServiceCIDRSpec
  readonly status?: purekube.WrittenStatus<ServiceCIDRStatus>
}
export const ServiceCIDR = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: ServiceCIDRSpec
  readonly status?: ServiceCIDRStatus
}, 'Cluster'>, ServiceCIDR>({ apiVersion: 'networking.k8s.io/v1', kind: 'ServiceCIDR', plural: 'servicecidrs', scope: 'Cluster' }, '{"title":"ServiceCIDR","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, ServiceCIDRSpec, ServiceCIDRStatus])

export type ServiceCIDRSpec = {
  readonly cidrs?: readonly string[]
}
export const ServiceCIDRSpec = purekube.generatedCodec<ServiceCIDRSpec>('ServiceCIDRSpec', '{"title":"ServiceCIDRSpec","type":"object","properties":{"cidrs":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}')

export type ServiceCIDRStatus = {
  readonly conditions?: readonly meta.Condition[]
}
export const ServiceCIDRStatus = purekube.generatedCodec<ServiceCIDRStatus>('ServiceCIDRStatus', '{"title":"ServiceCIDRStatus","type":"object","properties":{"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}}}}', (): object[] => [meta.Condition])
