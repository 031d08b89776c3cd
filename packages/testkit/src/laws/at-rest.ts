import type { Finished } from '@purekube/adapter/internal/ports'
import { fail, flatten, type Action } from '@purekube/core'
import { describeAction } from '../report/describe.js'
import type { Scenario } from '../scenario/scenario.js'
import type { Replica } from '../simulation/replica.js'
import { purposeOf } from '../simulation/trace.js'
import { keyId } from '../simulation/settle.js'
import type { Simulation } from '../simulation/simulation.js'
import type { Monitor } from './monitor.js'

/** Runs every key once more, and judges what they plan and whether that changes anything. */
export async function checkAtRest(
  simulation: Simulation,
  scenario: Scenario,
  monitor: Monitor,
): Promise<void> {
  monitor.apply(scenario.atRest, 'at rest', simulation.outside)
  if (monitor.hasViolation() || !(monitor.laws.noMissedWakeUp || monitor.laws.emptyAtRest)) return
  const { engine } = simulation.replicas[0] as Replica
  const pending = new Set(engine.activeKeys().map(keyId))
  const effective: Action[] = []
  const remaining: { readonly key: string; readonly action: Action }[] = []
  simulation.observers.push((event) => {
    const effect = purposeOf(event)?.effect
    if (effect) effective.push(effect)
    if (event.type !== 'report' || event.report.type !== 'finished') return
    const key = keyId(event.report.reconcile)
    if (pending.delete(key)) remaining.push(...remainingWork(event.report).map((action) => ({ key, action })))
  })
  simulation.note('test', 'all is at rest, and every key runs once more')
  for (const key of engine.activeKeys()) engine.wake(key, 'the test')
  while (pending.size > 0 && !monitor.hasViolation() && (await simulation.step()));
  const isWork = (action: Action): boolean => !scenario.allowedAtRest?.(action, simulation.outside)
  // `allowedAtRest` can excuse a command that is repeated, but never a write that was stored.
  if (effective.some((action) => action.type !== 'call' || isWork(action))) {
    monitor.violate('noMissedWakeUp', 'a key had work to do, and nothing would have woken it')
  }
  const leftover = remaining.find(({ action }) => isWork(action))
  monitor.violate(
    'emptyAtRest',
    leftover && `at rest, ${leftover.key} still comes to: ${describeAction(leftover.action)}`,
  )
}

function remainingWork({ reconcile, outcome }: Finished): Action[] {
  if (reconcile.actions)
    return flatten(reconcile.actions).filter(({ type }) => type !== 'event' && type !== 'requeueAfter')
  return [fail(outcome.type === 'failure' ? outcome.message : 'it waits for a kind that is never listed')]
}
