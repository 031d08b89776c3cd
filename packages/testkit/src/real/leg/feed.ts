import type { ApiError, ApiServer, Collection, WatchEvent } from '@purekube/adapter/internal/ports'
import { formatKey, type Manifest, type ObjectName } from '@purekube/core'
import * as E from 'fp-ts/lib/Either.js'
import { EventEmitter, once } from 'node:events'
import { isNamespace } from '../../embedded/namespaces.js'
import type { TypeInfo } from '../../embedded/resource.js'
import { idOf, isCrd, resourceOf, type Versions } from './resources.js'

/** Only a server in trouble takes this long to show a change. */
const PATIENCE = 20_000

/** One change on the server, as each followed version shows it. */
export interface Arrival {
  readonly type: TypeInfo
  readonly views: readonly [Manifest, ...Manifest[]]
  readonly deleted: boolean
}

interface Followed {
  readonly versions: Versions
  /** By key, in the first version. */
  readonly latest: Map<string, Manifest>
  /** The changes that some version's watch is yet to show, by resourceVersion. */
  readonly partial: Map<string, Manifest[]>
}

/** Namespaces and CRDs outlast a story, which may take one over. */
export const isFixture = (object: Manifest): boolean => isNamespace(object) || isCrd(object)

export const isNotFound = (error: ApiError): boolean => error.type === 'status' && error.code === 404

/** Watches a real server for the changes of one story. What was there before the story stays hidden. */
export class Feed {
  readonly arrivals: Arrival[] = []
  /** What was there before, by uid. */
  readonly baseline = new Map<string | undefined, Manifest>()
  private readonly followed = new Map<string, Followed>()
  private readonly takenOver = new Set<string>()
  private readonly news = new EventEmitter()
  private readonly stops: (() => void)[] = []
  private failure: Error | undefined

  constructor(private readonly server: ApiServer) {}

  /** The first version of each resource that is followed. */
  get types(): TypeInfo[] {
    return [...this.followed.values()].map(({ versions }) => versions[0])
  }

  follows(collection: Collection): boolean {
    const versions = this.followed.get(resourceOf(collection))?.versions
    return versions?.some(({ apiVersion }) => apiVersion === collection.apiVersion) ?? false
  }

  /** Says whether the server has the resource. */
  async follow(versions: Versions): Promise<boolean> {
    const [type] = versions
    const listed = await this.list(type)
    if (listed === undefined) return false
    const latest = new Map(listed.objects.map((object) => [formatKey(object.metadata), object]))
    const followed = { versions, latest, partial: new Map<string, Manifest[]>() }
    for (const object of listed.objects) this.baseline.set(object.metadata.uid, object)
    this.followed.set(resourceOf(type), followed)
    for (const { apiVersion, plural } of versions) {
      const stop = this.server.watch({ apiVersion, plural }, listed.version, {
        event: (event) => this.receive(followed, event),
        end: (error) => this.fail(`the watch of ${plural} ended${error ? `: ${error.message}` : ''}`),
      })
      this.stops.push(stop)
    }
    return true
  }

  /** Everything that the server holds of a type, hidden or not. */
  async list({
    apiVersion,
    kind,
    plural,
  }: TypeInfo): Promise<{ objects: Manifest[]; version: string } | undefined> {
    const reply = await this.server.send({ apiVersion, plural, verb: 'list' })()
    if (E.isLeft(reply)) {
      if (isNotFound(reply.left)) return undefined
      throw new Error(`The real API server could not list ${plural}: ${reply.left.message}`)
    }
    const { items, metadata } = reply.right as { items: Manifest[]; metadata: { resourceVersion: string } }
    return {
      objects: items.map((item) => ({ ...item, apiVersion, kind })),
      version: metadata.resourceVersion,
    }
  }

  shows(object: Manifest): boolean {
    return isFixture(object) ? this.takenOver.has(idOf(object)) : !this.baseline.has(object.metadata.uid)
  }

  /** Makes a fixture part of the story, and says whether it was there, hidden. */
  takeOver(type: TypeInfo, name: string): boolean {
    const id = `${type.kind} ${name}`
    if (this.takenOver.has(id)) return false
    this.takenOver.add(id)
    const found = this.followed.get(resourceOf(type))?.latest.get(name)
    if (found) this.arrivals.push({ type, views: [found], deleted: false })
    return found !== undefined
  }

  /** Waits until the watches have shown an object as the server has it now. */
  async catchUp(collection: Collection, { namespace, name }: ObjectName): Promise<void> {
    const followed = this.followed.get(resourceOf(collection))
    if (followed === undefined) return
    const [{ apiVersion, plural }] = followed.versions
    const reply = await this.server.send({ apiVersion, plural, namespace, name, verb: 'get' })()
    if (E.isLeft(reply) && !isNotFound(reply.left))
      throw new Error(`The real API server could not get ${plural} ${name}: ${reply.left.message}`)
    const key = formatKey({ namespace, name })
    const versionOf = (object?: Manifest): number => Number(object?.metadata.resourceVersion)
    const hasArrived = E.isLeft(reply)
      ? (): boolean => !followed.latest.has(key)
      : (): boolean =>
          [followed.latest.get(key), ...this.deletionsOf(key, followed)].some(
            (seen) => versionOf(seen) >= versionOf(reply.right as Manifest),
          )
    if (!(await this.until(hasArrived)))
      throw new Error(`The real API server's watch of ${plural} did not show a change of ${key}`)
  }

  /** Says whether a condition came to hold in time. It is checked after each change. */
  async until(condition: () => boolean): Promise<boolean> {
    if (condition()) return true
    const signal = AbortSignal.timeout(PATIENCE)
    while (!condition() && !signal.aborted) {
      if (this.failure) throw this.failure
      await once(this.news, 'change', { signal }).catch(() => undefined)
    }
    return condition()
  }

  stop(): void {
    for (const stop of this.stops.splice(0)) stop()
  }

  /** The garbage collector may take an object just after it was read. */
  private deletionsOf(key: string, { versions }: Followed): Manifest[] {
    return this.arrivals
      .filter(
        ({ type, deleted, views }) => deleted && type === versions[0] && formatKey(views[0].metadata) === key,
      )
      .map(({ views }) => views[0])
  }

  private receive({ versions, latest, partial }: Followed, event: WatchEvent): void {
    if (event.type === 'BOOKMARK') return
    const [type] = versions
    const { object } = event
    const version = object.metadata.resourceVersion ?? ''
    const others = partial.get(version) ?? []
    const views = object.apiVersion === type.apiVersion ? [object, ...others] : [...others, object]
    if (views.length < versions.length) return void partial.set(version, views)
    partial.delete(version)
    const [first = object, ...rest] = views
    const deleted = event.type === 'DELETED'
    if (deleted) latest.delete(formatKey(first.metadata))
    else latest.set(formatKey(first.metadata), first)
    if (this.shows(first)) this.arrivals.push({ type, views: [first, ...rest], deleted })
    this.news.emit('change')
  }

  private fail(problem: string): void {
    this.failure ??= new Error(`The real API server failed: ${problem}`)
    this.news.emit('change')
  }
}
