import { isRecord } from '@purekube/core/internal/json'
import { STATUS_CODES } from 'node:http'
import type { ApiError } from '../../engine/ports/api-server.js'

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

export const networkError = (server: string, cause: string): ApiError => ({
  type: 'network',
  message: `${server}: ${cause}`,
})

/** Reads a Status. Proxies and unknown paths answer with other things, for which `text` stands in. */
export function statusError(code: number, status: unknown, text = ''): ApiError {
  const { reason, message } = isRecord(status) ? status : ({} as Record<string, unknown>)
  const phrase = STATUS_CODES[code] ?? 'Unknown'
  return {
    type: 'status',
    code,
    reason: typeof reason === 'string' && reason !== '' ? reason : phrase.replaceAll(' ', ''),
    message: typeof message === 'string' && message !== '' ? message : quote(text) || phrase,
  }
}
