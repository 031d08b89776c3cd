import type { Manifest } from '@purekube/core'
import { invalidValue, required } from '../errors.js'
import { isEmpty, objectAt, objectsAt } from '../json.js'
import { claimSpecProblems } from './claim.js'
import { modelled } from './modelled.js'
import { templateProblems } from './pod-spec.js'
import { differBeyond, labelNameProblems, mismatchProblems, negatives, specChanged, when } from './rules.js'

const MUTABLE = [
  'replicas',
  'ordinals',
  'template',
  'updateStrategy',
  'revisionHistoryLimit',
  'persistentVolumeClaimRetentionPolicy',
  'minReadySeconds',
]

function problems(set: Manifest): string[] {
  const spec = objectAt(set.spec)
  const claims = objectsAt(spec.volumeClaimTemplates)
  const { type, rollingUpdate } = objectAt(spec.updateStrategy)
  return [
    ...negatives('spec', spec, ['replicas', 'minReadySeconds']),
    ...(spec.serviceName ? labelNameProblems('spec.serviceName', spec.serviceName) : []),
    ...when(isEmpty(spec.selector), required('spec.selector')),
    ...mismatchProblems(spec),
    ...when(
      type === 'OnDelete' && rollingUpdate,
      invalidValue(
        'spec.updateStrategy.rollingUpdate',
        rollingUpdate,
        "only allowed for updateStrategy 'RollingUpdate'",
      ),
    ),
    ...templateProblems(
      'spec.template',
      spec.template,
      ['Always'],
      claims.map(({ metadata }) => objectAt(metadata).name),
    ),
    ...claims.flatMap((one, at) =>
      claimSpecProblems(`spec.volumeClaimTemplates[${at}].spec`, objectAt(one.spec)),
    ),
  ]
}

export const statefulSet = modelled('apps/v1', 'StatefulSet', {
  names: 'label',
  stepsGeneration: specChanged,
  problems,
  changeProblems: (set, before) =>
    when(
      differBeyond(MUTABLE, objectAt(set.spec), objectAt(before.spec)),
      `spec: Forbidden: updates to statefulset spec for fields other than ${MUTABLE.join(', ')} are forbidden`,
    ),
})
