import { isRecord } from '@purekube/core/internal/json'

const LONGEST_QUOTE = 300

/** Text from elsewhere, made fit for a one-line message. */
export const quote = (text: string): string => text.trim().replace(/\s+/g, ' ').slice(0, LONGEST_QUOTE)

export const codeOf = (error: unknown): string | undefined =>
  isRecord(error) && typeof error.code === 'string' ? error.code : undefined

/** The message, with the system's code where the message lacks it. Some of Node's errors have only a code. */
export function causeOf(error: unknown): string {
  const message = quote(isRecord(error) && typeof error.message === 'string' ? error.message : String(error))
  const code = codeOf(error)
  return code === undefined || message.includes(code) ? message : `${message} (${code})`.trim()
}

/** `undefined` for what is not JSON. The parser's own error would quote the text, which may be a Secret. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
