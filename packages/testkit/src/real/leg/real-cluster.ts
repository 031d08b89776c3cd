import { selectedBy, type ApiError, type ApiRequest, type ApiServer } from '@purekube/adapter/internal/ports'
import { messageOf } from '@purekube/adapter/internal/text'
import { formatKey, type JsonObject, type Manifest, type ObjectName } from '@purekube/core'
import { isBuiltIn } from '@purekube/core/internal/shapes'
import * as E from 'fp-ts/lib/Either.js'
import { noSuchResource } from '../../embedded/errors.js'
import { NAMESPACES } from '../../embedded/namespaces.js'
import type { TypeInfo } from '../../embedded/resource.js'
import type { RealApiServer } from '../api-server.js'
import { cleanUp } from './clean-up.js'
import { Feed, isFixture } from './feed.js'
import type { Mirror, Write } from './mirror.js'
import { byResource, isCrd, resourceOf } from './resources.js'

type Reply = E.Either<ApiError, JsonObject>

/** A real server, and the ways to reach it. */
export interface Venue {
  readonly server: RealApiServer
  readonly connection: ApiServer
  readonly collectsGarbage: boolean
}

export const targetOf = (request: Write): ObjectName => ({
  namespace: request.namespace,
  name: request.verb === 'create' ? (request.body as Manifest).metadata.name : request.name,
})

/** A real server for the length of one story. The mirror shows a change once it is committed there. */
export class RealCluster {
  readonly feed: Feed
  private readonly namespaces = new Set<string>()

  constructor(
    readonly venue: Venue,
    readonly mirror: Mirror,
    private readonly types: readonly TypeInfo[],
  ) {
    this.feed = new Feed(venue.connection)
  }

  /** Makes a world's objects exist. It gives the server's words if that refuses one. */
  async load(objects: readonly Manifest[]): Promise<string | undefined> {
    const { feed, mirror } = this
    await Promise.all(byResource(this.types).map((versions) => feed.follow(versions)))
    const typeOf = ({ apiVersion, kind }: Manifest): TypeInfo => mirror.typeOf(apiVersion, kind) as TypeInfo
    for (const object of objects.filter(isFixture)) feed.takeOver(typeOf(object), object.metadata.name)
    // CRDs are installed once for all stories.
    const given = objects.filter((object) => !isCrd(object))
    let stored: Manifest[]
    try {
      stored = await this.venue.server.load(given)
    } catch (error) {
      if (!/^(Could not .*: 4\d\d |The API server has no kind)/.test(messageOf(error))) throw error
      return messageOf(error)
    }
    stored.forEach((object, i) => mirror.retimed(object, given[i]))
    await Promise.all(stored.map((object) => feed.catchUp(typeOf(object), object.metadata)))
    for (const { metadata } of stored) this.namespaces.add(metadata.namespace ?? 'default')
    // What the garbage collector has taken already belongs to the story.
    this.commit(({ deleted }) => !deleted)
    return undefined
  }

  /** Moves the changes that have arrived, or some of them, to the mirror. */
  commit(only: (arrival: Feed['arrivals'][number]) => boolean = () => true): void {
    for (const arrival of this.feed.arrivals.splice(0)) {
      if (only(arrival)) this.mirror.commit(arrival)
      else this.feed.arrivals.push(arrival)
    }
  }

  /** What a watch starts from. Its version is the mirror's, as the events will come from there. */
  async listForCache(request: ApiRequest): Promise<Reply> {
    const { feed, mirror } = this
    if (!feed.follows(request) || !mirror.serves(request)) return noSuchResource()
    const probe = request.fieldSelector ? await this.read(request) : undefined
    if (probe && E.isLeft(probe)) return probe
    const items = mirror.all(request).filter(selectedBy(request))
    return E.right({ metadata: { resourceVersion: String(mirror.version) }, items })
  }

  async read(request: ApiRequest): Promise<Reply> {
    const { feed, mirror } = this
    // A permissive CRD has no selectable fields, and the embedded cluster checks those of any other.
    const fieldSelector = isBuiltIn(request) ? request.fieldSelector : undefined
    const reply = await this.send({
      ...request,
      fieldSelector,
      ...(request.verb === 'list' && { onItem: undefined }),
    })
    if (E.isLeft(reply)) return reply
    if (request.verb === 'get') {
      const object = reply.right as Manifest
      return feed.shows(object) ? E.right(mirror.retimed(object)) : mirror.copy([]).handle(request)
    }
    const { apiVersion, kind } = this.typeOf(request) ?? {}
    const items = (reply.right.items as Manifest[])
      .map((item) => mirror.retimed({ ...item, apiVersion, kind } as Manifest))
      .filter((item) => feed.shows(item))
    return E.right({ ...reply.right, items: items.filter(selectedBy(request)) })
  }

  /** Sends a write, and commits what it changed of its object. */
  async write(request: Write): Promise<Reply> {
    const target = targetOf(request)
    const reply = await this.send(await this.prepare(request, target))
    if (E.isRight(reply)) await this.feed.catchUp(request, target)
    const key = formatKey(target)
    this.commit(
      ({ type, views }) => resourceOf(type) === resourceOf(request) && formatKey(views[0].metadata) === key,
    )
    return E.isRight(reply) && reply.right.kind !== 'Status'
      ? E.right(this.mirror.retimed(reply.right as Manifest))
      : reply
  }

  async close(): Promise<void> {
    this.feed.stop()
    await cleanUp(this.venue.server, this.feed)
  }

  /** In an embedded cluster every namespace exists, and has no object until someone makes one. */
  private async prepare(request: Write, { namespace, name }: ObjectName): Promise<Write> {
    const type = this.typeOf(request)
    if (type && !this.feed.types.some((one) => resourceOf(one) === resourceOf(type)))
      await this.feed.follow([type])
    if (namespace && !this.namespaces.has(namespace)) {
      this.namespaces.add(namespace)
      const body = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }
      await this.send({ apiVersion: 'v1', plural: NAMESPACES.plural, verb: 'create', body })
      await this.feed.catchUp(NAMESPACES, body.metadata)
    }
    if (!type || (type.kind !== NAMESPACES.kind && !isCrd(type))) return request
    const wasHidden = this.feed.takeOver(type, name)
    return wasHidden && request.verb === 'create'
      ? { ...request, verb: 'patch', patchType: 'application/merge-patch+json', name }
      : request
  }

  private typeOf(request: ApiRequest): TypeInfo | undefined {
    const kind = 'body' in request && typeof request.body.kind === 'string' ? request.body.kind : ''
    return (
      this.types.find(
        ({ apiVersion, plural }) => apiVersion === request.apiVersion && plural === request.plural,
      ) ?? this.mirror.typeOf(request.apiVersion, kind)
    )
  }

  /** A server that cannot be reached says nothing about the controller. */
  private async send(request: ApiRequest): Promise<Reply> {
    if (!this.mirror.serves(request)) return noSuchResource()
    const reply = await this.venue.connection.send({ ...request, metadataOnly: false })()
    if (E.isLeft(reply) && reply.left.type === 'network')
      throw new Error(`The real API server failed: ${reply.left.message}`)
    return reply
  }
}
