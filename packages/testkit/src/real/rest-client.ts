import type { Json, JsonObject } from '@purekube/core'
import { HttpClient } from '@purekube/adapter/internal/http'

/** What the API server answered. */
export interface RawReply {
  /** The HTTP status code. */
  readonly code: number
  /** The JSON body. Any other text is given as `{ message }`. */
  readonly body: JsonObject
}

/** JSON over HTTPS to one server, as one user. */
export class RestClient {
  private readonly http: HttpClient

  constructor(
    readonly url: string,
    readonly certificate: string,
    private readonly token: string,
  ) {
    this.http = new HttpClient(new URL(url), { tls: { ca: certificate }, keepAlive: true })
  }

  async request(method: string, path: string, body?: Json): Promise<RawReply> {
    if (!path.startsWith('/')) throw new Error(`A request's path starts with a slash, unlike "${path}"`)
    const payload = body === undefined ? '' : JSON.stringify(body)
    const headers = {
      authorization: `Bearer ${this.token}`,
      accept: 'application/json, */*',
      'content-type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json',
    }
    // Going through a URL escapes spaces, as in a label selector.
    const { pathname, search } = new URL(this.url + path)
    const request = { method, path: pathname + search, headers, body: payload, timeoutSeconds: 60 }
    const response = await this.http.send(request)
    const content = response.body.toString()
    const isJson = content !== '' && response.headers['content-type']?.startsWith('application/json')
    return {
      code: response.status,
      body: isJson ? (JSON.parse(content) as JsonObject) : { message: content },
    }
  }

  /** Drops the idle connections. The client stays usable. */
  disconnect(): void {
    this.http.closeIdleSockets()
  }
}

/** The body of a successful reply. A refusal throws, in the server's words. */
export function bodyOf({ code, body }: RawReply, attempt: string): JsonObject {
  if (code < 300) return body
  const message = typeof body.message === 'string' ? body.message : JSON.stringify(body)
  throw new Error(`Could not ${attempt}: ${code} ${message}`)
}
