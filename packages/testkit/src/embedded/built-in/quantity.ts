import type { Json } from '@purekube/core'

const DECIMAL = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E']
const BINARY = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei']
const MILLI = 10n ** 6n
const NANOS = 10n ** 9n

/**
 * An amount of a resource, rounded up to thousandths, with the largest suffix that leaves a whole number.
 * One with a sign or an exponent stays as it is.
 */
export function canonicalQuantity(quantity: Json | undefined): Json | undefined {
  const text = typeof quantity === 'number' ? String(quantity) : quantity
  const match =
    typeof text === 'string' ? /^(?=\.?\d)(\d*)\.?(\d*)([KMGTPE]i|[numkMGTPE]?)$/.exec(text) : null
  if (!match) return quantity
  const [, whole = '', fraction = '', suffix = ''] = match
  const isBinary = suffix.endsWith('i')
  const unit = isBinary
    ? NANOS * 1024n ** BigInt(BINARY.indexOf(suffix))
    : 1000n ** BigInt(DECIMAL.indexOf(suffix))
  const nanos = divideUp(BigInt(whole + fraction) * unit, 10n ** BigInt(fraction.length) * MILLI) * MILLI
  if (nanos === 0n) return '0'
  const staysBinary = isBinary && nanos % NANOS === 0n && nanos >= 1024n * NANOS
  return staysBinary ? reduce(nanos / NANOS, 1024n, BINARY) : reduce(nanos, 1000n, DECIMAL)
}

const divideUp = (amount: bigint, divisor: bigint): bigint => (amount + divisor - 1n) / divisor

const reduce = (amount: bigint, base: bigint, [suffix = '', ...larger]: readonly string[]): string =>
  amount % base === 0n && larger.length > 0 ? reduce(amount / base, base, larger) : `${amount}${suffix}`
