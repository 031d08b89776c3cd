import { labelSelector, matchesSelector, type JsonObject, type Manifest } from '@purekube/core'
import { immutable, invalidValue, required } from '../errors.js'
import { isEmpty, objectAt, textAt } from '../json.js'
import { modelled } from './modelled.js'
import { templateProblems } from './pod-spec.js'
import { meansTheSame } from './quantity.js'
import {
  differBeyond,
  labelsOf,
  mismatchProblems,
  negatives,
  selectorProblems,
  specChanged,
  when,
} from './rules.js'

const UID_LABEL = 'batch.kubernetes.io/controller-uid'
const COUNTS = [
  'parallelism',
  'completions',
  'backoffLimit',
  'activeDeadlineSeconds',
  'ttlSecondsAfterFinished',
]

const jobSpecProblems = (path: string, spec: JsonObject): string[] => [
  ...negatives(path, spec, COUNTS),
  ...when(
    spec.completionMode === 'Indexed' && spec.completions === undefined,
    `${required(`${path}.completions`)}: when completion mode is Indexed`,
  ),
  ...templateProblems(`${path}.template`, spec.template, ['OnFailure', 'Never']),
]

const tooLong = (name: string, limit: number): string[] =>
  when(name.length > limit, invalidValue('metadata.name', name, `must be no more than ${limit} characters`))

/** A Job gets these, and a CronJob's template does not. */
function defaults(job: JsonObject): JsonObject {
  const given = objectAt(job.spec)
  const spec = {
    ...(given.parallelism === undefined && { completions: 1, parallelism: 1 }),
    backoffLimit: given.backoffLimitPerIndex === undefined ? 6 : 2 ** 31 - 1,
    completionMode: 'NonIndexed',
    manualSelector: false,
    podReplacementPolicy: given.podFailurePolicy ? 'Failed' : 'TerminatingOrFailed',
    suspend: false,
    ...given,
  }
  return { ...job, spec }
}

const generatedLabels = ({ metadata: { name, uid = '' } }: Manifest): Record<string, string> => ({
  [UID_LABEL]: uid,
  'batch.kubernetes.io/job-name': name,
  'controller-uid': uid,
  'job-name': name,
})

function withSelector(job: Manifest): JsonObject {
  const spec = objectAt(job.spec)
  const [selector, template] = [objectAt(spec.selector), objectAt(spec.template)]
  const labels = { ...generatedLabels(job), ...labelsOf(template) }
  return {
    ...spec,
    selector: {
      ...selector,
      matchLabels: { [UID_LABEL]: job.metadata.uid, ...objectAt(selector.matchLabels) },
    },
    template: { ...template, metadata: { ...objectAt(template.metadata), labels } },
  }
}

function assign(job: Manifest, before: Manifest | undefined): Manifest {
  const spec = before || objectAt(job.spec).manualSelector ? objectAt(job.spec) : withSelector(job)
  const labels = job.metadata.labels ?? labelsOf(spec.template)
  return { ...job, metadata: isEmpty(labels) ? job.metadata : { ...job.metadata, labels }, spec }
}

function generatedSelectorProblems(job: Manifest): string[] {
  const { selector, template } = objectAt(job.spec)
  const [generated, labels] = [generatedLabels(job), labelsOf(template)]
  const problems = selectorProblems('spec.selector', selector)
  const isForeign =
    problems.length === 0 && labelSelector.is(selector) && !matchesSelector(selector, generated)
  return [
    ...problems,
    // The name becomes the value of a label.
    ...tooLong(job.metadata.name, 63),
    ...when(isForeign, invalidValue('spec.selector', selector, '`selector` not auto-generated')),
    ...Object.entries(generated)
      .filter(([key, value]) => (labels[key] ?? value) !== value)
      .map(([key, value]) =>
        invalidValue(`spec.template.metadata.labels[${key}]`, labels[key], `must be '${value}'`),
      ),
  ]
}

function problems(job: Manifest): string[] {
  const spec = objectAt(job.spec)
  const selection = spec.manualSelector
    ? [...when(!spec.selector, required('spec.selector')), ...mismatchProblems(spec)]
    : generatedSelectorProblems(job)
  return [...selection, ...jobSpecProblems('spec', spec)]
}

const IMMUTABLE = [
  'selector',
  'completionMode',
  'podFailurePolicy',
  'backoffLimitPerIndex',
  'managedBy',
  'successPolicy',
]
const SCHEDULING = ['affinity', 'nodeSelector', 'tolerations', 'schedulingGates']

function changeProblems(job: Manifest, before: Manifest): string[] {
  const [spec, old] = [objectAt(job.spec), objectAt(before.spec)]
  const podOf = ({ template }: JsonObject): JsonObject => objectAt(objectAt(template).spec)
  const neverStarted = old.suspend && !objectAt(before.status).startTime
  const templateChanged = neverStarted
    ? differBeyond(SCHEDULING, podOf(spec), podOf(old))
    : !meansTheSame(spec.template, old.template)
  const isElastic = spec.completionMode === 'Indexed' && spec.completions === spec.parallelism
  return [
    ...[...IMMUTABLE, ...(isElastic ? [] : ['completions'])].flatMap((field) =>
      immutable(`spec.${field}`, spec[field], old[field]),
    ),
    ...when(templateChanged, 'spec.template: Invalid value: field is immutable'),
  ]
}

export const job = modelled('batch/v1', 'Job', {
  defaults,
  assign,
  stepsGeneration: specChanged,
  problems,
  changeProblems,
})

const DESCRIPTOR = /^@(yearly|annually|monthly|weekly|daily|midnight|hourly|every .+)$/
const RANGE = /^(?:[*?]|(\d+|[a-z]{3})(?:-(\d+|[a-z]{3}))?)(?:\/0*[1-9]\d*)?$/i
const BOUNDS = [
  [0, 59],
  [0, 23],
  [1, 31],
  [1, 12],
  [0, 6],
] as const

/** Names of months and days are taken on trust. */
function isSchedule(schedule: string): boolean {
  if (DESCRIPTOR.test(schedule)) return true
  const fields = schedule.trim().split(/\s+/)
  const fits = ([least, most]: readonly [number, number], at: number): boolean =>
    (fields[at] ?? '')
      .split(',')
      .filter(Boolean)
      .every((range) => {
        const [matched, from, to = from] = RANGE.exec(range) ?? []
        return matched && !(Number(from) < least || Number(to) > most || Number(from) > Number(to))
      })
  return fields.length === BOUNDS.length && BOUNDS.every(fits)
}

function cronJobProblems(cronJob: Manifest): string[] {
  const spec = objectAt(cronJob.spec)
  const [path, jobSpec] = ['spec.jobTemplate.spec', objectAt(objectAt(spec.jobTemplate).spec)]
  return [
    // Each of its Jobs adds 11 characters.
    ...tooLong(cronJob.metadata.name, 52),
    ...when(
      !isSchedule(textAt(spec.schedule)),
      invalidValue('spec.schedule', spec.schedule, 'must be five fields of cron, or such as @daily'),
    ),
    ...negatives('spec', spec, [
      'startingDeadlineSeconds',
      'successfulJobsHistoryLimit',
      'failedJobsHistoryLimit',
    ]),
    ...when(
      jobSpec.selector ?? jobSpec.manualSelector,
      invalidValue(`${path}.selector`, jobSpec.selector, '`selector` will be auto-generated'),
    ),
    ...jobSpecProblems(path, jobSpec),
  ]
}

export const cronJob = modelled('batch/v1', 'CronJob', {
  stepsGeneration: specChanged,
  problems: cronJobProblems,
})
