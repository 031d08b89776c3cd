import { isList, isRecord } from '../json.js'
import { Misuse } from './misuse.js'
import { isSecretKeyRef } from './secret-key-ref.js'

/** Text that quotes the error which `orElse` caught. The runtime fills it in. */
export type Quotation = { readonly $text: readonly (string | { readonly $error: 'message' })[] }

/** A string, or one with a place for a caught error. */
export type Text = string | Quotation

function quotation(parts: Quotation['$text']): Quotation {
  const refuse = (): never => {
    throw new Misuse(
      'a caught error is not known yet: quote it with text`... ${error}`, not a plain template',
    )
  }
  return Object.defineProperty({ $text: parts }, Symbol.toPrimitive, { value: refuse })
}

export const caughtError: Text = quotation([{ $error: 'message' }])

/** A template literal that can quote the error of an `orElse`. Without one, it gives a plain string. */
export function text(literals: TemplateStringsArray, ...values: readonly (Text | number)[]): Text {
  const parts = literals.flatMap((literal, i) => {
    const value = values[i] ?? ''
    return [
      literal,
      ...(typeof value === 'object' && !isSecretKeyRef(value) ? value.$text : [`${value as string}`]),
    ]
  })
  const plain = parts.filter((part) => typeof part === 'string')
  return plain.length === parts.length ? plain.join('') : quotation(parts.filter((part) => part !== ''))
}

/** At three bytes each, so many characters leave 8 KiB of a condition's 32 KiB for the words around them. */
const LONGEST_ERROR = 8192
const SHORTENED = '... (shortened)'

/** Cuts an error down to what fits in a condition's message, even if that quotes it several times. */
export function shortenError(error: string, times = 1): string {
  const room = Math.floor(LONGEST_ERROR / times)
  if (error.length <= room) return error
  // Half of a surrogate pair is no text.
  return error.slice(0, Math.max(room - SHORTENED.length, 0)).replace(/[\ud800-\udbff]$/, '') + SHORTENED
}

/** A copy of some JSON, with every quotation turned into a string. */
export function fillQuotations<T>(value: T, error: string): T {
  if (isList(value)) return value.map((item) => fillQuotations(item, error)) as T
  if (!isRecord(value) || 'toJSON' in value || isSecretKeyRef(value)) return value
  if (isList(value.$text)) {
    const quoted = shortenError(error, value.$text.filter((part) => typeof part !== 'string').length)
    return value.$text.map((part) => (typeof part === 'string' ? part : quoted)).join('') as T
  }
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, fillQuotations(item, error)]),
  ) as T
}
