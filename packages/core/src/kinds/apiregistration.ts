// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as meta from './meta.js'

export type APIService = {
  readonly apiVersion?: 'apiregistration.k8s.io/v1'
  readonly kind?: 'APIService'
  readonly metadata: purekube.NewMetadata
  readonly spec?: APIServiceSpec
  readonly status?: purekube.WrittenStatus<APIServiceStatus>
}
export const APIService = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: APIServiceSpec
  readonly status?: APIServiceStatus
}, 'Cluster'>, APIService>({ apiVersion: 'apiregistration.k8s.io/v1', kind: 'APIService', plural: 'apiservices', scope: 'Cluster' }, '{"title":"APIService","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, APIServiceSpec, APIServiceStatus])

export type APIServiceCondition = {
  readonly lastTransitionTime?: string
  readonly message?: string
  readonly reason?: string
  readonly status: string
  readonly type: string
}
export const APIServiceCondition = purekube.generatedCodec<APIServiceCondition>('APIServiceCondition', '{"title":"APIServiceCondition","type":"object","required":["type","status"],"properties":{"lastTransitionTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string","default":""}}}')

export type APIServiceSpec = {
  readonly caBundle?: string
  readonly group?: string
  readonly groupPriorityMinimum: number
  readonly insecureSkipTLSVerify?: boolean
  readonly service?: ServiceReference
  readonly version?: string
  readonly versionPriority: number
}
export const APIServiceSpec = purekube.generatedCodec<APIServiceSpec>('APIServiceSpec', '{"title":"APIServiceSpec","type":"object","required":["groupPriorityMinimum","versionPriority"],"properties":{"caBundle":{"type":"string","format":"byte","x-kubernetes-list-type":"atomic"},"group":{"type":"string"},"groupPriorityMinimum":{"type":"integer","format":"int32"},"insecureSkipTLSVerify":{"type":"boolean"},"service":{"$ref":0},"version":{"type":"string"},"versionPriority":{"type":"integer","format":"int32"}}}', (): object[] => [ServiceReference])

export type APIServiceStatus = {
  readonly conditions?: readonly APIServiceCondition[]
}
export const APIServiceStatus = purekube.generatedCodec<APIServiceStatus>('APIServiceStatus', '{"title":"APIServiceStatus","type":"object","properties":{"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}}}}', (): object[] => [APIServiceCondition])

export type ServiceReference = {
  readonly name?: string
  readonly namespace?: string
  readonly port?: number
}
export const ServiceReference = purekube.generatedCodec<ServiceReference>('ServiceReference', '{"title":"ServiceReference","type":"object","properties":{"name":{"type":"string"},"namespace":{"type":"string"},"port":{"type":"integer","format":"int32"}}}')
