import { apiGroup, formatKey, type Kind, type Manifest } from '@purekube/core'
import { apiVersionsOf } from '@purekube/core/internal/model'
import { hasCode, type ApiError, type ApiServer, type Collection } from '../ports/api-server.js'
import type { Cancel, Clock } from '../ports/clock.js'
import { Topics, wakeAll, type Reader, type Wake } from './dependencies.js'
import { readsAlike, toEntry, type Entry } from './entry.js'
import { describeSelection, isNarrowed } from './selection.js'
import type { Kept } from './sharing.js'
import { View } from './view.js'
import { isDenied } from './watch-state.js'
import { Watcher, type Store } from './watcher.js'

/** How the cache has moved on. The end of its watch counts as a list. */
export type Progress = 'event' | 'bookmark' | 'list'

export interface InformerListener {
  /** An object arrived, went, or changed in a way that this kind's codec sees. */
  changed(kind: Kind, key: string, wake: Wake): void
  /** A watch has stopped working or, without a problem, works again. */
  health(subject: string, problem: string | undefined, slow?: boolean): void
  /** A list has arrived. */
  synced(): void
}

/** One watch of one resource type, in one namespace or all, with a view for each kind that shares it. */
export class Informer implements Store {
  /** Such as `machines.cluster.x-k8s.io in namespace a`. */
  readonly name: string
  /** Whether the views hold a whole list. */
  synced = false
  /** Why it is not working, with the fix where one is known. */
  problem: string | undefined
  stopped = false
  /** Only an optional kind can be synced without this. A list follows each change of it. */
  served = true
  readonly watcher: Watcher
  private readonly views: readonly [View, ...View[]]
  private readonly topics = new Topics()
  private readonly observers = new Map<string, Set<(progress: Progress) => void>>()

  constructor(
    readonly server: ApiServer,
    readonly collection: Collection,
    kept: readonly Kept[],
    clock: Clock,
    private readonly listener: InformerListener,
  ) {
    const resource = [collection.plural, apiGroup(collection.apiVersion)].filter(Boolean).join('.')
    const where = collection.namespace === undefined ? '' : ` in namespace ${collection.namespace}`
    this.name = resource + where + (isNarrowed(collection) ? ` with ${describeSelection(collection)}` : '')
    this.views = kept.map(({ kind, namespaces }) => new View(kind, namespaces && new Set(namespaces))) as [
      View,
      ...View[],
    ]
    this.watcher = new Watcher(server, collection, clock, this)
  }

  view(kind: Kind): View {
    return this.views.find((view) => view.kind === kind) ?? this.views[0]
  }

  /** An object's entry, for its uid and version. It records no dependency. */
  peek(key: string): Entry | undefined {
    return this.views[0].entries.get(key)
  }

  /**
   * Wakes a reader after the next list. That serves one which waits for the first list. It also serves one which
   * has read or written a state that the cache has not seen, because a list can skip that state without a trace.
   */
  wakeAfterList(reader: Reader): void {
    this.topics.subscribe(reader, 'listed')
  }

  /** Calls back after each event for an object, whatever the codecs see of it, and after each bookmark and list. */
  observe(key: string, callback: (progress: Progress) => void): Cancel {
    const callbacks = this.observers.get(key) ?? new Set()
    this.observers.set(key, callbacks.add(callback))
    return () => {
      if (callbacks.delete(callback) && callbacks.size === 0) this.observers.delete(key)
    }
  }

  /** Lets nothing be read until a new list has arrived. */
  resync(): void {
    this.synced = false
    this.watcher.list()
  }

  /** Ends the watch, and wakes everyone who has read from it or waits on it. */
  stop(): void {
    this.watcher.stop()
    this.synced = false
    this.stopped = true
    const readers = new Set<Reader>()
    for (const view of this.views) view.collectReaders(readers)
    this.afterList(readers, `${this.name} is no longer watched`)
  }

  apply(object: Manifest, deleted: boolean): void {
    const key = formatKey(object.metadata)
    for (const view of this.views) {
      if (!view.keeps(object)) continue
      const affected = new Set<Reader>()
      const known = view.entries.has(key)
      if (!view.set(key, deleted ? undefined : toEntry(view.kind, object), affected)) continue
      const went = isNarrowed(this.collection) ? 'was deleted, or left the selection' : 'was deleted'
      const cause = `${view.kind.kind} ${key} ${deleted ? went : known ? 'changed' : 'was added'}`
      const { uid, resourceVersion } = object.metadata
      const wake = { cause, urgent: true, object: { uid, resourceVersion } }
      this.listener.changed(view.kind, key, wake)
      wakeAll(affected, wake)
    }
    for (const callback of this.observers.get(key) ?? []) callback('event')
  }

  bookmark(): void {
    this.tellObservers('bookmark')
  }

  beginList(): ReturnType<Store['beginList']> {
    const gathered = this.views.map((view) => ({ view, entries: new Map<string, Entry>() }))
    return {
      add: (object) => {
        const key = formatKey(object.metadata)
        for (const { view, entries } of gathered) {
          if (!view.keeps(object)) continue
          const known = view.entries.get(key)
          const entry = toEntry(view.kind, object)
          // Keeping the old copy saves memory. After a restore, an equal version does not prove equal content.
          const same =
            known?.metadata.resourceVersion === entry.metadata.resourceVersion && readsAlike(known, entry)
          entries.set(key, same ? known : entry)
        }
      },
      commit: () => this.replace(gathered),
    }
  }

  health(error: ApiError | null): void {
    const problem = error === null ? undefined : this.explain(error)
    if (problem === this.problem) return
    this.problem = problem
    if (isDenied(error)) this.synced = false
    this.listener.health(this.name, problem)
  }

  slowList(seconds: number): void {
    this.problem = `${this.name} is taking over ${seconds} s to list`
    this.listener.health(this.name, this.problem, true)
  }

  private replace(gathered: readonly { view: View; entries: ReadonlyMap<string, Entry> }[]): void {
    const affected = new Set<Reader>()
    const wake = { cause: `${this.name} was listed`, urgent: false }
    for (const { view, entries } of gathered) {
      const gone = [...view.entries.keys()].filter((key) => !entries.has(key))
      for (const key of [...gone, ...entries.keys()]) {
        const entry = entries.get(key)
        if (entry === view.entries.get(key)) continue
        if (view.set(key, entry, affected)) this.listener.changed(view.kind, key, wake)
      }
    }
    this.synced = true
    this.afterList(affected, wake.cause)
    this.listener.synced()
  }

  private afterList(affected: Set<Reader>, cause: string): void {
    wakeAll(this.topics.collect(affected, 'listed'), { cause, urgent: false })
    this.tellObservers('list')
  }

  private tellObservers(progress: Progress): void {
    for (const callbacks of [...this.observers.values()]) for (const callback of callbacks) callback(progress)
  }

  private explain(error: ApiError): string {
    const cannot = `cannot watch ${this.name}`
    if (hasCode(error, 404))
      return `${cannot}: the server does not serve it as ${apiVersionsOf(this.collection).join(' or ')}; install its CRD, or check the kind's plural`
    if (hasCode(error, 405))
      return `${cannot}: the server does not allow it; read it fresh, with { watch: false } in uses`
    if (hasCode(error, 403))
      return `${cannot}: 403 Forbidden; grant get, list and watch on it (${error.message})`
    return `${cannot}: ${error.type === 'status' ? `${error.code} ` : ''}${error.message}`
  }
}
