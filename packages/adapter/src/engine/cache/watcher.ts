import type { ApiError, ApiServer, Collection, WatchEvent } from '../ports/api-server.js'
import { hasCode } from '../ports/api-server.js'
import type { Cancel, Clock } from '../ports/clock.js'
import type { Manifest } from '@purekube/core'
import { listInPages } from './list.js'
import { reconnect, type Interruption } from './reconnect.js'
import { isNewer } from './versions.js'

/** What a watcher keeps up to date. */
export interface Mirror {
  /** Starts to gather a list, which takes effect only if it is committed. */
  beginList(): { add(object: Manifest): void; commit(): void }
  apply(object: Manifest, deleted: boolean): void
  /** `null` when things work again. */
  health(problem: ApiError | null): void
}

/** Lists a collection and then follows it, through any interruption, until it is stopped. */
export class Watcher {
  /** The version that the mirror has reached. */
  version = ''
  private failures = 0
  private listingSince: number | undefined
  private cancel: Cancel = () => undefined

  constructor(
    private readonly server: ApiServer,
    private readonly collection: Collection,
    private readonly clock: Clock,
    private readonly mirror: Mirror,
  ) {}

  /** Drops whatever is under way, and starts from a new list. */
  list(): void {
    this.cancel()
    this.listingSince = this.clock.elapsed()
    let current = true
    this.cancel = () => (current = false)
    const gathered = this.mirror.beginList()
    void listInPages(this.server, this.collection, gathered.add, () => current).then((result) => {
      if (!current) return
      if (result._tag === 'Left')
        return this.resume({ during: 'list', error: result.left, lastedMilliseconds: 0 })
      this.version = result.right
      this.listingSince = undefined
      this.watch()
      this.mirror.health(null)
      gathered.commit()
    })
  }

  /** Milliseconds since the latest attempt to list began, or `Infinity` if that has succeeded. */
  listingFor(): number {
    return this.listingSince === undefined ? Infinity : this.clock.elapsed() - this.listingSince
  }

  stop(): void {
    this.cancel()
  }

  private watch(): void {
    const started = this.clock.elapsed()
    this.cancel = this.server.watch(this.collection, this.version, {
      event: (event) => this.receive(event),
      end: (error) =>
        this.resume({ during: 'watch', error, lastedMilliseconds: this.clock.elapsed() - started }),
    })
  }

  private receive({ type, object }: WatchEvent): void {
    const version = object.metadata.resourceVersion ?? this.version
    if (isNewer(this.version, version)) return
    this.version = version
    this.mirror.health(null)
    if (type !== 'BOOKMARK') this.mirror.apply(object, type === 'DELETED')
  }

  private resume(interruption: Interruption): void {
    const { next, delay, failures } = reconnect(this.failures, interruption, this.clock.random())
    this.failures = failures
    this.cancel = this.clock.after(delay, () => this[next]())
    // An expired version is routine.
    if (!hasCode(interruption.error, 410)) this.mirror.health(interruption.error)
  }
}
