import type { KeyPlan } from '@purekube/adapter'
import { descriptionOf, isWrite, type Preview } from '@purekube/adapter/internal/plans'
import { formatKey, type Action, type Plan, type Target } from '@purekube/core'
import { expectedActions, fillQuotations, targetId, type Write } from '@purekube/core/internal/model'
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

function writeLines(write: Write, before: Before): Line[] {
  const { change, wording, content, preview } = descriptionOf(write)
  const text = `${wording} ${nameOf(write.target)}`
  const body = content(write) ?? {}
  switch (change(write)) {
    case 'create':
      return [{ text, style: 'green' }, ...valueLines('+', body)]
    case 'patch': {
      if (JSON.stringify(body) === '{}')
        return [{ text: `check that ${nameOf(write.target)} has not changed` }]
      // What was not observed, or is sensitive, has no state to compare with.
      const old = before?.get(targetId(write.target))
      const after = old && preview(write, old)
      const changes = after ? diffLines(old, after) : []
      return [{ text, style: 'yellow' }, ...(changes.length > 0 ? changes : valueLines('~', body))]
    }
    case 'delete':
      return [
        { text: 'propagationPolicy' in write ? `${text} (${write.propagationPolicy})` : text, style: 'red' },
      ]
  }
}

function actionLines(action: Action, before: Before): Line[] {
  if (isWrite(action)) return writeLines(action, before)
  const block = (title: string, lines: Line[]): Line[] => [{ text: title, style: 'dim' }, ...indented(lines)]
  switch (action.type) {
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

export function summaryLine(plans: readonly KeyPlan[]): Line {
  if (plans.length === 0) return { text: 'Plan: nothing to do.', style: 'bold' }
  const actions = plans.flatMap((plan) => expectedActions(plan.actions ?? []))
  const types = actions.map((action) =>
    isWrite(action) ? descriptionOf(action).change(action) : action.type,
  )
  const count = (wanted: Action['type']): number => types.filter((type) => type === wanted).length
  const parts = [
    `${count('create')} to create`,
    `${count('patch')} to patch`,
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
