import { jsonEqual, labelSelector, matchesSelector, type JsonObject, type Manifest } from '@purekube/core'
import { duplicate, immutable, invalidValue, required } from '../errors.js'
import { isEmpty, objectAt, objectsAt, textAt } from '../json.js'
import { nameProblems } from '../metadata.js'
import type { Strategy } from '../resource.js'
import { form, selectorForm, storedForm, type Normalize } from './normal-form.js'
import { podTemplate } from './pod-template.js'

const TEMPLATE_GENERATION = 'deprecated.daemonset.template.generation'

export const specChanged = (object: Manifest, before: Manifest): boolean =>
  !jsonEqual(object.spec, before.spec)

const rollout = (limits: JsonObject): Normalize =>
  form({
    omitEmpty: ['type'],
    defaults: ({ type = 'RollingUpdate' }) => (type === 'RollingUpdate' ? { type, rollingUpdate: {} } : {}),
    fields: { rollingUpdate: form({ defaults: limits }) },
  })

function workloadProblems(object: Manifest, before?: Manifest): string[] {
  if (before && !specChanged(object, before)) return []
  const { selector, template, replicas } = objectAt(object.spec)
  const { metadata, spec } = objectAt(template)
  const labels = objectAt(metadata).labels as Readonly<Record<string, string>> | undefined
  const problems: string[] = []
  if (typeof replicas === 'number' && replicas < 0) {
    problems.push(invalidValue('spec.replicas', replicas, 'must be greater than or equal to 0'))
  }
  if (isEmpty(selector) || !labelSelector.is(selector)) problems.push(required('spec.selector'))
  else if (!matchesSelector(selector, labels)) {
    problems.push(
      invalidValue('spec.template.metadata.labels', labels, '`selector` does not match template `labels`'),
    )
  }
  problems.push(...containerProblems(objectsAt(objectAt(spec).containers)))
  return before
    ? [...problems, ...immutable('spec.selector', selector, objectAt(before.spec).selector)]
    : problems
}

function containerProblems(containers: readonly JsonObject[]): string[] {
  const path = 'spec.template.spec.containers'
  if (containers.length === 0) return [required(path)]
  return containers.flatMap(({ name, image }, at) => [
    ...nameProblems(`${path}[${at}].name`, textAt(name), 'label'),
    ...(image ? [] : [required(`${path}[${at}].image`)]),
    ...(containers.findIndex((other) => other.name === name) < at
      ? [duplicate(`${path}[${at}].name`, name)]
      : []),
  ])
}

const REPLICA_COUNTS = [
  'replicas',
  'updatedReplicas',
  'readyReplicas',
  'availableReplicas',
  'unavailableReplicas',
]

export const deployment: Strategy = {
  builtIn: true,
  normalize: storedForm({
    defaults: { spec: {}, status: {} },
    fields: {
      spec: form({
        omitEmpty: ['minReadySeconds', 'paused'],
        defaults: {
          replicas: 1,
          revisionHistoryLimit: 10,
          progressDeadlineSeconds: 600,
          strategy: {},
          template: {},
        },
        fields: {
          selector: selectorForm,
          strategy: rollout({ maxUnavailable: '25%', maxSurge: '25%' }),
          template: podTemplate,
        },
      }),
      status: form({ omitEmpty: ['observedGeneration', ...REPLICA_COUNTS] }),
    },
  }),
  validate: workloadProblems,
  stepsGeneration: (object, before) =>
    specChanged(object, before) || !jsonEqual(object.metadata.annotations, before.metadata.annotations),
}

export const daemonSet: Strategy = {
  builtIn: true,
  normalize: storedForm({
    defaults: { spec: {}, status: {} },
    fields: {
      spec: form({
        omitEmpty: ['minReadySeconds'],
        defaults: { revisionHistoryLimit: 10, updateStrategy: {}, template: {} },
        fields: {
          selector: selectorForm,
          updateStrategy: rollout({ maxUnavailable: 1, maxSurge: 0 }),
          template: podTemplate,
        },
      }),
      status: form({
        omitEmpty: ['observedGeneration', 'updatedNumberScheduled', 'numberAvailable', 'numberUnavailable'],
        defaults: {
          currentNumberScheduled: 0,
          desiredNumberScheduled: 0,
          numberMisscheduled: 0,
          numberReady: 0,
        },
      }),
    },
  }),
  assign(object, before) {
    const count = Number((before ?? object).metadata.annotations?.[TEMPLATE_GENERATION] ?? 1)
    const changed = before && !jsonEqual(objectAt(object.spec).template, objectAt(before.spec).template)
    const annotations = {
      ...object.metadata.annotations,
      [TEMPLATE_GENERATION]: String(changed ? count + 1 : count),
    }
    return { ...object, metadata: { ...object.metadata, annotations } }
  },
  validate: workloadProblems,
  stepsGeneration: specChanged,
}
