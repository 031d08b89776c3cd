// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as core from './core.js'
import * as meta from './meta.js'

export type CSIDriver = {
  readonly apiVersion?: 'storage.k8s.io/v1'
  readonly kind?: 'CSIDriver'
  readonly metadata: purekube.NewMetadata
  readonly spec: CSIDriverSpec
}
export const CSIDriver = purekube.generatedKind<purekube.WholeObject<{
  readonly spec: CSIDriverSpec
}, 'Cluster'>, CSIDriver>({ apiVersion: 'storage.k8s.io/v1', kind: 'CSIDriver', plural: 'csidrivers', scope: 'Cluster' }, '{"title":"CSIDriver","type":"object","required":["spec"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, CSIDriverSpec])

export type CSIDriverSpec = {
  readonly attachRequired?: boolean
  readonly fsGroupPolicy?: string
  readonly nodeAllocatableUpdatePeriodSeconds?: number
  readonly podInfoOnMount?: boolean
  readonly requiresRepublish?: boolean
  readonly seLinuxMount?: boolean
  readonly storageCapacity?: boolean
  readonly tokenRequests?: readonly TokenRequest[]
  readonly volumeLifecycleModes?: readonly string[]
}
export const CSIDriverSpec = purekube.generatedCodec<CSIDriverSpec>('CSIDriverSpec', '{"title":"CSIDriverSpec","type":"object","properties":{"attachRequired":{"type":"boolean"},"fsGroupPolicy":{"type":"string"},"nodeAllocatableUpdatePeriodSeconds":{"type":"integer","format":"int64"},"podInfoOnMount":{"type":"boolean"},"requiresRepublish":{"type":"boolean"},"seLinuxMount":{"type":"boolean"},"storageCapacity":{"type":"boolean"},"tokenRequests":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"volumeLifecycleModes":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}}}}', (): object[] => [TokenRequest])

export type CSINode = {
  readonly apiVersion?: 'storage.k8s.io/v1'
  readonly kind?: 'CSINode'
  readonly metadata: purekube.NewMetadata
  readonly spec: CSINodeSpec
}
export const CSINode = purekube.generatedKind<purekube.WholeObject<{
  readonly spec: CSINodeSpec
}, 'Cluster'>, CSINode>({ apiVersion: 'storage.k8s.io/v1', kind: 'CSINode', plural: 'csinodes', scope: 'Cluster' }, '{"title":"CSINode","type":"object","required":["spec"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, CSINodeSpec])

export type CSINodeDriver = {
  readonly allocatable?: VolumeNodeResources
  readonly name: string
  readonly nodeID: string
  readonly topologyKeys?: readonly string[]
}
export const CSINodeDriver = purekube.generatedCodec<CSINodeDriver>('CSINodeDriver', '{"title":"CSINodeDriver","type":"object","required":["name","nodeID"],"properties":{"allocatable":{"$ref":0},"name":{"type":"string","default":""},"nodeID":{"type":"string"},"topologyKeys":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}', (): object[] => [VolumeNodeResources])

export type CSINodeSpec = {
  readonly drivers: readonly CSINodeDriver[]
}
export const CSINodeSpec = purekube.generatedCodec<CSINodeSpec>('CSINodeSpec', '{"title":"CSINodeSpec","type":"object","required":["drivers"],"properties":{"drivers":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":0}}}}', (): object[] => [CSINodeDriver])

export type CSIStorageCapacity = {
  readonly apiVersion?: 'storage.k8s.io/v1'
  readonly kind?: 'CSIStorageCapacity'
  readonly metadata: purekube.NewMetadata
  readonly capacity?: purekube.Quantity
  readonly maximumVolumeSize?: purekube.Quantity
  readonly nodeTopology?: meta.LabelSelector
  readonly storageClassName: string
}
export const CSIStorageCapacity = purekube.generatedKind<purekube.WholeObject<{
  readonly capacity?: purekube.Quantity
  readonly maximumVolumeSize?: purekube.Quantity
  readonly nodeTopology?: meta.LabelSelector
  readonly storageClassName: string
}, 'Namespaced'>, CSIStorageCapacity>({ apiVersion: 'storage.k8s.io/v1', kind: 'CSIStorageCapacity', plural: 'csistoragecapacities', scope: 'Namespaced' }, '{"title":"CSIStorageCapacity","type":"object","required":["storageClassName"],"properties":{"apiVersion":{"type":"string"},"capacity":{"format":"quantity"},"kind":{"type":"string"},"maximumVolumeSize":{"format":"quantity"},"metadata":{"$ref":0},"nodeTopology":{"$ref":1},"storageClassName":{"type":"string"}}}', (): object[] => [meta.ObjectMeta, meta.LabelSelector])

export type StorageClass = {
  readonly apiVersion?: 'storage.k8s.io/v1'
  readonly kind?: 'StorageClass'
  readonly metadata: purekube.NewMetadata
  readonly allowVolumeExpansion?: boolean
  readonly allowedTopologies?: readonly core.TopologySelectorTerm[]
  readonly mountOptions?: readonly string[]
  readonly parameters?: { readonly [key: string]: string }
  readonly provisioner: string
  readonly reclaimPolicy?: 'Delete' | 'Recycle' | 'Retain'
  readonly volumeBindingMode?: 'Immediate' | 'WaitForFirstConsumer'
}
export const StorageClass = purekube.generatedKind<purekube.WholeObject<{
  readonly allowVolumeExpansion?: boolean
  readonly allowedTopologies?: readonly core.TopologySelectorTerm[]
  readonly mountOptions?: readonly string[]
  readonly parameters?: { readonly [key: string]: string }
  readonly provisioner: string
  readonly reclaimPolicy?: 'Delete' | 'Recycle' | 'Retain'
  readonly volumeBindingMode?: 'Immediate' | 'WaitForFirstConsumer'
}, 'Cluster'>, StorageClass>({ apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass', plural: 'storageclasses', scope: 'Cluster' }, '{"title":"StorageClass","type":"object","required":["provisioner"],"properties":{"allowVolumeExpansion":{"type":"boolean"},"allowedTopologies":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":1},"mountOptions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"parameters":{"type":"object","additionalProperties":{"type":"string"}},"provisioner":{"type":"string"},"reclaimPolicy":{"type":"string","enum":["Delete","Recycle","Retain"]},"volumeBindingMode":{"type":"string","enum":["Immediate","WaitForFirstConsumer"]}}}', (): object[] => [core.TopologySelectorTerm, meta.ObjectMeta])

export type TokenRequest = {
  readonly audience: string
  readonly expirationSeconds?: number
}
export const TokenRequest = purekube.generatedCodec<TokenRequest>('TokenRequest', '{"title":"TokenRequest","type":"object","required":["audience"],"properties":{"audience":{"type":"string"},"expirationSeconds":{"type":"integer","format":"int64"}}}')

export type VolumeAttachment = {
  readonly apiVersion?: 'storage.k8s.io/v1'
  readonly kind?: 'VolumeAttachment'
  readonly metadata: purekube.NewMetadata
  readonly spec: VolumeAttachmentSpec
  readonly status?: purekube.WrittenStatus<VolumeAttachmentStatus>
}
export const VolumeAttachment = purekube.generatedKind<purekube.WholeObject<{
  readonly spec: VolumeAttachmentSpec
  readonly status?: VolumeAttachmentStatus
}, 'Cluster'>, VolumeAttachment>({ apiVersion: 'storage.k8s.io/v1', kind: 'VolumeAttachment', plural: 'volumeattachments', scope: 'Cluster' }, '{"title":"VolumeAttachment","type":"object","required":["spec"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, VolumeAttachmentSpec, VolumeAttachmentStatus])

export type VolumeAttachmentSource = {
  readonly inlineVolumeSpec?: core.PersistentVolumeSpec
  readonly persistentVolumeName?: string
}
export const VolumeAttachmentSource = purekube.generatedCodec<VolumeAttachmentSource>('VolumeAttachmentSource', '{"title":"VolumeAttachmentSource","type":"object","properties":{"inlineVolumeSpec":{"$ref":0},"persistentVolumeName":{"type":"string"}}}', (): object[] => [core.PersistentVolumeSpec])

export type VolumeAttachmentSpec = {
  readonly attacher: string
  readonly nodeName: string
  readonly source: VolumeAttachmentSource
}
export const VolumeAttachmentSpec = purekube.generatedCodec<VolumeAttachmentSpec>('VolumeAttachmentSpec', '{"title":"VolumeAttachmentSpec","type":"object","required":["attacher","source","nodeName"],"properties":{"attacher":{"type":"string"},"nodeName":{"type":"string"},"source":{"$ref":0}}}', (): object[] => [VolumeAttachmentSource])

export type VolumeAttachmentStatus = {
  readonly attachError?: VolumeError
  readonly attached: boolean
  readonly attachmentMetadata?: { readonly [key: string]: string }
  readonly detachError?: VolumeError
}
export const VolumeAttachmentStatus = purekube.generatedCodec<VolumeAttachmentStatus>('VolumeAttachmentStatus', '{"title":"VolumeAttachmentStatus","type":"object","required":["attached"],"properties":{"attachError":{"$ref":0},"attached":{"type":"boolean"},"attachmentMetadata":{"type":"object","additionalProperties":{"type":"string"}},"detachError":{"$ref":0}}}', (): object[] => [VolumeError])

export type VolumeAttributesClass = {
  readonly apiVersion?: 'storage.k8s.io/v1'
  readonly kind?: 'VolumeAttributesClass'
  readonly metadata: purekube.NewMetadata
  readonly driverName: string
  readonly parameters?: { readonly [key: string]: string }
}
export const VolumeAttributesClass = purekube.generatedKind<purekube.WholeObject<{
  readonly driverName: string
  readonly parameters?: { readonly [key: string]: string }
}, 'Cluster'>, VolumeAttributesClass>({ apiVersion: 'storage.k8s.io/v1', kind: 'VolumeAttributesClass', plural: 'volumeattributesclasses', scope: 'Cluster' }, '{"title":"VolumeAttributesClass","type":"object","required":["driverName"],"properties":{"apiVersion":{"type":"string"},"driverName":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"parameters":{"type":"object","additionalProperties":{"type":"string"}}}}', (): object[] => [meta.ObjectMeta])

export type VolumeError = {
  readonly errorCode?: number
  readonly message?: string
  readonly time?: string
}
export const VolumeError = purekube.generatedCodec<VolumeError>('VolumeError', '{"title":"VolumeError","type":"object","properties":{"errorCode":{"type":"integer","format":"int32"},"message":{"type":"string"},"time":{"type":"string","format":"date-time"}}}')

export type VolumeNodeResources = {
  readonly count?: number
}
export const VolumeNodeResources = purekube.generatedCodec<VolumeNodeResources>('VolumeNodeResources', '{"title":"VolumeNodeResources","type":"object","properties":{"count":{"type":"integer","format":"int32"}}}')
