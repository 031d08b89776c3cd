import type { Action, Plan } from '@purekube/core'
import { fillQuotations, shortenError, type Effect } from '@purekube/core/internal/model'
import { SUCCESS, type Failed, type Outcome } from '../ports/reports.js'

export interface Effects {
  /** It never rejects. */
  perform(effect: Effect): Promise<Outcome>
  /** A fallback is about to run because of this failure. */
  caught(failure: Failed): void
}

export interface Execution {
  readonly outcome: Outcome
  /** The earliest requeue that was reached. */
  readonly requeueSeconds?: number
}

const RANK = { success: 0, conflict: 1, failure: 2, stopped: 3 }

/** Keeps a plan with thousands of branches from crowding out other keys. */
const BRANCHES_AT_ONCE = 16

/** Steps through a plan. This is the whole meaning of order, `independently` and `orElse`. */
export async function execute(plan: Plan, effects: Effects): Promise<Execution> {
  let requeueSeconds: number | undefined

  async function inOrder(actions: Plan, error: string | undefined): Promise<Outcome> {
    for (const action of actions) {
      const outcome = await step(action, error)
      if (outcome.type !== 'success') return outcome
    }
    return SUCCESS
  }

  async function sideBySide(branches: readonly Plan[], error: string | undefined): Promise<Outcome> {
    const outcomes: Outcome[] = []
    const remaining = branches.entries()
    const lane = async (): Promise<void> => {
      for (const [i, branch] of remaining) outcomes[i] = await inOrder(branch, error)
    }
    // Even if one lane throws, the key must not run again before the others have ended.
    for (const result of await Promise.allSettled(branches.slice(0, BRANCHES_AT_ONCE).map(lane)))
      if (result.status === 'rejected') throw result.reason
    return outcomes.reduce((worst, next) => (RANK[next.type] > RANK[worst.type] ? next : worst), SUCCESS)
  }

  async function withFallback(attempt: Plan, fallback: Plan, error: string | undefined): Promise<Outcome> {
    const outcome = await inOrder(attempt, error)
    if (outcome.type !== 'failure') return outcome
    effects.caught(outcome)
    return inOrder(fallback, outcome.message)
  }

  function step(action: Action, error: string | undefined): Outcome | Promise<Outcome> {
    if (action.type === 'independently') return sideBySide(action.branches, error)
    if (action.type === 'orElse') return withFallback(action.plan, action.fallback, error)
    const filled = error === undefined ? action : fillQuotations(action, error)
    if (filled.type === 'fail') return { type: 'failure', message: shortenError(filled.message as string) }
    if (filled.type !== 'requeueAfter') return effects.perform(filled)
    requeueSeconds = Math.min(requeueSeconds ?? Infinity, filled.seconds)
    return SUCCESS
  }

  const outcome = await inOrder(plan, undefined)
  return { outcome, requeueSeconds }
}
