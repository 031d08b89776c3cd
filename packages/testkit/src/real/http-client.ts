import type { Json, JsonObject } from '@purekube/core'
import type { IncomingMessage } from 'node:http'
import { Agent, request } from 'node:https'
import { text } from 'node:stream/consumers'

const DEADLINE_MILLISECONDS = 60_000

/** What the API server answered. */
export interface RawReply {
  /** The HTTP status code. */
  readonly code: number
  /** The JSON body. Any other text is given as `{ message }`. */
  readonly body: JsonObject
}

/** JSON over HTTPS to one server, as one user. */
export class HttpClient {
  private readonly agent: Agent

  constructor(
    readonly url: string,
    readonly certificate: string,
    private readonly token: string,
  ) {
    this.agent = new Agent({ keepAlive: true, ca: certificate, timeout: DEADLINE_MILLISECONDS })
  }

  async request(method: string, path: string, body?: Json): Promise<RawReply> {
    if (!path.startsWith('/')) throw new Error(`A request's path starts with a slash, unlike "${path}"`)
    const payload = body === undefined ? '' : JSON.stringify(body)
    const headers = {
      authorization: `Bearer ${this.token}`,
      accept: 'application/json, */*',
      'content-type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json',
      'content-length': Buffer.byteLength(payload),
    }
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const outgoing = request(this.url + path, { method, headers, agent: this.agent }, resolve)
      outgoing.on('timeout', () => outgoing.destroy(new Error(`${method} ${path} got no answer`)))
      outgoing.on('error', reject).end(payload)
    })
    const content = await text(response)
    const isJson = content !== '' && response.headers['content-type']?.startsWith('application/json')
    return {
      code: response.statusCode ?? 0,
      body: isJson ? (JSON.parse(content) as JsonObject) : { message: content },
    }
  }

  /** Drops the open connections. The client stays usable. */
  disconnect(): void {
    this.agent.destroy()
  }
}

/** The body of a successful reply. A refusal throws, in the server's words. */
export function bodyOf({ code, body }: RawReply, attempt: string): JsonObject {
  if (code < 300) return body
  const message = typeof body.message === 'string' ? body.message : JSON.stringify(body)
  throw new Error(`Could not ${attempt}: ${code} ${message}`)
}
