import type { Kind } from '@purekube/core'
import { apiVersionsOf } from '@purekube/core/internal/model'
import * as E from 'fp-ts/lib/Either.js'
import { stoppable, type Clock } from '../../engine/ports/clock.js'
import { PATIENCE_SECONDS, type PublishedSchemas } from './published.js'

const FIRST_DELAY = 100
const LONGEST_DELAY = 1_000
const LONGEST_DELAY_AFTER_MISMATCH = 30_000

export type Finding = { readonly apiVersion: string } & (
  | { readonly type: 'fit' }
  | { readonly type: 'mismatch'; readonly fields: readonly string[] }
  | { readonly type: 'unavailable'; readonly reason: string }
)

/** What is known of how one kind fits its cluster. It looks again whenever the served version changes. */
export class KindCheck {
  finding: Finding | undefined
  /** Whether a finding is still to come. That includes the time in which no version is served. */
  pending = true
  private readonly served = new Map<string, boolean>()
  private endAttempts: (() => void) | undefined

  /** With `untilMended`, a mismatch is looked at again and again. An `optional` kind is not waited for. */
  constructor(
    readonly kind: Kind,
    private readonly schemas: PublishedSchemas,
    private readonly clock: Clock,
    private readonly untilMended: boolean,
    private readonly changed: () => void,
    private readonly optional = false,
  ) {}

  /** The first version that the server is not known to lack. */
  get apiVersion(): string | undefined {
    return apiVersionsOf(this.kind).find((one) => this.served.get(one) !== false)
  }

  /** Hears what a list has shown, before the cache does. */
  listed(apiVersion: string, served: boolean): void {
    const before = this.apiVersion
    this.served.set(apiVersion, served)
    if (this.apiVersion !== before) this.start()
  }

  /** Hears that the server has answered for the first time. The wait until now says nothing of its schemas. */
  reached(): void {
    if (this.finding === undefined || this.finding.type === 'unavailable') this.start()
  }

  start(): void {
    this.stop()
    const { apiVersion } = this
    this.pending = apiVersion !== undefined || !this.optional
    if (apiVersion !== undefined) this.look(apiVersion)
    else if (this.optional) this.finding = undefined
    this.changed()
  }

  stop(): void {
    this.endAttempts?.()
  }

  private look(apiVersion: string): void {
    const clock = stoppable(this.clock)
    let ended = false
    this.endAttempts = (): void => {
      ended = true
      clock.stop()
    }
    const conclude = (finding: Finding): void => {
      // Only a schema that fits lifts a mismatch.
      if (finding.type !== 'unavailable' || this.finding?.type !== 'mismatch') this.finding = finding
      if (this.finding?.type !== 'mismatch' || !this.untilMended) this.stop()
      this.pending = false
      this.changed()
    }
    let reason = `no reply within ${PATIENCE_SECONDS} s`
    const giveUp = (): void => conclude({ type: 'unavailable', apiVersion, reason })
    const attempt = async (delay: number): Promise<void> => {
      const result = await this.schemas.compare(this.kind, apiVersion)
      if (ended) return
      if (E.isLeft(result)) {
        reason = result.left.reason
        if (!result.left.passing) giveUp()
      } else if (result.right.length === 0) conclude({ type: 'fit', apiVersion })
      else conclude({ type: 'mismatch', apiVersion, fields: result.right })
      const longest = this.pending ? LONGEST_DELAY : LONGEST_DELAY_AFTER_MISMATCH
      clock.after(delay, () => void attempt(Math.min(delay * 2, longest)))
    }
    clock.after(PATIENCE_SECONDS * 1000, giveUp)
    void attempt(FIRST_DELAY)
  }
}
