import { isGenerated } from '@purekube/core/internal/children'
import { isList, MAX_DEPTH } from '@purekube/core/internal/json'
import { isSecretKeyRef } from '@purekube/core/internal/model'

/**
 * The path of the first value that `JSON.stringify` would refuse or turn into something else, and what is wrong.
 * `NaN`, for one, becomes `null`, which removes a field.
 */
export function findNonJson(value: unknown, mayGenerate: boolean, depth = 0): string | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return undefined
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : cannotCarry(`${value}`)
  if (typeof value !== 'object') return cannotCarry(value === undefined ? 'undefined' : `a ${typeof value}`)
  if (depth > 2 * MAX_DEPTH) return TOO_DEEP
  if (typeof (value as { toJSON?: unknown }).toJSON === 'function') return undefined
  const type = Object.prototype.toString.call(value).slice('[object '.length, -1)
  if (type !== 'Object' && type !== 'Array') return cannotCarry(`a ${type}`)
  if (!mayGenerate && isGenerated(value))
    return ' is generated, which only a Secret in apply or create can be'
  if (isSecretKeyRef(value)) return ' is a secretKeyRef, which only the input of ask or call can hold'
  const members = value as Readonly<Record<string, unknown>>
  for (const name in members) {
    const found =
      members[name] === undefined && !isList(value)
        ? undefined
        : findNonJson(members[name], mayGenerate, depth + 1)
    if (found === TOO_DEEP) return found
    if (found) return `${isList(value) ? `[${name}]` : `.${name}`}${found}`
  }
  return undefined
}

const cannotCarry = (what: string): string => ` is ${what}, which JSON cannot carry`

const TOO_DEEP = ' contains itself, or is nested too deeply'
