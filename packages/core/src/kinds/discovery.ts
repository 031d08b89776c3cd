// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as core from './core.js'
import * as meta from './meta.js'

export type Endpoint = {
  readonly addresses: readonly string[]
  readonly conditions?: EndpointConditions
  readonly deprecatedTopology?: { readonly [key: string]: string }
  readonly hints?: EndpointHints
  readonly hostname?: string
  readonly nodeName?: string
  readonly targetRef?: core.ObjectReference
  readonly zone?: string
}
export const Endpoint = purekube.generatedCodec<Endpoint>('Endpoint', '{"title":"Endpoint","type":"object","required":["addresses"],"properties":{"addresses":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}},"conditions":{"$ref":0},"deprecatedTopology":{"type":"object","additionalProperties":{"type":"string"}},"hints":{"$ref":1},"hostname":{"type":"string"},"nodeName":{"type":"string"},"targetRef":{"$ref":2},"zone":{"type":"string"}}}', (): object[] => [EndpointConditions, EndpointHints, core.ObjectReference])

export type EndpointConditions = {
  readonly ready?: boolean
  readonly serving?: boolean
  readonly terminating?: boolean
}
export const EndpointConditions = purekube.generatedCodec<EndpointConditions>('EndpointConditions', '{"title":"EndpointConditions","type":"object","properties":{"ready":{"type":"boolean"},"serving":{"type":"boolean"},"terminating":{"type":"boolean"}}}')

export type EndpointHints = {
  readonly forNodes?: readonly ForNode[]
  readonly forZones?: readonly ForZone[]
}
export const EndpointHints = purekube.generatedCodec<EndpointHints>('EndpointHints', '{"title":"EndpointHints","type":"object","properties":{"forNodes":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"forZones":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}}}}', (): object[] => [ForNode, ForZone])

export type EndpointPort = {
  readonly appProtocol?: string
  readonly name?: string
  readonly port?: number
  readonly protocol?: 'SCTP' | 'TCP' | 'UDP'
}
export const EndpointPort = purekube.generatedCodec<EndpointPort>('EndpointPort', '{"title":"EndpointPort","type":"object","x-kubernetes-map-type":"atomic","properties":{"appProtocol":{"type":"string"},"name":{"type":"string"},"port":{"type":"integer","format":"int32"},"protocol":{"type":"string","enum":["SCTP","TCP","UDP"]}}}')

export type EndpointSlice = {
  readonly apiVersion?: 'discovery.k8s.io/v1'
  readonly kind?: 'EndpointSlice'
  readonly metadata: purekube.NewMetadata
  readonly addressType: 'FQDN' | 'IPv4' | 'IPv6'
  readonly endpoints: readonly Endpoint[]
  readonly ports?: readonly EndpointPort[]
}
export const EndpointSlice = purekube.generatedKind<purekube.WholeObject<{
  readonly addressType: 'FQDN' | 'IPv4' | 'IPv6'
  readonly endpoints: readonly Endpoint[]
  readonly ports?: readonly EndpointPort[]
}, 'Namespaced'>, EndpointSlice>({ apiVersion: 'discovery.k8s.io/v1', kind: 'EndpointSlice', plural: 'endpointslices', scope: 'Namespaced' }, '{"title":"EndpointSlice","type":"object","required":["addressType","endpoints"],"properties":{"addressType":{"type":"string","enum":["FQDN","IPv4","IPv6"]},"apiVersion":{"type":"string"},"endpoints":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"kind":{"type":"string"},"metadata":{"$ref":1},"ports":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":2}}}}', (): object[] => [Endpoint, meta.ObjectMeta, EndpointPort])

export type ForNode = {
  readonly name: string
}
export const ForNode = purekube.generatedCodec<ForNode>('ForNode', '{"title":"ForNode","type":"object","required":["name"],"properties":{"name":{"type":"string"}}}')

export type ForZone = {
  readonly name: string
}
export const ForZone = purekube.generatedCodec<ForZone>('ForZone', '{"title":"ForZone","type":"object","required":["name"],"properties":{"name":{"type":"string"}}}')
