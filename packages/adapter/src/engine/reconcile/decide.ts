import type { Observation, Plan, Read } from '@purekube/core'
import { deepFreeze, MAX_DEPTH, TooDeep } from '@purekube/core/internal/json'
import { abandonPromises, isPromise, Misuse, parseKey, readsMadeSoFar } from '@purekube/core/internal/model'
import { checkGenerator, follow } from '../follow.js'
import type { Reconcile } from '../ports/reports.js'
import { checkOwners } from './check-owners.js'
import { checkPlan } from './check-plan.js'

/**
 * Runs the pure part of a reconcile, and fills in its `reads`, `observed` and `actions`.
 * It is synchronous if the answers are, and throws what the controller throws.
 */
export const decide = (reconcile: Reconcile, answer: (read: Read) => unknown): Plan | Promise<Plan> =>
  follow(observeAndPlan(reconcile), answer)

function* observeAndPlan(reconcile: Reconcile): Observation<Plan> {
  const { definition, config } = reconcile.loop
  let madeByOthers = readsMadeSoFar()
  const observation = definition.observe(Object.freeze(parseKey(reconcile.key)), config)
  checkGenerator(observation)
  let step = observation.next()
  while (!step.done) {
    const before = readsMadeSoFar()
    const answer = yield step.value
    // Other keys can run while this one waits for an answer.
    madeByOthers += readsMadeSoFar() - before
    reconcile.reads.push({ read: step.value, answer })
    step = observation.next(answer)
  }
  let plan: unknown
  try {
    const problem = findPending(step.value)
    if (problem !== undefined) throw new Misuse(`observed${problem}`)
    reconcile.observed = deepFreeze(step.value)
    plan = definition.reconcile(reconcile.observed)
    if (readsMadeSoFar() - madeByOthers > reconcile.reads.length)
      throw new Misuse('a read was made and never performed: put yield* before it, inside observe')
    checkPlan(plan)
    checkOwners(plan, reconcile.reads)
  } catch (error) {
    // What became `observed` has been searched for promises already.
    abandonPromises(reconcile.observed === undefined ? [step.value, plan] : plan)
    throw error
  }
  reconcile.actions = plan
  return plan
}

// What came from the cache is frozen, so only the controller's own few containers are walked.
function findPending(value: unknown, depth = 0): string | undefined {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return undefined
  if ('next' in value && Symbol.iterator in value)
    return ' is a read that was never performed: put yield* before it'
  if (isPromise(value)) return ' is a promise: observe cannot await, so ask an outside system'
  if (depth > MAX_DEPTH) throw new TooDeep()
  for (const name of Object.keys(value)) {
    const found = findPending((value as Readonly<Record<string, unknown>>)[name], depth + 1)
    if (found !== undefined) return `.${name}${found}`
  }
  return undefined
}
