import { apiGroup, type Kind } from '@purekube/core'
import { isList, isRecord } from '@purekube/core/internal/json'
import { shapeOf } from '@purekube/core/internal/shapes'
import * as E from 'fp-ts/lib/Either.js'
import { hasCode, type ApiError } from '../../engine/ports/api-server.js'
import type { Connection } from '../http/connect.js'
import { parseJson } from '../text/messages.js'
import { mismatches } from './compare.js'

/** How long a schema is waited for. */
export const PATIENCE_SECONDS = 10
const LARGEST_MEBIBYTES = 32
const INDEX = '/openapi/v3'

/** Why there is no schema to compare with. */
export interface Unavailable {
  readonly reason: string
  /** Whether asking again in a moment may help. */
  readonly passing: boolean
}

const NOT_PUBLISHED: Unavailable = { reason: 'the server does not publish it', passing: true }
const GARBLED: Unavailable = { reason: 'the reply is not an OpenAPI document', passing: false }

/** The schemas that one cluster publishes. Kinds that ask at the same time share a request, and nothing is kept. */
export class PublishedSchemas {
  private readonly pending = new Map<string, Promise<E.Either<ApiError, unknown>>>()

  constructor(private readonly connection: Pick<Connection, 'getText'>) {}

  /** Where a kind's codec does not fit this version of it. It never rejects. */
  async compare(kind: Kind, apiVersion: string): Promise<E.Either<Unavailable, string[]>> {
    const group = apiGroup(apiVersion)
    const reply = await this.get(`${INDEX}/${group === '' ? 'api' : 'apis'}/${encodeURI(apiVersion)}`)
    if (E.isLeft(reply)) return E.left(await this.explain(reply.left))
    const components = isRecord(reply.right) ? reply.right.components : undefined
    const schemas = isRecord(components) ? components.schemas : undefined
    if (!isRecord(schemas)) return E.left(GARBLED)
    const isWanted = (type: unknown): boolean =>
      isRecord(type) &&
      type.kind === kind.kind &&
      type.group === group &&
      type.version === apiVersion.split('/').at(-1)
    const schema = Object.values(schemas)
      .filter(isRecord)
      .find(({ 'x-kubernetes-group-version-kind': types }) => isList(types) && types.some(isWanted))
    if (schema === undefined) return E.left(NOT_PUBLISHED)
    // A schema can be nested deeply enough to exhaust the stack.
    return E.tryCatch(
      () => mismatches(shapeOf(kind.codec), schema, schemas),
      () => GARBLED,
    )
  }

  private async explain(error: ApiError): Promise<Unavailable> {
    if (error.type === 'network')
      return { reason: error.message, passing: !error.message.includes('is larger than') }
    if (!hasCode(error, 404))
      return { reason: `${error.code} ${error.message}`, passing: error.code === 429 || error.code >= 500 }
    // A new CRD is published a moment after it is served, but only by a server that publishes at all.
    const index = await this.get(INDEX)
    return { ...NOT_PUBLISHED, passing: E.isRight(index) && isRecord(index.right) && 'paths' in index.right }
  }

  private get(path: string): Promise<E.Either<ApiError, unknown>> {
    const reply =
      this.pending.get(path) ??
      this.connection
        .getText(path, { timeoutSeconds: PATIENCE_SECONDS, maxMebibytes: LARGEST_MEBIBYTES })
        .then(E.map(parseJson))
        .finally(() => this.pending.delete(path))
    this.pending.set(path, reply)
    return reply
  }
}
