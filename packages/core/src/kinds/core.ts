// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as meta from './meta.js'

export type AWSElasticBlockStoreVolumeSource = {
  readonly fsType?: string
  readonly partition?: number
  readonly readOnly?: boolean
  readonly volumeID: string
}
export const AWSElasticBlockStoreVolumeSource = purekube.generatedCodec<AWSElasticBlockStoreVolumeSource>('AWSElasticBlockStoreVolumeSource', '{"title":"AWSElasticBlockStoreVolumeSource","type":"object","required":["volumeID"],"properties":{"fsType":{"type":"string"},"partition":{"type":"integer","format":"int32"},"readOnly":{"type":"boolean"},"volumeID":{"type":"string"}}}')

export type Affinity = {
  readonly nodeAffinity?: NodeAffinity
  readonly podAffinity?: PodAffinity
  readonly podAntiAffinity?: PodAntiAffinity
}
export const Affinity = purekube.generatedCodec<Affinity>('Affinity', '{"title":"Affinity","type":"object","properties":{"nodeAffinity":{"$ref":0},"podAffinity":{"$ref":1},"podAntiAffinity":{"$ref":2}}}', (): object[] => [NodeAffinity, PodAffinity, PodAntiAffinity])

export type AppArmorProfile = {
  readonly localhostProfile?: string
  readonly type: 'Localhost' | 'RuntimeDefault' | 'Unconfined'
}
export const AppArmorProfile = purekube.generatedCodec<AppArmorProfile>('AppArmorProfile', '{"title":"AppArmorProfile","type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}}')

export type AttachedVolume = {
  readonly devicePath: string
  readonly name: string
}
export const AttachedVolume = purekube.generatedCodec<AttachedVolume>('AttachedVolume', '{"title":"AttachedVolume","type":"object","required":["name","devicePath"],"properties":{"devicePath":{"type":"string"},"name":{"type":"string"}}}')

export type AzureDiskVolumeSource = {
  readonly cachingMode?: 'None' | 'ReadOnly' | 'ReadWrite'
  readonly diskName: string
  readonly diskURI: string
  readonly fsType?: string
  readonly kind?: 'Dedicated' | 'Managed' | 'Shared'
  readonly readOnly?: boolean
}
export const AzureDiskVolumeSource = purekube.generatedCodec<AzureDiskVolumeSource>('AzureDiskVolumeSource', '{"title":"AzureDiskVolumeSource","type":"object","required":["diskName","diskURI"],"properties":{"cachingMode":{"type":"string","enum":["None","ReadOnly","ReadWrite"],"default":"ReadWrite"},"diskName":{"type":"string"},"diskURI":{"type":"string"},"fsType":{"type":"string","default":"ext4"},"kind":{"type":"string","enum":["Dedicated","Managed","Shared"],"default":"Shared"},"readOnly":{"type":"boolean"}}}')

export type AzureFilePersistentVolumeSource = {
  readonly readOnly?: boolean
  readonly secretName: string
  readonly secretNamespace?: string
  readonly shareName: string
}
export const AzureFilePersistentVolumeSource = purekube.generatedCodec<AzureFilePersistentVolumeSource>('AzureFilePersistentVolumeSource', '{"title":"AzureFilePersistentVolumeSource","type":"object","required":["secretName","shareName"],"properties":{"readOnly":{"type":"boolean"},"secretName":{"type":"string"},"secretNamespace":{"type":"string"},"shareName":{"type":"string"}}}')

export type AzureFileVolumeSource = {
  readonly readOnly?: boolean
  readonly secretName: string
  readonly shareName: string
}
export const AzureFileVolumeSource = purekube.generatedCodec<AzureFileVolumeSource>('AzureFileVolumeSource', '{"title":"AzureFileVolumeSource","type":"object","required":["secretName","shareName"],"properties":{"readOnly":{"type":"boolean"},"secretName":{"type":"string"},"shareName":{"type":"string"}}}')

export type Binding = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'Binding'
  readonly metadata: purekube.NewMetadata
  readonly target: ObjectReference
}
export const Binding = purekube.generatedKind<purekube.WholeObject<{
  readonly target: ObjectReference
}, 'Namespaced'>, Binding>({ apiVersion: 'v1', kind: 'Binding', plural: 'bindings', scope: 'Namespaced' }, '{"title":"Binding","type":"object","required":["target"],"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"target":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, ObjectReference])

export type CSIPersistentVolumeSource = {
  readonly controllerExpandSecretRef?: SecretReference
  readonly controllerPublishSecretRef?: SecretReference
  readonly driver: string
  readonly fsType?: string
  readonly nodeExpandSecretRef?: SecretReference
  readonly nodePublishSecretRef?: SecretReference
  readonly nodeStageSecretRef?: SecretReference
  readonly readOnly?: boolean
  readonly volumeAttributes?: { readonly [key: string]: string }
  readonly volumeHandle: string
}
export const CSIPersistentVolumeSource = purekube.generatedCodec<CSIPersistentVolumeSource>('CSIPersistentVolumeSource', '{"title":"CSIPersistentVolumeSource","type":"object","required":["driver","volumeHandle"],"properties":{"controllerExpandSecretRef":{"$ref":0},"controllerPublishSecretRef":{"$ref":0},"driver":{"type":"string"},"fsType":{"type":"string"},"nodeExpandSecretRef":{"$ref":0},"nodePublishSecretRef":{"$ref":0},"nodeStageSecretRef":{"$ref":0},"readOnly":{"type":"boolean"},"volumeAttributes":{"type":"object","additionalProperties":{"type":"string"}},"volumeHandle":{"type":"string"}}}', (): object[] => [SecretReference])

export type CSIVolumeSource = {
  readonly driver: string
  readonly fsType?: string
  readonly nodePublishSecretRef?: LocalObjectReference
  readonly readOnly?: boolean
  readonly volumeAttributes?: { readonly [key: string]: string }
}
export const CSIVolumeSource = purekube.generatedCodec<CSIVolumeSource>('CSIVolumeSource', '{"title":"CSIVolumeSource","type":"object","required":["driver"],"properties":{"driver":{"type":"string"},"fsType":{"type":"string"},"nodePublishSecretRef":{"$ref":0},"readOnly":{"type":"boolean"},"volumeAttributes":{"type":"object","additionalProperties":{"type":"string"}}}}', (): object[] => [LocalObjectReference])

export type Capabilities = {
  readonly add?: readonly string[]
  readonly drop?: readonly string[]
}
export const Capabilities = purekube.generatedCodec<Capabilities>('Capabilities', '{"title":"Capabilities","type":"object","properties":{"add":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"drop":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}')

export type CephFSPersistentVolumeSource = {
  readonly monitors: readonly string[]
  readonly path?: string
  readonly readOnly?: boolean
  readonly secretFile?: string
  readonly secretRef?: SecretReference
  readonly user?: string
}
export const CephFSPersistentVolumeSource = purekube.generatedCodec<CephFSPersistentVolumeSource>('CephFSPersistentVolumeSource', '{"title":"CephFSPersistentVolumeSource","type":"object","required":["monitors"],"properties":{"monitors":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"path":{"type":"string"},"readOnly":{"type":"boolean"},"secretFile":{"type":"string"},"secretRef":{"$ref":0},"user":{"type":"string"}}}', (): object[] => [SecretReference])

export type CephFSVolumeSource = {
  readonly monitors: readonly string[]
  readonly path?: string
  readonly readOnly?: boolean
  readonly secretFile?: string
  readonly secretRef?: LocalObjectReference
  readonly user?: string
}
export const CephFSVolumeSource = purekube.generatedCodec<CephFSVolumeSource>('CephFSVolumeSource', '{"title":"CephFSVolumeSource","type":"object","required":["monitors"],"properties":{"monitors":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"path":{"type":"string"},"readOnly":{"type":"boolean"},"secretFile":{"type":"string"},"secretRef":{"$ref":0},"user":{"type":"string"}}}', (): object[] => [LocalObjectReference])

export type CinderPersistentVolumeSource = {
  readonly fsType?: string
  readonly readOnly?: boolean
  readonly secretRef?: SecretReference
  readonly volumeID: string
}
export const CinderPersistentVolumeSource = purekube.generatedCodec<CinderPersistentVolumeSource>('CinderPersistentVolumeSource', '{"title":"CinderPersistentVolumeSource","type":"object","required":["volumeID"],"properties":{"fsType":{"type":"string"},"readOnly":{"type":"boolean"},"secretRef":{"$ref":0},"volumeID":{"type":"string"}}}', (): object[] => [SecretReference])

export type CinderVolumeSource = {
  readonly fsType?: string
  readonly readOnly?: boolean
  readonly secretRef?: LocalObjectReference
  readonly volumeID: string
}
export const CinderVolumeSource = purekube.generatedCodec<CinderVolumeSource>('CinderVolumeSource', '{"title":"CinderVolumeSource","type":"object","required":["volumeID"],"properties":{"fsType":{"type":"string"},"readOnly":{"type":"boolean"},"secretRef":{"$ref":0},"volumeID":{"type":"string"}}}', (): object[] => [LocalObjectReference])

export type ClientIPConfig = {
  readonly timeoutSeconds?: number
}
export const ClientIPConfig = purekube.generatedCodec<ClientIPConfig>('ClientIPConfig', '{"title":"ClientIPConfig","type":"object","properties":{"timeoutSeconds":{"type":"integer","format":"int32"}}}')

export type ClusterTrustBundleProjection = {
  readonly labelSelector?: meta.LabelSelector
  readonly name?: string
  readonly optional?: boolean
  readonly path: string
  readonly signerName?: string
}
export const ClusterTrustBundleProjection = purekube.generatedCodec<ClusterTrustBundleProjection>('ClusterTrustBundleProjection', '{"title":"ClusterTrustBundleProjection","type":"object","required":["path"],"properties":{"labelSelector":{"$ref":0},"name":{"type":"string"},"optional":{"type":"boolean"},"path":{"type":"string"},"signerName":{"type":"string"}}}', (): object[] => [meta.LabelSelector])

export type ComponentCondition = {
  readonly error?: string
  readonly message?: string
  readonly status: string
  readonly type: string
}
export const ComponentCondition = purekube.generatedCodec<ComponentCondition>('ComponentCondition', '{"title":"ComponentCondition","type":"object","required":["type","status"],"properties":{"error":{"type":"string"},"message":{"type":"string"},"status":{"type":"string"},"type":{"type":"string","default":""}}}')

export type ComponentStatus = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'ComponentStatus'
  readonly metadata: purekube.NewMetadata
  readonly conditions?: readonly ComponentCondition[]
}
export const ComponentStatus = purekube.generatedKind<purekube.WholeObject<{
  readonly conditions?: readonly ComponentCondition[]
}, 'Cluster'>, ComponentStatus>({ apiVersion: 'v1', kind: 'ComponentStatus', plural: 'componentstatuses', scope: 'Cluster' }, '{"title":"ComponentStatus","type":"object","properties":{"apiVersion":{"type":"string"},"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}},"kind":{"type":"string"},"metadata":{"$ref":1}}}', (): object[] => [ComponentCondition, meta.ObjectMeta])

export type ConfigMap = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'ConfigMap'
  readonly metadata: purekube.NewMetadata
  readonly binaryData?: { readonly [key: string]: string }
  readonly data?: { readonly [key: string]: string }
  readonly immutable?: boolean
}
export const ConfigMap = purekube.generatedKind<purekube.WholeObject<{
  readonly binaryData?: { readonly [key: string]: string }
  readonly data?: { readonly [key: string]: string }
  readonly immutable?: boolean
}, 'Namespaced'>, ConfigMap>({ apiVersion: 'v1', kind: 'ConfigMap', plural: 'configmaps', scope: 'Namespaced' }, '{"title":"ConfigMap","type":"object","properties":{"apiVersion":{"type":"string"},"binaryData":{"type":"object","additionalProperties":{"type":"string","format":"byte"}},"data":{"type":"object","additionalProperties":{"type":"string"}},"immutable":{"type":"boolean"},"kind":{"type":"string"},"metadata":{"$ref":0}}}', (): object[] => [meta.ObjectMeta])

export type ConfigMapEnvSource = {
  readonly name?: string
  readonly optional?: boolean
}
export const ConfigMapEnvSource = purekube.generatedCodec<ConfigMapEnvSource>('ConfigMapEnvSource', '{"title":"ConfigMapEnvSource","type":"object","properties":{"name":{"type":"string"},"optional":{"type":"boolean"}}}')

export type ConfigMapKeySelector = {
  readonly key: string
  readonly name?: string
  readonly optional?: boolean
}
export const ConfigMapKeySelector = purekube.generatedCodec<ConfigMapKeySelector>('ConfigMapKeySelector', '{"title":"ConfigMapKeySelector","type":"object","required":["key"],"x-kubernetes-map-type":"atomic","properties":{"key":{"type":"string"},"name":{"type":"string"},"optional":{"type":"boolean"}}}')

export type ConfigMapNodeConfigSource = {
  readonly kubeletConfigKey: string
  readonly name: string
  readonly namespace: string
  readonly resourceVersion?: string
  readonly uid?: string
}
export const ConfigMapNodeConfigSource = purekube.generatedCodec<ConfigMapNodeConfigSource>('ConfigMapNodeConfigSource', '{"title":"ConfigMapNodeConfigSource","type":"object","required":["namespace","name","kubeletConfigKey"],"properties":{"kubeletConfigKey":{"type":"string"},"name":{"type":"string"},"namespace":{"type":"string"},"resourceVersion":{"type":"string"},"uid":{"type":"string"}}}')

export type ConfigMapProjection = {
  readonly items?: readonly KeyToPath[]
  readonly name?: string
  readonly optional?: boolean
}
export const ConfigMapProjection = purekube.generatedCodec<ConfigMapProjection>('ConfigMapProjection', '{"title":"ConfigMapProjection","type":"object","properties":{"items":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"name":{"type":"string"},"optional":{"type":"boolean"}}}', (): object[] => [KeyToPath])

export type ConfigMapVolumeSource = {
  readonly defaultMode?: number
  readonly items?: readonly KeyToPath[]
  readonly name?: string
  readonly optional?: boolean
}
export const ConfigMapVolumeSource = purekube.generatedCodec<ConfigMapVolumeSource>('ConfigMapVolumeSource', '{"title":"ConfigMapVolumeSource","type":"object","properties":{"defaultMode":{"type":"integer","format":"int32"},"items":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"name":{"type":"string"},"optional":{"type":"boolean"}}}', (): object[] => [KeyToPath])

export type Container = {
  readonly args?: readonly string[]
  readonly command?: readonly string[]
  readonly env?: readonly EnvVar[]
  readonly envFrom?: readonly EnvFromSource[]
  readonly image?: string
  readonly imagePullPolicy?: 'Always' | 'IfNotPresent' | 'Never'
  readonly lifecycle?: Lifecycle
  readonly livenessProbe?: Probe
  readonly name: string
  readonly ports?: readonly ContainerPort[]
  readonly readinessProbe?: Probe
  readonly resizePolicy?: readonly ContainerResizePolicy[]
  readonly resources?: ResourceRequirements
  readonly restartPolicy?: string
  readonly restartPolicyRules?: readonly ContainerRestartRule[]
  readonly securityContext?: SecurityContext
  readonly startupProbe?: Probe
  readonly stdin?: boolean
  readonly stdinOnce?: boolean
  readonly terminationMessagePath?: string
  readonly terminationMessagePolicy?: 'FallbackToLogsOnError' | 'File'
  readonly tty?: boolean
  readonly volumeDevices?: readonly VolumeDevice[]
  readonly volumeMounts?: readonly VolumeMount[]
  readonly workingDir?: string
}
export const Container = purekube.generatedCodec<Container>('Container', '{"title":"Container","type":"object","required":["name"],"properties":{"args":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"command":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"env":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":0}},"envFrom":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}},"image":{"type":"string"},"imagePullPolicy":{"type":"string","enum":["Always","IfNotPresent","Never"]},"lifecycle":{"$ref":2},"livenessProbe":{"$ref":3},"name":{"type":"string","default":""},"ports":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["containerPort","protocol"],"items":{"$ref":4}},"readinessProbe":{"$ref":3},"resizePolicy":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":5}},"resources":{"$ref":6},"restartPolicy":{"type":"string"},"restartPolicyRules":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":7}},"securityContext":{"$ref":8},"startupProbe":{"$ref":3},"stdin":{"type":"boolean"},"stdinOnce":{"type":"boolean"},"terminationMessagePath":{"type":"string"},"terminationMessagePolicy":{"type":"string","enum":["FallbackToLogsOnError","File"]},"tty":{"type":"boolean"},"volumeDevices":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["devicePath"],"items":{"$ref":9}},"volumeMounts":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["mountPath"],"items":{"$ref":10}},"workingDir":{"type":"string"}}}', (): object[] => [EnvVar, EnvFromSource, Lifecycle, Probe, ContainerPort, ContainerResizePolicy, ResourceRequirements, ContainerRestartRule, SecurityContext, VolumeDevice, VolumeMount])

export type ContainerExtendedResourceRequest = {
  readonly containerName: string
  readonly requestName: string
  readonly resourceName: string
}
export const ContainerExtendedResourceRequest = purekube.generatedCodec<ContainerExtendedResourceRequest>('ContainerExtendedResourceRequest', '{"title":"ContainerExtendedResourceRequest","type":"object","required":["containerName","resourceName","requestName"],"properties":{"containerName":{"type":"string"},"requestName":{"type":"string"},"resourceName":{"type":"string"}}}')

