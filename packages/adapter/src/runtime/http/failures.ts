import { isRecord } from '@purekube/core/internal/json'
import { STATUS_CODES } from 'node:http'
import { type ApiError, hasCode } from '../../engine/ports/api-server.js'
import { quote } from '../text/messages.js'

export const networkError = (server: string, cause: string): ApiError => ({
  type: 'network',
  message: `${server}: ${cause}`,
})

const NO_CREDENTIALS =
  "the request carried no credentials: the kubeconfig's user has none, or has a tokenFile, which client-node's " +
  'KubeConfig drops and loadKubeConfig() reads'

/** For the answer to a request without credentials. One that names a user got them on the way, from a proxy. */
export function anonymously(error: ApiError): ApiError {
  if (!hasCode(error, 401, 403) || /User "(?!system:anonymous")/.test(error.message)) return error
  return { ...error, message: `${error.message} (${NO_CREDENTIALS})` }
}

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
