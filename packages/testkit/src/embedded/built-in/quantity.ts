import { jsonEqual, type Json } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import { divideUp, formatQuantity, parseQuantity } from '@purekube/core/internal/quantity'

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

const bySize = (name: string, value: Json): Json =>
  (name === 'requests' || name === 'limits') && isRecord(value)
    ? Object.fromEntries(
        Object.entries(value).map(([key, amount]) => [key, String(parseQuantity(amount)?.nanos ?? amount)]),
      )
    : value

/** Equality as the server judges a change: `1Gi` of a resource is the same as `1073741824`. */
export const meansTheSame = (a: Json = null, b: Json = null): boolean =>
  jsonEqual(a, b) || jsonEqual(JSON.parse(JSON.stringify(a, bySize)), JSON.parse(JSON.stringify(b, bySize)))
