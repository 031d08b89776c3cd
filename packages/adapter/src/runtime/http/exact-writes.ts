import type { JsonObject, KubeObject } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import { type Either, isLeft, left, right } from 'fp-ts/lib/Either.js'
import { hasCode, type ApiError, type ApiRequest, type ApiServer } from '../../engine/ports/api-server.js'
import type { Reconcile } from '../../engine/ports/reports.js'
import { causeOf } from '../text/messages.js'
import { holdsUnsafe, occurrencesIn, originalsIn, stringifyExactly, type Original } from './large-integers.js'
import { badRequest } from './routes.js'

/** The requests of one connection. */
export interface Wire {
  /** `body` is sent in place of the request's own. */
  send(request: ApiRequest, body?: string): Promise<Either<ApiError, JsonObject>>
  /** Gives the reply unparsed. */
  read(request: ApiRequest): Promise<Either<ApiError, string>>
}

/** An object that a written integer may have come from. */
interface Source {
  readonly request: ApiRequest
  /** Its kind names another cluster, for which this one may or may not stand in. */
  readonly elsewhere: boolean
}

type Write = Extract<ApiRequest, { body: JsonObject }>
type Fetched = Either<ApiError, Original[]>

const objectsIn = (answer: unknown): KubeObject[] =>
  [answer]
    .flat()
    .map((one) => (isRecord(one) && !('metadata' in one) ? one.right : one))
    .filter((one): one is KubeObject => isRecord(one))

/** The target comes first, so it wins where nothing else tells two originals apart. */
function sourcesOf(write: Write, { reads }: Reconcile, cluster: string | undefined): Source[] {
  const written = new Set(occurrencesIn(write.body).map(({ value }) => value))
  const others = reads.flatMap(({ read, answer }) => {
    if (read.type !== 'get' && read.type !== 'list') return []
    const { apiVersion, plural } = read.kind
    return objectsIn(answer)
      .filter(
        (object) => holdsUnsafe(object) && occurrencesIn(object).some(({ value }) => written.has(value)),
      )
      .map(({ metadata: { namespace, name } }): Source => ({
        request: { verb: 'get', apiVersion, plural, namespace, name },
        elsewhere: read.kind.cluster !== cluster,
      }))
  })
  if (write.verb === 'create') return others
  const { apiVersion, plural, namespace, name } = write
  return [{ request: { verb: 'get', apiVersion, plural, namespace, name }, elsewhere: false }, ...others]
}

/**
 * `JSON.parse` rounds an int64, and writing it back would change another writer's data. A write that holds such a
 * number first fetches the objects that it can have come from, and takes their digits. Any other goes straight out.
 */
export function withExactIntegers(wire: Wire): ApiServer['send'] {
  const fetchedBy = new WeakMap<Reconcile, Map<string, Promise<Fetched>>>()

  async function fetchOriginals({ request, elsewhere }: Source): Promise<Fetched> {
    const reply = await wire.read(request)
    if (!isLeft(reply)) return right(await originalsIn(reply.right))
    return hasCode(reply.left, 404) || (elsewhere && hasCode(reply.left, 403)) ? right([]) : reply
  }

  async function exactBody(
    write: Write,
    reconcile: Reconcile,
    cluster?: string,
  ): Promise<Either<ApiError, string>> {
    const fetched = fetchedBy.get(reconcile) ?? new Map<string, Promise<Fetched>>()
    fetchedBy.set(reconcile, fetched)
    const pending = sourcesOf(write, reconcile, cluster).map((source) => {
      const id = JSON.stringify(source.request)
      const originals = fetched.get(id) ?? fetchOriginals(source)
      fetched.set(id, originals)
      return originals
    })
    const replies = await Promise.all(new Set(pending))
    const originals = replies.flatMap((reply) => (isLeft(reply) ? [] : reply.right))
    return replies.find(isLeft) ?? right(stringifyExactly(write.body, originals))
  }

  return (request, purpose) => async () => {
    const effect = purpose?.effect
    if (!purpose || !effect || !('target' in effect) || !('body' in request)) return wire.send(request)
    let body: Either<ApiError, string | undefined>
    try {
      body = holdsUnsafe(request.body)
        ? await exactBody(request, purpose.reconcile, effect.target.cluster)
        : right(undefined)
    } catch (error) {
      body = left(badRequest(`cannot keep large integers exact: ${causeOf(error)}`))
    }
    return isLeft(body) ? body : wire.send(request, body.right)
  }
}
