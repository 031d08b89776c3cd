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
import { listInPages } from './list.js'
import { isNewer } from './versions.js'
import { INITIAL, step, type WatchInput } from './watch-state.js'

/** What a watcher keeps up to date. */
export interface Store {
  /** Starts to gather a list, which takes effect only if it is committed. */
  beginList(): { add(object: Manifest): void; commit(): void }
  apply(object: Manifest, deleted: boolean): void
  /** The version has moved, and no object with it. */
  bookmark(): void
  /** `null` when things work again. */
  health(problem: ApiError | null): void
}

/** Lists a collection and then follows it. `step` decides what comes next, and this does it. */
export class Watcher {
  /** The version that the store has reached. */
  version = ''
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

  /** Whether a list has been on its way for at most so long, or is due next. */
  listsWithin(milliseconds: number): boolean {
    const { state } = this
    if (state.phase === 'backingOff') return state.next === 'listing'
    return state.phase === 'listing' && this.clock.elapsed() - state.since <= milliseconds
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
      case 'watching':
        return this.server.watch(this.collection, this.version, {
          event: (event) => this.receive(event),
          end: (error) => this.end(error),
        })
      case 'backingOff':
        return this.clock.after(this.state.delay, () => this.advance({ type: 'backedOff' }))
      case 'stopped':
        return undefined
    }
  }

  private beginList(): Cancel {
    const signal = { aborted: false }
    const { add, commit } = this.store.beginList()
    void listInPages(this.server, this.collection, add, { signal }).then((result) => {
      if (signal.aborted) return
      if (E.isLeft(result)) return this.end(result.left)
      this.version = result.right
      this.advance({ type: 'listed' })
      this.store.health(null)
      commit()
    })
    return () => (signal.aborted = true)
  }

  private receive({ type, object }: WatchEvent): void {
    const version = object.metadata.resourceVersion ?? this.version
    if (isNewer(this.version, version)) return
    this.version = version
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
