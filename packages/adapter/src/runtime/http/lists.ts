import type { JsonObject, Manifest } from '@purekube/core'
import { type Either, isLeft, left, right, tryCatch } from 'fp-ts/lib/Either.js'
import { hasCode, type ApiError, type Collection, type ListRequest } from '../../engine/ports/api-server.js'
import { causeOf } from '../text/messages.js'
import { asServed, eventReader } from './events.js'
import { networkError } from './failures.js'
import { ItemReader } from './item-reader.js'
import { resourceOf, streamingListRoute } from './routes.js'
import type { Call, Transport } from './transport.js'

type Reply = Either<ApiError, JsonObject>
type Request = Collection & ListRequest
type OnItem = NonNullable<ListRequest['onItem']>

const LAST_BOOKMARK = 'k8s.io/initial-events-end'
/** A server that does not know the request takes it for a watch, and never says that the list is over. */
const QUIET_SECONDS = 5
const STAY_WITH_PAGES_MILLISECONDS = 600_000

/** Lists that hold one object at a time: as a stream of events where the server can do that, and otherwise in pages. */
export class Lists {
  /** When streaming last failed, for each resource. */
  private readonly failedAt = new Map<string, number>()

  constructor(private readonly transport: Transport) {}

  /** The deadline starts anew with each item, so a page may be of any size. */
  async page(request: Request, onItem: OnItem, call: Omit<Call, 'signal'>): Promise<Reply> {
    const items = new ItemReader((item) => onItem(asServed(request, item as Manifest)))
    const reply = await this.transport.requestText(request, {
      ...call,
      onChunk: (chunk) => items.read(chunk),
    })
    if (isLeft(reply)) return reply
    return tryCatch(
      () => items.end(),
      (error) => networkError(this.transport.endpoint.label, causeOf(error)),
    )
  }

  /** The whole list if it can be streamed, and otherwise its first page. */
  async begin(request: Request, onItem: OnItem, call: Omit<Call, 'signal'>): Promise<Reply> {
    const resource = resourceOf(request)
    if (performance.now() - (this.failedAt.get(resource) ?? -Infinity) < STAY_WITH_PAGES_MILLISECONDS)
      return this.page(request, onItem, call)
    let begun = false
    const streamed = await this.stream(request, call, (item) => {
      begun = true
      onItem(item)
    })
    if (!isLeft(streamed) || hasCode(streamed.left, 401, 403, 404, 429)) return streamed
    // Items cannot be taken back, so the caller must start again.
    const reply = begun ? streamed : await this.page(request, onItem, call)
    if (begun || !isLeft(reply)) this.failedAt.set(resource, performance.now())
    return reply
  }

  private async stream(
    request: Request,
    { onWarning }: Omit<Call, 'signal'>,
    onItem: OnItem,
  ): Promise<Reply> {
    const route = streamingListRoute(request)
    if (isLeft(route)) return route
    const { label } = this.transport.endpoint
    const unfinished = left(networkError(label, 'the streaming list broke off'))
    let result: Reply | undefined
    const over = new AbortController()
    const finish = (reply: Reply): void => {
      result ??= reply
      over.abort()
    }
    const events = eventReader(label, request, over.signal, {
      event({ type, object }) {
        if (type === 'ADDED') onItem(object)
        else if (type !== 'BOOKMARK') finish(unfinished)
        else if ((object as Manifest).metadata.annotations?.[LAST_BOOKMARK] === 'true')
          finish(right({ metadata: { resourceVersion: object.metadata.resourceVersion }, items: [] }))
      },
      end: (error) => finish(error ? left(error) : unfinished),
    })
    const reply = await this.transport.sendUntil(over, route.right, {
      timeoutSeconds: QUIET_SECONDS,
      // It is cut at its end, which on HTTP/1.1 would cost a connection.
      http2Only: true,
      onWarning,
      onChunk(chunk) {
        events.read(chunk)
        return true
      },
    })
    return result ?? (isLeft(reply) ? reply : unfinished)
  }
}
