import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import type { LogSampler } from '../telemetry/throttle.js'
import { parseExactly } from './exact-json.js'
import { inMiB, Refusal, type Limits } from './limits.js'
import type { WebhookMetrics } from './metrics.js'
import type { Route, Routes } from './routes.js'

interface Context {
  readonly routes: Routes
  readonly limits: Limits
  readonly log: LogSampler
  readonly metrics: WebhookMetrics | undefined
}

/** Answers HTTP requests with reviews. Nothing of a request is logged, since it may hold a Secret. */
export function listener({ routes, limits, log, metrics }: Context): RequestListener {
  let buffered = 0

  function receive(request: IncomingMessage, limit: number): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const tooLarge = (): Refusal => new Refusal(413, `the body is larger than the limit of ${inMiB(limit)}`)
      if (Number(request.headers['content-length']) > limit) return reject(tooLarge())
      const chunks: Buffer[] = []
      let size = 0
      const stop = (): void => {
        request.off('data', take).off('end', finish).off('close', abandon)
        buffered -= size
      }
      const refuse = (refusal: Refusal): void => {
        stop()
        reject(refusal)
      }
      const take = (chunk: Buffer): void => {
        chunks.push(chunk)
        size += chunk.length
        buffered += chunk.length
        if (size > limit) refuse(tooLarge())
        else if (buffered > limits.bufferedBytes)
          refuse(
            new Refusal(503, `more than the limit of ${inMiB(limits.bufferedBytes)} is arriving at once`),
          )
      }
      const finish = (): void => {
        stop()
        resolve(Buffer.concat(chunks, size))
      }
      const abandon = (): void =>
        refuse(
          new Refusal(
            400,
            `the body was cut short, or took more than the limit of ${limits.seconds} seconds`,
          ),
        )
      request.on('data', take).on('end', finish).on('close', abandon)
    })
  }

  async function review(path: string, route: Route, request: IncomingMessage): Promise<string> {
    if (request.method !== 'POST') throw new Refusal(405, 'use POST')
    if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? ''))
      throw new Refusal(415, 'the content type must be application/json')
    const body = await receive(request, limits[`${route.type}Bytes`])
    const { json, failure } = route.answer(parseExactly(body, limits))
    if (failure !== undefined) {
      metrics?.onFailure(route.type)
      log.log({ level: 'error', message: 'a webhook failed', fields: { webhook: path, error: failure } })
    }
    return json
  }

  function refuse(response: ServerResponse, webhook: string | undefined, error: unknown): number {
    // An error of any other class may quote the request.
    const { code, message } =
      error instanceof Refusal ? error : { code: 500, message: 'cannot answer this review' }
    log.log({
      level: 'warn',
      message: 'refused a webhook request',
      fields: { webhook, code, error: message },
    })
    return send(response, code, 'text/plain; charset=utf-8', `${message}\n`)
  }

  return (request, response) => {
    const path = request.url?.split('?', 1)[0] ?? ''
    const route = routes.get(path)
    if (route === undefined) {
      refuse(response, undefined, new Refusal(404, `not found; try ${[...routes.keys()].join(', ')}`))
      return
    }
    const onResponse = metrics?.onRequest(path)
    void review(path, route, request)
      .then(
        (json) => send(response, 200, 'application/json', json),
        (error) => refuse(response, path, error),
      )
      .then(onResponse)
  }
}

function send(response: ServerResponse, code: number, type: string, body: string): number {
  response.writeHead(code, { 'content-type': type, 'content-length': Buffer.byteLength(body) }).end(body)
  return code
}
