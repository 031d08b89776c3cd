import { isRecord } from '@purekube/core/internal/json'
import { STATUS_CODES } from 'node:http'
import type { ApiError } from '../../engine/ports/api-server.js'
import { quote } from '../text/messages.js'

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
