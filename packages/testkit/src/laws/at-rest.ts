import type { LoopKey } from '@purekube/adapter/internal/engine'
import { isWrite } from '@purekube/adapter/internal/plans'
import type { Finished, Reconcile } from '@purekube/adapter/internal/ports'
import { fail, flatten, jsonEqual, type Action } from '@purekube/core'
import { describeAction } from '../report/describe.js'
import type { Scenario } from '../scenario/scenario.js'
import { keyId } from '../simulation/keys.js'
import { isStamp } from '../simulation/periodic.js'
import type { Replica } from '../simulation/replica.js'
import { INJECTED_ERROR, type Simulation } from '../simulation/simulation.js'
import { purposeOf, type Observer } from '../simulation/trace.js'
import type { Monitor } from './monitor.js'

/** A `fail` of the controller's own. That of `apply` means that two owners have come to one child. */
export const givesUp = (action: Action): boolean =>
  action.type === 'fail' &&
  !(typeof action.message === 'string' && action.message.includes(' is controlled by '))

/** Whether an action counts against a controller when it stays in a plan at rest. */
const isWork = (action: Action, { allowedAtRest }: Scenario, monitor: Monitor): boolean =>
  !(monitor.excusesFail && givesUp(action)) && !allowedAtRest?.(action, monitor.view)

/** The write that a reconcile had refused, in words. */
function refusalIn({ reconcile }: Finished, scenario: Scenario, monitor: Monitor): string | undefined {
  for (const { effect, outcome } of reconcile.results) {
    if (outcome.type !== 'failure' || outcome.message.includes(INJECTED_ERROR.message)) continue
    if (isWrite(effect) && isWork(effect, scenario, monitor))
      return `${keyId(reconcile)} can never ${describeAction(effect, reconcile)}: ${outcome.message}`
  }
  return undefined
}

/** The first write that some key's latest reconcile had refused. It is the cause of whatever else is wrong. */
export function standingRefusal(
  simulation: Simulation,
  scenario: Scenario,
  monitor: Monitor,
): string | undefined {
  const { engine } = simulation.replicas[0] as Replica
  const latest = engine.activeKeys().flatMap((key) => simulation.keys.latest.get(keyId(key)) ?? [])
  return latest.map((finished) => refusalIn(finished, scenario, monitor)).find(Boolean)
}

/** Judges the state at rest. Then it runs every key once more, and judges what they plan and whether that changes anything. */
export async function checkAtRest(
  simulation: Simulation,
  scenario: Scenario,
  monitor: Monitor,
): Promise<void> {
  const broken = monitor.brokenAtRest()
  if (broken && !standingRefusal(simulation, scenario, monitor)) monitor.violation ??= broken
  const { noMissedWakeUp, emptyAtRest, noRefusedWrite } = monitor.laws
  if (!monitor.hasViolation() && (noMissedWakeUp || emptyAtRest || noRefusedWrite))
    await runAgain(simulation, scenario, monitor)
  monitor.violation ??= broken
}

async function runAgain(simulation: Simulation, scenario: Scenario, monitor: Monitor): Promise<void> {
  const { engine } = simulation.replicas[0] as Replica
  const keys = engine.activeKeys().filter((key) => !isBetweenBeats(simulation, key))
  const pending = new Set(keys.map(keyId))
  const before = new Map(simulation.keys.latest)
  const effects: { readonly reconcile: Reconcile; readonly action: Action; readonly notesTime: boolean }[] =
    []
  const reruns: Finished[] = []
  const observe: Observer = (event) => {
    const purpose = purposeOf(event)
    const notesTime = event.type === 'stored' && isStamp(event.change)
    if (purpose?.effect) effects.push({ reconcile: purpose.reconcile, action: purpose.effect, notesTime })
    if (
      event.type === 'report' &&
      event.report.type === 'finished' &&
      pending.delete(keyId(event.report.reconcile))
    )
      reruns.push(event.report)
  }
  simulation.observers.push(observe)
  simulation.note('test', 'all is at rest, and every key runs once more')
  for (const key of keys) engine.wake(key, 'the test')
  while (pending.size > 0 && !monitor.hasViolation() && (await simulation.step()));
  simulation.forget(observe)

  // Periodic work may note the time again before it is due.
  const isPeriodic = (reconcile: Reconcile): boolean =>
    reruns.some((one) => one.reconcile === reconcile && one.requeueSeconds !== undefined)
  const stamps = effects
    .filter(({ reconcile, notesTime }) => notesTime && isPeriodic(reconcile))
    .map(({ action }) => action)
  // `allowedAtRest` can excuse a command that is repeated, but never a write that was stored.
  const missed = effects.find(
    ({ reconcile, action }) =>
      !stamps.includes(action) &&
      !comesAtEachRequeue(action, before.get(keyId(reconcile))) &&
      (action.type !== 'call' || isWork(action, scenario, monitor)),
  )
  monitor.violate(
    'noMissedWakeUp',
    missed &&
      `${keyId(missed.reconcile)} had work to do, and nothing would have woken it: ${describeAction(missed.action, missed.reconcile)}`,
  )
  for (const rerun of reruns) {
    const refusal = refusalIn(rerun, scenario, monitor)
    monitor.violate('noRefusedWrite', refusal)
    // What follows a refused write in its plan is never reached.
    if (refusal !== undefined) continue
    const leftover = remainingWork(rerun).find(
      (action) => !stamps.includes(action) && isWork(action, scenario, monitor),
    )
    if (leftover === undefined) continue
    const key = keyId(rerun.reconcile)
    const reason =
      reasonFor(leftover, rerun) || (comesAtEachRequeue(leftover, before.get(key)) ? REPEATED : '')
    monitor.violate(
      'emptyAtRest',
      `at rest, ${key} still comes to: ${describeAction(leftover, rerun.reconcile)}${reason}`,
    )
  }
}

const REPEATED = ', which it sends again at every requeue'

/** A key that sent this very command last time, and asked to run again, has missed no wake-up. */
const comesAtEachRequeue = (action: Action, last: Finished | undefined): boolean =>
  action.type === 'call' &&
  last?.requeueSeconds !== undefined &&
  last.reconcile.results.some(({ effect }) => jsonEqual(effect, action))

/** Periodic work is cut off at some moment, when a key that waits for its own requeue may be just about due. */
function isBetweenBeats({ hasPeriodicWork, keys }: Simulation, key: LoopKey): boolean {
  const latest = keys.latest.get(keyId(key))
  return hasPeriodicWork && latest?.requeueSeconds !== undefined && remainingWork(latest).length === 0
}

function remainingWork({ reconcile, outcome }: Finished): Action[] {
  if (reconcile.actions)
    return flatten(reconcile.actions).filter(({ type }) => type !== 'event' && type !== 'requeueAfter')
  return [fail(outcome.type === 'failure' ? outcome.message : 'it waits for a kind that is never listed')]
}

function reasonFor(action: Action, { reconcile }: Finished): string {
  const outcome = reconcile.results.find(({ effect }) => effect === action)?.outcome
  if (outcome === undefined) return ''
  if ('message' in outcome) return `, which ends in a ${outcome.type}: ${outcome.message}`
  return isWrite(action) ? ', which changes nothing' : ''
}
