import type { ApiError, ApiRequest, Collection, WatchEvent } from '@purekube/adapter/internal/ports'
import { compareStrings, timestamp, type JsonObject, type Manifest } from '@purekube/core'
import { deepFreeze } from '@purekube/core/internal/json'
import * as E from 'fp-ts/lib/Either.js'
import {
  EmbeddedCluster,
  type Commit,
  type EmbeddedClusterOptions,
  type TypeInfo,
} from '../../embedded/cluster.js'
import { eventsOf } from '../../embedded/selection.js'
import { keyOf } from '../../embedded/store.js'
import type { Arrival } from './feed.js'
import { resourceOf } from './resources.js'

export type Write = Exclude<ApiRequest, { verb: 'get' | 'list' }>

/** A write of a change or a neighbour, which has been tried on a copy and is yet to be sent. */
export interface Draft {
  readonly request: Write
  readonly onCopy: E.Either<ApiError, JsonObject>
  readonly changesCopy: boolean
}

const isIn = ({ namespace }: Collection, { metadata }: Manifest): boolean =>
  !namespace || namespace === metadata.namespace

/**
 * What a real server holds, behind the face of an embedded cluster, so that a simulation can run on it.
 * Changes and neighbours cannot wait for a reply, so they act on an embedded copy, and leave drafts.
 */
export class Mirror extends EmbeddedCluster {
  readonly drafts: Draft[] = []
  private readonly commits: Commit[] = []
  /** Each commit as each version shows it, under the server's number. */
  private readonly inVersions: (readonly Commit[])[] = []
  /** By resource, and then by key. */
  private readonly tables = new Map<string, Map<string, Arrival['views']>>()
  private readonly times = new Map<string, string>()
  private drafted: EmbeddedCluster | undefined

  /** `twin` is an embedded cluster that has been through the same story, and so knows its kinds. */
  constructor(
    private readonly twin: EmbeddedCluster,
    private readonly options: EmbeddedClusterOptions,
  ) {
    super(options)
  }

  /** The number of commits. Objects keep the server's versions. */
  override get version(): number {
    return this.commits.length
  }

  override get history(): readonly Commit[] {
    return this.commits
  }

  override typeOf(apiVersion: string, kind: string): TypeInfo | undefined {
    return this.twin.typeOf(apiVersion, kind)
  }

  override serves(collection: Collection): boolean {
    return this.twin.serves(collection)
  }

  override objects(): Manifest[] {
    if (this.drafted) return this.drafted.objects()
    const resources = [...this.tables.keys()].sort(compareStrings)
    return resources.flatMap((resource) => this.rowsOf(resource).map(([object]) => object))
  }

  override all(collection: Collection): Manifest[] {
    if (this.drafted) return this.drafted.all(collection)
    return this.rowsOf(resourceOf(collection))
      .flat()
      .filter((object) => object.apiVersion === collection.apiVersion && isIn(collection, object))
  }

  override find(collection: Collection, name: string): Manifest | undefined {
    if (this.drafted) return this.drafted.find(collection, name)
    const views = this.tables.get(resourceOf(collection))?.get(`${collection.namespace ?? ''}/${name}`)
    return views?.find(({ apiVersion }) => apiVersion === collection.apiVersion)
  }

  override eventsSince(collection: Collection, version: number): WatchEvent[] {
    const concerns = ({ type, before, after }: Commit): boolean =>
      type.apiVersion === collection.apiVersion &&
      type.plural === collection.plural &&
      isIn(collection, (after ?? before) as Manifest)
    return eventsOf(this.inVersions.slice(version).flat().filter(concerns), collection)
  }

  override handle(request: ApiRequest): E.Either<ApiError, JsonObject> {
    this.drafted ??= this.copy()
    const before = this.drafted.version
    const onCopy = this.drafted.handle(request, 'scenario')
    if (request.verb !== 'get' && request.verb !== 'list')
      this.drafts.push({ request, onCopy, changesCopy: this.drafted.version > before })
    return onCopy
  }

  override load(manifests: readonly Manifest[]): void {
    for (const body of manifests) {
      const type = this.typeOf(body.apiVersion, body.kind)
      if (type) this.handle({ ...type, namespace: body.metadata.namespace, verb: 'create', body })
    }
  }

  /** The real server's garbage is not collected here. */
  override collectGarbage(): boolean {
    return false
  }

  /** Goes back to showing what the server holds. */
  dropCopy(): void {
    this.drafted = undefined
  }

  copy(objects = this.objects()): EmbeddedCluster {
    const copy = new EmbeddedCluster({ ...this.options, uidPrefix: `copy ${this.version}` })
    copy.load(objects)
    return copy
  }

  commit({ type, views: arrived, deleted }: Arrival): void {
    const [first, ...rest] = arrived
    const views = deepFreeze([this.retimed(first), ...rest.map((view) => this.retimed(view))] as const)
    const key = keyOf(first)
    const table = this.tables.get(resourceOf(type)) ?? new Map<string, Arrival['views']>()
    const previous = table.get(key)
    if (deleted) table.delete(key)
    else table.set(key, views)
    this.tables.set(resourceOf(type), table)
    const commitOf = (object: Manifest): Commit => {
      const { apiVersion, metadata } = object
      const before = previous?.find((one) => one.apiVersion === apiVersion) ?? null
      return {
        version: Number(metadata.resourceVersion),
        type: { ...type, apiVersion },
        before,
        after: deleted ? null : object,
        event: { type: deleted ? 'DELETED' : before ? 'MODIFIED' : 'ADDED', object },
      }
    }
    this.commits.push(commitOf(views[0]))
    this.inVersions.push(views.map(commitOf))
  }

  /** The server stamps objects by its own clock, which means nothing beside the virtual one. `given` has the right times. */
  retimed(object: Manifest, given?: Manifest): Manifest {
    const metadata = { ...object.metadata }
    for (const field of ['creationTimestamp', 'deletionTimestamp'] as const) {
      if (!metadata[field]) continue
      const id = `${metadata.uid} ${field}`
      metadata[field] = this.times.get(id) ?? given?.metadata[field] ?? timestamp(this.options.now())
      this.times.set(id, metadata[field])
    }
    return { ...object, metadata }
  }

  private rowsOf(resource: string): Arrival['views'][] {
    return [...(this.tables.get(resource) ?? [])]
      .sort(([a], [b]) => compareStrings(a, b))
      .map(([, views]) => views)
  }
}