export type ContainerImage = {
  readonly names?: readonly string[]
  readonly sizeBytes?: number
}
export const ContainerImage = purekube.generatedCodec<ContainerImage>('ContainerImage', '{"title":"ContainerImage","type":"object","properties":{"names":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"sizeBytes":{"type":"integer","format":"int64"}}}')

export type ContainerPort = {
  readonly containerPort: number
  readonly hostIP?: string
  readonly hostPort?: number
  readonly name?: string
  readonly protocol?: 'SCTP' | 'TCP' | 'UDP'
}
export const ContainerPort = purekube.generatedCodec<ContainerPort>('ContainerPort', '{"title":"ContainerPort","type":"object","required":["containerPort"],"properties":{"containerPort":{"type":"integer","format":"int32","default":0},"hostIP":{"type":"string"},"hostPort":{"type":"integer","format":"int32"},"name":{"type":"string"},"protocol":{"type":"string","enum":["SCTP","TCP","UDP"],"default":"TCP"}}}')

export type ContainerResizePolicy = {
  readonly resourceName: string
  readonly restartPolicy: string
}
export const ContainerResizePolicy = purekube.generatedCodec<ContainerResizePolicy>('ContainerResizePolicy', '{"title":"ContainerResizePolicy","type":"object","required":["resourceName","restartPolicy"],"properties":{"resourceName":{"type":"string"},"restartPolicy":{"type":"string"}}}')

export type ContainerRestartRule = {
  readonly action: string
  readonly exitCodes?: ContainerRestartRuleOnExitCodes
}
export const ContainerRestartRule = purekube.generatedCodec<ContainerRestartRule>('ContainerRestartRule', '{"title":"ContainerRestartRule","type":"object","required":["action"],"properties":{"action":{"type":"string"},"exitCodes":{"$ref":0}}}', (): object[] => [ContainerRestartRuleOnExitCodes])

export type ContainerRestartRuleOnExitCodes = {
  readonly operator: string
  readonly values?: readonly number[]
}
export const ContainerRestartRuleOnExitCodes = purekube.generatedCodec<ContainerRestartRuleOnExitCodes>('ContainerRestartRuleOnExitCodes', '{"title":"ContainerRestartRuleOnExitCodes","type":"object","required":["operator"],"properties":{"operator":{"type":"string"},"values":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"integer","format":"int32"}}}}')

export type ContainerState = {
  readonly running?: ContainerStateRunning
  readonly terminated?: ContainerStateTerminated
  readonly waiting?: ContainerStateWaiting
}
export const ContainerState = purekube.generatedCodec<ContainerState>('ContainerState', '{"title":"ContainerState","type":"object","properties":{"running":{"$ref":0},"terminated":{"$ref":1},"waiting":{"$ref":2}}}', (): object[] => [ContainerStateRunning, ContainerStateTerminated, ContainerStateWaiting])

export type ContainerStateRunning = {
  readonly startedAt?: string
}
export const ContainerStateRunning = purekube.generatedCodec<ContainerStateRunning>('ContainerStateRunning', '{"title":"ContainerStateRunning","type":"object","properties":{"startedAt":{"type":"string","format":"date-time"}}}')

export type ContainerStateTerminated = {
  readonly containerID?: string
  readonly exitCode: number
  readonly finishedAt?: string
  readonly message?: string
  readonly reason?: string
  readonly signal?: number
  readonly startedAt?: string
}
export const ContainerStateTerminated = purekube.generatedCodec<ContainerStateTerminated>('ContainerStateTerminated', '{"title":"ContainerStateTerminated","type":"object","required":["exitCode"],"properties":{"containerID":{"type":"string"},"exitCode":{"type":"integer","format":"int32"},"finishedAt":{"type":"string","format":"date-time"},"message":{"type":"string"},"reason":{"type":"string"},"signal":{"type":"integer","format":"int32"},"startedAt":{"type":"string","format":"date-time"}}}')

export type ContainerStateWaiting = {
  readonly message?: string
  readonly reason?: string
}
export const ContainerStateWaiting = purekube.generatedCodec<ContainerStateWaiting>('ContainerStateWaiting', '{"title":"ContainerStateWaiting","type":"object","properties":{"message":{"type":"string"},"reason":{"type":"string"}}}')

export type ContainerStatus = {
  readonly allocatedResources?: { readonly [key: string]: purekube.Quantity }
  readonly allocatedResourcesStatus?: readonly ResourceStatus[]
  readonly containerID?: string
  readonly image: string
  readonly imageID: string
  readonly lastState?: ContainerState
  readonly name: string
  readonly ready: boolean
  readonly resources?: ResourceRequirements
  readonly restartCount: number
  readonly started?: boolean
  readonly state?: ContainerState
  readonly stopSignal?: 'SIGABRT' | 'SIGALRM' | 'SIGBUS' | 'SIGCHLD' | 'SIGCLD' | 'SIGCONT' | 'SIGFPE' | 'SIGHUP' | 'SIGILL' | 'SIGINT' | 'SIGIO' | 'SIGIOT' | 'SIGKILL' | 'SIGPIPE' | 'SIGPOLL' | 'SIGPROF' | 'SIGPWR' | 'SIGQUIT' | 'SIGRTMAX' | 'SIGRTMAX-1' | 'SIGRTMAX-10' | 'SIGRTMAX-11' | 'SIGRTMAX-12' | 'SIGRTMAX-13' | 'SIGRTMAX-14' | 'SIGRTMAX-2' | 'SIGRTMAX-3' | 'SIGRTMAX-4' | 'SIGRTMAX-5' | 'SIGRTMAX-6' | 'SIGRTMAX-7' | 'SIGRTMAX-8' | 'SIGRTMAX-9' | 'SIGRTMIN' | 'SIGRTMIN+1' | 'SIGRTMIN+10' | 'SIGRTMIN+11' | 'SIGRTMIN+12' | 'SIGRTMIN+13' | 'SIGRTMIN+14' | 'SIGRTMIN+15' | 'SIGRTMIN+2' | 'SIGRTMIN+3' | 'SIGRTMIN+4' | 'SIGRTMIN+5' | 'SIGRTMIN+6' | 'SIGRTMIN+7' | 'SIGRTMIN+8' | 'SIGRTMIN+9' | 'SIGSEGV' | 'SIGSTKFLT' | 'SIGSTOP' | 'SIGSYS' | 'SIGTERM' | 'SIGTRAP' | 'SIGTSTP' | 'SIGTTIN' | 'SIGTTOU' | 'SIGURG' | 'SIGUSR1' | 'SIGUSR2' | 'SIGVTALRM' | 'SIGWINCH' | 'SIGXCPU' | 'SIGXFSZ'
  readonly user?: ContainerUser
  readonly volumeMounts?: readonly VolumeMountStatus[]
}
export const ContainerStatus = purekube.generatedCodec<ContainerStatus>('ContainerStatus', '{"title":"ContainerStatus","type":"object","required":["name","ready","restartCount","image","imageID"],"properties":{"allocatedResources":{"type":"object","additionalProperties":{"format":"quantity"}},"allocatedResourcesStatus":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":0}},"containerID":{"type":"string"},"image":{"type":"string"},"imageID":{"type":"string"},"lastState":{"$ref":1},"name":{"type":"string"},"ready":{"type":"boolean"},"resources":{"$ref":2},"restartCount":{"type":"integer","format":"int32"},"started":{"type":"boolean"},"state":{"$ref":1},"stopSignal":{"type":"string","enum":["SIGABRT","SIGALRM","SIGBUS","SIGCHLD","SIGCLD","SIGCONT","SIGFPE","SIGHUP","SIGILL","SIGINT","SIGIO","SIGIOT","SIGKILL","SIGPIPE","SIGPOLL","SIGPROF","SIGPWR","SIGQUIT","SIGRTMAX","SIGRTMAX-1","SIGRTMAX-10","SIGRTMAX-11","SIGRTMAX-12","SIGRTMAX-13","SIGRTMAX-14","SIGRTMAX-2","SIGRTMAX-3","SIGRTMAX-4","SIGRTMAX-5","SIGRTMAX-6","SIGRTMAX-7","SIGRTMAX-8","SIGRTMAX-9","SIGRTMIN","SIGRTMIN+1","SIGRTMIN+10","SIGRTMIN+11","SIGRTMIN+12","SIGRTMIN+13","SIGRTMIN+14","SIGRTMIN+15","SIGRTMIN+2","SIGRTMIN+3","SIGRTMIN+4","SIGRTMIN+5","SIGRTMIN+6","SIGRTMIN+7","SIGRTMIN+8","SIGRTMIN+9","SIGSEGV","SIGSTKFLT","SIGSTOP","SIGSYS","SIGTERM","SIGTRAP","SIGTSTP","SIGTTIN","SIGTTOU","SIGURG","SIGUSR1","SIGUSR2","SIGVTALRM","SIGWINCH","SIGXCPU","SIGXFSZ"]},"user":{"$ref":3},"volumeMounts":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["mountPath"],"items":{"$ref":4}}}}', (): object[] => [ResourceStatus, ContainerState, ResourceRequirements, ContainerUser, VolumeMountStatus])

export type ContainerUser = {
  readonly linux?: LinuxContainerUser
}
export const ContainerUser = purekube.generatedCodec<ContainerUser>('ContainerUser', '{"title":"ContainerUser","type":"object","properties":{"linux":{"$ref":0}}}', (): object[] => [LinuxContainerUser])

export type DaemonEndpoint = {
  readonly Port: number
}
export const DaemonEndpoint = purekube.generatedCodec<DaemonEndpoint>('DaemonEndpoint', '{"title":"DaemonEndpoint","type":"object","required":["Port"],"properties":{"Port":{"type":"integer","format":"int32"}}}')

export type DownwardAPIProjection = {
  readonly items?: readonly DownwardAPIVolumeFile[]
}
export const DownwardAPIProjection = purekube.generatedCodec<DownwardAPIProjection>('DownwardAPIProjection', '{"title":"DownwardAPIProjection","type":"object","properties":{"items":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [DownwardAPIVolumeFile])

export type DownwardAPIVolumeFile = {
  readonly fieldRef?: ObjectFieldSelector
  readonly mode?: number
  readonly path: string
  readonly resourceFieldRef?: ResourceFieldSelector
}
export const DownwardAPIVolumeFile = purekube.generatedCodec<DownwardAPIVolumeFile>('DownwardAPIVolumeFile', '{"title":"DownwardAPIVolumeFile","type":"object","required":["path"],"properties":{"fieldRef":{"$ref":0},"mode":{"type":"integer","format":"int32"},"path":{"type":"string"},"resourceFieldRef":{"$ref":1}}}', (): object[] => [ObjectFieldSelector, ResourceFieldSelector])

export type DownwardAPIVolumeSource = {
  readonly defaultMode?: number
  readonly items?: readonly DownwardAPIVolumeFile[]
}
export const DownwardAPIVolumeSource = purekube.generatedCodec<DownwardAPIVolumeSource>('DownwardAPIVolumeSource', '{"title":"DownwardAPIVolumeSource","type":"object","properties":{"defaultMode":{"type":"integer","format":"int32"},"items":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [DownwardAPIVolumeFile])

export type EmptyDirVolumeSource = {
  readonly medium?: string
  readonly sizeLimit?: purekube.Quantity
}
export const EmptyDirVolumeSource = purekube.generatedCodec<EmptyDirVolumeSource>('EmptyDirVolumeSource', '{"title":"EmptyDirVolumeSource","type":"object","properties":{"medium":{"type":"string"},"sizeLimit":{"format":"quantity"}}}')

export type EndpointAddress = {
  readonly hostname?: string
  readonly ip: string
  readonly nodeName?: string
  readonly targetRef?: ObjectReference
}
export const EndpointAddress = purekube.generatedCodec<EndpointAddress>('EndpointAddress', '{"title":"EndpointAddress","type":"object","required":["ip"],"x-kubernetes-map-type":"atomic","properties":{"hostname":{"type":"string"},"ip":{"type":"string"},"nodeName":{"type":"string"},"targetRef":{"$ref":0}}}', (): object[] => [ObjectReference])

export type EndpointPort = {
  readonly appProtocol?: string
  readonly name?: string
  readonly port: number
  readonly protocol?: 'SCTP' | 'TCP' | 'UDP'
}
export const EndpointPort = purekube.generatedCodec<EndpointPort>('EndpointPort', '{"title":"EndpointPort","type":"object","required":["port"],"x-kubernetes-map-type":"atomic","properties":{"appProtocol":{"type":"string"},"name":{"type":"string"},"port":{"type":"integer","format":"int32"},"protocol":{"type":"string","enum":["SCTP","TCP","UDP"]}}}')

export type EndpointSubset = {
  readonly addresses?: readonly EndpointAddress[]
  readonly notReadyAddresses?: readonly EndpointAddress[]
  readonly ports?: readonly EndpointPort[]
}
export const EndpointSubset = purekube.generatedCodec<EndpointSubset>('EndpointSubset', '{"title":"EndpointSubset","type":"object","properties":{"addresses":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"notReadyAddresses":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"ports":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}}}}', (): object[] => [EndpointAddress, EndpointPort])

export type Endpoints = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'Endpoints'
  readonly metadata: purekube.NewMetadata
  readonly subsets?: readonly EndpointSubset[]
}
export const Endpoints = purekube.generatedKind<purekube.WholeObject<{
  readonly subsets?: readonly EndpointSubset[]
}, 'Namespaced'>, Endpoints>({ apiVersion: 'v1', kind: 'Endpoints', plural: 'endpoints', scope: 'Namespaced' }, '{"title":"Endpoints","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"subsets":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}}}}', (): object[] => [meta.ObjectMeta, EndpointSubset])

export type EnvFromSource = {
  readonly configMapRef?: ConfigMapEnvSource
  readonly prefix?: string
  readonly secretRef?: SecretEnvSource
}
export const EnvFromSource = purekube.generatedCodec<EnvFromSource>('EnvFromSource', '{"title":"EnvFromSource","type":"object","properties":{"configMapRef":{"$ref":0},"prefix":{"type":"string"},"secretRef":{"$ref":1}}}', (): object[] => [ConfigMapEnvSource, SecretEnvSource])

export type EnvVar = {
  readonly name: string
  readonly value?: string
  readonly valueFrom?: EnvVarSource
}
export const EnvVar = purekube.generatedCodec<EnvVar>('EnvVar', '{"title":"EnvVar","type":"object","required":["name"],"properties":{"name":{"type":"string","default":""},"value":{"type":"string"},"valueFrom":{"$ref":0}}}', (): object[] => [EnvVarSource])

export type EnvVarSource = {
  readonly configMapKeyRef?: ConfigMapKeySelector
  readonly fieldRef?: ObjectFieldSelector
  readonly fileKeyRef?: FileKeySelector
  readonly resourceFieldRef?: ResourceFieldSelector
  readonly secretKeyRef?: SecretKeySelector
}
export const EnvVarSource = purekube.generatedCodec<EnvVarSource>('EnvVarSource', '{"title":"EnvVarSource","type":"object","properties":{"configMapKeyRef":{"$ref":0},"fieldRef":{"$ref":1},"fileKeyRef":{"$ref":2},"resourceFieldRef":{"$ref":3},"secretKeyRef":{"$ref":4}}}', (): object[] => [ConfigMapKeySelector, ObjectFieldSelector, FileKeySelector, ResourceFieldSelector, SecretKeySelector])

export type EphemeralContainer = {
  readonly args?: readonly string[]
  readonly command?: readonly string[]
  readonly env?: readonly EnvVar[]
  readonly envFrom?: readonly EnvFromSource[]
  readonly image?: string
  readonly imagePullPolicy?: 'Always' | 'IfNotPresent' | 'Never'
  readonly lifecycle?: Lifecycle
  readonly livenessProbe?: Probe
  readonly name: string
  readonly ports?: readonly ContainerPort[]
  readonly readinessProbe?: Probe
  readonly resizePolicy?: readonly ContainerResizePolicy[]
  readonly resources?: ResourceRequirements
  readonly restartPolicy?: string
  readonly restartPolicyRules?: readonly ContainerRestartRule[]
  readonly securityContext?: SecurityContext
  readonly startupProbe?: Probe
  readonly stdin?: boolean
  readonly stdinOnce?: boolean
  readonly targetContainerName?: string
  readonly terminationMessagePath?: string
  readonly terminationMessagePolicy?: 'FallbackToLogsOnError' | 'File'
  readonly tty?: boolean
  readonly volumeDevices?: readonly VolumeDevice[]
  readonly volumeMounts?: readonly VolumeMount[]
  readonly workingDir?: string
}
export const EphemeralContainer = purekube.generatedCodec<EphemeralContainer>('EphemeralContainer', '{"title":"EphemeralContainer","type":"object","required":["name"],"properties":{"args":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"command":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"env":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":0}},"envFrom":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}},"image":{"type":"string"},"imagePullPolicy":{"type":"string","enum":["Always","IfNotPresent","Never"]},"lifecycle":{"$ref":2},"livenessProbe":{"$ref":3},"name":{"type":"string","default":""},"ports":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["containerPort","protocol"],"items":{"$ref":4}},"readinessProbe":{"$ref":3},"resizePolicy":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":5}},"resources":{"$ref":6},"restartPolicy":{"type":"string"},"restartPolicyRules":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":7}},"securityContext":{"$ref":8},"startupProbe":{"$ref":3},"stdin":{"type":"boolean"},"stdinOnce":{"type":"boolean"},"targetContainerName":{"type":"string"},"terminationMessagePath":{"type":"string"},"terminationMessagePolicy":{"type":"string","enum":["FallbackToLogsOnError","File"]},"tty":{"type":"boolean"},"volumeDevices":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["devicePath"],"items":{"$ref":9}},"volumeMounts":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["mountPath"],"items":{"$ref":10}},"workingDir":{"type":"string"}}}', (): object[] => [EnvVar, EnvFromSource, Lifecycle, Probe, ContainerPort, ContainerResizePolicy, ResourceRequirements, ContainerRestartRule, SecurityContext, VolumeDevice, VolumeMount])

export type EphemeralVolumeSource = {
  readonly volumeClaimTemplate?: PersistentVolumeClaimTemplate
}
export const EphemeralVolumeSource = purekube.generatedCodec<EphemeralVolumeSource>('EphemeralVolumeSource', '{"title":"EphemeralVolumeSource","type":"object","properties":{"volumeClaimTemplate":{"$ref":0}}}', (): object[] => [PersistentVolumeClaimTemplate])

export type Event = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'Event'
  readonly metadata: purekube.NewMetadata
  readonly action?: string
  readonly count?: number
  readonly eventTime?: string
  readonly firstTimestamp?: string
  readonly involvedObject: ObjectReference
  readonly lastTimestamp?: string
  readonly message?: string
  readonly reason?: string
  readonly related?: ObjectReference
  readonly reportingComponent?: string
  readonly reportingInstance?: string
  readonly series?: EventSeries
  readonly source?: EventSource
  readonly type?: string
}
export const Event = purekube.generatedKind<purekube.WholeObject<{
  readonly action?: string
  readonly count?: number
  readonly eventTime?: string
  readonly firstTimestamp?: string
  readonly involvedObject: ObjectReference
  readonly lastTimestamp?: string
  readonly message?: string
  readonly reason?: string
  readonly related?: ObjectReference
  readonly reportingComponent?: string
  readonly reportingInstance?: string
  readonly series?: EventSeries
  readonly source?: EventSource
  readonly type?: string
}, 'Namespaced'>, Event>({ apiVersion: 'v1', kind: 'Event', plural: 'events', scope: 'Namespaced' }, '{"title":"Event","type":"object","required":["metadata","involvedObject"],"properties":{"action":{"type":"string"},"apiVersion":{"type":"string"},"count":{"type":"integer","format":"int32"},"eventTime":{"type":"string","format":"micro-time"},"firstTimestamp":{"type":"string","format":"date-time"},"involvedObject":{"$ref":0},"kind":{"type":"string"},"lastTimestamp":{"type":"string","format":"date-time"},"message":{"type":"string"},"metadata":{"$ref":1},"reason":{"type":"string"},"related":{"$ref":0},"reportingComponent":{"type":"string"},"reportingInstance":{"type":"string"},"series":{"$ref":2},"source":{"$ref":3},"type":{"type":"string"}}}', (): object[] => [ObjectReference, meta.ObjectMeta, EventSeries, EventSource])

