import type { Json, Manifest } from '@purekube/core'
import { invalidValue } from '../errors.js'
import { objectAt } from '../json.js'
import { modelled } from './modelled.js'
import { selectorProblems, specChanged, when } from './rules.js'

function amountProblems(path: string, amount: Json | undefined): string[] {
  const isValid = typeof amount === 'string' ? /^0*(\d\d?|100)%$/.test(amount) : Number(amount ?? 0) >= 0
  return when(!isValid, invalidValue(path, amount, 'must be a count from 0 up, or a percentage up to 100%'))
}

function problems({ spec }: Manifest): string[] {
  const { minAvailable, maxUnavailable, selector } = objectAt(spec)
  return [
    ...when(
      minAvailable !== undefined && maxUnavailable !== undefined,
      invalidValue('spec', spec, 'minAvailable and maxUnavailable cannot be both set'),
    ),
    ...amountProblems('spec.minAvailable', minAvailable),
    ...amountProblems('spec.maxUnavailable', maxUnavailable),
    ...selectorProblems('spec.selector', selector),
  ]
}

export const disruptionBudget = modelled('policy/v1', 'PodDisruptionBudget', {
  names: 'pathSegment',
  needsVersion: true,
  stepsGeneration: specChanged,
  problems,
})
