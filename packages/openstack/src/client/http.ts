import { setTimeout as sleep } from 'node:timers/promises'
import type { ConnectionOptions } from 'node:tls'
import { HttpClient, type HttpResponse } from '@purekube/adapter/internal/http'
import { causeOf } from '@purekube/adapter/internal/text'
import type { JsonObject } from '@purekube/core'
import { RequestError } from './errors.js'

export interface Request {
  readonly method: 'GET' | 'POST' | 'PUT' | 'DELETE'
  readonly url: string
  readonly headers?: Readonly<Record<string, string>>
  readonly body?: JsonObject
  /** What must not be quoted from the reply. */
  readonly secrets?: readonly string[]
}

export interface Reply extends Pick<HttpResponse, 'status' | 'headers'> {
  readonly request: Request
  readonly text: string
}

export interface Transport {
  /** Up to the last byte of the reply. */
  readonly timeoutSeconds: number
  readonly tls?: ConnectionOptions
}

/** One attempt, on a new socket: a kept one may have died, and a command must not be sent twice. */
export async function send(request: Request, transport: Transport, signal: AbortSignal): Promise<Reply> {
  const { method, url, body } = request
  const { tls, timeoutSeconds } = transport
  const contentType = body && { 'content-type': 'application/json' }
  const headers = { accept: 'application/json', ...contentType, ...request.headers }
  const outgoing = {
    method,
    headers,
    body: body && JSON.stringify(body),
    timeoutSeconds,
    signal,
    maxMebibytes: 64,
    // After a freeze, the overdue timer that finds the lease lost fires first, and aborts the signal.
    beforeSending: () => sleep(0),
  }
  try {
    const response = await new HttpClient(new URL(url), { tls }).send(outgoing)
    return { request, status: response.status, headers: response.headers, text: response.body.toString() }
  } catch (error) {
    throw new RequestError(
      `${method} ${url}: ${signal.aborted ? 'the controller is stopping' : causeOf(error)}`,
    )
  }
}
