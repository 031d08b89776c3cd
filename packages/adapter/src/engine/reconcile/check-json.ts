import { isList, MAX_DEPTH } from '@purekube/core/internal/json'

/**
 * The path of the first value that `JSON.stringify` would refuse or turn into something else, and what is wrong.
 * `NaN`, for one, becomes `null`, which removes a field.
 */
export function findNonJson(value: unknown, depth = 0): string | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return undefined
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : ` is ${value}`
  if (typeof value !== 'object') return ` is ${value === undefined ? 'undefined' : `a ${typeof value}`}`
  if (depth > 2 * MAX_DEPTH) return TOO_DEEP
  if (typeof (value as { toJSON?: unknown }).toJSON === 'function') return undefined
  const type = Object.prototype.toString.call(value).slice('[object '.length, -1)
  if (type !== 'Object' && type !== 'Array') return ` is a ${type}`
  const members = value as Readonly<Record<string, unknown>>
  for (const name in members) {
    const found =
      members[name] === undefined && !isList(value) ? undefined : findNonJson(members[name], depth + 1)
    if (found === TOO_DEEP) return found
    if (found) return `${isList(value) ? `[${name}]` : `.${name}`}${found}`
  }
  return undefined
}

const TOO_DEEP = ' contains itself, or is nested too deeply'
