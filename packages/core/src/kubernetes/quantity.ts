import * as t from 'io-ts'
import { marked } from '../codec/constraints.js'
import { Misuse } from '../model/misuse.js'
import type { Quantity } from '../schema/types.js'

/** The codec of an amount, such as `'500m'` or `'1Gi'`. A CRD takes a fraction only as a string. */
export const quantity: t.Type<Quantity> = marked(t.union([t.string, t.number]), { title: 'Quantity' })

/** A quantity in billionths, the finest that Kubernetes keeps, and the family of suffixes that spells it. */
export interface Amount {
  readonly nanos: bigint
  readonly format: 'decimal' | 'binary' | 'exponent'
}

const DECIMAL = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E']
const BINARY = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei']
const ONE = 10n ** 9n
const LARGEST_BINARY = (2n ** 63n - 1n) * ONE
// The bounds on digits keep the arithmetic quick, whatever a user has typed.
const QUANTITY =
  /^([+-]?)(?=\.?\d)(\d{0,100})(?:\.(\d{0,100}))?(?:([KMGTPE]i|[numkMGTPE]?)|[eE]([+-]?\d{1,3}))$/

export const divideUp = (amount: bigint, divisor: bigint): bigint => (amount + divisor - 1n) / divisor

/** The amount that a value spells, or `undefined` if it is no quantity. */
export function parseQuantity(value: unknown): Amount | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined
  const match = QUANTITY.exec(String(value).trim())
  if (!match) return undefined
  const [, sign, whole = '', fraction = '', suffix = '', exponent] = match
  const isBinary = suffix.endsWith('i')
  const digits = BigInt(whole + fraction) * (isBinary ? 1024n ** BigInt(BINARY.indexOf(suffix)) : 1n)
  const power = BigInt(3 * DECIMAL.indexOf(isBinary ? '' : suffix) + Number(exponent ?? 0) - fraction.length)
  const exact = power < 0n ? divideUp(digits, 10n ** -power) : digits * 10n ** power
  const size = isBinary && exact > LARGEST_BINARY ? LARGEST_BINARY : exact
  const format = exponent ? 'exponent' : isBinary && size >= ONE ? 'binary' : 'decimal'
  return { nanos: sign === '-' ? -size : size, format }
}

/** Spells an amount with the largest suffix that leaves a whole number. */
export function formatQuantity({ nanos, format }: Amount): string {
  if (nanos === 0n) return '0'
  if (nanos < 0n) return `-${formatQuantity({ nanos: -nanos, format })}`
  if (format === 'binary' && nanos % ONE === 0n && nanos >= 1024n * ONE) {
    const [digits, steps] = reduce(nanos / ONE, 1024n, BINARY.length - 1)
    return `${digits}${BINARY[steps]}`
  }
  const [digits, steps] = reduce(nanos, 1000n, Infinity)
  const suffix = DECIMAL[steps]
  const needsExponent = suffix === undefined || (format === 'exponent' && suffix !== '')
  return needsExponent ? `${digits}e${3 * steps - 9}` : `${digits}${suffix}`
}

const reduce = (amount: bigint, base: bigint, most: number, steps = 0): [digits: bigint, steps: number] =>
  steps < most && amount % base === 0n ? reduce(amount / base, base, most, steps + 1) : [amount, steps]

function amountOf(caller: string, quantity: Quantity, position: number): Amount {
  const amount = parseQuantity(quantity)
  if (amount) return amount
  throw new Misuse(`${caller}: argument ${position + 1} is not a quantity, such as '500m', '1Gi' or 0.5`)
}

/** -1 if `a` is the smaller amount, 1 if it is the larger, and 0 if they are equal, as `'1Gi'` and `'1024Mi'` are. */
export function compareQuantities(a: Quantity, b: Quantity): -1 | 0 | 1 {
  const difference = amountOf('compareQuantities', a, 0).nanos - amountOf('compareQuantities', b, 1).nanos
  return difference < 0n ? -1 : difference > 0n ? 1 : 0
}

/** The exact sum, as Kubernetes spells it: with the sort of suffix that the first amount other than zero has. */
export function addQuantities(...quantities: readonly Quantity[]): string {
  const add = (sum: Amount, next: Amount): Amount =>
    sum.nanos === 0n ? next : { ...sum, nanos: sum.nanos + next.nanos }
  const amounts = quantities.map((quantity, i) => amountOf('addQuantities', quantity, i))
  return formatQuantity(amounts.reduce(add, { nanos: 0n, format: 'decimal' }))
}
