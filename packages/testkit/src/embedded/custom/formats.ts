import type { Format } from '@purekube/core'
import { hasFormat as hasFieldFormat } from '@purekube/core/internal/shapes'

type Test = (text: string) => boolean

const like =
  (pattern: RegExp): Test =>
  (text) =>
    pattern.test(text)

const uuid = (version: string, variant = '[\\da-f]'): Test =>
  like(
    new RegExp(`^[\\da-f]{8}-?[\\da-f]{4}-?${version}[\\da-f]{3}-?${variant}[\\da-f]{3}-?[\\da-f]{12}$`, 'i'),
  )

function hasChecksum(digits: string, modulus: number, term: (digit: number, at: number) => number): boolean {
  const terms = [...digits].map((digit, at) => term(digit === 'X' ? 10 : Number(digit), at))
  return terms.reduce((sum, one) => sum + one, 0) % modulus === 0
}

function isIsbn10(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '')
  return /^\d{9}[\dX]$/.test(digits) && hasChecksum(digits, 11, (digit, at) => digit * (at + 1))
}

function isIsbn13(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '')
  return /^\d{13}$/.test(digits) && hasChecksum(digits, 10, (digit, at) => digit * (at % 2 ? 3 : 1))
}

/** The issuer's prefix is not checked. */
function isCreditCard(text: string): boolean {
  const digits = text.replace(/\D/g, '')
  const luhn = (digit: number, at: number): number =>
    (digits.length - at) % 2 ? digit : digit * 2 - (digit > 4 ? 9 : 0)
  return /^\d{13,16}$/.test(digits) && hasChecksum(digits, 10, luhn)
}

const OCTET = '\\s*(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)\\s*'

/** Those that `field` does not offer. */
const FORMATS = new Map<string, Test>([
  ['bsonobjectid', like(/^[\da-f]{24}$/i)],
  ['creditcard', isCreditCard],
  ['hexcolor', like(/^#?([\da-f]{3}){1,2}$/i)],
  ['isbn', (text) => isIsbn10(text) || isIsbn13(text)],
  ['isbn10', isIsbn10],
  ['isbn13', isIsbn13],
  ['rgbcolor', like(new RegExp(`^rgb\\(${OCTET},${OCTET},${OCTET}\\)$`))],
  ['ssn', like(/^\d{3}[- ]\d{2}[- ]\d{4}$/)],
  ['uuid3', uuid('3')],
  ['uuid4', uuid('4', '[89ab]')],
  ['uuid5', uuid('5', '[89ab]')],
])

/** The server ignores the dashes in a format's name, and a format that it does not know. */
export function hasFormat(text: string, format: string): boolean {
  const name = format.replaceAll('-', '')
  return (
    FORMATS.get(name)?.(text) ?? hasFieldFormat((name === 'datetime' ? 'date-time' : name) as Format, text)
  )
}
