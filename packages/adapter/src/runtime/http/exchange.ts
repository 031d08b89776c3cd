import type { IncomingHttpHeaders, OutgoingHttpHeaders } from 'node:http'
import { causeOf } from '../text/messages.js'

// A server's warnings can pass Node's own limit of 16 KiB.
export const MOST_HEADER_BYTES = 1024 * 1024
const LONGEST_TIMER = 2 ** 31 - 1

export interface HttpRequest {
  readonly method: string
  /** With the query string. Default: that of the client's URL. */
  readonly path?: string
  readonly headers?: OutgoingHttpHeaders
  readonly body?: string
  /** Up to the last byte of the response. */
  readonly timeoutSeconds: number
  readonly signal?: AbortSignal
  readonly maxMebibytes?: number
  /** Where the server lacks HTTP/2 it is not sent, and its status is 505. */
  readonly http2Only?: boolean
  /** Called once the connection stands, just before the first byte leaves. If it fails, none does. */
  readonly beforeSending?: () => void | Promise<void>
  /**
   * Takes the body of a 200 response as it arrives, and the result's `body` is then empty.
   * By returning `true` it starts the timeout anew.
   */
  readonly onChunk?: (chunk: Buffer) => boolean
  /** Called with each `Warning` header, when its response begins. */
  readonly onWarningHeader?: (header: string) => void
}

export interface HttpResponse {
  readonly status: number
  readonly headers: IncomingHttpHeaders
  readonly body: Buffer
}

/** Called when a response begins, or without a status when a request has failed before that. */
export type ResponseListener = (method: string, status: number | undefined) => void

/** The server had closed a reused connection, and the request is safe to send again. */
export class StaleSocketError extends Error {}

/** One request and its response, in either version of HTTP: the deadline, the abort and the body. */
export class Exchange {
  /** 0 until the response begins. */
  status = 0
  settled = false
  /** Set by whoever carries the request, to drop it. */
  onFailure: (() => void) | undefined
  private headers: IncomingHttpHeaders = {}
  private readonly chunks: Buffer[] = []
  private size = 0
  private readonly deadline: NodeJS.Timeout

  constructor(
    readonly request: HttpRequest,
    private readonly onResponse: ResponseListener | undefined,
    private readonly resolve: (response: HttpResponse) => void,
    private readonly reject: (error: unknown) => void,
  ) {
    const { timeoutSeconds, signal } = request
    signal?.throwIfAborted()
    const expire = (): void => this.fail(new Error(`no complete reply within ${timeoutSeconds} s`))
    this.deadline = setTimeout(expire, Math.min(timeoutSeconds * 1000, LONGEST_TIMER))
    signal?.addEventListener('abort', this.abort)
  }

  begin(status: number, headers: IncomingHttpHeaders): void {
    if (this.settled) return
    this.status = status
    this.headers = headers
    this.onResponse?.(this.request.method, status)
    if (headers.warning) this.request.onWarningHeader?.(headers.warning)
  }

  readonly receive = (chunk: Buffer): void => {
    if (this.settled) return
    const { onChunk, maxMebibytes = Infinity } = this.request
    try {
      if (onChunk && this.status === 200) {
        if (onChunk(chunk) && !this.settled) this.deadline.refresh()
        return
      }
      this.size += chunk.length
      this.chunks.push(chunk)
      if (this.size > maxMebibytes * 2 ** 20) throw new Error(`the reply is larger than ${maxMebibytes} MiB`)
    } catch (error) {
      this.fail(error)
    }
  }

  end(): void {
    if (!this.settle()) return
    const { status, headers, chunks } = this
    this.resolve({
      status,
      headers,
      body: chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks),
    })
  }

  decline(): void {
    this.status = 505
    this.end()
  }

  /** The connection has failed. */
  breakOff(error: Error, isSafeToRepeat: boolean): void {
    if (this.status !== 0) this.fail(new Error(`the reply broke off: ${causeOf(error)}`))
    else this.fail(isSafeToRepeat ? new StaleSocketError(causeOf(error)) : error)
  }

  fail(error: unknown): void {
    if (!this.settle()) return
    const { method, signal } = this.request
    if (this.status === 0 && !signal?.aborted) this.onResponse?.(method, undefined)
    this.reject(error)
    this.onFailure?.()
  }

  private readonly abort = (): void => this.fail(new Error('the request was aborted'))

  private settle(): boolean {
    if (this.settled) return false
    this.settled = true
    clearTimeout(this.deadline)
    this.request.signal?.removeEventListener('abort', this.abort)
    return true
  }
}
