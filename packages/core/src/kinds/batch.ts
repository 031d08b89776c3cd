// Generated from Kubernetes v1.34.3 by `npm run generate:kinds`. Do not edit.
import * as purekube from '../schema/index.js'
import * as core from './core.js'
import * as meta from './meta.js'

export type CronJob = {
  readonly apiVersion?: 'batch/v1'
  readonly kind?: 'CronJob'
  readonly metadata: purekube.NewMetadata
  readonly spec?: CronJobSpec
  readonly status?: purekube.WrittenStatus<CronJobStatus>
}
export const CronJob = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: CronJobSpec
  readonly status?: CronJobStatus
}, 'Namespaced'>, CronJob>({ apiVersion: 'batch/v1', kind: 'CronJob', plural: 'cronjobs', scope: 'Namespaced' }, '{"title":"CronJob","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, CronJobSpec, CronJobStatus])

export type CronJobSpec = {
  readonly concurrencyPolicy?: 'Allow' | 'Forbid' | 'Replace'
  readonly failedJobsHistoryLimit?: number
  readonly jobTemplate: JobTemplateSpec
  readonly schedule: string
  readonly startingDeadlineSeconds?: number
  readonly successfulJobsHistoryLimit?: number
  readonly suspend?: boolean
  readonly timeZone?: string
}
export const CronJobSpec = purekube.generatedCodec<CronJobSpec>('CronJobSpec', '{"title":"CronJobSpec","type":"object","required":["schedule","jobTemplate"],"properties":{"concurrencyPolicy":{"type":"string","enum":["Allow","Forbid","Replace"]},"failedJobsHistoryLimit":{"type":"integer","format":"int32"},"jobTemplate":{"$ref":0},"schedule":{"type":"string"},"startingDeadlineSeconds":{"type":"integer","format":"int64"},"successfulJobsHistoryLimit":{"type":"integer","format":"int32"},"suspend":{"type":"boolean"},"timeZone":{"type":"string"}}}', (): object[] => [JobTemplateSpec])

export type CronJobStatus = {
  readonly active?: readonly core.ObjectReference[]
  readonly lastScheduleTime?: string
  readonly lastSuccessfulTime?: string
}
export const CronJobStatus = purekube.generatedCodec<CronJobStatus>('CronJobStatus', '{"title":"CronJobStatus","type":"object","properties":{"active":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"lastScheduleTime":{"type":"string","format":"date-time"},"lastSuccessfulTime":{"type":"string","format":"date-time"}}}', (): object[] => [core.ObjectReference])

export type Job = {
  readonly apiVersion?: 'batch/v1'
  readonly kind?: 'Job'
  readonly metadata: purekube.NewMetadata
  readonly spec?: JobSpec
  readonly status?: purekube.WrittenStatus<JobStatus>
}
export const Job = purekube.generatedKind<purekube.WholeObject<{
  readonly spec?: JobSpec
  readonly status?: JobStatus
}, 'Namespaced'>, Job>({ apiVersion: 'batch/v1', kind: 'Job', plural: 'jobs', scope: 'Namespaced' }, '{"title":"Job","type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"$ref":0},"spec":{"$ref":1},"status":{"$ref":2}}}', (): object[] => [meta.ObjectMeta, JobSpec, JobStatus])

export type JobCondition = {
  readonly lastProbeTime?: string
  readonly lastTransitionTime?: string
  readonly message?: string
  readonly reason?: string
  readonly status: string
  readonly type: string
}
export const JobCondition = purekube.generatedCodec<JobCondition>('JobCondition', '{"title":"JobCondition","type":"object","required":["type","status"],"properties":{"lastProbeTime":{"type":"string","format":"date-time"},"lastTransitionTime":{"type":"string","format":"date-time"},"message":{"type":"string"},"reason":{"type":"string"},"status":{"type":"string"},"type":{"type":"string"}}}')

export type JobSpec = {
  readonly activeDeadlineSeconds?: number
  readonly backoffLimit?: number
  readonly backoffLimitPerIndex?: number
  readonly completionMode?: 'Indexed' | 'NonIndexed'
  readonly completions?: number
  readonly managedBy?: string
  readonly manualSelector?: boolean
  readonly maxFailedIndexes?: number
  readonly parallelism?: number
  readonly podFailurePolicy?: PodFailurePolicy
  readonly podReplacementPolicy?: 'Failed' | 'TerminatingOrFailed'
  readonly selector?: meta.LabelSelector
  readonly successPolicy?: SuccessPolicy
  readonly suspend?: boolean
  readonly template: core.PodTemplateSpec
  readonly ttlSecondsAfterFinished?: number
}
export const JobSpec = purekube.generatedCodec<JobSpec>('JobSpec', '{"title":"JobSpec","type":"object","required":["template"],"properties":{"activeDeadlineSeconds":{"type":"integer","format":"int64"},"backoffLimit":{"type":"integer","format":"int32"},"backoffLimitPerIndex":{"type":"integer","format":"int32"},"completionMode":{"type":"string","enum":["Indexed","NonIndexed"]},"completions":{"type":"integer","format":"int32"},"managedBy":{"type":"string"},"manualSelector":{"type":"boolean"},"maxFailedIndexes":{"type":"integer","format":"int32"},"parallelism":{"type":"integer","format":"int32"},"podFailurePolicy":{"$ref":0},"podReplacementPolicy":{"type":"string","enum":["Failed","TerminatingOrFailed"]},"selector":{"$ref":1},"successPolicy":{"$ref":2},"suspend":{"type":"boolean"},"template":{"$ref":3},"ttlSecondsAfterFinished":{"type":"integer","format":"int32"}}}', (): object[] => [PodFailurePolicy, meta.LabelSelector, SuccessPolicy, core.PodTemplateSpec])

export type JobStatus = {
  readonly active?: number
  readonly completedIndexes?: string
  readonly completionTime?: string
  readonly conditions?: readonly JobCondition[]
  readonly failed?: number
  readonly failedIndexes?: string
  readonly ready?: number
  readonly startTime?: string
  readonly succeeded?: number
  readonly terminating?: number
  readonly uncountedTerminatedPods?: UncountedTerminatedPods
}
export const JobStatus = purekube.generatedCodec<JobStatus>('JobStatus', '{"title":"JobStatus","type":"object","properties":{"active":{"type":"integer","format":"int32"},"completedIndexes":{"type":"string"},"completionTime":{"type":"string","format":"date-time"},"conditions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}},"failed":{"type":"integer","format":"int32"},"failedIndexes":{"type":"string"},"ready":{"type":"integer","format":"int32"},"startTime":{"type":"string","format":"date-time"},"succeeded":{"type":"integer","format":"int32"},"terminating":{"type":"integer","format":"int32"},"uncountedTerminatedPods":{"$ref":1}}}', (): object[] => [JobCondition, UncountedTerminatedPods])

export type JobTemplateSpec = {
  readonly metadata?: meta.ObjectMeta
  readonly spec?: JobSpec
}
export const JobTemplateSpec = purekube.generatedCodec<JobTemplateSpec>('JobTemplateSpec', '{"title":"JobTemplateSpec","type":"object","properties":{"metadata":{"$ref":0},"spec":{"$ref":1}}}', (): object[] => [meta.ObjectMeta, JobSpec])

export type PodFailurePolicy = {
  readonly rules: readonly PodFailurePolicyRule[]
}
export const PodFailurePolicy = purekube.generatedCodec<PodFailurePolicy>('PodFailurePolicy', '{"title":"PodFailurePolicy","type":"object","required":["rules"],"properties":{"rules":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [PodFailurePolicyRule])

export type PodFailurePolicyOnExitCodesRequirement = {
  readonly containerName?: string
  readonly operator: 'In' | 'NotIn'
  readonly values: readonly number[]
}
export const PodFailurePolicyOnExitCodesRequirement = purekube.generatedCodec<PodFailurePolicyOnExitCodesRequirement>('PodFailurePolicyOnExitCodesRequirement', '{"title":"PodFailurePolicyOnExitCodesRequirement","type":"object","required":["operator","values"],"properties":{"containerName":{"type":"string"},"operator":{"type":"string","enum":["In","NotIn"]},"values":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"integer","format":"int32"}}}}')

export type PodFailurePolicyOnPodConditionsPattern = {
  readonly status: string
  readonly type: string
}
export const PodFailurePolicyOnPodConditionsPattern = purekube.generatedCodec<PodFailurePolicyOnPodConditionsPattern>('PodFailurePolicyOnPodConditionsPattern', '{"title":"PodFailurePolicyOnPodConditionsPattern","type":"object","required":["type","status"],"properties":{"status":{"type":"string"},"type":{"type":"string"}}}')

export type PodFailurePolicyRule = {
  readonly action: 'Count' | 'FailIndex' | 'FailJob' | 'Ignore'
  readonly onExitCodes?: PodFailurePolicyOnExitCodesRequirement
  readonly onPodConditions?: readonly PodFailurePolicyOnPodConditionsPattern[]
}
export const PodFailurePolicyRule = purekube.generatedCodec<PodFailurePolicyRule>('PodFailurePolicyRule', '{"title":"PodFailurePolicyRule","type":"object","required":["action"],"properties":{"action":{"type":"string","enum":["Count","FailIndex","FailJob","Ignore"]},"onExitCodes":{"$ref":0},"onPodConditions":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":1}}}}', (): object[] => [PodFailurePolicyOnExitCodesRequirement, PodFailurePolicyOnPodConditionsPattern])

export type SuccessPolicy = {
  readonly rules: readonly SuccessPolicyRule[]
}
export const SuccessPolicy = purekube.generatedCodec<SuccessPolicy>('SuccessPolicy', '{"title":"SuccessPolicy","type":"object","required":["rules"],"properties":{"rules":{"type":"array","x-kubernetes-list-type":"atomic","items":{"$ref":0}}}}', (): object[] => [SuccessPolicyRule])

export type SuccessPolicyRule = {
  readonly succeededCount?: number
  readonly succeededIndexes?: string
}
export const SuccessPolicyRule = purekube.generatedCodec<SuccessPolicyRule>('SuccessPolicyRule', '{"title":"SuccessPolicyRule","type":"object","properties":{"succeededCount":{"type":"integer","format":"int32"},"succeededIndexes":{"type":"string"}}}')

export type UncountedTerminatedPods = {
  readonly failed?: readonly string[]
  readonly succeeded?: readonly string[]
}
export const UncountedTerminatedPods = purekube.generatedCodec<UncountedTerminatedPods>('UncountedTerminatedPods', '{"title":"UncountedTerminatedPods","type":"object","properties":{"failed":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}},"succeeded":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}}}}')
