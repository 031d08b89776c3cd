import http from 'node:http'
import https from 'node:https'
import type { Endpoint } from './endpoint.js'
import { causeOf, codeOf } from './failures.js'
import type { Route } from './routes.js'

/** A request, over all its attempts. */
export interface Call {
  readonly route: Route
  /** How long one attempt may take, up to the last byte of the reply. */
  readonly seconds: number
  /** Makes it a watch, and takes a successful reply as it arrives. */
  readonly stream: ((chunk: Buffer) => void) | undefined
  cancelled: boolean
  /** Cuts short whatever the call is waiting for. */
  interrupt: (() => void) | undefined
}

export type Outcome =
  | { readonly code: number; readonly retryAfter: string | undefined; readonly text: string }
  | { readonly code?: undefined; readonly cause: string; readonly repeatable?: boolean }

/** Hears of each attempt once: when its reply begins, or with no code when it has failed without one. */
export type Report = (method: string, code: number | undefined) => void

export const CANCELLED: Outcome = { cause: 'the connection was closed by this process' }

/**
 * A kept socket may have been closed by the other side just before its reuse. After EPIPE the request never left
 * whole. After a reset it may have been carried out, so only a read can go again.
 */
function isRepeatable(request: http.ClientRequest, error: Error): boolean {
  const code = codeOf(error)
  return request.reusedSocket && (code === 'EPIPE' || (code === 'ECONNRESET' && request.method === 'GET'))
}

/** One attempt. */
export function exchange(
  call: Call,
  { secure, hostname, port, prefix }: Endpoint,
  agent: http.Agent,
  headers: http.OutgoingHttpHeaders,
  report: Report,
): Promise<Outcome> {
  return new Promise((resolve) => {
    const { method, path, body } = call.route
    const request = (secure ? https : http).request({
      agent,
      hostname,
      port,
      method,
      path: prefix + path,
      headers,
    })
    let reported = false
    const finish = (outcome: Outcome): void => {
      if (!reported && outcome !== CANCELLED) report(method, undefined)
      reported = true
      clearTimeout(deadline)
      resolve(outcome)
    }
    const abandon = (outcome: Outcome): void => {
      finish(outcome)
      request.destroy()
    }
    const deadline = setTimeout(
      () => abandon({ cause: `no complete reply within ${call.seconds} s` }),
      call.seconds * 1000,
    )
    call.interrupt = () => abandon(CANCELLED)

    request.on('error', (error) =>
      finish({ cause: causeOf(error), repeatable: !reported && isRepeatable(request, error) }),
    )
    request.on('response', (response) => {
      const code = response.statusCode ?? 0
      reported = true
      report(method, code)
      const chunks: Buffer[] = []
      response.on('data', (code === 200 && call.stream) || ((chunk: Buffer) => chunks.push(chunk)))
      response.on('error', (error) => finish({ cause: `the reply broke off: ${causeOf(error)}` }))
      response.on('end', () => {
        const text = String(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks))
        finish({ code, text, retryAfter: code < 400 ? undefined : response.headers['retry-after'] })
      })
    })
    if (body !== undefined) {
      request.setHeader(
        'content-type',
        method === 'PATCH' ? 'application/merge-patch+json' : 'application/json',
      )
      request.setHeader('content-length', Buffer.byteLength(body))
    }
    request.end(body)
  })
}