export type EventSeries = {
  readonly count?: number
  readonly lastObservedTime?: string
}
export const EventSeries = purekube.generatedCodec<EventSeries>('EventSeries', '{"title":"EventSeries","type":"object","properties":{"count":{"type":"integer","format":"int32"},"lastObservedTime":{"type":"string","format":"micro-time"}}}')

export type EventSource = {
  readonly component?: string
  readonly host?: string
}
export const EventSource = purekube.generatedCodec<EventSource>('EventSource', '{"title":"EventSource","type":"object","properties":{"component":{"type":"string"},"host":{"type":"string"}}}')

export type ExecAction = {
  readonly command?: readonly string[]
}
export const ExecAction = purekube.generatedCodec<ExecAction>('ExecAction', '{"title":"ExecAction","type":"object","properties":{"command":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}')

export type FCVolumeSource = {
  readonly fsType?: string
  readonly lun?: number
  readonly readOnly?: boolean
  readonly targetWWNs?: readonly string[]
  readonly wwids?: readonly string[]
}
export const FCVolumeSource = purekube.generatedCodec<FCVolumeSource>('FCVolumeSource', '{"title":"FCVolumeSource","type":"object","properties":{"fsType":{"type":"string"},"lun":{"type":"integer","format":"int32"},"readOnly":{"type":"boolean"},"targetWWNs":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"wwids":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}')

export type FileKeySelector = {
  readonly key: string
  readonly optional?: boolean
  readonly path: string
  readonly volumeName: string
}
export const FileKeySelector = purekube.generatedCodec<FileKeySelector>('FileKeySelector', '{"title":"FileKeySelector","type":"object","required":["volumeName","path","key"],"x-kubernetes-map-type":"atomic","properties":{"key":{"type":"string"},"optional":{"type":"boolean"},"path":{"type":"string"},"volumeName":{"type":"string"}}}')

export type FlexPersistentVolumeSource = {
  readonly driver: string
  readonly fsType?: string
  readonly options?: { readonly [key: string]: string }
  readonly readOnly?: boolean
  readonly secretRef?: SecretReference
}
export const FlexPersistentVolumeSource = purekube.generatedCodec<FlexPersistentVolumeSource>('FlexPersistentVolumeSource', '{"title":"FlexPersistentVolumeSource","type":"object","required":["driver"],"properties":{"driver":{"type":"string"},"fsType":{"type":"string"},"options":{"type":"object","additionalProperties":{"type":"string"}},"readOnly":{"type":"boolean"},"secretRef":{"$ref":0}}}', (): object[] => [SecretReference])

export type FlexVolumeSource = {
  readonly driver: string
  readonly fsType?: string
  readonly options?: { readonly [key: string]: string }
  readonly readOnly?: boolean
  readonly secretRef?: LocalObjectReference
}
export const FlexVolumeSource = purekube.generatedCodec<FlexVolumeSource>('FlexVolumeSource', '{"title":"FlexVolumeSource","type":"object","required":["driver"],"properties":{"driver":{"type":"string"},"fsType":{"type":"string"},"options":{"type":"object","additionalProperties":{"type":"string"}},"readOnly":{"type":"boolean"},"secretRef":{"$ref":0}}}', (): object[] => [LocalObjectReference])

export type FlockerVolumeSource = {
  readonly datasetName?: string
  readonly datasetUUID?: string
}
export const FlockerVolumeSource = purekube.generatedCodec<FlockerVolumeSource>('FlockerVolumeSource', '{"title":"FlockerVolumeSource","type":"object","properties":{"datasetName":{"type":"string"},"datasetUUID":{"type":"string"}}}')

export type GCEPersistentDiskVolumeSource = {
  readonly fsType?: string
  readonly partition?: number
  readonly pdName: string
  readonly readOnly?: boolean
}
export const GCEPersistentDiskVolumeSource = purekube.generatedCodec<GCEPersistentDiskVolumeSource>('GCEPersistentDiskVolumeSource', '{"title":"GCEPersistentDiskVolumeSource","type":"object","required":["pdName"],"properties":{"fsType":{"type":"string"},"partition":{"type":"integer","format":"int32"},"pdName":{"type":"string"},"readOnly":{"type":"boolean"}}}')

export type GRPCAction = {
  readonly port: number
  readonly service?: string
}
export const GRPCAction = purekube.generatedCodec<GRPCAction>('GRPCAction', '{"title":"GRPCAction","type":"object","required":["port"],"properties":{"port":{"type":"integer","format":"int32"},"service":{"type":"string"}}}')

export type GitRepoVolumeSource = {
  readonly directory?: string
  readonly repository: string
  readonly revision?: string
}
export const GitRepoVolumeSource = purekube.generatedCodec<GitRepoVolumeSource>('GitRepoVolumeSource', '{"title":"GitRepoVolumeSource","type":"object","required":["repository"],"properties":{"directory":{"type":"string"},"repository":{"type":"string"},"revision":{"type":"string"}}}')

export type GlusterfsPersistentVolumeSource = {
  readonly endpoints: string
  readonly endpointsNamespace?: string
  readonly path: string
  readonly readOnly?: boolean
}
export const GlusterfsPersistentVolumeSource = purekube.generatedCodec<GlusterfsPersistentVolumeSource>('GlusterfsPersistentVolumeSource', '{"title":"GlusterfsPersistentVolumeSource","type":"object","required":["endpoints","path"],"properties":{"endpoints":{"type":"string"},"endpointsNamespace":{"type":"string"},"path":{"type":"string"},"readOnly":{"type":"boolean"}}}')

export type GlusterfsVolumeSource = {
  readonly endpoints: string
  readonly path: string
  readonly readOnly?: boolean
}
export const GlusterfsVolumeSource = purekube.generatedCodec<GlusterfsVolumeSource>('GlusterfsVolumeSource', '{"title":"GlusterfsVolumeSource","type":"object","required":["endpoints","path"],"properties":{"endpoints":{"type":"string"},"path":{"type":"string"},"readOnly":{"type":"boolean"}}}')

export type HTTPGetAction = {
  readonly host?: string
  readonly httpHeaders?: readonly HTTPHeader[]
  readonly path?: string
  readonly port: purekube.IntOrString
  readonly scheme?: 'HTTP' | 'HTTPS'
}
export const HTTPGetAction = purekube.generatedCodec<HTTPGetAction>('HTTPGetAction', '{"title":"HTTPGetAction","type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"path":{"type":"string"},"port":{"x-kubernetes-int-or-string":true},"scheme":{"type":"string","enum":["HTTP","HTTPS"]}}}', (): object[] => [HTTPHeader])

export type HTTPHeader = {
  readonly name: string
  readonly value: string
}
export const HTTPHeader = purekube.generatedCodec<HTTPHeader>('HTTPHeader', '{"title":"HTTPHeader","type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}')

export type HostAlias = {
  readonly hostnames?: readonly string[]
  readonly ip: string
}
export const HostAlias = purekube.generatedCodec<HostAlias>('HostAlias', '{"title":"HostAlias","type":"object","required":["ip"],"properties":{"hostnames":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"ip":{"type":"string","default":""}}}')

export type HostIP = {
  readonly ip: string
}
export const HostIP = purekube.generatedCodec<HostIP>('HostIP', '{"title":"HostIP","type":"object","required":["ip"],"properties":{"ip":{"type":"string"}}}')

export type HostPathVolumeSource = {
  readonly path: string
  readonly type?: '' | 'BlockDevice' | 'CharDevice' | 'Directory' | 'DirectoryOrCreate' | 'File' | 'FileOrCreate' | 'Socket'
}
export const HostPathVolumeSource = purekube.generatedCodec<HostPathVolumeSource>('HostPathVolumeSource', '{"title":"HostPathVolumeSource","type":"object","required":["path"],"properties":{"path":{"type":"string"},"type":{"type":"string","enum":["","BlockDevice","CharDevice","Directory","DirectoryOrCreate","File","FileOrCreate","Socket"]}}}')

export type ISCSIPersistentVolumeSource = {
  readonly chapAuthDiscovery?: boolean
  readonly chapAuthSession?: boolean
  readonly fsType?: string
  readonly initiatorName?: string
  readonly iqn: string
  readonly iscsiInterface?: string
  readonly lun: number
  readonly portals?: readonly string[]
  readonly readOnly?: boolean
  readonly secretRef?: SecretReference
  readonly targetPortal: string
}
export const ISCSIPersistentVolumeSource = purekube.generatedCodec<ISCSIPersistentVolumeSource>('ISCSIPersistentVolumeSource', '{"title":"ISCSIPersistentVolumeSource","type":"object","required":["targetPortal","iqn","lun"],"properties":{"chapAuthDiscovery":{"type":"boolean"},"chapAuthSession":{"type":"boolean"},"fsType":{"type":"string"},"initiatorName":{"type":"string"},"iqn":{"type":"string"},"iscsiInterface":{"type":"string","default":"default"},"lun":{"type":"integer","format":"int32"},"portals":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"readOnly":{"type":"boolean"},"secretRef":{"$ref":0},"targetPortal":{"type":"string"}}}', (): object[] => [SecretReference])

export type ISCSIVolumeSource = {
  readonly chapAuthDiscovery?: boolean
  readonly chapAuthSession?: boolean
  readonly fsType?: string
  readonly initiatorName?: string
  readonly iqn: string
  readonly iscsiInterface?: string
  readonly lun: number
  readonly portals?: readonly string[]
  readonly readOnly?: boolean
  readonly secretRef?: LocalObjectReference
  readonly targetPortal: string
}
export const ISCSIVolumeSource = purekube.generatedCodec<ISCSIVolumeSource>('ISCSIVolumeSource', '{"title":"ISCSIVolumeSource","type":"object","required":["targetPortal","iqn","lun"],"properties":{"chapAuthDiscovery":{"type":"boolean"},"chapAuthSession":{"type":"boolean"},"fsType":{"type":"string"},"initiatorName":{"type":"string"},"iqn":{"type":"string"},"iscsiInterface":{"type":"string","default":"default"},"lun":{"type":"integer","format":"int32"},"portals":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"readOnly":{"type":"boolean"},"secretRef":{"$ref":0},"targetPortal":{"type":"string"}}}', (): object[] => [LocalObjectReference])

export type ImageVolumeSource = {
  readonly pullPolicy?: 'Always' | 'IfNotPresent' | 'Never'
  readonly reference?: string
}
export const ImageVolumeSource = purekube.generatedCodec<ImageVolumeSource>('ImageVolumeSource', '{"title":"ImageVolumeSource","type":"object","properties":{"pullPolicy":{"type":"string","enum":["Always","IfNotPresent","Never"]},"reference":{"type":"string"}}}')

export type KeyToPath = {
  readonly key: string
  readonly mode?: number
  readonly path: string
}
export const KeyToPath = purekube.generatedCodec<KeyToPath>('KeyToPath', '{"title":"KeyToPath","type":"object","required":["key","path"],"properties":{"key":{"type":"string"},"mode":{"type":"integer","format":"int32"},"path":{"type":"string"}}}')

export type Lifecycle = {
  readonly postStart?: LifecycleHandler
  readonly preStop?: LifecycleHandler
  readonly stopSignal?: 'SIGABRT' | 'SIGALRM' | 'SIGBUS' | 'SIGCHLD' | 'SIGCLD' | 'SIGCONT' | 'SIGFPE' | 'SIGHUP' | 'SIGILL' | 'SIGINT' | 'SIGIO' | 'SIGIOT' | 'SIGKILL' | 'SIGPIPE' | 'SIGPOLL' | 'SIGPROF' | 'SIGPWR' | 'SIGQUIT' | 'SIGRTMAX' | 'SIGRTMAX-1' | 'SIGRTMAX-10' | 'SIGRTMAX-11' | 'SIGRTMAX-12' | 'SIGRTMAX-13' | 'SIGRTMAX-14' | 'SIGRTMAX-2' | 'SIGRTMAX-3' | 'SIGRTMAX-4' | 'SIGRTMAX-5' | 'SIGRTMAX-6' | 'SIGRTMAX-7' | 'SIGRTMAX-8' | 'SIGRTMAX-9' | 'SIGRTMIN' | 'SIGRTMIN+1' | 'SIGRTMIN+10' | 'SIGRTMIN+11' | 'SIGRTMIN+12' | 'SIGRTMIN+13' | 'SIGRTMIN+14' | 'SIGRTMIN+15' | 'SIGRTMIN+2' | 'SIGRTMIN+3' | 'SIGRTMIN+4' | 'SIGRTMIN+5' | 'SIGRTMIN+6' | 'SIGRTMIN+7' | 'SIGRTMIN+8' | 'SIGRTMIN+9' | 'SIGSEGV' | 'SIGSTKFLT' | 'SIGSTOP' | 'SIGSYS' | 'SIGTERM' | 'SIGTRAP' | 'SIGTSTP' | 'SIGTTIN' | 'SIGTTOU' | 'SIGURG' | 'SIGUSR1' | 'SIGUSR2' | 'SIGVTALRM' | 'SIGWINCH' | 'SIGXCPU' | 'SIGXFSZ'
}
export const Lifecycle = purekube.generatedCodec<Lifecycle>('Lifecycle', '{"title":"Lifecycle","type":"object","properties":{"postStart":{"$ref":0},"preStop":{"$ref":0},"stopSignal":{"type":"string","enum":["SIGABRT","SIGALRM","SIGBUS","SIGCHLD","SIGCLD","SIGCONT","SIGFPE","SIGHUP","SIGILL","SIGINT","SIGIO","SIGIOT","SIGKILL","SIGPIPE","SIGPOLL","SIGPROF","SIGPWR","SIGQUIT","SIGRTMAX","SIGRTMAX-1","SIGRTMAX-10","SIGRTMAX-11","SIGRTMAX-12","SIGRTMAX-13","SIGRTMAX-14","SIGRTMAX-2","SIGRTMAX-3","SIGRTMAX-4","SIGRTMAX-5","SIGRTMAX-6","SIGRTMAX-7","SIGRTMAX-8","SIGRTMAX-9","SIGRTMIN","SIGRTMIN+1","SIGRTMIN+10","SIGRTMIN+11","SIGRTMIN+12","SIGRTMIN+13","SIGRTMIN+14","SIGRTMIN+15","SIGRTMIN+2","SIGRTMIN+3","SIGRTMIN+4","SIGRTMIN+5","SIGRTMIN+6","SIGRTMIN+7","SIGRTMIN+8","SIGRTMIN+9","SIGSEGV","SIGSTKFLT","SIGSTOP","SIGSYS","SIGTERM","SIGTRAP","SIGTSTP","SIGTTIN","SIGTTOU","SIGURG","SIGUSR1","SIGUSR2","SIGVTALRM","SIGWINCH","SIGXCPU","SIGXFSZ"]}}}', (): object[] => [LifecycleHandler])

