import {
  flatten,
  formatKey,
  type Action,
  type Key,
  type Observation,
  type Plan,
  type Read,
  type Target,
} from '@purekube/core'
import { deepFreeze, isList, isRecord } from '@purekube/core/internal/json'
import { Misuse, parseKey, readsMadeSoFar } from '@purekube/core/internal/model'
import type { Loop } from '../loop.js'
import { described, follow } from '../follow.js'

/** What a controller read for one key, and what it made of that. It is filled in as it happens. */
export interface Decision {
  readonly reads: { readonly read: Read; readonly answer: unknown }[]
  observed?: unknown
  actions?: Plan
}

/** Runs the pure part of a reconcile. It is synchronous if the answers are, and throws what the controller throws. */
export function decide(
  loop: Loop,
  key: string,
  answer: (read: Read) => unknown,
  decision: Decision,
): Plan | Promise<Plan> {
  // Counted for each stretch of the controller's own code, since other keys run between them.
  let [made, mark] = [0, readsMadeSoFar()]
  const pause = (read: Read): unknown => {
    made += readsMadeSoFar() - mark
    return answer(read)
  }
  const resume = (read: Read, value: unknown): void => {
    decision.reads.push({ read, answer: value })
    mark = readsMadeSoFar()
  }
  const conclude = (observed: unknown): Plan => {
    const path = findUnperformed(observed)
    if (path !== undefined)
      throw new Misuse(`observed${path} is a read that was never performed: put yield* before it`)
    decision.observed = deepFreeze(observed)
    const plan: unknown = loop.definition.reconcile(observed)
    if (made + readsMadeSoFar() - mark > decision.reads.length) {
      throw new Misuse('a read was made and never performed: put yield* before it, inside observe')
    }
    checkPlan(plan, new Set())
    return (decision.actions = plan)
  }
  const observation = loop.definition.observe(Object.freeze<Key>(parseKey(key)), loop.config)
  return follow(concluding(described(observation), conclude), pause, resume)
}

// It concludes in the same stretch in which `observe` ends.
function* concluding(
  observation: Observation<unknown>,
  conclude: (observed: unknown) => Plan,
): Observation<Plan> {
  return conclude(yield* observation)
}

// What came from the cache is frozen, so only the controller's own few containers are walked.
function findUnperformed(value: unknown): string | undefined {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return undefined
  if ('next' in value && Symbol.iterator in value) return ''
  for (const name of Object.keys(value)) {
    const found = findUnperformed((value as Readonly<Record<string, unknown>>)[name])
    if (found !== undefined) return `.${name}${found}`
  }
  return undefined
}

export type Write = Extract<Action, { type: 'create' | 'patch' | 'patchStatus' | 'delete' }>

export const isWrite = (action: Action): action is Write => 'target' in action && action.type !== 'event'

export const targetId = (target: Target): string =>
  `${target.cluster ?? ''} ${target.apiVersion} ${target.kind} ${formatKey(target)}`

/** Refuses a malformed plan before any of it runs. `created` holds what earlier actions create. */
function checkPlan(plan: unknown, created: Set<string>): asserts plan is Plan {
  if (!isList(plan)) throw new Misuse('reconcile must return a list of actions')
  for (const item of plan) {
    if (isList(item)) throw new Misuse('a plan holds a list: spread it with ...')
    if (!isRecord(item))
      throw new Misuse(
        `a plan holds ${item === null ? 'null' : `a value of type ${typeof item}`}, which is no action`,
      )
    checkAction(item as Action, created)
  }
}

function checkAction(action: Action, created: Set<string>): void {
  switch (action.type) {
    case 'create':
      return void created.add(targetId(action.target))
    case 'patch':
    case 'patchStatus':
    case 'delete': {
      const guard = action.type === 'delete' ? action.guard.uid : action.guard.resourceVersion
      if (guard || created.has(targetId(action.target))) return
      const { kind, name } = action.target
      throw new Misuse(`${action.type} of ${kind} ${name} has no guard: give it the observed object`)
    }
    case 'requeueAfter':
      if (action.seconds >= 0 && Number.isFinite(action.seconds)) return
      throw new Misuse(`requeueAfter needs a number of seconds from 0 up, not ${action.seconds}`)
    case 'orElse':
      checkPlan(action.plan, created)
      return checkPlan(action.fallback, created)
    case 'independently':
      for (const branch of action.branches) checkPlan(branch, created)
      return checkDisjoint(action.branches)
    case 'event':
    case 'call':
    case 'fail':
      return
    default:
      throw new Misuse(
        `a plan holds an action of the unknown type ${JSON.stringify((action as Action).type)}`,
      )
  }
}

function checkDisjoint(branches: readonly Plan[]): void {
  const writers = new Map<string, number>()
  branches.forEach((branch, i) => {
    for (const { target } of flatten(branch).filter(isWrite)) {
      if ((writers.get(targetId(target)) ?? i) !== i) {
        throw new Misuse(`two independent branches write ${target.kind} ${formatKey(target)}`)
      }
      writers.set(targetId(target), i)
    }
  })
}
