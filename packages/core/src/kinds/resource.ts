// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as core from './core.js'
import * as meta from './meta.js'

export type AllocatedDeviceStatus = {
  readonly conditions?: readonly meta.Condition[]
  readonly data?: purekube.Json
  readonly device: string
  readonly driver: string
  readonly networkData?: NetworkDeviceData
  readonly pool: string
  readonly shareID?: string
}
export const AllocatedDeviceStatus = purekube.generatedCodec<AllocatedDeviceStatus>('AllocatedDeviceStatus', '{"title":"AllocatedDeviceStatus","type":"object","required":["driver","pool","device"],"properties":{"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}},"data":{"x-kubernetes-preserve-unknown-fields":true,"x-kubernetes-map-type":"atomic"},"device":{"type":"string","default":""},"driver":{"type":"string","default":""},"networkData":{"$ref":1},"pool":{"type":"string","default":""},"shareID":{"type":"string"}}}', (): object[] => [meta.Condition, NetworkDeviceData])

export type AllocationResult = {
  readonly allocationTimestamp?: string
  readonly devices?: DeviceAllocationResult
  readonly nodeSelector?: core.NodeSelector
}
export const AllocationResult = purekube.generatedCodec<AllocationResult>('AllocationResult', '{"title":"AllocationResult","type":"object","properties":{"allocationTimestamp":{"type":"string","format":"date-time"},"devices":{"$ref":0},"nodeSelector":{"$ref":1}}}', (): object[] => [DeviceAllocationResult, core.NodeSelector])

export type CELDeviceSelector = {
  readonly expression: string
}
export const CELDeviceSelector = purekube.generatedCodec<CELDeviceSelector>('CELDeviceSelector', '{"title":"CELDeviceSelector","type":"object","required":["expression"],"properties":{"expression":{"type":"string"}}}')

export type CapacityRequestPolicy = {
  readonly default?: purekube.Quantity
  readonly validRange?: CapacityRequestPolicyRange
  readonly validValues?: readonly purekube.Quantity[]
}
export const CapacityRequestPolicy = purekube.generatedCodec<CapacityRequestPolicy>('CapacityRequestPolicy', '{"title":"CapacityRequestPolicy","type":"object","properties":{"default":{"format":"quantity"},"validRange":{"$ref":0},"validValues":{"type":"array","x-kubernetes-list-type":"atomic","items":{"format":"quantity"}}}}', (): object[] => [CapacityRequestPolicyRange])

export type CapacityRequestPolicyRange = {
  readonly max?: purekube.Quantity
  readonly min: purekube.Quantity
  readonly step?: purekube.Quantity
}
export const CapacityRequestPolicyRange = purekube.generatedCodec<CapacityRequestPolicyRange>('CapacityRequestPolicyRange', '{"title":"CapacityRequestPolicyRange","type":"object","required":["min"],"properties":{"max":{"format":"quantity"},"min":{"format":"quantity"},"step":{"format":"quantity"}}}')

export type CapacityRequirements = {
  readonly requests?: { readonly [key: string]: purekube.Quantity }
}
export const CapacityRequirements = purekube.generatedCodec<CapacityRequirements>('CapacityRequirements', '{"title":"CapacityRequirements","type":"object","properties":{"requests":{"type":"object","additionalProperties":{"format":"quantity"}}}}')

export type Counter = {
  readonly value: purekube.Quantity
}
export const Counter = purekube.generatedCodec<Counter>('Counter', '{"title":"Counter","type":"object","required":["value"],"properties":{"value":{"format":"quantity"}}}')

export type CounterSet = {
  readonly counters: { readonly [key: string]: Counter }
  readonly name: string
}
export const CounterSet = purekube.generatedCodec<CounterSet>('CounterSet', '{"title":"CounterSet","type":"object","required":["name","counters"],"properties":{"counters":{"type":"object","additionalProperties":{"$ref":0}},"name":{"type":"string"}}}', (): object[] => [Counter])

