import { matchesSelector, type Kind, type Manifest } from '@purekube/core'
import { parseKey } from '@purekube/core/internal/model'
import * as E from 'fp-ts/lib/Either.js'
import type { Reader } from '../cache/dependencies.js'
import { isOutage } from '../ports/api-server.js'
import type { Clock } from '../ports/clock.js'
import type { Listener, Reconcile } from '../ports/reports.js'
import type { KeySpace } from '../scheduling/keys.js'
import type { Access } from './access.js'
import { fetchObject } from './answer.js'
import { NOT_SYNCED, Postponed, ReadFailure } from './interruptions.js'

/**
 * One reconcile's right to a key, where the controller sees only some objects of its kind.
 * A watch shows an object that has left as deleted, and shows that late, so only the server can tell.
 */
export class Tenure {
  /** The server has said that there is no such object. */
  private deleted = false
  private turn: Promise<void> | undefined
  private readonly id: string

  constructor(
    private readonly services: { readonly clock: Clock; readonly report: Listener },
    private readonly access: Access,
    private readonly keys: KeySpace,
    private readonly owner: Reader,
    private readonly reconcile: Reconcile,
  ) {
    this.id = `${reconcile.loop.id} ${reconcile.key}`
  }

  /** Lets a key without an object run only if that is really gone. */
  begin(): Promise<void> | undefined {
    if (this.keys.has(this.reconcile.key)) return undefined
    const informer = this.keys.informerOf(this.reconcile.key)
    // The objects of a version that is not served may live on in another.
    if (informer && !(informer.synced && informer.served)) {
      informer.wakeAfterList(this.owner)
      throw NOT_SYNCED
    }
    return this.fetch().then((object) => {
      if (object) throw new Postponed({ elsewhere: true })
      this.deleted = true
    })
  }

  /** Comes before each read, since the object can leave while an earlier one is awaited. */
  check(): void {
    if (this.deleted || this.keys.has(this.reconcile.key)) return
    this.owner.wake({ cause: 'its object has left the cache', urgent: true })
    throw NOT_SYNCED
  }

  /** Comes before whatever leaves the process. Until `end`, no other shard gets this far with the key. */
  secure(): Promise<void> | undefined {
    if (this.access.shard) this.turn ??= this.takeTurn(this.access.shard)
    return this.turn
  }

  end(): void {
    if (this.turn) this.access.shard?.turns.release(this.id)
  }

  private async takeTurn({ selector, turns }: NonNullable<Access['shard']>): Promise<void> {
    const { reconcile, services } = this
    const other = await turns.take(this.id)
    if (E.isLeft(other))
      throw new ReadFailure(
        `cannot take turns with other shards: ${other.left.message}`,
        isOutage(other.left),
      )
    // In this order, a shard that gains the object after the answer finds the turn taken.
    const object = await this.fetch()
    const asCached = this.deleted ? !object : object && matchesSelector(selector, object.metadata.labels)
    // The watch is yet to show a change. A list could skip that, so it is not relied on.
    if (!asCached) throw new Postponed({ requeueSeconds: 1 })
    if (other.right === undefined) return
    const message = 'waiting for another shard to finish with a key'
    services.report({ type: 'notice', reconcile, level: 'info', message, fields: { lease: other.right } })
    // If both have found the turn taken, they must not come back together.
    throw new Postponed({ requeueSeconds: 0.5 + services.clock.random() / 2 })
  }

  private async fetch(): Promise<Manifest | undefined> {
    const { loop, key } = this.reconcile
    const kind = loop.definition.for as Kind
    const { namespace, name } = parseKey(key)
    const source = this.access.source(kind, namespace, name)
    if (source === undefined) throw new Postponed({ elsewhere: true })
    return fetchObject(kind, source, { namespace: namespace || undefined, name })
  }
}
