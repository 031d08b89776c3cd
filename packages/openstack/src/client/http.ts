import http from 'node:http'
import https from 'node:https'
import type { ConnectionOptions } from 'node:tls'
import { messageOf } from '@purekube/adapter/internal/text'
import type { JsonObject } from '@purekube/core'
import { Trouble } from './trouble.js'

export interface Request {
  readonly method: 'GET' | 'POST' | 'PUT' | 'DELETE'
  readonly url: string
  readonly headers?: Readonly<Record<string, string>>
  readonly body?: JsonObject
  /** What must not be quoted from the reply. */
  readonly secrets?: readonly string[]
}

export interface Reply {
  readonly request: Request
  readonly status: number
  readonly headers: http.IncomingHttpHeaders
  readonly text: string
}

export interface Transport {
  /** Up to the last byte of the reply. */
  readonly timeoutSeconds: number
  readonly tls?: ConnectionOptions
}

const LARGEST_REPLY = 64 * 1024 * 1024
const LONGEST_TIMER = 2 ** 31 - 1

/** One attempt. It follows no redirect, since that would carry the token elsewhere. */
export async function send(request: Request, transport: Transport, stop: AbortSignal): Promise<Reply> {
  const aborter = new AbortController()
  const onStop = (): void => aborter.abort('the controller is stopping')
  const onTimeout = (): void => aborter.abort(`no complete reply within ${transport.timeoutSeconds} s`)
  const timer = setTimeout(onTimeout, Math.min(transport.timeoutSeconds * 1000, LONGEST_TIMER))
  stop.addEventListener('abort', onStop)
  try {
    stop.throwIfAborted()
    const response = await begin(request, { ...transport.tls, signal: aborter.signal })
    return {
      request,
      status: response.statusCode ?? 0,
      headers: response.headers,
      text: await read(response),
    }
  } catch (error) {
    throw new Trouble(`${request.method} ${request.url}: ${explain(aborter.signal.reason ?? error)}`)
  } finally {
    clearTimeout(timer)
    stop.removeEventListener('abort', onStop)
  }
}

function begin(
  { method, url, headers, body }: Request,
  options: https.RequestOptions,
): Promise<http.IncomingMessage> {
  const all = { accept: 'application/json', ...(body && { 'content-type': 'application/json' }), ...headers }
  return new Promise((resolve, reject) => {
    // A kept socket can die between two looks, and a command that met a dead one could not be repeated.
    ;(url.startsWith('https:') ? https : http)
      .request(url, { ...options, method, headers: all, agent: false }, resolve)
      .on('error', reject)
      .end(body && JSON.stringify(body))
  })
}

async function read(response: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of response) {
    if ((size += chunk.length) > LARGEST_REPLY) throw new Error('the reply is larger than 64 MiB')
    chunks.push(chunk)
  }
  return Buffer.concat(chunks).toString()
}

// When every address of a name refuses, the error has a code and no message.
const explain = (error: unknown): string => messageOf(error) || String((error as NodeJS.ErrnoException).code)