export type Device = {
  readonly allNodes?: boolean
  readonly allowMultipleAllocations?: boolean
  readonly attributes?: { readonly [key: string]: DeviceAttribute }
  readonly bindingConditions?: readonly string[]
  readonly bindingFailureConditions?: readonly string[]
  readonly bindsToNode?: boolean
  readonly capacity?: { readonly [key: string]: DeviceCapacity }
  readonly consumesCounters?: readonly DeviceCounterConsumption[]
  readonly name: string
  readonly nodeName?: string
  readonly nodeSelector?: core.NodeSelector
  readonly taints?: readonly DeviceTaint[]
}
export const Device = purekube.generatedCodec<Device>('Device', '{"title":"Device","type":"object","required":["name"],"properties":{"allNodes":{"type":"boolean"},"allowMultipleAllocations":{"type":"boolean"},"attributes":{"type":"object","additionalProperties":{"$ref":0}},"bindingConditions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"bindingFailureConditions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"bindsToNode":{"type":"boolean"},"capacity":{"type":"object","additionalProperties":{"$ref":1}},"consumesCounters":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":2}},"name":{"type":"string"},"nodeName":{"type":"string"},"nodeSelector":{"$ref":3},"taints":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":4}}}}', (): object[] => [DeviceAttribute, DeviceCapacity, DeviceCounterConsumption, core.NodeSelector, DeviceTaint])

export type DeviceAllocationConfiguration = {
  readonly opaque?: OpaqueDeviceConfiguration
  readonly requests?: readonly string[]
  readonly source: string
}
export const DeviceAllocationConfiguration = purekube.generatedCodec<DeviceAllocationConfiguration>('DeviceAllocationConfiguration', '{"title":"DeviceAllocationConfiguration","type":"object","required":["source"],"properties":{"opaque":{"$ref":0},"requests":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"source":{"type":"string"}}}', (): object[] => [OpaqueDeviceConfiguration])

export type DeviceAllocationResult = {
  readonly config?: readonly DeviceAllocationConfiguration[]
  readonly results?: readonly DeviceRequestAllocationResult[]
}
export const DeviceAllocationResult = purekube.generatedCodec<DeviceAllocationResult>('DeviceAllocationResult', '{"title":"DeviceAllocationResult","type":"object","properties":{"config":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"results":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}}}}', (): object[] => [DeviceAllocationConfiguration, DeviceRequestAllocationResult])

export type DeviceAttribute = {
  readonly bool?: boolean
  readonly int?: number
  readonly string?: string
  readonly version?: string
}
export const DeviceAttribute = purekube.generatedCodec<DeviceAttribute>('DeviceAttribute', '{"title":"DeviceAttribute","type":"object","properties":{"bool":{"type":"boolean"},"int":{"type":"integer","format":"int64"},"string":{"type":"string"},"version":{"type":"string"}}}')

export type DeviceCapacity = {
  readonly requestPolicy?: CapacityRequestPolicy
  readonly value: purekube.Quantity
}
export const DeviceCapacity = purekube.generatedCodec<DeviceCapacity>('DeviceCapacity', '{"title":"DeviceCapacity","type":"object","required":["value"],"properties":{"requestPolicy":{"$ref":0},"value":{"format":"quantity"}}}', (): object[] => [CapacityRequestPolicy])

export type DeviceClaim = {
  readonly config?: readonly DeviceClaimConfiguration[]
  readonly constraints?: readonly DeviceConstraint[]
  readonly requests?: readonly DeviceRequest[]
}
export const DeviceClaim = purekube.generatedCodec<DeviceClaim>('DeviceClaim', '{"title":"DeviceClaim","type":"object","properties":{"config":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"constraints":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}},"requests":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":2}}}}', (): object[] => [DeviceClaimConfiguration, DeviceConstraint, DeviceRequest])

export type DeviceClaimConfiguration = {
  readonly opaque?: OpaqueDeviceConfiguration
  readonly requests?: readonly string[]
}
export const DeviceClaimConfiguration = purekube.generatedCodec<DeviceClaimConfiguration>('DeviceClaimConfiguration', '{"title":"DeviceClaimConfiguration","type":"object","properties":{"opaque":{"$ref":0},"requests":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}', (): object[] => [OpaqueDeviceConfiguration])

