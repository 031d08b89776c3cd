/** Any JSON value. */
export type Json = null | boolean | number | string | readonly Json[] | JsonObject

/** A JSON object. A member that is `undefined` counts as absent. */
export interface JsonObject {
  /** Any member. */
  readonly [member: string]: Json | undefined
}

/** Whether a value is an object with members: not `null` and not a list. */
export const isRecord = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** `Array.isArray`, without `any`. */
export const isList = (value: unknown): value is readonly unknown[] => Array.isArray(value)

/** Reads a member, and never one that objects inherit, such as `constructor`. */
export const member = <T>(record: Readonly<Record<string, T>> | undefined, name: string): T | undefined =>
  record !== undefined && Object.hasOwn(record, name) ? record[name] : undefined

/** Sets a member. Plain assignment would take the name `__proto__` for the prototype. */
export function setMember(record: Record<string, unknown>, name: string, value: unknown): void {
  if (name !== '__proto__') record[name] = value
  else Object.defineProperty(record, name, { value, enumerable: true, writable: true, configurable: true })
}

/** Deep equality of JSON. The order of members does not count, and `undefined` members are absent. */
export function jsonEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true
  if (isList(a)) return isList(b) && a.length === b.length && a.every((item, i) => jsonEqual(item, b[i]))
  if (!isRecord(a) || !isRecord(b)) return false
  let empty = true
  for (const name in a) {
    if (!jsonEqual(a[name], member(b, name))) return false
    empty = false
  }
  // A Date or a Map shows no members, and must not pass for unchanged.
  if (empty && Object.prototype.toString.call(a) !== '[object Object]') return false
  for (const name in b) if (b[name] !== undefined && !Object.hasOwn(a, name)) return false
  return true
}

/** The deepest nesting that is taken in. At a few times this, recursion overflows the stack. */
export const MAX_DEPTH = 500

export class TooDeep extends RangeError {
  constructor() {
    super(`nesting is deeper than the limit of ${MAX_DEPTH} levels`)
  }
}

/** Freezes a value at every depth, or throws `TooDeep`. What is frozen already is trusted to be so throughout. */
export function deepFreeze<T>(value: T, depth = 0): T {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value
  if (depth > MAX_DEPTH) throw new TooDeep()
  Object.freeze(value)
  if (isList(value)) for (const item of value) deepFreeze(item, depth + 1)
  else for (const name in value) deepFreeze(value[name], depth + 1)
  return value
}

/** Orders strings by code unit, whatever the locale: `node10` precedes `node2`. */
export const compareStrings = (a: string, b: string): -1 | 0 | 1 => (a < b ? -1 : a > b ? 1 : 0)
