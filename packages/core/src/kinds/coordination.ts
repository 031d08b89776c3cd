// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as meta from './meta.js'

export type Lease = {
  readonly apiVersion?: 'coordination.k8s.io/v1'
  readonly kind?: 'Lease'
  readonly metadata: purekube.NewMetadata
  readonly spec?: LeaseSpec
}
export const Lease = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: LeaseSpec
}, 'Namespaced'>, Lease>({ apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', plural: 'leases', scope: 'Namespaced' }, '{"title":"Lease","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, LeaseSpec])

export type LeaseSpec = {
  readonly acquireTime?: string
  readonly holderIdentity?: string
  readonly leaseDurationSeconds?: number
  readonly leaseTransitions?: number
  readonly preferredHolder?: string
  readonly renewTime?: string
  readonly strategy?: string
}
export const LeaseSpec = purekube.generatedCodec<LeaseSpec>('LeaseSpec', '{"title":"LeaseSpec","type":"object","properties":{"acquireTime":{"type":"string","format":"micro-time"},"holderIdentity":{"type":"string"},"leaseDurationSeconds":{"type":"integer","format":"int32"},"leaseTransitions":{"type":"integer","format":"int32"},"preferredHolder":{"type":"string"},"renewTime":{"type":"string","format":"micro-time"},"strategy":{"type":"string"}}}')
