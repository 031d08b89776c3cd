import { Misuse } from './misuse.js'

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
    return [literal, ...(typeof value === 'object' ? value.$text : [String(value)])]
  })
  const plain = parts.filter((part) => typeof part === 'string')
  return plain.length === parts.length ? plain.join('') : quotation(parts.filter((part) => part !== ''))
}

/** A copy of some JSON, with every quotation turned into a string. */
export function fillQuotations<T>(value: T, error: string): T {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return (value as unknown[]).map((item) => fillQuotations(item, error)) as T
  if ('$text' in value && Array.isArray(value.$text)) {
    return (value.$text as unknown[]).map((part) => (typeof part === 'string' ? part : error)).join('') as T
  }
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, fillQuotations(item, error)]),
  ) as T
}
