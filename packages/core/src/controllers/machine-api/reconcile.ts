import * as E from 'fp-ts/lib/Either.js'
import { fail, orElse, requeueAfter, type Plan } from '../../index.js'
import { operatorConfig } from './config/operator-config.js'
import type { MachineApiObserved } from './observe.js'
import { report, reportDegraded, reportFailedWrite } from './status/report.js'
import { rolloutOf } from './status/rollout.js'
import { available, graceLeft, noOp, waiting } from './status/status.js'
import { workerShortage } from './status/workers.js'

export function reconcile(observed: MachineApiObserved): Plan {
  const config = operatorConfig(observed.inputs, observed.config)
  if (E.isLeft(config)) return [fail(config.left.message)]
  if (config.right.noOp) return report(observed, noOp(observed))

  const rollout = rolloutOf(config.right, observed.operands, observed.now)
  switch (rollout.state) {
    case 'out of sync':
      return [...wait(observed), ...reportingFailure(observed, rollout.writes)]
    case 'rolling':
      return wait(observed)
    case 'settling':
      return [...wait(observed), requeueAfter(rollout.seconds)]
    case 'stuck':
      return degradeAfterGrace(observed, rollout.cause)
    case 'complete': {
      const shortage = observed.workers && workerShortage(observed.workers)
      return shortage ? degradeAfterGrace(observed, shortage) : report(observed, available(observed))
    }
  }
}

const wait = (observed: MachineApiObserved): Plan => report(observed, waiting(observed))

function degradeAfterGrace(observed: MachineApiObserved, cause: string): Plan {
  const grace = graceLeft(observed)
  return grace > 0 ? [...wait(observed), requeueAfter(grace)] : reportDegraded(observed, cause)
}

/** A failed write reports Degraded only after the grace period. It needs no timer, since it is retried anyway. */
const reportingFailure = (observed: MachineApiObserved, writes: Plan): Plan =>
  graceLeft(observed) > 0
    ? writes
    : orElse(writes, (error) => [...reportFailedWrite(observed, error), fail(error)])
