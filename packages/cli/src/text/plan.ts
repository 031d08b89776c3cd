import type { KeyPlan } from '@purekube/adapter'
import { targetId, type Preview } from '@purekube/adapter/internal/plans'
import { applyMergePatch, formatKey, type Action, type Plan, type Target } from '@purekube/core'
import { fillQuotations } from '@purekube/core/internal/model'
import { diffLines, valueLines } from './diff.js'
import { counted, indented, titleOf, type Line } from './paint.js'

type Before = Preview['before']

export function keyLines({ plan, before }: Preview): Line[] {
  return [{ text: titleOf(plan), style: 'bold' }, ...indented(bodyLines(plan, before)), { text: '' }]
}

function bodyLines({ actions = [], needs, error }: KeyPlan, before: Before): Line[] {
  if (error !== undefined) return [{ text: `cannot be planned: ${error}`, style: 'red' }]
  if (needs === undefined) return planLines(actions, before)
  return [
    {
      text: `needs the answer of ${needs.system} to ${needs.name}; simulate, or a live plan, can give it`,
      style: 'yellow',
    },
    ...valueLines(' ', needs.input),
  ]
}

const planLines = (plan: Plan, before: Before): Line[] =>
  plan.flatMap((action) => actionLines(action, before))

const nameOf = (target: Target): string =>
  `${target.kind} ${formatKey(target)}${target.cluster === undefined ? '' : ` in cluster ${target.cluster}`}`

function actionLines(action: Action, before: Before): Line[] {
  const block = (title: string, lines: Line[]): Line[] => [{ text: title, style: 'dim' }, ...indented(lines)]
  switch (action.type) {
    case 'create':
      return [{ text: `create ${nameOf(action.target)}`, style: 'green' }, ...valueLines('+', action.object)]
    case 'patch':
    case 'patchStatus': {
      const title = `patch ${action.type === 'patch' ? '' : 'the status of '}${nameOf(action.target)}`
      const old = before?.get(targetId(action.target))
      const changes = old ? diffLines(old, applyMergePatch(old, action.patch)) : []
      if (JSON.stringify(action.patch) === '{}')
        return [{ text: `check that ${nameOf(action.target)} has not changed` }]
      // What was not observed, or is sensitive, has no state to compare with.
      return [
        { text: title, style: 'yellow' },
        ...(changes.length > 0 ? changes : valueLines('~', action.patch)),
      ]
    }
    case 'delete':
      return [{ text: `delete ${nameOf(action.target)}`, style: 'red' }]
    case 'call':
      return [
        { text: `call ${action.name} of ${action.system}`, style: 'cyan' },
        ...valueLines(' ', action.input),
      ]
    case 'event': {
      const { type, reason, message } = action.event
      return [{ text: `event on ${nameOf(action.target)}: ${type} ${reason}: ${message as string}` }]
    }
    case 'requeueAfter':
      return [{ text: `requeue after ${action.seconds} s` }]
    case 'fail':
      return [{ text: `fail: ${action.message as string}`, style: 'red' }]
    case 'independently':
      return block(
        'independently:',
        action.branches.flatMap((branch) => {
          const lines = planLines(branch, before)
          return branch.length > 1 ? block('in order:', lines) : lines
        }),
      )
    case 'orElse':
      return [
        ...block('try:', planLines(action.plan, before)),
        ...block('if that fails:', planLines(fillQuotations(action.fallback, '<the error>'), before)),
      ]
  }
}

/** The actions that run when nothing fails. */
const expected = (plan: Plan): Plan =>
  plan.flatMap((action) => {
    if (action.type === 'independently') return action.branches.flatMap(expected)
    return action.type === 'orElse' ? expected(action.plan) : action
  })

export function summaryLine(plans: readonly KeyPlan[]): Line {
  if (plans.length === 0) return { text: 'Plan: nothing to do.', style: 'bold' }
  const actions = plans.flatMap((plan) => expected(plan.actions ?? []))
  const count = (...types: Action['type'][]): number =>
    actions.filter(({ type }) => types.includes(type)).length
  const parts = [
    `${count('create')} to create`,
    `${count('patch', 'patchStatus')} to patch`,
    `${count('delete')} to delete`,
    ...[
      counted(count('call'), 'call'),
      counted(count('event'), 'event'),
      counted(count('requeueAfter'), 'requeue'),
      counted(count('fail'), 'failure'),
      counted(plans.filter((plan) => plan.needs).length, 'key needs an answer', 'keys need an answer'),
      `${counted(plans.filter((plan) => plan.error !== undefined).length, 'key')} cannot be planned`,
    ].filter((part) => !part.startsWith('0 ')),
  ]
  return { text: `Plan: ${parts.join(', ')}.`, style: 'bold' }
}