export type DeviceClass = {
  readonly apiVersion?: 'resource.k8s.io/v1'
  readonly kind?: 'DeviceClass'
  readonly metadata: purekube.NewMetadata
  readonly spec: DeviceClassSpec
}
export const DeviceClass = purekube.generatedKind<purekube.WholeObject<{
  readonly spec: DeviceClassSpec
}, 'Cluster'>, DeviceClass>({ apiVersion: 'resource.k8s.io/v1', kind: 'DeviceClass', plural: 'deviceclasses', scope: 'Cluster' }, '{"title":"DeviceClass","type":"object","required":["spec"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, DeviceClassSpec])

export type DeviceClassConfiguration = {
  readonly opaque?: OpaqueDeviceConfiguration
}
export const DeviceClassConfiguration = purekube.generatedCodec<DeviceClassConfiguration>('DeviceClassConfiguration', '{"title":"DeviceClassConfiguration","type":"object","properties":{"opaque":{"$ref":0}}}', (): object[] => [OpaqueDeviceConfiguration])

export type DeviceClassSpec = {
  readonly config?: readonly DeviceClassConfiguration[]
  readonly extendedResourceName?: string
  readonly selectors?: readonly DeviceSelector[]
}
export const DeviceClassSpec = purekube.generatedCodec<DeviceClassSpec>('DeviceClassSpec', '{"title":"DeviceClassSpec","type":"object","properties":{"config":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"extendedResourceName":{"type":"string"},"selectors":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}}}}', (): object[] => [DeviceClassConfiguration, DeviceSelector])

export type DeviceConstraint = {
  readonly distinctAttribute?: string
  readonly matchAttribute?: string
  readonly requests?: readonly string[]
}
export const DeviceConstraint = purekube.generatedCodec<DeviceConstraint>('DeviceConstraint', '{"title":"DeviceConstraint","type":"object","properties":{"distinctAttribute":{"type":"string"},"matchAttribute":{"type":"string"},"requests":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}')

export type DeviceCounterConsumption = {
  readonly counterSet: string
  readonly counters: { readonly [key: string]: Counter }
}
export const DeviceCounterConsumption = purekube.generatedCodec<DeviceCounterConsumption>('DeviceCounterConsumption', '{"title":"DeviceCounterConsumption","type":"object","required":["counterSet","counters"],"properties":{"counterSet":{"type":"string"},"counters":{"type":"object","additionalProperties":{"$ref":0}}}}', (): object[] => [Counter])

export type DeviceRequest = {
  readonly exactly?: ExactDeviceRequest
  readonly firstAvailable?: readonly DeviceSubRequest[]
  readonly name: string
}
export const DeviceRequest = purekube.generatedCodec<DeviceRequest>('DeviceRequest', '{"title":"DeviceRequest","type":"object","required":["name"],"properties":{"exactly":{"$ref":0},"firstAvailable":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}},"name":{"type":"string"}}}', (): object[] => [ExactDeviceRequest, DeviceSubRequest])

export type DeviceRequestAllocationResult = {
  readonly adminAccess?: boolean
  readonly bindingConditions?: readonly string[]
  readonly bindingFailureConditions?: readonly string[]
  readonly consumedCapacity?: { readonly [key: string]: purekube.Quantity }
  readonly device: string
  readonly driver: string
  readonly pool: string
  readonly request: string
  readonly shareID?: string
  readonly tolerations?: readonly DeviceToleration[]
}
export const DeviceRequestAllocationResult = purekube.generatedCodec<DeviceRequestAllocationResult>('DeviceRequestAllocationResult', '{"title":"DeviceRequestAllocationResult","type":"object","required":["request","driver","pool","device"],"properties":{"adminAccess":{"type":"boolean"},"bindingConditions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"bindingFailureConditions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"consumedCapacity":{"type":"object","additionalProperties":{"format":"quantity"}},"device":{"type":"string"},"driver":{"type":"string"},"pool":{"type":"string"},"request":{"type":"string"},"shareID":{"type":"string"},"tolerations":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [DeviceToleration])

export type DeviceSelector = {
  readonly cel?: CELDeviceSelector
}
export const DeviceSelector = purekube.generatedCodec<DeviceSelector>('DeviceSelector', '{"title":"DeviceSelector","type":"object","properties":{"cel":{"$ref":0}}}', (): object[] => [CELDeviceSelector])

export type DeviceSubRequest = {
  readonly allocationMode?: string
  readonly capacity?: CapacityRequirements
  readonly count?: number
  readonly deviceClassName: string
  readonly name: string
  readonly selectors?: readonly DeviceSelector[]
  readonly tolerations?: readonly DeviceToleration[]
}
export const DeviceSubRequest = purekube.generatedCodec<DeviceSubRequest>('DeviceSubRequest', '{"title":"DeviceSubRequest","type":"object","required":["name","deviceClassName"],"properties":{"allocationMode":{"type":"string"},"capacity":{"$ref":0},"count":{"type":"integer","format":"int64"},"deviceClassName":{"type":"string"},"name":{"type":"string"},"selectors":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}},"tolerations":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":2}}}}', (): object[] => [CapacityRequirements, DeviceSelector, DeviceToleration])

export type DeviceTaint = {
  readonly effect: 'NoExecute' | 'NoSchedule'
  readonly key: string
  readonly timeAdded?: string
  readonly value?: string
}
export const DeviceTaint = purekube.generatedCodec<DeviceTaint>('DeviceTaint', '{"title":"DeviceTaint","type":"object","required":["key","effect"],"properties":{"effect":{"type":"string","enum":["NoExecute","NoSchedule"]},"key":{"type":"string"},"timeAdded":{"type":"string","format":"date-time"},"value":{"type":"string"}}}')

export type DeviceToleration = {
  readonly effect?: 'NoExecute' | 'NoSchedule'
  readonly key?: string
  readonly operator?: 'Equal' | 'Exists'
  readonly tolerationSeconds?: number
  readonly value?: string
}
export const DeviceToleration = purekube.generatedCodec<DeviceToleration>('DeviceToleration', '{"title":"DeviceToleration","type":"object","properties":{"effect":{"type":"string","enum":["NoExecute","NoSchedule"]},"key":{"type":"string"},"operator":{"type":"string","enum":["Equal","Exists"],"default":"Equal"},"tolerationSeconds":{"type":"integer","format":"int64"},"value":{"type":"string"}}}')

export type ExactDeviceRequest = {
  readonly adminAccess?: boolean
  readonly allocationMode?: string
  readonly capacity?: CapacityRequirements
  readonly count?: number
  readonly deviceClassName: string
  readonly selectors?: readonly DeviceSelector[]
  readonly tolerations?: readonly DeviceToleration[]
}
export const ExactDeviceRequest = purekube.generatedCodec<ExactDeviceRequest>('ExactDeviceRequest', '{"title":"ExactDeviceRequest","type":"object","required":["deviceClassName"],"properties":{"adminAccess":{"type":"boolean"},"allocationMode":{"type":"string"},"capacity":{"$ref":0},"count":{"type":"integer","format":"int64"},"deviceClassName":{"type":"string"},"selectors":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}},"tolerations":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":2}}}}', (): object[] => [CapacityRequirements, DeviceSelector, DeviceToleration])

export type NetworkDeviceData = {
  readonly hardwareAddress?: string
  readonly interfaceName?: string
  readonly ips?: readonly string[]
}
export const NetworkDeviceData = purekube.generatedCodec<NetworkDeviceData>('NetworkDeviceData', '{"title":"NetworkDeviceData","type":"object","properties":{"hardwareAddress":{"type":"string"},"interfaceName":{"type":"string"},"ips":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}')

export type OpaqueDeviceConfiguration = {
  readonly driver: string
  readonly parameters: purekube.Json
}
export const OpaqueDeviceConfiguration = purekube.generatedCodec<OpaqueDeviceConfiguration>('OpaqueDeviceConfiguration', '{"title":"OpaqueDeviceConfiguration","type":"object","required":["driver","parameters"],"properties":{"driver":{"type":"string"},"parameters":{"x-kubernetes-preserve-unknown-fields":true,"x-kubernetes-map-type":"atomic"}}}')

export type ResourceClaim = {
  readonly apiVersion?: 'resource.k8s.io/v1'
  readonly kind?: 'ResourceClaim'
  readonly metadata: purekube.NewMetadata
  readonly spec: ResourceClaimSpec
  readonly status?: purekube.WrittenStatus<ResourceClaimStatus>
}
export const ResourceClaim = purekube.generatedKind<purekube.WholeObject<{
  readonly spec: ResourceClaimSpec
  readonly status?: ResourceClaimStatus
}, 'Namespaced'>, ResourceClaim>({ apiVersion: 'resource.k8s.io/v1', kind: 'ResourceClaim', plural: 'resourceclaims', scope: 'Namespaced' }, '{"title":"ResourceClaim","type":"object","required":["spec"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, ResourceClaimSpec, ResourceClaimStatus])

export type ResourceClaimConsumerReference = {
  readonly apiGroup?: string
  readonly name: string
  readonly resource: string
  readonly uid: string
}
export const ResourceClaimConsumerReference = purekube.generatedCodec<ResourceClaimConsumerReference>('ResourceClaimConsumerReference', '{"title":"ResourceClaimConsumerReference","type":"object","required":["resource","name","uid"],"properties":{"apiGroup":{"type":"string"},"name":{"type":"string"},"resource":{"type":"string"},"uid":{"type":"string","default":""}}}')

export type ResourceClaimSpec = {
  readonly devices?: DeviceClaim
}
export const ResourceClaimSpec = purekube.generatedCodec<ResourceClaimSpec>('ResourceClaimSpec', '{"title":"ResourceClaimSpec","type":"object","properties":{"devices":{"$ref":0}}}', (): object[] => [DeviceClaim])

export type ResourceClaimStatus = {
  readonly allocation?: AllocationResult
  readonly devices?: readonly AllocatedDeviceStatus[]
  readonly reservedFor?: readonly ResourceClaimConsumerReference[]
}
export const ResourceClaimStatus = purekube.generatedCodec<ResourceClaimStatus>('ResourceClaimStatus', '{"title":"ResourceClaimStatus","type":"object","properties":{"allocation":{"$ref":0},"devices":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["driver","device","pool","shareID"],"items":{"$ref":1}},"reservedFor":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["uid"],"items":{"$ref":2}}}}', (): object[] => [AllocationResult, AllocatedDeviceStatus, ResourceClaimConsumerReference])

export type ResourceClaimTemplate = {
  readonly apiVersion?: 'resource.k8s.io/v1'
  readonly kind?: 'ResourceClaimTemplate'
  readonly metadata: purekube.NewMetadata
  readonly spec: ResourceClaimTemplateSpec
}
export const ResourceClaimTemplate = purekube.generatedKind<purekube.WholeObject<{
  readonly spec: ResourceClaimTemplateSpec
}, 'Namespaced'>, ResourceClaimTemplate>({ apiVersion: 'resource.k8s.io/v1', kind: 'ResourceClaimTemplate', plural: 'resourceclaimtemplates', scope: 'Namespaced' }, '{"title":"ResourceClaimTemplate","type":"object","required":["spec"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, ResourceClaimTemplateSpec])

export type ResourceClaimTemplateSpec = {
  readonly metadata?: meta.ObjectMeta
  readonly spec: ResourceClaimSpec
}
export const ResourceClaimTemplateSpec = purekube.generatedCodec<ResourceClaimTemplateSpec>('ResourceClaimTemplateSpec', '{"title":"ResourceClaimTemplateSpec","type":"object","required":["spec"],"properties":{"metadata":{"$ref":0},"spec":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, ResourceClaimSpec])

export type ResourcePool = {
  readonly generation: number
  readonly name: string
  readonly resourceSliceCount: number
}
export const ResourcePool = purekube.generatedCodec<ResourcePool>('ResourcePool', '{"title":"ResourcePool","type":"object","required":["name","generation","resourceSliceCount"],"properties":{"generation":{"type":"integer","format":"int64"},"name":{"type":"string"},"resourceSliceCount":{"type":"integer","format":"int64"}}}')

export type ResourceSlice = {
  readonly apiVersion?: 'resource.k8s.io/v1'
  readonly kind?: 'ResourceSlice'
  readonly metadata: purekube.NewMetadata
  readonly spec: ResourceSliceSpec
}
export const ResourceSlice = purekube.generatedKind<purekube.WholeObject<{
  readonly spec: ResourceSliceSpec
}, 'Cluster'>, ResourceSlice>({ apiVersion: 'resource.k8s.io/v1', kind: 'ResourceSlice', plural: 'resourceslices', scope: 'Cluster' }, '{"title":"ResourceSlice","type":"object","required":["spec"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, ResourceSliceSpec])

export type ResourceSliceSpec = {
  readonly allNodes?: boolean
  readonly devices?: readonly Device[]
  readonly driver: string
  readonly nodeName?: string
  readonly nodeSelector?: core.NodeSelector
  readonly perDeviceNodeSelection?: boolean
  readonly pool: ResourcePool
  readonly sharedCounters?: readonly CounterSet[]
}
export const ResourceSliceSpec = purekube.generatedCodec<ResourceSliceSpec>('ResourceSliceSpec', '{"title":"ResourceSliceSpec","type":"object","required":["driver","pool"],"properties":{"allNodes":{"type":"boolean"},"devices":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"driver":{"type":"string"},"nodeName":{"type":"string"},"nodeSelector":{"$ref":1},"perDeviceNodeSelection":{"type":"boolean"},"pool":{"$ref":2},"sharedCounters":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":3}}}}', (): object[] => [Device, core.NodeSelector, ResourcePool, CounterSet])
