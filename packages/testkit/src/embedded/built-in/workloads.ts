import { jsonEqual, labelSelector, matchesSelector, type JsonObject, type Manifest } from '@purekube/core'
import { duplicate, immutable, invalidValue, required } from '../errors.js'
import { isEmpty, objectAt, objectsAt, textAt } from '../json.js'
import { nameProblems } from '../metadata.js'
import type { Strategy } from '../resource.js'
import { checked, formOf } from './modelled.js'
import { templateProblems } from './pod-spec.js'
import { specChanged } from './rules.js'

const TEMPLATE_GENERATION = 'deprecated.daemonset.template.generation'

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

const podProblems = ({ spec }: Manifest): string[] =>
  templateProblems('spec.template', objectAt(spec).template, ['Always'])

const deploymentBase: Strategy = {
  builtIn: true,
  normalize: formOf('apps/v1', 'Deployment'),
  validate: workloadProblems,
  stepsGeneration: (object, before) =>
    specChanged(object, before) || !jsonEqual(object.metadata.annotations, before.metadata.annotations),
}

const daemonSetBase: Strategy = {
  builtIn: true,
  normalize: formOf('apps/v1', 'DaemonSet'),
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

export const deployment = checked('apps/v1', 'Deployment', deploymentBase, podProblems)
export const daemonSet = checked('apps/v1', 'DaemonSet', daemonSetBase, podProblems)
