import type { Report } from '@purekube/adapter/internal'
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
  const { changes } = simulation
  let leftover: string | undefined
  simulation.observers.push((happening) => {
    if (happening.type !== 'report' || happening.report.type !== 'finished') return
    const { report } = happening
    if (!pending.delete(keyId(report.reconcile))) return
    const action = remainingWork(report).find((one) => !scenario.allowedAtRest?.(one, simulation.outside))
    leftover ??= action && `at rest, ${keyId(report.reconcile)} still comes to: ${describeAction(action)}`
  })
  simulation.note('test', 'all is at rest, and every key runs once more')
  for (const worker of workers)
    for (const key of worker.keys()) worker.wake(key, { cause: 'the test', urgent: false })
  while (pending.size > 0 && !judge.hasRuled() && (await simulation.step()));
  if (simulation.changes !== changes)
    judge.rule('noMissedWakeUp', 'a key had work to do, and nothing would have woken it')
  judge.rule('emptyAtRest', leftover)
}

function remainingWork({ reconcile, outcome }: Extract<Report, { type: 'finished' }>): Action[] {
  if (reconcile.actions)
    return flatten(reconcile.actions).filter(({ type }) => type !== 'event' && type !== 'requeueAfter')
  return [fail(outcome.type === 'failure' ? outcome.message : 'it waits for a kind that is never listed')]
}
