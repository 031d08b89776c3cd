import { describe, expect, test } from '@jest/globals'
import type { Condition, Manifest } from '@purekube/core'
import type { Effect } from '@purekube/core/internal/model'
import type { Outcome } from '../../../../adapter/src/engine/ports/reports.js'
import { execute } from '../../../../adapter/src/engine/reconcile/execute.js'
import { after, ago, at, converged, edited, inputs, outline, planOf, upgrading, V } from './support.js'
import { withCondition, without } from './support.js'

const OPERANDS = ['ValidatingWebhookConfiguration', 'MutatingWebhookConfiguration', 'Deployment', 'DaemonSet']
const CREATES = outline(planOf(without(converged(), ...OPERANDS)))
const STATUS = 'patchStatus ClusterOperator machine-api'
const REFUSED: Outcome = { type: 'failure', message: 'refused' }
const CONFLICT: Outcome = { type: 'conflict', message: 'taken' }

/** Carries out a plan against a server that answers the writes of some kinds as told. */
async function carryOut(objects: readonly Manifest[], answers: Record<string, Outcome>) {
  const done: Effect[] = []
  const perform = async (effect: Effect) => (
    done.push(effect),
    answers[at<string>(effect, 'target.kind')] ?? { type: 'success' as const }
  )
  const { outcome } = await execute(planOf(objects), { perform, caught: () => undefined })
  const written = done.flatMap(
    (effect) => at<Condition[] | undefined>(effect, 'patch.status.conditions') ?? [],
  )
  const degraded = written.findLast(({ type, status }) => type === 'Degraded' && status === 'True')
  return { outcome, steps: outline(done), last: done.at(-1), degraded: degraded?.message }
}

describe.each([
  ['ValidatingWebhookConfiguration', 'error syncing machine API webhook configurations: refused'],
  ['MutatingWebhookConfiguration', 'error syncing machine API webhook configurations: refused'],
  ['Deployment', 'error syncing machine-api-controller: refused'],
  ['DaemonSet', 'error syncing termination handler: refused'],
])('the write of a %s', (kind, message) => {
  const objects = without(converged(), ...OPERANDS)

  test('that is refused stops no other, and then degrades and fails', async () => {
    expect(await carryOut(objects, { [kind]: REFUSED })).toMatchObject({
      steps: [...CREATES, STATUS, 'event Status degraded'],
      degraded: `Failed to resync for operator: ${V} because ${message}`,
      last: { event: { type: 'Warning', message } },
      outcome: { type: 'failure', message },
    })
  })

  test('that conflicts is no trouble', async () => {
    expect(await carryOut(objects, { [kind]: CONFLICT })).toMatchObject({ steps: CREATES, outcome: CONFLICT })
  })
})

test('a conflict hides no failure', async () => {
  const { degraded } = await carryOut(without(converged(), ...OPERANDS), {
    Deployment: CONFLICT,
    DaemonSet: REFUSED,
  })
  expect(degraded).toContain('error syncing termination handler: refused')
})

test('a deletion that is refused is trouble too', async () => {
  const moved = edited(converged(), { Infrastructure: { status: { platformStatus: { type: 'Nutanix' } } } })
  expect((await carryOut(moved, { DaemonSet: REFUSED })).degraded).toContain(
    'error syncing termination handler: ',
  )
})

test('an operator that is Degraded already has its message renewed, without an event', async () => {
  const objects = withCondition(without(converged(), 'Deployment'), 'Degraded', {
    status: 'True',
    message: 'earlier',
  })
  expect(await carryOut(objects, { Deployment: REFUSED })).toMatchObject({
    steps: ['create Deployment machine-api-controllers', STATUS],
    degraded: expect.stringContaining('refused'),
  })
})

test('a first install only fails', async () => {
  expect(await carryOut(inputs(), { Deployment: REFUSED })).toMatchObject({
    degraded: undefined,
    outcome: { type: 'failure', message: 'error syncing machine-api-controller: refused' },
  })
})

test('an upgrade degrades after 20 minutes, in a second status write', async () => {
  const started = after(without(upgrading(), 'Deployment'))
  const since = (seconds: number) =>
    withCondition(without(started, 'Deployment'), 'Progressing', {
      lastTransitionTime: ago(seconds),
      reason: 'Earlier',
    })
  const first = [STATUS, 'event Status upgrade', 'create Deployment machine-api-controllers']
  expect((await carryOut(since(1199), { Deployment: REFUSED })).steps).toEqual(first)
  expect(await carryOut(since(1200), { Deployment: REFUSED })).toMatchObject({
    steps: [...first, STATUS, 'event Status degraded'],
    degraded: `Failed when progressing towards operator: ${V} because error syncing machine-api-controller: refused`,
  })
})
