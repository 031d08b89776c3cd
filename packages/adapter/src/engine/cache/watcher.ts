import type { Manifest } from '@purekube/core'
import * as E from 'fp-ts/lib/Either.js'
import {
  hasCode,
  type ApiError,
  type ApiServer,
  type Collection,
  type WatchEvent,
} from '../ports/api-server.js'
import type { Cancel, Clock } from '../ports/clock.js'
import { currentVersion, listInPages } from './list.js'
import { isNewer } from './versions.js'
import { INITIAL, step, type WatchInput } from './watch-state.js'

const SLOW_LIST_SECONDS = 30
const EXPIRED: ApiError = { type: 'status', code: 410, reason: 'Expired', message: 'the watch cannot resume' }

/** What a watcher keeps up to date. */
export interface Store {
  /** Starts to gather a list, which takes effect only if it is committed. */
  beginList(): { add(object: Manifest): void; commit(): void }
  apply(object: Manifest, deleted: boolean): void
  /** The version has moved, and no object with it. */
  bookmark(): void
  /** A list has not ended after so long, and goes on. */
  slowList(seconds: number): void
  /** `null` when things work again. */
  health(problem: ApiError | null): void
}

/** Lists a collection and then follows it. `step` decides what comes next, and this does it. */
export class Watcher {
  /** The version that the store has reached. It stays empty for a collection whose lists have none. */
  version = ''
  /** Lists are numbered as they begin. */
  listsBegun = 0
  /** The number of the list that the store holds. */
  lastList = 0
  private state = INITIAL
  private cancel: Cancel | undefined

  constructor(
    private readonly server: ApiServer,
    private readonly collection: Collection,
    private readonly clock: Clock,
    private readonly store: Store,
  ) {}

  /** Drops whatever is under way, and starts from a new list. */
  list(): void {
    this.advance({ type: 'list' })
  }

  stop(): void {
    this.advance({ type: 'stop' })
  }

  /** Starts from a new list, unless one is under way or due next. */
  listSoon(): void {
    const { state } = this
    const activity = state.phase === 'backingOff' ? state.next : state.phase
    if (activity === 'watching' || activity === 'probing') this.list()
  }

  private advance(input: WatchInput): void {
    this.cancel?.()
    this.state = step(this.state, input, this.clock.elapsed())
    this.cancel = this.begin()
  }

  private begin(): Cancel | undefined {
    switch (this.state.phase) {
      case 'listing':
        return this.beginList()
      case 'probing':
        return this.beginProbe()
      case 'watching':
        return this.server.watch(this.collection, this.version, {
          event: (event) => this.receive(event),
          // Without a version, a watch cannot resume where it ended.
          end: (error) => this.end(error ?? (this.version === '' ? EXPIRED : null)),
        })
      case 'backingOff':
        return this.clock.after(this.state.delay, () => this.advance({ type: 'backedOff' }))
      case 'stopped':
        return undefined
    }
  }

  private beginList(): Cancel {
    const signal = { aborted: false }
    const number = ++this.listsBegun
    const { add, commit } = this.store.beginList()
    const stopTimer = this.clock.after(SLOW_LIST_SECONDS * 1000, () => this.store.slowList(SLOW_LIST_SECONDS))
    void listInPages(this.server, this.collection, add, { signal }).then((result) => {
      if (signal.aborted) return
      if (E.isLeft(result)) return this.end(result.left)
      this.version = result.right
      this.lastList = number
      this.advance({ type: 'upToDate' })
      this.store.health(null)
      commit()
    })
    return () => {
      signal.aborted = true
      stopTimer()
    }
  }

  private beginProbe(): Cancel {
    let cancelled = false
    void currentVersion(this.server, this.collection).then((result) => {
      if (cancelled) return
      if (E.isLeft(result)) return this.end(result.left)
      this.advance({ type: isNewer(this.version, result.right) ? 'list' : 'upToDate' })
    })
    return () => (cancelled = true)
  }

  private receive({ type, object }: WatchEvent): void {
    const version = object.metadata.resourceVersion ?? this.version
    // Either the event is stale or the server has gone back in time. A list tells which.
    if (isNewer(this.version, version)) return this.end(EXPIRED)
    if (this.version !== '') this.version = version
    this.store.health(null)
    if (type === 'BOOKMARK') this.store.bookmark()
    else this.store.apply(object, type === 'DELETED')
  }

  private end(error: ApiError | null): void {
    this.advance({ type: 'ended', error, jitter: this.clock.random() })
    // An expired version is routine.
    if (!hasCode(error, 410)) this.store.health(error)
  }
}
