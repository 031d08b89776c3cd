// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as core from './core.js'
import * as meta from './meta.js'

export type Overhead = {
  readonly podFixed?: { readonly [key: string]: purekube.Quantity }
}
export const Overhead = purekube.generatedCodec<Overhead>('Overhead', '{"title":"Overhead","type":"object","properties":{"podFixed":{"type":"object","additionalProperties":{"format":"quantity"}}}}')

export type RuntimeClass = {
  readonly apiVersion?: 'node.k8s.io/v1'
  readonly kind?: 'RuntimeClass'
  readonly metadata: purekube.NewMetadata
  readonly handler: string
  readonly overhead?: Overhead
  readonly scheduling?: Scheduling
}
export const RuntimeClass = purekube.generatedKind<purekube.WholeObject<{
  readonly handler: string
  readonly overhead?: Overhead
  readonly scheduling?: Scheduling
}, 'Cluster'>, RuntimeClass>({ apiVersion: 'node.k8s.io/v1', kind: 'RuntimeClass', plural: 'runtimeclasses', scope: 'Cluster' }, '{"title":"RuntimeClass","type":"object","required":["handler"],"properties":{"apiVersion":{"type":"string"},"handler":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"overhead":{"$ref":1},"scheduling":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, Overhead, Scheduling])

export type Scheduling = {
  readonly nodeSelector?: { readonly [key: string]: string }
  readonly tolerations?: readonly core.Toleration[]
}
export const Scheduling = purekube.generatedCodec<Scheduling>('Scheduling', '{"title":"Scheduling","type":"object","properties":{"nodeSelector":{"type":"object","x-kubernetes-map-type":"atomic","additionalProperties":{"type":"string"}},"tolerations":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [core.Toleration])
