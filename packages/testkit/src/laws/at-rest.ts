import type { Report } from '@purekube/adapter/internal/ports'
import { fail, flatten, type Action } from '@purekube/core'
import { describeAction } from '../report/describe.js'
import type { Scenario } from '../scenario/scenario.js'
import { keyId } from '../simulation/settle.js'
import type { Simulation } from '../simulation/simulation.js'
import type { Judge } from './judge.js'

/** Runs every key once more, and judges what they plan and whether that changes anything. */
export async function judgeRest(simulation: Simulation, scenario: Scenario, judge: Judge): Promise<void> {
  judge.apply(scenario.atRest, 'at rest', simulation.outside)
  if (judge.hasRuled() || !(judge.laws.noMissedWakeUp || judge.laws.emptyAtRest)) return
  const workers = simulation.replicas.flatMap(({ engine }) => engine.workers)
  const pending = new Set(workers.flatMap((worker) => worker.keys().map((key) => `${worker.loop.id} ${key}`)))
  const effective: Action[] = []
  const remaining: { readonly key: string; readonly action: Action }[] = []
  simulation.observers.push((happening) => {
    const refused = happening.type === 'called' && happening.refused
    if ('by' in happening && typeof happening.by !== 'string' && happening.by.effect && !refused)
      effective.push(happening.by.effect)
    if (happening.type !== 'report' || happening.report.type !== 'finished') return
    const key = keyId(happening.report.reconcile)
    if (pending.delete(key))
      remaining.push(...remainingWork(happening.report).map((action) => ({ key, action })))
  })
  simulation.note('test', 'all is at rest, and every key runs once more')
  for (const worker of workers)
    for (const key of worker.keys()) worker.wake(key, { cause: 'the test', urgent: false })
  while (pending.size > 0 && !judge.hasRuled() && (await simulation.step()));
  const isWork = (action: Action): boolean => !scenario.allowedAtRest?.(action, simulation.outside)
  // An admitted command may be repeated. An admitted write is one that gets nowhere.
  if (effective.some((action) => action.type !== 'call' || isWork(action))) {
    judge.rule('noMissedWakeUp', 'a key had work to do, and nothing would have woken it')
  }
  const leftover = remaining.find(({ action }) => isWork(action))
  judge.rule(
    'emptyAtRest',
    leftover && `at rest, ${leftover.key} still comes to: ${describeAction(leftover.action)}`,
  )
}

function remainingWork({ reconcile, outcome }: Extract<Report, { type: 'finished' }>): Action[] {
  if (reconcile.actions)
    return flatten(reconcile.actions).filter(({ type }) => type !== 'event' && type !== 'requeueAfter')
  return [fail(outcome.type === 'failure' ? outcome.message : 'it waits for a kind that is never listed')]
}