export type LifecycleHandler = {
  readonly exec?: ExecAction
  readonly httpGet?: HTTPGetAction
  readonly sleep?: SleepAction
  readonly tcpSocket?: TCPSocketAction
}
export const LifecycleHandler = purekube.generatedCodec<LifecycleHandler>('LifecycleHandler', '{"title":"LifecycleHandler","type":"object","properties":{"exec":{"$ref":0},"httpGet":{"$ref":1},"sleep":{"$ref":2},"tcpSocket":{"$ref":3}}}', (): object[] => [ExecAction, HTTPGetAction, SleepAction, TCPSocketAction])

export type LimitRange = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'LimitRange'
  readonly metadata: purekube.NewMetadata
  readonly spec?: LimitRangeSpec
}
export const LimitRange = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: LimitRangeSpec
}, 'Namespaced'>, LimitRange>({ apiVersion: 'v1', kind: 'LimitRange', plural: 'limitranges', scope: 'Namespaced' }, '{"title":"LimitRange","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, LimitRangeSpec])

export type LimitRangeItem = {
  readonly default?: { readonly [key: string]: purekube.Quantity }
  readonly defaultRequest?: { readonly [key: string]: purekube.Quantity }
  readonly max?: { readonly [key: string]: purekube.Quantity }
  readonly maxLimitRequestRatio?: { readonly [key: string]: purekube.Quantity }
  readonly min?: { readonly [key: string]: purekube.Quantity }
  readonly type: string
}
export const LimitRangeItem = purekube.generatedCodec<LimitRangeItem>('LimitRangeItem', '{"title":"LimitRangeItem","type":"object","required":["type"],"properties":{"default":{"type":"object","additionalProperties":{"format":"quantity"}},"defaultRequest":{"type":"object","additionalProperties":{"format":"quantity"}},"max":{"type":"object","additionalProperties":{"format":"quantity"}},"maxLimitRequestRatio":{"type":"object","additionalProperties":{"format":"quantity"}},"min":{"type":"object","additionalProperties":{"format":"quantity"}},"type":{"type":"string"}}}')

export type LimitRangeSpec = {
  readonly limits: readonly LimitRangeItem[]
}
export const LimitRangeSpec = purekube.generatedCodec<LimitRangeSpec>('LimitRangeSpec', '{"title":"LimitRangeSpec","type":"object","required":["limits"],"properties":{"limits":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [LimitRangeItem])

export type LinuxContainerUser = {
  readonly gid: number
  readonly supplementalGroups?: readonly number[]
  readonly uid: number
}
export const LinuxContainerUser = purekube.generatedCodec<LinuxContainerUser>('LinuxContainerUser', '{"title":"LinuxContainerUser","type":"object","required":["uid","gid"],"properties":{"gid":{"type":"integer","format":"int64"},"supplementalGroups":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"integer","format":"int64"}},"uid":{"type":"integer","format":"int64"}}}')

export type LoadBalancerIngress = {
  readonly hostname?: string
  readonly ip?: string
  readonly ipMode?: string
  readonly ports?: readonly PortStatus[]
}
export const LoadBalancerIngress = purekube.generatedCodec<LoadBalancerIngress>('LoadBalancerIngress', '{"title":"LoadBalancerIngress","type":"object","properties":{"hostname":{"type":"string"},"ip":{"type":"string"},"ipMode":{"type":"string"},"ports":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [PortStatus])

export type LoadBalancerStatus = {
  readonly ingress?: readonly LoadBalancerIngress[]
}
export const LoadBalancerStatus = purekube.generatedCodec<LoadBalancerStatus>('LoadBalancerStatus', '{"title":"LoadBalancerStatus","type":"object","properties":{"ingress":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [LoadBalancerIngress])

export type LocalObjectReference = {
  readonly name?: string
}
export const LocalObjectReference = purekube.generatedCodec<LocalObjectReference>('LocalObjectReference', '{"title":"LocalObjectReference","type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"type":"string","default":""}}}')

export type LocalVolumeSource = {
  readonly fsType?: string
  readonly path: string
}
export const LocalVolumeSource = purekube.generatedCodec<LocalVolumeSource>('LocalVolumeSource', '{"title":"LocalVolumeSource","type":"object","required":["path"],"properties":{"fsType":{"type":"string"},"path":{"type":"string"}}}')

export type ModifyVolumeStatus = {
  readonly status: 'InProgress' | 'Infeasible' | 'Pending'
  readonly targetVolumeAttributesClassName?: string
}
export const ModifyVolumeStatus = purekube.generatedCodec<ModifyVolumeStatus>('ModifyVolumeStatus', '{"title":"ModifyVolumeStatus","type":"object","required":["status"],"properties":{"status":{"type":"string","enum":["InProgress","Infeasible","Pending"]},"targetVolumeAttributesClassName":{"type":"string"}}}')

export type NFSVolumeSource = {
  readonly path: string
  readonly readOnly?: boolean
  readonly server: string
}
export const NFSVolumeSource = purekube.generatedCodec<NFSVolumeSource>('NFSVolumeSource', '{"title":"NFSVolumeSource","type":"object","required":["server","path"],"properties":{"path":{"type":"string"},"readOnly":{"type":"boolean"},"server":{"type":"string"}}}')

export type Namespace = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'Namespace'
  readonly metadata: purekube.NewMetadata
  readonly spec?: NamespaceSpec
  readonly status?: purekube.WrittenStatus<NamespaceStatus>
}
export const Namespace = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: NamespaceSpec
  readonly status?: NamespaceStatus
}, 'Cluster'>, Namespace>({ apiVersion: 'v1', kind: 'Namespace', plural: 'namespaces', scope: 'Cluster' }, '{"title":"Namespace","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, NamespaceSpec, NamespaceStatus])

export type NamespaceCondition = {
  readonly lastTransitionTime?: string
  readonly message?: string
  readonly reason?: string
  readonly status: string
  readonly type: string
}
export const NamespaceCondition = purekube.generatedCodec<NamespaceCondition>('NamespaceCondition', '{"title":"NamespaceCondition","type":"object","required":["type","status"],"properties":{"lastTransitionTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string","default":""}}}')

export type NamespaceSpec = {
  readonly finalizers?: readonly string[]
}
export const NamespaceSpec = purekube.generatedCodec<NamespaceSpec>('NamespaceSpec', '{"title":"NamespaceSpec","type":"object","properties":{"finalizers":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}')

export type NamespaceStatus = {
  readonly conditions?: readonly NamespaceCondition[]
  readonly phase?: 'Active' | 'Terminating'
}
export const NamespaceStatus = purekube.generatedCodec<NamespaceStatus>('NamespaceStatus', '{"title":"NamespaceStatus","type":"object","properties":{"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}},"phase":{"type":"string","enum":["Active","Terminating"]}}}', (): object[] => [NamespaceCondition])

export type Node = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'Node'
  readonly metadata: purekube.NewMetadata
  readonly spec?: NodeSpec
  readonly status?: purekube.WrittenStatus<NodeStatus>
}
export const Node = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: NodeSpec
  readonly status?: NodeStatus
}, 'Cluster'>, Node>({ apiVersion: 'v1', kind: 'Node', plural: 'nodes', scope: 'Cluster' }, '{"title":"Node","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, NodeSpec, NodeStatus])

export type NodeAddress = {
  readonly address: string
  readonly type: string
}
export const NodeAddress = purekube.generatedCodec<NodeAddress>('NodeAddress', '{"title":"NodeAddress","type":"object","required":["type","address"],"properties":{"address":{"type":"string"},"type":{"type":"string","default":""}}}')

export type NodeAffinity = {
  readonly preferredDuringSchedulingIgnoredDuringExecution?: readonly PreferredSchedulingTerm[]
  readonly requiredDuringSchedulingIgnoredDuringExecution?: NodeSelector
}
export const NodeAffinity = purekube.generatedCodec<NodeAffinity>('NodeAffinity', '{"title":"NodeAffinity","type":"object","properties":{"preferredDuringSchedulingIgnoredDuringExecution":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"requiredDuringSchedulingIgnoredDuringExecution":{"$ref":1}}}', (): object[] => [PreferredSchedulingTerm, NodeSelector])

export type NodeCondition = {
  readonly lastHeartbeatTime?: string
  readonly lastTransitionTime?: string
  readonly message?: string
  readonly reason?: string
  readonly status: string
  readonly type: string
}
export const NodeCondition = purekube.generatedCodec<NodeCondition>('NodeCondition', '{"title":"NodeCondition","type":"object","required":["type","status"],"properties":{"lastHeartbeatTime":{"type":"string","format":"date-time"},"lastTransitionTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string","default":""}}}')

export type NodeConfigSource = {
  readonly configMap?: ConfigMapNodeConfigSource
}
export const NodeConfigSource = purekube.generatedCodec<NodeConfigSource>('NodeConfigSource', '{"title":"NodeConfigSource","type":"object","properties":{"configMap":{"$ref":0}}}', (): object[] => [ConfigMapNodeConfigSource])

export type NodeConfigStatus = {
  readonly active?: NodeConfigSource
  readonly assigned?: NodeConfigSource
  readonly error?: string
  readonly lastKnownGood?: NodeConfigSource
}
export const NodeConfigStatus = purekube.generatedCodec<NodeConfigStatus>('NodeConfigStatus', '{"title":"NodeConfigStatus","type":"object","properties":{"active":{"$ref":0},"assigned":{"$ref":0},"error":{"type":"string"},"lastKnownGood":{"$ref":0}}}', (): object[] => [NodeConfigSource])

export type NodeDaemonEndpoints = {
  readonly kubeletEndpoint?: DaemonEndpoint
}
export const NodeDaemonEndpoints = purekube.generatedCodec<NodeDaemonEndpoints>('NodeDaemonEndpoints', '{"title":"NodeDaemonEndpoints","type":"object","properties":{"kubeletEndpoint":{"$ref":0}}}', (): object[] => [DaemonEndpoint])

export type NodeFeatures = {
  readonly supplementalGroupsPolicy?: boolean
}
export const NodeFeatures = purekube.generatedCodec<NodeFeatures>('NodeFeatures', '{"title":"NodeFeatures","type":"object","properties":{"supplementalGroupsPolicy":{"type":"boolean"}}}')

export type NodeRuntimeHandler = {
  readonly features?: NodeRuntimeHandlerFeatures
  readonly name?: string
}
export const NodeRuntimeHandler = purekube.generatedCodec<NodeRuntimeHandler>('NodeRuntimeHandler', '{"title":"NodeRuntimeHandler","type":"object","properties":{"features":{"$ref":0},"name":{"type":"string"}}}', (): object[] => [NodeRuntimeHandlerFeatures])

export type NodeRuntimeHandlerFeatures = {
  readonly recursiveReadOnlyMounts?: boolean
  readonly userNamespaces?: boolean
}
export const NodeRuntimeHandlerFeatures = purekube.generatedCodec<NodeRuntimeHandlerFeatures>('NodeRuntimeHandlerFeatures', '{"title":"NodeRuntimeHandlerFeatures","type":"object","properties":{"recursiveReadOnlyMounts":{"type":"boolean"},"userNamespaces":{"type":"boolean"}}}')

export type NodeSelector = {
  readonly nodeSelectorTerms: readonly NodeSelectorTerm[]
}
export const NodeSelector = purekube.generatedCodec<NodeSelector>('NodeSelector', '{"title":"NodeSelector","type":"object","required":["nodeSelectorTerms"],"x-kubernetes-map-type":"atomic","properties":{"nodeSelectorTerms":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [NodeSelectorTerm])

export type NodeSelectorRequirement = {
  readonly key: string
  readonly operator: 'DoesNotExist' | 'Exists' | 'Gt' | 'In' | 'Lt' | 'NotIn'
  readonly values?: readonly string[]
}
export const NodeSelectorRequirement = purekube.generatedCodec<NodeSelectorRequirement>('NodeSelectorRequirement', '{"title":"NodeSelectorRequirement","type":"object","required":["key","operator"],"properties":{"key":{"type":"string"},"operator":{"type":"string","enum":["DoesNotExist","Exists","Gt","In","Lt","NotIn"]},"values":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}')

export type NodeSelectorTerm = {
  readonly matchExpressions?: readonly NodeSelectorRequirement[]
  readonly matchFields?: readonly NodeSelectorRequirement[]
}
export const NodeSelectorTerm = purekube.generatedCodec<NodeSelectorTerm>('NodeSelectorTerm', '{"title":"NodeSelectorTerm","type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"matchFields":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [NodeSelectorRequirement])

export type NodeSpec = {
  readonly configSource?: NodeConfigSource
  readonly externalID?: string
  readonly podCIDR?: string
  readonly podCIDRs?: readonly string[]
  readonly providerID?: string
  readonly taints?: readonly Taint[]
  readonly unschedulable?: boolean
}
export const NodeSpec = purekube.generatedCodec<NodeSpec>('NodeSpec', '{"title":"NodeSpec","type":"object","properties":{"configSource":{"$ref":0},"externalID":{"type":"string"},"podCIDR":{"type":"string"},"podCIDRs":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}},"providerID":{"type":"string"},"taints":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}},"unschedulable":{"type":"boolean"}}}', (): object[] => [NodeConfigSource, Taint])

export type NodeStatus = {
  readonly addresses?: readonly NodeAddress[]
  readonly allocatable?: { readonly [key: string]: purekube.Quantity }
  readonly capacity?: { readonly [key: string]: purekube.Quantity }
  readonly conditions?: readonly NodeCondition[]
  readonly config?: NodeConfigStatus
  readonly daemonEndpoints?: NodeDaemonEndpoints
  readonly features?: NodeFeatures
  readonly images?: readonly ContainerImage[]
  readonly nodeInfo?: NodeSystemInfo
  readonly phase?: 'Pending' | 'Running' | 'Terminated'
  readonly runtimeHandlers?: readonly NodeRuntimeHandler[]
  readonly volumesAttached?: readonly AttachedVolume[]
  readonly volumesInUse?: readonly string[]
}
export const NodeStatus = purekube.generatedCodec<NodeStatus>('NodeStatus', '{"title":"NodeStatus","type":"object","properties":{"addresses":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}},"allocatable":{"type":"object","additionalProperties":{"format":"quantity"}},"capacity":{"type":"object","additionalProperties":{"format":"quantity"}},"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":1}},"config":{"$ref":2},"daemonEndpoints":{"$ref":3},"features":{"$ref":4},"images":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":5}},"nodeInfo":{"$ref":6},"phase":{"type":"string","enum":["Pending","Running","Terminated"]},"runtimeHandlers":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":7}},"volumesAttached":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":8}},"volumesInUse":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}', (): object[] => [NodeAddress, NodeCondition, NodeConfigStatus, NodeDaemonEndpoints, NodeFeatures, ContainerImage, NodeSystemInfo, NodeRuntimeHandler, AttachedVolume])

export type NodeSwapStatus = {
  readonly capacity?: number
}
export const NodeSwapStatus = purekube.generatedCodec<NodeSwapStatus>('NodeSwapStatus', '{"title":"NodeSwapStatus","type":"object","properties":{"capacity":{"type":"integer","format":"int64"}}}')

export type NodeSystemInfo = {
  readonly architecture: string
  readonly bootID: string
  readonly containerRuntimeVersion: string
  readonly kernelVersion: string
  readonly kubeProxyVersion: string
  readonly kubeletVersion: string
  readonly machineID: string
  readonly operatingSystem: string
  readonly osImage: string
  readonly swap?: NodeSwapStatus
  readonly systemUUID: string
}
export const NodeSystemInfo = purekube.generatedCodec<NodeSystemInfo>('NodeSystemInfo', '{"title":"NodeSystemInfo","type":"object","required":["machineID","systemUUID","bootID","kernelVersion","osImage","containerRuntimeVersion","kubeletVersion","kubeProxyVersion","operatingSystem","architecture"],"properties":{"architecture":{"type":"string"},"bootID":{"type":"string"},"containerRuntimeVersion":{"type":"string"},"kernelVersion":{"type":"string"},"kubeProxyVersion":{"type":"string"},"kubeletVersion":{"type":"string"},"machineID":{"type":"string"},"operatingSystem":{"type":"string"},"osImage":{"type":"string"},"swap":{"$ref":0},"systemUUID":{"type":"string"}}}', (): object[] => [NodeSwapStatus])

export type ObjectFieldSelector = {
  readonly apiVersion?: string
  readonly fieldPath: string
}
export const ObjectFieldSelector = purekube.generatedCodec<ObjectFieldSelector>('ObjectFieldSelector', '{"title":"ObjectFieldSelector","type":"object","required":["fieldPath"],"x-kubernetes-map-type":"atomic","properties":{"apiVersion":{"type":"string"},"fieldPath":{"type":"string"}}}')

export type ObjectReference = {
  readonly apiVersion?: string
  readonly fieldPath?: string
  readonly kind?: string
  readonly name?: string
  readonly namespace?: string
  readonly resourceVersion?: string
  readonly uid?: string
}
export const ObjectReference = purekube.generatedCodec<ObjectReference>('ObjectReference', '{"title":"ObjectReference","type":"object","x-kubernetes-map-type":"atomic","properties":{"apiVersion":{"type":"string"},"fieldPath":{"type":"string"},"kind":{"type":"string"},"name":{"type":"string"},"namespace":{"type":"string"},"resourceVersion":{"type":"string"},"uid":{"type":"string"}}}')

export type PersistentVolume = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'PersistentVolume'
  readonly metadata: purekube.NewMetadata
  readonly spec?: PersistentVolumeSpec
  readonly status?: purekube.WrittenStatus<PersistentVolumeStatus>
}
export const PersistentVolume = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: PersistentVolumeSpec
  readonly status?: PersistentVolumeStatus
}, 'Cluster'>, PersistentVolume>({ apiVersion: 'v1', kind: 'PersistentVolume', plural: 'persistentvolumes', scope: 'Cluster' }, '{"title":"PersistentVolume","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, PersistentVolumeSpec, PersistentVolumeStatus])

export type PersistentVolumeClaim = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'PersistentVolumeClaim'
  readonly metadata: purekube.NewMetadata
  readonly spec?: PersistentVolumeClaimSpec
  readonly status?: purekube.WrittenStatus<PersistentVolumeClaimStatus>
}
export const PersistentVolumeClaim = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: PersistentVolumeClaimSpec
  readonly status?: PersistentVolumeClaimStatus
}, 'Namespaced'>, PersistentVolumeClaim>({ apiVersion: 'v1', kind: 'PersistentVolumeClaim', plural: 'persistentvolumeclaims', scope: 'Namespaced' }, '{"title":"PersistentVolumeClaim","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, PersistentVolumeClaimSpec, PersistentVolumeClaimStatus])

export type PersistentVolumeClaimCondition = {
  readonly lastProbeTime?: string
  readonly lastTransitionTime?: string
  readonly message?: string
  readonly reason?: string
  readonly status: string
  readonly type: string
}
export const PersistentVolumeClaimCondition = purekube.generatedCodec<PersistentVolumeClaimCondition>('PersistentVolumeClaimCondition', '{"title":"PersistentVolumeClaimCondition","type":"object","required":["type","status"],"properties":{"lastProbeTime":{"type":"string","format":"date-time"},"lastTransitionTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string","default":""}}}')

export type PersistentVolumeClaimSpec = {
  readonly accessModes?: readonly ('ReadOnlyMany' | 'ReadWriteMany' | 'ReadWriteOnce' | 'ReadWriteOncePod')[]
  readonly dataSource?: TypedLocalObjectReference
  readonly dataSourceRef?: TypedObjectReference
  readonly resources?: VolumeResourceRequirements
  readonly selector?: meta.LabelSelector
  readonly storageClassName?: string
  readonly volumeAttributesClassName?: string
  readonly volumeMode?: 'Block' | 'Filesystem'
  readonly volumeName?: string
}
export const PersistentVolumeClaimSpec = purekube.generatedCodec<PersistentVolumeClaimSpec>('PersistentVolumeClaimSpec', '{"title":"PersistentVolumeClaimSpec","type":"object","properties":{"accessModes":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string","enum":["ReadOnlyMany","ReadWriteMany","ReadWriteOnce","ReadWriteOncePod"]}},"dataSource":{"$ref":0},"dataSourceRef":{"$ref":1},"resources":{"$ref":2},"selector":{"$ref":3},"storageClassName":{"type":"string"},"volumeAttributesClassName":{"type":"string"},"volumeMode":{"type":"string","enum":["Block","Filesystem"]},"volumeName":{"type":"string"}}}', (): object[] => [TypedLocalObjectReference, TypedObjectReference, VolumeResourceRequirements, meta.LabelSelector])

export type PersistentVolumeClaimStatus = {
  readonly accessModes?: readonly ('ReadOnlyMany' | 'ReadWriteMany' | 'ReadWriteOnce' | 'ReadWriteOncePod')[]
  readonly allocatedResourceStatuses?: { readonly [key: string]: 'ControllerResizeInProgress' | 'ControllerResizeInfeasible' | 'NodeResizeInProgress' | 'NodeResizeInfeasible' | 'NodeResizePending' }
  readonly allocatedResources?: { readonly [key: string]: purekube.Quantity }
  readonly capacity?: { readonly [key: string]: purekube.Quantity }
  readonly conditions?: readonly PersistentVolumeClaimCondition[]
  readonly currentVolumeAttributesClassName?: string
  readonly modifyVolumeStatus?: ModifyVolumeStatus
  readonly phase?: 'Bound' | 'Lost' | 'Pending'
}
export const PersistentVolumeClaimStatus = purekube.generatedCodec<PersistentVolumeClaimStatus>('PersistentVolumeClaimStatus', '{"title":"PersistentVolumeClaimStatus","type":"object","properties":{"accessModes":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string","enum":["ReadOnlyMany","ReadWriteMany","ReadWriteOnce","ReadWriteOncePod"]}},"allocatedResourceStatuses":{"type":"object","x-kubernetes-map-type":"granular","additionalProperties":{"type":"string","enum":["ControllerResizeInProgress","ControllerResizeInfeasible","NodeResizeInProgress","NodeResizeInfeasible","NodeResizePending"]}},"allocatedResources":{"type":"object","additionalProperties":{"format":"quantity"}},"capacity":{"type":"object","additionalProperties":{"format":"quantity"}},"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}},"currentVolumeAttributesClassName":{"type":"string"},"modifyVolumeStatus":{"$ref":1},"phase":{"type":"string","enum":["Bound","Lost","Pending"]}}}', (): object[] => [PersistentVolumeClaimCondition, ModifyVolumeStatus])

export type PersistentVolumeClaimTemplate = {
  readonly metadata?: meta.ObjectMeta
  readonly spec: PersistentVolumeClaimSpec
}
export const PersistentVolumeClaimTemplate = purekube.generatedCodec<PersistentVolumeClaimTemplate>('PersistentVolumeClaimTemplate', '{"title":"PersistentVolumeClaimTemplate","type":"object","required":["spec"],"properties":{"metadata":{"$ref":0},"spec":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, PersistentVolumeClaimSpec])

export type PersistentVolumeClaimVolumeSource = {
  readonly claimName: string
  readonly readOnly?: boolean
}
export const PersistentVolumeClaimVolumeSource = purekube.generatedCodec<PersistentVolumeClaimVolumeSource>('PersistentVolumeClaimVolumeSource', '{"title":"PersistentVolumeClaimVolumeSource","type":"object","required":["claimName"],"properties":{"claimName":{"type":"string"},"readOnly":{"type":"boolean"}}}')

export type PersistentVolumeSpec = {
  readonly accessModes?: readonly ('ReadOnlyMany' | 'ReadWriteMany' | 'ReadWriteOnce' | 'ReadWriteOncePod')[]
  readonly awsElasticBlockStore?: AWSElasticBlockStoreVolumeSource
  readonly azureDisk?: AzureDiskVolumeSource
  readonly azureFile?: AzureFilePersistentVolumeSource
  readonly capacity?: { readonly [key: string]: purekube.Quantity }
  readonly cephfs?: CephFSPersistentVolumeSource
  readonly cinder?: CinderPersistentVolumeSource
  readonly claimRef?: ObjectReference
  readonly csi?: CSIPersistentVolumeSource
  readonly fc?: FCVolumeSource
  readonly flexVolume?: FlexPersistentVolumeSource
  readonly flocker?: FlockerVolumeSource
  readonly gcePersistentDisk?: GCEPersistentDiskVolumeSource
  readonly glusterfs?: GlusterfsPersistentVolumeSource
  readonly hostPath?: HostPathVolumeSource
  readonly iscsi?: ISCSIPersistentVolumeSource
  readonly local?: LocalVolumeSource
  readonly mountOptions?: readonly string[]
  readonly nfs?: NFSVolumeSource
  readonly nodeAffinity?: VolumeNodeAffinity
  readonly persistentVolumeReclaimPolicy?: 'Delete' | 'Recycle' | 'Retain'
  readonly photonPersistentDisk?: PhotonPersistentDiskVolumeSource
  readonly portworxVolume?: PortworxVolumeSource
  readonly quobyte?: QuobyteVolumeSource
  readonly rbd?: RBDPersistentVolumeSource
  readonly scaleIO?: ScaleIOPersistentVolumeSource
  readonly storageClassName?: string
  readonly storageos?: StorageOSPersistentVolumeSource
  readonly volumeAttributesClassName?: string
  readonly volumeMode?: 'Block' | 'Filesystem'
  readonly vsphereVolume?: VsphereVirtualDiskVolumeSource
}
export const PersistentVolumeSpec = purekube.generatedCodec<PersistentVolumeSpec>('PersistentVolumeSpec', '{"title":"PersistentVolumeSpec","type":"object","properties":{"accessModes":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string","enum":["ReadOnlyMany","ReadWriteMany","ReadWriteOnce","ReadWriteOncePod"]}},"awsElasticBlockStore":{"$ref":0},"azureDisk":{"$ref":1},"azureFile":{"$ref":2},"capacity":{"type":"object","additionalProperties":{"format":"quantity"}},"cephfs":{"$ref":3},"cinder":{"$ref":4},"claimRef":{"$ref":5,"x-kubernetes-map-type":"granular"},"csi":{"$ref":6},"fc":{"$ref":7},"flexVolume":{"$ref":8},"flocker":{"$ref":9},"gcePersistentDisk":{"$ref":10},"glusterfs":{"$ref":11},"hostPath":{"$ref":12},"iscsi":{"$ref":13},"local":{"$ref":14},"mountOptions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"nfs":{"$ref":15},"nodeAffinity":{"$ref":16},"persistentVolumeReclaimPolicy":{"type":"string","enum":["Delete","Recycle","Retain"]},"photonPersistentDisk":{"$ref":17},"portworxVolume":{"$ref":18},"quobyte":{"$ref":19},"rbd":{"$ref":20},"scaleIO":{"$ref":21},"storageClassName":{"type":"string"},"storageos":{"$ref":22},"volumeAttributesClassName":{"type":"string"},"volumeMode":{"type":"string","enum":["Block","Filesystem"]},"vsphereVolume":{"$ref":23}}}', (): object[] => [AWSElasticBlockStoreVolumeSource, AzureDiskVolumeSource, AzureFilePersistentVolumeSource, CephFSPersistentVolumeSource, CinderPersistentVolumeSource, ObjectReference, CSIPersistentVolumeSource, FCVolumeSource, FlexPersistentVolumeSource, FlockerVolumeSource, GCEPersistentDiskVolumeSource, GlusterfsPersistentVolumeSource, HostPathVolumeSource, ISCSIPersistentVolumeSource, LocalVolumeSource, NFSVolumeSource, VolumeNodeAffinity, PhotonPersistentDiskVolumeSource, PortworxVolumeSource, QuobyteVolumeSource, RBDPersistentVolumeSource, ScaleIOPersistentVolumeSource, StorageOSPersistentVolumeSource, VsphereVirtualDiskVolumeSource])

export type PersistentVolumeStatus = {
  readonly lastPhaseTransitionTime?: string
  readonly message?: string
  readonly phase?: 'Available' | 'Bound' | 'Failed' | 'Pending' | 'Released'
  readonly reason?: string
}
export const PersistentVolumeStatus = purekube.generatedCodec<PersistentVolumeStatus>('PersistentVolumeStatus', '{"title":"PersistentVolumeStatus","type":"object","properties":{"lastPhaseTransitionTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"phase":{"type":"string","enum":["Available","Bound","Failed","Pending","Released"]},"reason":{"type":"string"}}}')

export type PhotonPersistentDiskVolumeSource = {
  readonly fsType?: string
  readonly pdID: string
}
export const PhotonPersistentDiskVolumeSource = purekube.generatedCodec<PhotonPersistentDiskVolumeSource>('PhotonPersistentDiskVolumeSource', '{"title":"PhotonPersistentDiskVolumeSource","type":"object","required":["pdID"],"properties":{"fsType":{"type":"string"},"pdID":{"type":"string"}}}')

export type Pod = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'Pod'
  readonly metadata: purekube.NewMetadata
  readonly spec?: PodSpec
  readonly status?: purekube.WrittenStatus<PodStatus>
}
export const Pod = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: PodSpec
  readonly status?: PodStatus
}, 'Namespaced'>, Pod>({ apiVersion: 'v1', kind: 'Pod', plural: 'pods', scope: 'Namespaced' }, '{"title":"Pod","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, PodSpec, PodStatus])

export type PodAffinity = {
  readonly preferredDuringSchedulingIgnoredDuringExecution?: readonly WeightedPodAffinityTerm[]
  readonly requiredDuringSchedulingIgnoredDuringExecution?: readonly PodAffinityTerm[]
}
export const PodAffinity = purekube.generatedCodec<PodAffinity>('PodAffinity', '{"title":"PodAffinity","type":"object","properties":{"preferredDuringSchedulingIgnoredDuringExecution":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"requiredDuringSchedulingIgnoredDuringExecution":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}}}}', (): object[] => [WeightedPodAffinityTerm, PodAffinityTerm])

export type PodAffinityTerm = {
  readonly labelSelector?: meta.LabelSelector
  readonly matchLabelKeys?: readonly string[]
  readonly mismatchLabelKeys?: readonly string[]
  readonly namespaceSelector?: meta.LabelSelector
  readonly namespaces?: readonly string[]
  readonly topologyKey: string
}
export const PodAffinityTerm = purekube.generatedCodec<PodAffinityTerm>('PodAffinityTerm', '{"title":"PodAffinityTerm","type":"object","required":["topologyKey"],"properties":{"labelSelector":{"$ref":0},"matchLabelKeys":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"mismatchLabelKeys":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"namespaceSelector":{"$ref":0},"namespaces":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"topologyKey":{"type":"string"}}}', (): object[] => [meta.LabelSelector])

export type PodAntiAffinity = {
  readonly preferredDuringSchedulingIgnoredDuringExecution?: readonly WeightedPodAffinityTerm[]
  readonly requiredDuringSchedulingIgnoredDuringExecution?: readonly PodAffinityTerm[]
}
export const PodAntiAffinity = purekube.generatedCodec<PodAntiAffinity>('PodAntiAffinity', '{"title":"PodAntiAffinity","type":"object","properties":{"preferredDuringSchedulingIgnoredDuringExecution":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"requiredDuringSchedulingIgnoredDuringExecution":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}}}}', (): object[] => [WeightedPodAffinityTerm, PodAffinityTerm])

export type PodCertificateProjection = {
  readonly certificateChainPath?: string
  readonly credentialBundlePath?: string
  readonly keyPath?: string
  readonly keyType: string
  readonly maxExpirationSeconds?: number
  readonly signerName: string
}
export const PodCertificateProjection = purekube.generatedCodec<PodCertificateProjection>('PodCertificateProjection', '{"title":"PodCertificateProjection","type":"object","required":["signerName","keyType"],"properties":{"certificateChainPath":{"type":"string"},"credentialBundlePath":{"type":"string"},"keyPath":{"type":"string"},"keyType":{"type":"string"},"maxExpirationSeconds":{"type":"integer","format":"int32"},"signerName":{"type":"string"}}}')

export type PodCondition = {
  readonly lastProbeTime?: string
  readonly lastTransitionTime?: string
  readonly message?: string
  readonly observedGeneration?: number
  readonly reason?: string
  readonly status: string
  readonly type: string
}
export const PodCondition = purekube.generatedCodec<PodCondition>('PodCondition', '{"title":"PodCondition","type":"object","required":["type","status"],"properties":{"lastProbeTime":{"type":"string","format":"date-time"},"lastTransitionTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"observedGeneration":{"type":"integer","format":"int64"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string","default":""}}}')

export type PodDNSConfig = {
  readonly nameservers?: readonly string[]
  readonly options?: readonly PodDNSConfigOption[]
  readonly searches?: readonly string[]
}
export const PodDNSConfig = purekube.generatedCodec<PodDNSConfig>('PodDNSConfig', '{"title":"PodDNSConfig","type":"object","properties":{"nameservers":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"options":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"searches":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}', (): object[] => [PodDNSConfigOption])

export type PodDNSConfigOption = {
  readonly name?: string
  readonly value?: string
}
export const PodDNSConfigOption = purekube.generatedCodec<PodDNSConfigOption>('PodDNSConfigOption', '{"title":"PodDNSConfigOption","type":"object","properties":{"name":{"type":"string"},"value":{"type":"string"}}}')

export type PodExtendedResourceClaimStatus = {
  readonly requestMappings: readonly ContainerExtendedResourceRequest[]
  readonly resourceClaimName: string
}
export const PodExtendedResourceClaimStatus = purekube.generatedCodec<PodExtendedResourceClaimStatus>('PodExtendedResourceClaimStatus', '{"title":"PodExtendedResourceClaimStatus","type":"object","required":["requestMappings","resourceClaimName"],"properties":{"requestMappings":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"resourceClaimName":{"type":"string"}}}', (): object[] => [ContainerExtendedResourceRequest])

export type PodIP = {
  readonly ip: string
}
export const PodIP = purekube.generatedCodec<PodIP>('PodIP', '{"title":"PodIP","type":"object","required":["ip"],"properties":{"ip":{"type":"string","default":""}}}')

export type PodOS = {
  readonly name: string
}
export const PodOS = purekube.generatedCodec<PodOS>('PodOS', '{"title":"PodOS","type":"object","required":["name"],"properties":{"name":{"type":"string"}}}')

export type PodReadinessGate = {
  readonly conditionType: string
}
export const PodReadinessGate = purekube.generatedCodec<PodReadinessGate>('PodReadinessGate', '{"title":"PodReadinessGate","type":"object","required":["conditionType"],"properties":{"conditionType":{"type":"string"}}}')

export type PodResourceClaim = {
  readonly name: string
  readonly resourceClaimName?: string
  readonly resourceClaimTemplateName?: string
}
export const PodResourceClaim = purekube.generatedCodec<PodResourceClaim>('PodResourceClaim', '{"title":"PodResourceClaim","type":"object","required":["name"],"properties":{"name":{"type":"string","default":""},"resourceClaimName":{"type":"string"},"resourceClaimTemplateName":{"type":"string"}}}')

export type PodResourceClaimStatus = {
  readonly name: string
  readonly resourceClaimName?: string
}
export const PodResourceClaimStatus = purekube.generatedCodec<PodResourceClaimStatus>('PodResourceClaimStatus', '{"title":"PodResourceClaimStatus","type":"object","required":["name"],"properties":{"name":{"type":"string","default":""},"resourceClaimName":{"type":"string"}}}')

export type PodSchedulingGate = {
  readonly name: string
}
export const PodSchedulingGate = purekube.generatedCodec<PodSchedulingGate>('PodSchedulingGate', '{"title":"PodSchedulingGate","type":"object","required":["name"],"properties":{"name":{"type":"string","default":""}}}')

export type PodSecurityContext = {
  readonly appArmorProfile?: AppArmorProfile
  readonly fsGroup?: number
  readonly fsGroupChangePolicy?: 'Always' | 'OnRootMismatch'
  readonly runAsGroup?: number
  readonly runAsNonRoot?: boolean
  readonly runAsUser?: number
  readonly seLinuxChangePolicy?: string
  readonly seLinuxOptions?: SELinuxOptions
  readonly seccompProfile?: SeccompProfile
  readonly supplementalGroups?: readonly number[]
  readonly supplementalGroupsPolicy?: 'Merge' | 'Strict'
  readonly sysctls?: readonly Sysctl[]
  readonly windowsOptions?: WindowsSecurityContextOptions
}
export const PodSecurityContext = purekube.generatedCodec<PodSecurityContext>('PodSecurityContext', '{"title":"PodSecurityContext","type":"object","properties":{"appArmorProfile":{"$ref":0},"fsGroup":{"type":"integer","format":"int64"},"fsGroupChangePolicy":{"type":"string","enum":["Always","OnRootMismatch"]},"runAsGroup":{"type":"integer","format":"int64"},"runAsNonRoot":{"type":"boolean"},"runAsUser":{"type":"integer","format":"int64"},"seLinuxChangePolicy":{"type":"string"},"seLinuxOptions":{"$ref":1},"seccompProfile":{"$ref":2},"supplementalGroups":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"integer","format":"int64"}},"supplementalGroupsPolicy":{"type":"string","enum":["Merge","Strict"]},"sysctls":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":3}},"windowsOptions":{"$ref":4}}}', (): object[] => [AppArmorProfile, SELinuxOptions, SeccompProfile, Sysctl, WindowsSecurityContextOptions])

export type PodSpec = {
  readonly activeDeadlineSeconds?: number
  readonly affinity?: Affinity
  readonly automountServiceAccountToken?: boolean
  readonly containers: readonly Container[]
  readonly dnsConfig?: PodDNSConfig
  readonly dnsPolicy?: 'ClusterFirst' | 'ClusterFirstWithHostNet' | 'Default' | 'None'
  readonly enableServiceLinks?: boolean
  readonly ephemeralContainers?: readonly EphemeralContainer[]
  readonly hostAliases?: readonly HostAlias[]
  readonly hostIPC?: boolean
  readonly hostNetwork?: boolean
  readonly hostPID?: boolean
  readonly hostUsers?: boolean
  readonly hostname?: string
  readonly hostnameOverride?: string
  readonly imagePullSecrets?: readonly LocalObjectReference[]
  readonly initContainers?: readonly Container[]
  readonly nodeName?: string
  readonly nodeSelector?: { readonly [key: string]: string }
  readonly os?: PodOS
  readonly overhead?: { readonly [key: string]: purekube.Quantity }
  readonly preemptionPolicy?: 'Never' | 'PreemptLowerPriority'
  readonly priority?: number
  readonly priorityClassName?: string
  readonly readinessGates?: readonly PodReadinessGate[]
  readonly resourceClaims?: readonly PodResourceClaim[]
  readonly resources?: ResourceRequirements
  readonly restartPolicy?: 'Always' | 'Never' | 'OnFailure'
  readonly runtimeClassName?: string
  readonly schedulerName?: string
  readonly schedulingGates?: readonly PodSchedulingGate[]
  readonly securityContext?: PodSecurityContext
  readonly serviceAccount?: string
  readonly serviceAccountName?: string
  readonly setHostnameAsFQDN?: boolean
  readonly shareProcessNamespace?: boolean
  readonly subdomain?: string
  readonly terminationGracePeriodSeconds?: number
  readonly tolerations?: readonly Toleration[]
  readonly topologySpreadConstraints?: readonly TopologySpreadConstraint[]
  readonly volumes?: readonly Volume[]
}
export const PodSpec = purekube.generatedCodec<PodSpec>('PodSpec', '{"title":"PodSpec","type":"object","required":["containers"],"properties":{"activeDeadlineSeconds":{"type":"integer","format":"int64"},"affinity":{"$ref":0},"automountServiceAccountToken":{"type":"boolean"},"containers":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":1}},"dnsConfig":{"$ref":2},"dnsPolicy":{"type":"string","enum":["ClusterFirst","ClusterFirstWithHostNet","Default","None"]},"enableServiceLinks":{"type":"boolean"},"ephemeralContainers":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":3}},"hostAliases":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["ip"],"items":{"$ref":4}},"hostIPC":{"type":"boolean"},"hostNetwork":{"type":"boolean"},"hostPID":{"type":"boolean"},"hostUsers":{"type":"boolean"},"hostname":{"type":"string"},"hostnameOverride":{"type":"string"},"imagePullSecrets":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":5}},"initContainers":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":1}},"nodeName":{"type":"string"},"nodeSelector":{"type":"object","x-kubernetes-map-type":"atomic","additionalProperties":{"type":"string"}},"os":{"$ref":6},"overhead":{"type":"object","additionalProperties":{"format":"quantity"}},"preemptionPolicy":{"type":"string","enum":["Never","PreemptLowerPriority"]},"priority":{"type":"integer","format":"int32"},"priorityClassName":{"type":"string"},"readinessGates":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":7}},"resourceClaims":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":8}},"resources":{"$ref":9},"restartPolicy":{"type":"string","enum":["Always","Never","OnFailure"]},"runtimeClassName":{"type":"string"},"schedulerName":{"type":"string"},"schedulingGates":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":10}},"securityContext":{"$ref":11},"serviceAccount":{"type":"string"},"serviceAccountName":{"type":"string"},"setHostnameAsFQDN":{"type":"boolean"},"shareProcessNamespace":{"type":"boolean"},"subdomain":{"type":"string"},"terminationGracePeriodSeconds":{"type":"integer","format":"int64"},"tolerations":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":12}},"topologySpreadConstraints":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["topologyKey","whenUnsatisfiable"],"items":{"$ref":13}},"volumes":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":14}}}}', (): object[] => [Affinity, Container, PodDNSConfig, EphemeralContainer, HostAlias, LocalObjectReference, PodOS, PodReadinessGate, PodResourceClaim, ResourceRequirements, PodSchedulingGate, PodSecurityContext, Toleration, TopologySpreadConstraint, Volume])

export type PodStatus = {
  readonly conditions?: readonly PodCondition[]
  readonly containerStatuses?: readonly ContainerStatus[]
  readonly ephemeralContainerStatuses?: readonly ContainerStatus[]
  readonly extendedResourceClaimStatus?: PodExtendedResourceClaimStatus
  readonly hostIP?: string
  readonly hostIPs?: readonly HostIP[]
  readonly initContainerStatuses?: readonly ContainerStatus[]
  readonly message?: string
  readonly nominatedNodeName?: string
  readonly observedGeneration?: number
  readonly phase?: 'Failed' | 'Pending' | 'Running' | 'Succeeded' | 'Unknown'
  readonly podIP?: string
  readonly podIPs?: readonly PodIP[]
  readonly qosClass?: 'BestEffort' | 'Burstable' | 'Guaranteed'
  readonly reason?: string
  readonly resize?: string
  readonly resourceClaimStatuses?: readonly PodResourceClaimStatus[]
  readonly startTime?: string
}
export const PodStatus = purekube.generatedCodec<PodStatus>('PodStatus', '{"title":"PodStatus","type":"object","properties":{"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}},"containerStatuses":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}},"ephemeralContainerStatuses":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}},"extendedResourceClaimStatus":{"$ref":2},"hostIP":{"type":"string"},"hostIPs":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":3}},"initContainerStatuses":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}},"message":{"type":"string"},"nominatedNodeName":{"type":"string"},"observedGeneration":{"type":"integer","format":"int64"},"phase":{"type":"string","enum":["Failed","Pending","Running","Succeeded","Unknown"]},"podIP":{"type":"string"},"podIPs":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["ip"],"items":{"$ref":4}},"qosClass":{"type":"string","enum":["BestEffort","Burstable","Guaranteed"]},"reason":{"type":"string"},"resize":{"type":"string"},"resourceClaimStatuses":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":5}},"startTime":{"type":"string","format":"date-time"}}}', (): object[] => [PodCondition, ContainerStatus, PodExtendedResourceClaimStatus, HostIP, PodIP, PodResourceClaimStatus])

export type PodTemplate = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'PodTemplate'
  readonly metadata: purekube.NewMetadata
  readonly template?: PodTemplateSpec
}
export const PodTemplate = purekube.generatedKind<purekube.WholeObject<{
  readonly template?: PodTemplateSpec
}, 'Namespaced'>, PodTemplate>({ apiVersion: 'v1', kind: 'PodTemplate', plural: 'podtemplates', scope: 'Namespaced' }, '{"title":"PodTemplate","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"template":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, PodTemplateSpec])

export type PodTemplateSpec = {
  readonly metadata?: meta.ObjectMeta
  readonly spec?: PodSpec
}
export const PodTemplateSpec = purekube.generatedCodec<PodTemplateSpec>('PodTemplateSpec', '{"title":"PodTemplateSpec","type":"object","properties":{"metadata":{"$ref":0},"spec":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, PodSpec])

export type PortStatus = {
  readonly error?: string
  readonly port: number
  readonly protocol: 'SCTP' | 'TCP' | 'UDP'
}
export const PortStatus = purekube.generatedCodec<PortStatus>('PortStatus', '{"title":"PortStatus","type":"object","required":["port","protocol"],"properties":{"error":{"type":"string"},"port":{"type":"integer","format":"int32"},"protocol":{"type":"string","enum":["SCTP","TCP","UDP"]}}}')

export type PortworxVolumeSource = {
  readonly fsType?: string
  readonly readOnly?: boolean
  readonly volumeID: string
}
export const PortworxVolumeSource = purekube.generatedCodec<PortworxVolumeSource>('PortworxVolumeSource', '{"title":"PortworxVolumeSource","type":"object","required":["volumeID"],"properties":{"fsType":{"type":"string"},"readOnly":{"type":"boolean"},"volumeID":{"type":"string"}}}')

export type PreferredSchedulingTerm = {
  readonly preference: NodeSelectorTerm
  readonly weight: number
}
export const PreferredSchedulingTerm = purekube.generatedCodec<PreferredSchedulingTerm>('PreferredSchedulingTerm', '{"title":"PreferredSchedulingTerm","type":"object","required":["weight","preference"],"properties":{"preference":{"$ref":0},"weight":{"type":"integer","format":"int32"}}}', (): object[] => [NodeSelectorTerm])

export type Probe = {
  readonly exec?: ExecAction
  readonly failureThreshold?: number
  readonly grpc?: GRPCAction
  readonly httpGet?: HTTPGetAction
  readonly initialDelaySeconds?: number
  readonly periodSeconds?: number
  readonly successThreshold?: number
  readonly tcpSocket?: TCPSocketAction
  readonly terminationGracePeriodSeconds?: number
  readonly timeoutSeconds?: number
}
export const Probe = purekube.generatedCodec<Probe>('Probe', '{"title":"Probe","type":"object","properties":{"exec":{"$ref":0},"failureThreshold":{"type":"integer","format":"int32"},"grpc":{"$ref":1},"httpGet":{"$ref":2},"initialDelaySeconds":{"type":"integer","format":"int32"},"periodSeconds":{"type":"integer","format":"int32"},"successThreshold":{"type":"integer","format":"int32"},"tcpSocket":{"$ref":3},"terminationGracePeriodSeconds":{"type":"integer","format":"int64"},"timeoutSeconds":{"type":"integer","format":"int32"}}}', (): object[] => [ExecAction, GRPCAction, HTTPGetAction, TCPSocketAction])

export type ProjectedVolumeSource = {
  readonly defaultMode?: number
  readonly sources?: readonly VolumeProjection[]
}
export const ProjectedVolumeSource = purekube.generatedCodec<ProjectedVolumeSource>('ProjectedVolumeSource', '{"title":"ProjectedVolumeSource","type":"object","properties":{"defaultMode":{"type":"integer","format":"int32"},"sources":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [VolumeProjection])

export type QuobyteVolumeSource = {
  readonly group?: string
  readonly readOnly?: boolean
  readonly registry: string
  readonly tenant?: string
  readonly user?: string
  readonly volume: string
}
export const QuobyteVolumeSource = purekube.generatedCodec<QuobyteVolumeSource>('QuobyteVolumeSource', '{"title":"QuobyteVolumeSource","type":"object","required":["registry","volume"],"properties":{"group":{"type":"string"},"readOnly":{"type":"boolean"},"registry":{"type":"string"},"tenant":{"type":"string"},"user":{"type":"string"},"volume":{"type":"string"}}}')

export type RBDPersistentVolumeSource = {
  readonly fsType?: string
  readonly image: string
  readonly keyring?: string
  readonly monitors: readonly string[]
  readonly pool?: string
  readonly readOnly?: boolean
  readonly secretRef?: SecretReference
  readonly user?: string
}
export const RBDPersistentVolumeSource = purekube.generatedCodec<RBDPersistentVolumeSource>('RBDPersistentVolumeSource', '{"title":"RBDPersistentVolumeSource","type":"object","required":["monitors","image"],"properties":{"fsType":{"type":"string"},"image":{"type":"string"},"keyring":{"type":"string","default":"/etc/ceph/keyring"},"monitors":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"pool":{"type":"string","default":"rbd"},"readOnly":{"type":"boolean"},"secretRef":{"$ref":0},"user":{"type":"string","default":"admin"}}}', (): object[] => [SecretReference])

export type RBDVolumeSource = {
  readonly fsType?: string
  readonly image: string
  readonly keyring?: string
  readonly monitors: readonly string[]
  readonly pool?: string
  readonly readOnly?: boolean
  readonly secretRef?: LocalObjectReference
  readonly user?: string
}
export const RBDVolumeSource = purekube.generatedCodec<RBDVolumeSource>('RBDVolumeSource', '{"title":"RBDVolumeSource","type":"object","required":["monitors","image"],"properties":{"fsType":{"type":"string"},"image":{"type":"string"},"keyring":{"type":"string","default":"/etc/ceph/keyring"},"monitors":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"pool":{"type":"string","default":"rbd"},"readOnly":{"type":"boolean"},"secretRef":{"$ref":0},"user":{"type":"string","default":"admin"}}}', (): object[] => [LocalObjectReference])

export type ReplicationController = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'ReplicationController'
  readonly metadata: purekube.NewMetadata
  readonly spec?: ReplicationControllerSpec
  readonly status?: purekube.WrittenStatus<ReplicationControllerStatus>
}
export const ReplicationController = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: ReplicationControllerSpec
  readonly status?: ReplicationControllerStatus
}, 'Namespaced'>, ReplicationController>({ apiVersion: 'v1', kind: 'ReplicationController', plural: 'replicationcontrollers', scope: 'Namespaced' }, '{"title":"ReplicationController","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, ReplicationControllerSpec, ReplicationControllerStatus])

export type ReplicationControllerCondition = {
  readonly lastTransitionTime?: string
  readonly message?: string
  readonly reason?: string
  readonly status: string
  readonly type: string
}
export const ReplicationControllerCondition = purekube.generatedCodec<ReplicationControllerCondition>('ReplicationControllerCondition', '{"title":"ReplicationControllerCondition","type":"object","required":["type","status"],"properties":{"lastTransitionTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string","default":""}}}')

export type ReplicationControllerSpec = {
  readonly minReadySeconds?: number
  readonly replicas?: number
  readonly selector?: { readonly [key: string]: string }
  readonly template?: PodTemplateSpec
}
export const ReplicationControllerSpec = purekube.generatedCodec<ReplicationControllerSpec>('ReplicationControllerSpec', '{"title":"ReplicationControllerSpec","type":"object","properties":{"minReadySeconds":{"type":"integer","format":"int32"},"replicas":{"type":"integer","format":"int32","default":1},"selector":{"type":"object","x-kubernetes-map-type":"atomic","additionalProperties":{"type":"string"}},"template":{"$ref":0}}}', (): object[] => [PodTemplateSpec])

export type ReplicationControllerStatus = {
  readonly availableReplicas?: number
  readonly conditions?: readonly ReplicationControllerCondition[]
  readonly fullyLabeledReplicas?: number
  readonly observedGeneration?: number
  readonly readyReplicas?: number
  readonly replicas: number
}
export const ReplicationControllerStatus = purekube.generatedCodec<ReplicationControllerStatus>('ReplicationControllerStatus', '{"title":"ReplicationControllerStatus","type":"object","required":["replicas"],"properties":{"availableReplicas":{"type":"integer","format":"int32"},"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}},"fullyLabeledReplicas":{"type":"integer","format":"int32"},"observedGeneration":{"type":"integer","format":"int64"},"readyReplicas":{"type":"integer","format":"int32"},"replicas":{"type":"integer","format":"int32"}}}', (): object[] => [ReplicationControllerCondition])

export type ResourceClaim = {
  readonly name: string
  readonly request?: string
}
export const ResourceClaim = purekube.generatedCodec<ResourceClaim>('ResourceClaim', '{"title":"ResourceClaim","type":"object","required":["name"],"properties":{"name":{"type":"string","default":""},"request":{"type":"string"}}}')

export type ResourceFieldSelector = {
  readonly containerName?: string
  readonly divisor?: purekube.Quantity
  readonly resource: string
}
export const ResourceFieldSelector = purekube.generatedCodec<ResourceFieldSelector>('ResourceFieldSelector', '{"title":"ResourceFieldSelector","type":"object","required":["resource"],"x-kubernetes-map-type":"atomic","properties":{"containerName":{"type":"string"},"divisor":{"format":"quantity"},"resource":{"type":"string"}}}')

export type ResourceHealth = {
  readonly health?: string
  readonly resourceID: string
}
export const ResourceHealth = purekube.generatedCodec<ResourceHealth>('ResourceHealth', '{"title":"ResourceHealth","type":"object","required":["resourceID"],"properties":{"health":{"type":"string"},"resourceID":{"type":"string","default":""}}}')

export type ResourceQuota = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'ResourceQuota'
  readonly metadata: purekube.NewMetadata
  readonly spec?: ResourceQuotaSpec
  readonly status?: purekube.WrittenStatus<ResourceQuotaStatus>
}
export const ResourceQuota = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: ResourceQuotaSpec
  readonly status?: ResourceQuotaStatus
}, 'Namespaced'>, ResourceQuota>({ apiVersion: 'v1', kind: 'ResourceQuota', plural: 'resourcequotas', scope: 'Namespaced' }, '{"title":"ResourceQuota","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, ResourceQuotaSpec, ResourceQuotaStatus])

export type ResourceQuotaSpec = {
  readonly hard?: { readonly [key: string]: purekube.Quantity }
  readonly scopeSelector?: ScopeSelector
  readonly scopes?: readonly ('BestEffort' | 'CrossNamespacePodAffinity' | 'NotBestEffort' | 'NotTerminating' | 'PriorityClass' | 'Terminating' | 'VolumeAttributesClass')[]
}
export const ResourceQuotaSpec = purekube.generatedCodec<ResourceQuotaSpec>('ResourceQuotaSpec', '{"title":"ResourceQuotaSpec","type":"object","properties":{"hard":{"type":"object","additionalProperties":{"format":"quantity"}},"scopeSelector":{"$ref":0},"scopes":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string","enum":["BestEffort","CrossNamespacePodAffinity","NotBestEffort","NotTerminating","PriorityClass","Terminating","VolumeAttributesClass"]}}}}', (): object[] => [ScopeSelector])

export type ResourceQuotaStatus = {
  readonly hard?: { readonly [key: string]: purekube.Quantity }
  readonly used?: { readonly [key: string]: purekube.Quantity }
}
export const ResourceQuotaStatus = purekube.generatedCodec<ResourceQuotaStatus>('ResourceQuotaStatus', '{"title":"ResourceQuotaStatus","type":"object","properties":{"hard":{"type":"object","additionalProperties":{"format":"quantity"}},"used":{"type":"object","additionalProperties":{"format":"quantity"}}}}')

export type ResourceRequirements = {
  readonly claims?: readonly ResourceClaim[]
  readonly limits?: { readonly [key: string]: purekube.Quantity }
  readonly requests?: { readonly [key: string]: purekube.Quantity }
}
export const ResourceRequirements = purekube.generatedCodec<ResourceRequirements>('ResourceRequirements', '{"title":"ResourceRequirements","type":"object","properties":{"claims":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":0}},"limits":{"type":"object","additionalProperties":{"format":"quantity"}},"requests":{"type":"object","additionalProperties":{"format":"quantity"}}}}', (): object[] => [ResourceClaim])

export type ResourceStatus = {
  readonly name: string
  readonly resources?: readonly ResourceHealth[]
}
export const ResourceStatus = purekube.generatedCodec<ResourceStatus>('ResourceStatus', '{"title":"ResourceStatus","type":"object","required":["name"],"properties":{"name":{"type":"string","default":""},"resources":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["resourceID"],"items":{"$ref":0}}}}', (): object[] => [ResourceHealth])

export type SELinuxOptions = {
  readonly level?: string
  readonly role?: string
  readonly type?: string
  readonly user?: string
}
export const SELinuxOptions = purekube.generatedCodec<SELinuxOptions>('SELinuxOptions', '{"title":"SELinuxOptions","type":"object","properties":{"level":{"type":"string"},"role":{"type":"string"},"type":{"type":"string"},"user":{"type":"string"}}}')

export type ScaleIOPersistentVolumeSource = {
  readonly fsType?: string
  readonly gateway: string
  readonly protectionDomain?: string
  readonly readOnly?: boolean
  readonly secretRef: SecretReference
  readonly sslEnabled?: boolean
  readonly storageMode?: string
  readonly storagePool?: string
  readonly system: string
  readonly volumeName?: string
}
export const ScaleIOPersistentVolumeSource = purekube.generatedCodec<ScaleIOPersistentVolumeSource>('ScaleIOPersistentVolumeSource', '{"title":"ScaleIOPersistentVolumeSource","type":"object","required":["gateway","system","secretRef"],"properties":{"fsType":{"type":"string","default":"xfs"},"gateway":{"type":"string"},"protectionDomain":{"type":"string"},"readOnly":{"type":"boolean"},"secretRef":{"$ref":0},"sslEnabled":{"type":"boolean"},"storageMode":{"type":"string","default":"ThinProvisioned"},"storagePool":{"type":"string"},"system":{"type":"string"},"volumeName":{"type":"string"}}}', (): object[] => [SecretReference])

export type ScaleIOVolumeSource = {
  readonly fsType?: string
  readonly gateway: string
  readonly protectionDomain?: string
  readonly readOnly?: boolean
  readonly secretRef: LocalObjectReference
  readonly sslEnabled?: boolean
  readonly storageMode?: string
  readonly storagePool?: string
  readonly system: string
  readonly volumeName?: string
}
export const ScaleIOVolumeSource = purekube.generatedCodec<ScaleIOVolumeSource>('ScaleIOVolumeSource', '{"title":"ScaleIOVolumeSource","type":"object","required":["gateway","system","secretRef"],"properties":{"fsType":{"type":"string","default":"xfs"},"gateway":{"type":"string"},"protectionDomain":{"type":"string"},"readOnly":{"type":"boolean"},"secretRef":{"$ref":0},"sslEnabled":{"type":"boolean"},"storageMode":{"type":"string","default":"ThinProvisioned"},"storagePool":{"type":"string"},"system":{"type":"string"},"volumeName":{"type":"string"}}}', (): object[] => [LocalObjectReference])

export type ScopeSelector = {
  readonly matchExpressions?: readonly ScopedResourceSelectorRequirement[]
}
export const ScopeSelector = purekube.generatedCodec<ScopeSelector>('ScopeSelector', '{"title":"ScopeSelector","type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [ScopedResourceSelectorRequirement])

export type ScopedResourceSelectorRequirement = {
  readonly operator: 'DoesNotExist' | 'Exists' | 'In' | 'NotIn'
  readonly scopeName: 'BestEffort' | 'CrossNamespacePodAffinity' | 'NotBestEffort' | 'NotTerminating' | 'PriorityClass' | 'Terminating' | 'VolumeAttributesClass'
  readonly values?: readonly string[]
}
export const ScopedResourceSelectorRequirement = purekube.generatedCodec<ScopedResourceSelectorRequirement>('ScopedResourceSelectorRequirement', '{"title":"ScopedResourceSelectorRequirement","type":"object","required":["scopeName","operator"],"properties":{"operator":{"type":"string","enum":["DoesNotExist","Exists","In","NotIn"]},"scopeName":{"type":"string","enum":["BestEffort","CrossNamespacePodAffinity","NotBestEffort","NotTerminating","PriorityClass","Terminating","VolumeAttributesClass"]},"values":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}')

export type SeccompProfile = {
  readonly localhostProfile?: string
  readonly type: 'Localhost' | 'RuntimeDefault' | 'Unconfined'
}
export const SeccompProfile = purekube.generatedCodec<SeccompProfile>('SeccompProfile', '{"title":"SeccompProfile","type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}}')

export type Secret = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'Secret'
  readonly metadata: purekube.NewMetadata
  readonly data?: { readonly [key: string]: purekube.SecretValue }
  readonly immutable?: boolean
  readonly stringData?: { readonly [key: string]: purekube.SecretValue }
  readonly type?: string
}
export const Secret = purekube.generatedKind<purekube.WholeObject<{
  readonly data?: { readonly [key: string]: string }
  readonly immutable?: boolean
  readonly stringData?: { readonly [key: string]: string }
  readonly type?: string
}, 'Namespaced'>, Secret>({ apiVersion: 'v1', kind: 'Secret', plural: 'secrets', scope: 'Namespaced' }, '{"title":"Secret","type":"object","properties":{"apiVersion":{"type":"string"},"data":{"type":"object","additionalProperties":{"type":"string","format":"byte"}},"immutable":{"type":"boolean"},"kind":{"type":"string"},"metadata":{"$ref":0},"stringData":{"type":"object","additionalProperties":{"type":"string"}},"type":{"type":"string"}}}', (): object[] => [meta.ObjectMeta])

export type SecretEnvSource = {
  readonly name?: string
  readonly optional?: boolean
}
export const SecretEnvSource = purekube.generatedCodec<SecretEnvSource>('SecretEnvSource', '{"title":"SecretEnvSource","type":"object","properties":{"name":{"type":"string"},"optional":{"type":"boolean"}}}')

export type SecretKeySelector = {
  readonly key: string
  readonly name?: string
  readonly optional?: boolean
}
export const SecretKeySelector = purekube.generatedCodec<SecretKeySelector>('SecretKeySelector', '{"title":"SecretKeySelector","type":"object","required":["key"],"x-kubernetes-map-type":"atomic","properties":{"key":{"type":"string"},"name":{"type":"string"},"optional":{"type":"boolean"}}}')

export type SecretProjection = {
  readonly items?: readonly KeyToPath[]
  readonly name?: string
  readonly optional?: boolean
}
export const SecretProjection = purekube.generatedCodec<SecretProjection>('SecretProjection', '{"title":"SecretProjection","type":"object","properties":{"items":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"name":{"type":"string"},"optional":{"type":"boolean"}}}', (): object[] => [KeyToPath])

export type SecretReference = {
  readonly name?: string
  readonly namespace?: string
}
export const SecretReference = purekube.generatedCodec<SecretReference>('SecretReference', '{"title":"SecretReference","type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"type":"string"},"namespace":{"type":"string"}}}')

export type SecretVolumeSource = {
  readonly defaultMode?: number
  readonly items?: readonly KeyToPath[]
  readonly optional?: boolean
  readonly secretName?: string
}
export const SecretVolumeSource = purekube.generatedCodec<SecretVolumeSource>('SecretVolumeSource', '{"title":"SecretVolumeSource","type":"object","properties":{"defaultMode":{"type":"integer","format":"int32"},"items":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"optional":{"type":"boolean"},"secretName":{"type":"string"}}}', (): object[] => [KeyToPath])

export type SecurityContext = {
  readonly allowPrivilegeEscalation?: boolean
  readonly appArmorProfile?: AppArmorProfile
  readonly capabilities?: Capabilities
  readonly privileged?: boolean
  readonly procMount?: 'Default' | 'Unmasked'
  readonly readOnlyRootFilesystem?: boolean
  readonly runAsGroup?: number
  readonly runAsNonRoot?: boolean
  readonly runAsUser?: number
  readonly seLinuxOptions?: SELinuxOptions
  readonly seccompProfile?: SeccompProfile
  readonly windowsOptions?: WindowsSecurityContextOptions
}
export const SecurityContext = purekube.generatedCodec<SecurityContext>('SecurityContext', '{"title":"SecurityContext","type":"object","properties":{"allowPrivilegeEscalation":{"type":"boolean"},"appArmorProfile":{"$ref":0},"capabilities":{"$ref":1},"privileged":{"type":"boolean"},"procMount":{"type":"string","enum":["Default","Unmasked"]},"readOnlyRootFilesystem":{"type":"boolean"},"runAsGroup":{"type":"integer","format":"int64"},"runAsNonRoot":{"type":"boolean"},"runAsUser":{"type":"integer","format":"int64"},"seLinuxOptions":{"$ref":2},"seccompProfile":{"$ref":3},"windowsOptions":{"$ref":4}}}', (): object[] => [AppArmorProfile, Capabilities, SELinuxOptions, SeccompProfile, WindowsSecurityContextOptions])

export type Service = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'Service'
  readonly metadata: purekube.NewMetadata
  readonly spec?: ServiceSpec
  readonly status?: purekube.WrittenStatus<ServiceStatus>
}
export const Service = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: ServiceSpec
  readonly status?: ServiceStatus
}, 'Namespaced'>, Service>({ apiVersion: 'v1', kind: 'Service', plural: 'services', scope: 'Namespaced' }, '{"title":"Service","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, ServiceSpec, ServiceStatus])

export type ServiceAccount = {
  readonly apiVersion?: 'v1'
  readonly kind?: 'ServiceAccount'
  readonly metadata: purekube.NewMetadata
  readonly automountServiceAccountToken?: boolean
  readonly imagePullSecrets?: readonly LocalObjectReference[]
  readonly secrets?: readonly ObjectReference[]
}
export const ServiceAccount = purekube.generatedKind<purekube.WholeObject<{
  readonly automountServiceAccountToken?: boolean
  readonly imagePullSecrets?: readonly LocalObjectReference[]
  readonly secrets?: readonly ObjectReference[]
}, 'Namespaced'>, ServiceAccount>({ apiVersion: 'v1', kind: 'ServiceAccount', plural: 'serviceaccounts', scope: 'Namespaced' }, '{"title":"ServiceAccount","type":"object","properties":{"apiVersion":{"type":"string"},"automountServiceAccountToken":{"type":"boolean"},"imagePullSecrets":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"kind":{"type":"string"},"metadata":{"$ref":1},"secrets":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"$ref":2}}}}', (): object[] => [LocalObjectReference, meta.ObjectMeta, ObjectReference])

export type ServiceAccountTokenProjection = {
  readonly audience?: string
  readonly expirationSeconds?: number
  readonly path: string
}
export const ServiceAccountTokenProjection = purekube.generatedCodec<ServiceAccountTokenProjection>('ServiceAccountTokenProjection', '{"title":"ServiceAccountTokenProjection","type":"object","required":["path"],"properties":{"audience":{"type":"string"},"expirationSeconds":{"type":"integer","format":"int64"},"path":{"type":"string"}}}')

export type ServicePort = {
  readonly appProtocol?: string
  readonly name?: string
  readonly nodePort?: number
  readonly port: number
  readonly protocol?: 'SCTP' | 'TCP' | 'UDP'
  readonly targetPort?: purekube.IntOrString
}
export const ServicePort = purekube.generatedCodec<ServicePort>('ServicePort', '{"title":"ServicePort","type":"object","required":["port"],"properties":{"appProtocol":{"type":"string"},"name":{"type":"string"},"nodePort":{"type":"integer","format":"int32"},"port":{"type":"integer","format":"int32","default":0},"protocol":{"type":"string","enum":["SCTP","TCP","UDP"],"default":"TCP"},"targetPort":{"x-kubernetes-int-or-string":true}}}')

export type ServiceSpec = {
  readonly allocateLoadBalancerNodePorts?: boolean
  readonly clusterIP?: string
  readonly clusterIPs?: readonly string[]
  readonly externalIPs?: readonly string[]
  readonly externalName?: string
  readonly externalTrafficPolicy?: 'Cluster' | 'Local'
  readonly healthCheckNodePort?: number
  readonly internalTrafficPolicy?: 'Cluster' | 'Local'
  readonly ipFamilies?: readonly ('' | 'IPv4' | 'IPv6')[]
  readonly ipFamilyPolicy?: 'PreferDualStack' | 'RequireDualStack' | 'SingleStack'
  readonly loadBalancerClass?: string
  readonly loadBalancerIP?: string
  readonly loadBalancerSourceRanges?: readonly string[]
  readonly ports?: readonly ServicePort[]
  readonly publishNotReadyAddresses?: boolean
  readonly selector?: { readonly [key: string]: string }
  readonly sessionAffinity?: 'ClientIP' | 'None'
  readonly sessionAffinityConfig?: SessionAffinityConfig
  readonly trafficDistribution?: string
  readonly type?: 'ClusterIP' | 'ExternalName' | 'LoadBalancer' | 'NodePort'
}
export const ServiceSpec = purekube.generatedCodec<ServiceSpec>('ServiceSpec', '{"title":"ServiceSpec","type":"object","properties":{"allocateLoadBalancerNodePorts":{"type":"boolean"},"clusterIP":{"type":"string"},"clusterIPs":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"externalIPs":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"externalName":{"type":"string"},"externalTrafficPolicy":{"type":"string","enum":["Cluster","Local"]},"healthCheckNodePort":{"type":"integer","format":"int32"},"internalTrafficPolicy":{"type":"string","enum":["Cluster","Local"]},"ipFamilies":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string","enum":["","IPv4","IPv6"]}},"ipFamilyPolicy":{"type":"string","enum":["PreferDualStack","RequireDualStack","SingleStack"]},"loadBalancerClass":{"type":"string"},"loadBalancerIP":{"type":"string"},"loadBalancerSourceRanges":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"ports":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["port","protocol"],"items":{"$ref":0}},"publishNotReadyAddresses":{"type":"boolean"},"selector":{"type":"object","x-kubernetes-map-type":"atomic","additionalProperties":{"type":"string"}},"sessionAffinity":{"type":"string","enum":["ClientIP","None"]},"sessionAffinityConfig":{"$ref":1},"trafficDistribution":{"type":"string"},"type":{"type":"string","enum":["ClusterIP","ExternalName","LoadBalancer","NodePort"]}}}', (): object[] => [ServicePort, SessionAffinityConfig])

export type ServiceStatus = {
  readonly conditions?: readonly meta.Condition[]
  readonly loadBalancer?: LoadBalancerStatus
}
export const ServiceStatus = purekube.generatedCodec<ServiceStatus>('ServiceStatus', '{"title":"ServiceStatus","type":"object","properties":{"conditions":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"$ref":0}},"loadBalancer":{"$ref":1}}}', (): object[] => [meta.Condition, LoadBalancerStatus])

export type SessionAffinityConfig = {
  readonly clientIP?: ClientIPConfig
}
export const SessionAffinityConfig = purekube.generatedCodec<SessionAffinityConfig>('SessionAffinityConfig', '{"title":"SessionAffinityConfig","type":"object","properties":{"clientIP":{"$ref":0}}}', (): object[] => [ClientIPConfig])

export type SleepAction = {
  readonly seconds: number
}
export const SleepAction = purekube.generatedCodec<SleepAction>('SleepAction', '{"title":"SleepAction","type":"object","required":["seconds"],"properties":{"seconds":{"type":"integer","format":"int64"}}}')

export type StorageOSPersistentVolumeSource = {
  readonly fsType?: string
  readonly readOnly?: boolean
  readonly secretRef?: ObjectReference
  readonly volumeName?: string
  readonly volumeNamespace?: string
}
export const StorageOSPersistentVolumeSource = purekube.generatedCodec<StorageOSPersistentVolumeSource>('StorageOSPersistentVolumeSource', '{"title":"StorageOSPersistentVolumeSource","type":"object","properties":{"fsType":{"type":"string"},"readOnly":{"type":"boolean"},"secretRef":{"$ref":0},"volumeName":{"type":"string"},"volumeNamespace":{"type":"string"}}}', (): object[] => [ObjectReference])

export type StorageOSVolumeSource = {
  readonly fsType?: string
  readonly readOnly?: boolean
  readonly secretRef?: LocalObjectReference
  readonly volumeName?: string
  readonly volumeNamespace?: string
}
export const StorageOSVolumeSource = purekube.generatedCodec<StorageOSVolumeSource>('StorageOSVolumeSource', '{"title":"StorageOSVolumeSource","type":"object","properties":{"fsType":{"type":"string"},"readOnly":{"type":"boolean"},"secretRef":{"$ref":0},"volumeName":{"type":"string"},"volumeNamespace":{"type":"string"}}}', (): object[] => [LocalObjectReference])

export type Sysctl = {
  readonly name: string
  readonly value: string
}
export const Sysctl = purekube.generatedCodec<Sysctl>('Sysctl', '{"title":"Sysctl","type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}')

export type TCPSocketAction = {
  readonly host?: string
  readonly port: purekube.IntOrString
}
export const TCPSocketAction = purekube.generatedCodec<TCPSocketAction>('TCPSocketAction', '{"title":"TCPSocketAction","type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"x-kubernetes-int-or-string":true}}}')

export type Taint = {
  readonly effect: 'NoExecute' | 'NoSchedule' | 'PreferNoSchedule'
  readonly key: string
  readonly timeAdded?: string
  readonly value?: string
}
export const Taint = purekube.generatedCodec<Taint>('Taint', '{"title":"Taint","type":"object","required":["key","effect"],"properties":{"effect":{"type":"string","enum":["NoExecute","NoSchedule","PreferNoSchedule"]},"key":{"type":"string"},"timeAdded":{"type":"string","format":"date-time"},"value":{"type":"string"}}}')

export type Toleration = {
  readonly effect?: 'NoExecute' | 'NoSchedule' | 'PreferNoSchedule'
  readonly key?: string
  readonly operator?: 'Equal' | 'Exists'
  readonly tolerationSeconds?: number
  readonly value?: string
}
export const Toleration = purekube.generatedCodec<Toleration>('Toleration', '{"title":"Toleration","type":"object","properties":{"effect":{"type":"string","enum":["NoExecute","NoSchedule","PreferNoSchedule"]},"key":{"type":"string"},"operator":{"type":"string","enum":["Equal","Exists"]},"tolerationSeconds":{"type":"integer","format":"int64"},"value":{"type":"string"}}}')

export type TopologySelectorLabelRequirement = {
  readonly key: string
  readonly values: readonly string[]
}
export const TopologySelectorLabelRequirement = purekube.generatedCodec<TopologySelectorLabelRequirement>('TopologySelectorLabelRequirement', '{"title":"TopologySelectorLabelRequirement","type":"object","required":["key","values"],"properties":{"key":{"type":"string"},"values":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}}}}')

export type TopologySelectorTerm = {
  readonly matchLabelExpressions?: readonly TopologySelectorLabelRequirement[]
}
export const TopologySelectorTerm = purekube.generatedCodec<TopologySelectorTerm>('TopologySelectorTerm', '{"title":"TopologySelectorTerm","type":"object","x-kubernetes-map-type":"atomic","properties":{"matchLabelExpressions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [TopologySelectorLabelRequirement])

export type TopologySpreadConstraint = {
  readonly labelSelector?: meta.LabelSelector
  readonly matchLabelKeys?: readonly string[]
  readonly maxSkew: number
  readonly minDomains?: number
  readonly nodeAffinityPolicy?: 'Honor' | 'Ignore'
  readonly nodeTaintsPolicy?: 'Honor' | 'Ignore'
  readonly topologyKey: string
  readonly whenUnsatisfiable: 'DoNotSchedule' | 'ScheduleAnyway'
}
export const TopologySpreadConstraint = purekube.generatedCodec<TopologySpreadConstraint>('TopologySpreadConstraint', '{"title":"TopologySpreadConstraint","type":"object","required":["maxSkew","topologyKey","whenUnsatisfiable"],"properties":{"labelSelector":{"$ref":0},"matchLabelKeys":{"type":"array","x-kubernetes-list-type":"atomic","items":{"type":"string"}},"maxSkew":{"type":"integer","format":"int32"},"minDomains":{"type":"integer","format":"int32"},"nodeAffinityPolicy":{"type":"string","enum":["Honor","Ignore"]},"nodeTaintsPolicy":{"type":"string","enum":["Honor","Ignore"]},"topologyKey":{"type":"string","default":""},"whenUnsatisfiable":{"type":"string","enum":["DoNotSchedule","ScheduleAnyway"],"default":""}}}', (): object[] => [meta.LabelSelector])

export type TypedLocalObjectReference = {
  readonly apiGroup?: string
  readonly kind: string
  readonly name: string
}
export const TypedLocalObjectReference = purekube.generatedCodec<TypedLocalObjectReference>('TypedLocalObjectReference', '{"title":"TypedLocalObjectReference","type":"object","required":["kind","name"],"x-kubernetes-map-type":"atomic","properties":{"apiGroup":{"type":"string"},"kind":{"type":"string"},"name":{"type":"string"}}}')

export type TypedObjectReference = {
  readonly apiGroup?: string
  readonly kind: string
  readonly name: string
  readonly namespace?: string
}
export const TypedObjectReference = purekube.generatedCodec<TypedObjectReference>('TypedObjectReference', '{"title":"TypedObjectReference","type":"object","required":["kind","name"],"properties":{"apiGroup":{"type":"string"},"kind":{"type":"string"},"name":{"type":"string"},"namespace":{"type":"string"}}}')

export type Volume = {
  readonly awsElasticBlockStore?: AWSElasticBlockStoreVolumeSource
  readonly azureDisk?: AzureDiskVolumeSource
  readonly azureFile?: AzureFileVolumeSource
  readonly cephfs?: CephFSVolumeSource
  readonly cinder?: CinderVolumeSource
  readonly configMap?: ConfigMapVolumeSource
  readonly csi?: CSIVolumeSource
  readonly downwardAPI?: DownwardAPIVolumeSource
  readonly emptyDir?: EmptyDirVolumeSource
  readonly ephemeral?: EphemeralVolumeSource
  readonly fc?: FCVolumeSource
  readonly flexVolume?: FlexVolumeSource
  readonly flocker?: FlockerVolumeSource
  readonly gcePersistentDisk?: GCEPersistentDiskVolumeSource
  readonly gitRepo?: GitRepoVolumeSource
  readonly glusterfs?: GlusterfsVolumeSource
  readonly hostPath?: HostPathVolumeSource
  readonly image?: ImageVolumeSource
  readonly iscsi?: ISCSIVolumeSource
  readonly name: string
  readonly nfs?: NFSVolumeSource
  readonly persistentVolumeClaim?: PersistentVolumeClaimVolumeSource
  readonly photonPersistentDisk?: PhotonPersistentDiskVolumeSource
  readonly portworxVolume?: PortworxVolumeSource
  readonly projected?: ProjectedVolumeSource
  readonly quobyte?: QuobyteVolumeSource
  readonly rbd?: RBDVolumeSource
  readonly scaleIO?: ScaleIOVolumeSource
  readonly secret?: SecretVolumeSource
  readonly storageos?: StorageOSVolumeSource
  readonly vsphereVolume?: VsphereVirtualDiskVolumeSource
}
export const Volume = purekube.generatedCodec<Volume>('Volume', '{"title":"Volume","type":"object","required":["name"],"properties":{"awsElasticBlockStore":{"$ref":0},"azureDisk":{"$ref":1},"azureFile":{"$ref":2},"cephfs":{"$ref":3},"cinder":{"$ref":4},"configMap":{"$ref":5},"csi":{"$ref":6},"downwardAPI":{"$ref":7},"emptyDir":{"$ref":8},"ephemeral":{"$ref":9},"fc":{"$ref":10},"flexVolume":{"$ref":11},"flocker":{"$ref":12},"gcePersistentDisk":{"$ref":13},"gitRepo":{"$ref":14},"glusterfs":{"$ref":15},"hostPath":{"$ref":16},"image":{"$ref":17},"iscsi":{"$ref":18},"name":{"type":"string","default":""},"nfs":{"$ref":19},"persistentVolumeClaim":{"$ref":20},"photonPersistentDisk":{"$ref":21},"portworxVolume":{"$ref":22},"projected":{"$ref":23},"quobyte":{"$ref":24},"rbd":{"$ref":25},"scaleIO":{"$ref":26},"secret":{"$ref":27},"storageos":{"$ref":28},"vsphereVolume":{"$ref":29}}}', (): object[] => [AWSElasticBlockStoreVolumeSource, AzureDiskVolumeSource, AzureFileVolumeSource, CephFSVolumeSource, CinderVolumeSource, ConfigMapVolumeSource, CSIVolumeSource, DownwardAPIVolumeSource, EmptyDirVolumeSource, EphemeralVolumeSource, FCVolumeSource, FlexVolumeSource, FlockerVolumeSource, GCEPersistentDiskVolumeSource, GitRepoVolumeSource, GlusterfsVolumeSource, HostPathVolumeSource, ImageVolumeSource, ISCSIVolumeSource, NFSVolumeSource, PersistentVolumeClaimVolumeSource, PhotonPersistentDiskVolumeSource, PortworxVolumeSource, ProjectedVolumeSource, QuobyteVolumeSource, RBDVolumeSource, ScaleIOVolumeSource, SecretVolumeSource, StorageOSVolumeSource, VsphereVirtualDiskVolumeSource])

export type VolumeDevice = {
  readonly devicePath: string
  readonly name: string
}
export const VolumeDevice = purekube.generatedCodec<VolumeDevice>('VolumeDevice', '{"title":"VolumeDevice","type":"object","required":["name","devicePath"],"properties":{"devicePath":{"type":"string","default":""},"name":{"type":"string"}}}')

export type VolumeMount = {
  readonly mountPath: string
  readonly mountPropagation?: 'Bidirectional' | 'HostToContainer' | 'None'
  readonly name: string
  readonly readOnly?: boolean
  readonly recursiveReadOnly?: string
  readonly subPath?: string
  readonly subPathExpr?: string
}
export const VolumeMount = purekube.generatedCodec<VolumeMount>('VolumeMount', '{"title":"VolumeMount","type":"object","required":["name","mountPath"],"properties":{"mountPath":{"type":"string","default":""},"mountPropagation":{"type":"string","enum":["Bidirectional","HostToContainer","None"]},"name":{"type":"string"},"readOnly":{"type":"boolean"},"recursiveReadOnly":{"type":"string"},"subPath":{"type":"string"},"subPathExpr":{"type":"string"}}}')

export type VolumeMountStatus = {
  readonly mountPath: string
  readonly name: string
  readonly readOnly?: boolean
  readonly recursiveReadOnly?: string
}
export const VolumeMountStatus = purekube.generatedCodec<VolumeMountStatus>('VolumeMountStatus', '{"title":"VolumeMountStatus","type":"object","required":["name","mountPath"],"properties":{"mountPath":{"type":"string","default":""},"name":{"type":"string"},"readOnly":{"type":"boolean"},"recursiveReadOnly":{"type":"string"}}}')

export type VolumeNodeAffinity = {
  readonly required?: NodeSelector
}
export const VolumeNodeAffinity = purekube.generatedCodec<VolumeNodeAffinity>('VolumeNodeAffinity', '{"title":"VolumeNodeAffinity","type":"object","properties":{"required":{"$ref":0}}}', (): object[] => [NodeSelector])

export type VolumeProjection = {
  readonly clusterTrustBundle?: ClusterTrustBundleProjection
  readonly configMap?: ConfigMapProjection
  readonly downwardAPI?: DownwardAPIProjection
  readonly podCertificate?: PodCertificateProjection
  readonly secret?: SecretProjection
  readonly serviceAccountToken?: ServiceAccountTokenProjection
}
export const VolumeProjection = purekube.generatedCodec<VolumeProjection>('VolumeProjection', '{"title":"VolumeProjection","type":"object","properties":{"clusterTrustBundle":{"$ref":0},"configMap":{"$ref":1},"downwardAPI":{"$ref":2},"podCertificate":{"$ref":3},"secret":{"$ref":4},"serviceAccountToken":{"$ref":5}}}', (): object[] => [ClusterTrustBundleProjection, ConfigMapProjection, DownwardAPIProjection, PodCertificateProjection, SecretProjection, ServiceAccountTokenProjection])

export type VolumeResourceRequirements = {
  readonly limits?: { readonly [key: string]: purekube.Quantity }
  readonly requests?: { readonly [key: string]: purekube.Quantity }
}
export const VolumeResourceRequirements = purekube.generatedCodec<VolumeResourceRequirements>('VolumeResourceRequirements', '{"title":"VolumeResourceRequirements","type":"object","properties":{"limits":{"type":"object","additionalProperties":{"format":"quantity"}},"requests":{"type":"object","additionalProperties":{"format":"quantity"}}}}')

export type VsphereVirtualDiskVolumeSource = {
  readonly fsType?: string
  readonly storagePolicyID?: string
  readonly storagePolicyName?: string
  readonly volumePath: string
}
export const VsphereVirtualDiskVolumeSource = purekube.generatedCodec<VsphereVirtualDiskVolumeSource>('VsphereVirtualDiskVolumeSource', '{"title":"VsphereVirtualDiskVolumeSource","type":"object","required":["volumePath"],"properties":{"fsType":{"type":"string"},"storagePolicyID":{"type":"string"},"storagePolicyName":{"type":"string"},"volumePath":{"type":"string"}}}')

export type WeightedPodAffinityTerm = {
  readonly podAffinityTerm: PodAffinityTerm
  readonly weight: number
}
export const WeightedPodAffinityTerm = purekube.generatedCodec<WeightedPodAffinityTerm>('WeightedPodAffinityTerm', '{"title":"WeightedPodAffinityTerm","type":"object","required":["weight","podAffinityTerm"],"properties":{"podAffinityTerm":{"$ref":0},"weight":{"type":"integer","format":"int32"}}}', (): object[] => [PodAffinityTerm])

export type WindowsSecurityContextOptions = {
  readonly gmsaCredentialSpec?: string
  readonly gmsaCredentialSpecName?: string
  readonly hostProcess?: boolean
  readonly runAsUserName?: string
}
export const WindowsSecurityContextOptions = purekube.generatedCodec<WindowsSecurityContextOptions>('WindowsSecurityContextOptions', '{"title":"WindowsSecurityContextOptions","type":"object","properties":{"gmsaCredentialSpec":{"type":"string"},"gmsaCredentialSpecName":{"type":"string"},"hostProcess":{"type":"boolean"},"runAsUserName":{"type":"string"}}}')
