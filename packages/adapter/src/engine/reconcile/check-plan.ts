import { flatten, formatKey, type Action, type Plan } from '@purekube/core'
import { isList, isRecord } from '@purekube/core/internal/json'
import { isPromise, Misuse, targetId, type Write } from '@purekube/core/internal/model'
import { findNonJson } from './check-json.js'
import { isSecret } from '../writes/generated.js'
import { descriptionOf, isWrite } from '../writes/descriptions.js'

/** Refuses a malformed plan before any of it runs. `created` holds what earlier actions create. */
export function checkPlan(plan: unknown, created = new Set<string>()): asserts plan is Plan {
  if (isPromise(plan)) throw new Misuse('reconcile must not be async: return a list of actions')
  if (!isList(plan)) throw new Misuse('reconcile must return a list of actions')
  for (const item of plan) {
    if (isList(item)) throw new Misuse('a plan holds a list: spread it with ...')
    if (isPromise(item)) throw new Misuse('a plan holds a promise: build its actions without async')
    if (!isRecord(item)) {
      const what = item === null ? 'null' : `a value of type ${typeof item}`
      throw new Misuse(`a plan holds ${what}, which is no action`)
    }
    checkAction(item as Action, created)
  }
}

function checkAction(action: Action, created: Set<string>): void {
  if (isWrite(action)) return checkWrite(action, created)
  switch (action.type) {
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
      if (!isText(action.event?.message)) throw new Misuse('event needs a message that is a string')
      return checkJson(`event on ${action.target.kind}: details`, action.event)
    case 'fail':
      if (isText(action.message)) return
      throw new Misuse('fail needs a message that is a string')
    case 'call':
      return
  }
  const { type } = action satisfies never as Action
  throw new Misuse(`a plan holds an action of the unknown type ${JSON.stringify(type)}`)
}

function checkWrite(write: Write, created: Set<string>): void {
  const description = descriptionOf(write)
  const { target } = write
  if (typeof target.name !== 'string' || target.name === '')
    throw new Misuse(`${write.type} of ${target.kind} needs metadata.name; generateName is not supported`)
  const mayGenerate = isSecret(target) && 'object' in write
  checkJson(
    `${write.type} of ${target.kind} ${target.name}: content`,
    description.content(write) ?? {},
    mayGenerate,
  )
  if (description.change(write) === 'create') created.add(targetId(target))
  if (description.guard(write, undefined) === undefined && !created.has(targetId(target)))
    throw new Misuse(
      `${write.type} of ${target.kind} ${target.name} has no guard: give it the observed object`,
    )
}

const isText = (value: unknown): boolean =>
  typeof value === 'string' || (isRecord(value) && isList(value.$text))

function checkJson(what: string, value: unknown, mayGenerate = false): void {
  const problem = findNonJson(value, mayGenerate)
  if (problem !== undefined) throw new Misuse(`${what}${problem}`)
}

function checkDisjoint(branches: readonly Plan[]): void {
  const writers = new Map<string, Plan>()
  for (const branch of branches.map(flatten)) {
    for (const { target } of branch.filter(isWrite)) {
      if ((writers.get(targetId(target)) ?? branch) !== branch)
        throw new Misuse(`two independent branches write ${target.kind} ${formatKey(target)}`)
      writers.set(targetId(target), branch)
    }
  }
}
