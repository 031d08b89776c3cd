import { evaluate, Optional, parse } from '@marcbachmann/cel-js'
import type { Json } from '@purekube/core'
import { isList, isRecord } from '@purekube/core/internal/json'
import { listAt, objectAt } from '../../json.js'
import { compileSchema, type Schema } from '../schema.js'

/** Thrown where a real server's evaluation fails too. */
export class Failed extends Error {}

const ANYTHING = compileSchema({})
const ESCAPES: Readonly<Record<string, string>> = { __: 'underscores', '.': 'dot', '-': 'dash', '/': 'slash' }
const unordered = new WeakSet<object>()

/** A value with the CEL type that its schema gives it. */
export function toCel(schema: Schema, value: Json): unknown {
  const { type, format } = schema.keywords
  if (typeof value === 'number') return type !== 'number' && Number.isInteger(value) ? BigInt(value) : value
  if (typeof value === 'string') {
    if (format === 'date' || format === 'date-time') return new Date(value)
    if (format === 'byte') return new Uint8Array(Buffer.from(value, 'base64'))
    return format === 'duration' ? evaluate('duration(value)', { value }) : value
  }
  if (isList(value)) {
    const items = listAt(value).map((item) => toCel(schema.items ?? ANYTHING, item))
    if (schema.listType === 'set' || schema.listType === 'map') unordered.add(items)
    return items
  }
  if (!isRecord(value)) return value
  return new Map(
    Object.entries(objectAt(value)).map(([name, item = null]) => {
      const property = schema.properties.get(name)
      return [property ? keyOf(name, item) : name, toCel(property ?? schema.additional ?? ANYTHING, item)]
    }),
  )
}

/** A null property is absent, except to equality, so it goes under a key that no rule can select. */
const keyOf = (name: string, value: Json): string =>
  value === null ? `null ${name}` : name.replace(/__|[./-]/g, (found) => `__${ESCAPES[found]}__`)

/** A value of one of Kubernetes' own types, which is equal to another with the same identity. */
export abstract class Opaque {
  abstract readonly identity: unknown
}

const plainlyEqual = parse('a == b')

function entriesOf(value: unknown): Map<unknown, unknown> | undefined {
  if (value instanceof Map) return value
  // The library's own maps are plain objects.
  return isRecord(value) && (value.constructor ?? Object) === Object
    ? new Map(Object.entries(value))
    : undefined
}

export function equals(a: unknown, b: unknown): boolean {
  if (a === null || b === null) return a === b
  if (a instanceof Opaque && b instanceof Opaque) return a.identity === b.identity
  if (a instanceof Optional && b instanceof Optional)
    return a.hasValue() && b.hasValue() ? equals(a.value(), b.value()) : a.hasValue() === b.hasValue()
  if (isList(a) && isList(b)) {
    if (a.length !== b.length) return false
    return unordered.has(a)
      ? b.every((item) => includes(a, item))
      : a.every((item, at) => equals(item, b[at]))
  }
  const [left, right] = [entriesOf(a), entriesOf(b)]
  if (!left || !right) return a === b || plainlyEqual({ a, b }) === true
  return (
    left.size === right.size &&
    [...left].every(([key, item]) => right.has(key) && equals(item, right.get(key)))
  )
}

export const includes = (list: readonly unknown[], item: unknown): boolean =>
  list.some((one) => equals(one, item))
