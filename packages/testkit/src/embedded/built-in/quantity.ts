import { jsonEqual, type Json, type JsonObject } from '@purekube/core'
import { isList, isRecord, member } from '@purekube/core/internal/json'
import { divideUp, formatQuantity, parseQuantity } from '@purekube/core/internal/quantity'
import { listAt, objectAt } from '../json.js'

const MILLI = 10n ** 6n

/** The server takes a spelling such as `1.500` or `+1` for canonical, and keeps it. */
function looksCanonical(text: string): boolean {
  const [, digits, fraction = '', exponent = 0] =
    /^[+-]?0*([1-9]\d*)(?:\.(\d*))?(?:[numkMGTPE]|[eE]([+-]?\d+))?$/.exec(text) ?? []
  if (digits === undefined || digits.length + fraction.length > 18) return false
  return (Number(exponent) - fraction.length) % 3 === 0 && !(digits + fraction).endsWith('000')
}

/** A quantity as the server spells it. One in a list of resources is rounded up to thousandths. */
export function canonicalQuantity(quantity: Json, isResource: boolean): Json {
  const amount = parseQuantity(quantity)
  if (!amount) return quantity
  const sign = amount.nanos < 0n ? -1n : 1n
  const nanos = isResource ? sign * divideUp(sign * amount.nanos, MILLI) * MILLI : amount.nanos
  const text = String(quantity as string | number).trim()
  return nanos === amount.nanos && looksCanonical(text) ? text : formatQuantity({ ...amount, nanos })
}

/** In billionths. What is no quantity counts as zero. */
export const sizeOf = (quantity: Json | undefined): bigint => parseQuantity(quantity)?.nanos ?? 0n

const RESOURCE_LISTS = ['requests', 'limits']

const bySize = (amounts: JsonObject): JsonObject =>
  Object.fromEntries(
    Object.entries(amounts).map(([key, amount]) => [key, parseQuantity(amount)?.nanos.toString() ?? amount]),
  )

function isSame(a: Json | undefined, b: Json | undefined, name = ''): boolean {
  if (a === b) return true
  if (isList(a))
    return isList(b) && a.length === b.length && listAt(a).every((item, at) => isSame(item, listAt(b)[at]))
  if (!isRecord(a) || !isRecord(b)) return false
  const [one, other] = [objectAt(a), objectAt(b)]
  if (RESOURCE_LISTS.includes(name)) return jsonEqual(bySize(one), bySize(other))
  return Object.keys({ ...one, ...other }).every((key) => isSame(member(one, key), member(other, key), key))
}

/** Equality as the server judges a change: `1Gi` of a resource is the same as `1073741824`. */
export const meansTheSame = (a: Json = null, b: Json = null): boolean => isSame(a, b)
