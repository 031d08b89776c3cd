import { timestamp, type EventDetails, type JsonObject, type Target } from '@purekube/core'
import { targetId } from '@purekube/core/internal/model'
import * as E from 'fp-ts/lib/Either.js'
import { hasCode, isOutage, serverOf, type ApiError, type Clusters } from '../ports/api-server.js'
import type { Clock } from '../ports/clock.js'
import type { Listener } from '../ports/reports.js'

// The limits are client-go's.
const REMEMBERED = 4096
const BACKLOG = 1000
const TRIES = 12
const BURST = 25
const REFILL = 300_000
const SIMILAR = { count: 10, within: 600_000 }

/** One Event object, which stands for every occurrence of the same thing. */
interface Series {
  readonly target: Target
  readonly name: string
  readonly constant: JsonObject
  message: string
  count: number
  last: number
  stored: boolean
}

/** The value under a key, made if need be. The least recently used one makes room. */
function remember<T>(memory: Map<string, T>, key: string, make: () => T): T {
  const value = memory.get(key) ?? make()
  memory.delete(key)
  memory.set(key, value)
  if (memory.size > REMEMBERED) memory.delete(memory.keys().next().value as string)
  return value
}

/** Sends Kubernetes Events in the background. Repeats raise a count, and floods are thinned out. */
export class EventRecorder {
  private readonly series = new Map<string, Series>()
  private readonly similar = new Map<string, { messages: Set<string>; last: number }>()
  private readonly allowances = new Map<string, { tokens: number; at: number }>()
  private readonly backlog = new Set<Series>()
  private sending: Promise<void> | undefined
  private problem: string | undefined

  constructor(
    private readonly clusters: Clusters,
    private readonly clock: Clock,
    private readonly report: Listener,
    private readonly mayAct: () => boolean,
  ) {}

  record(target: Target, uid: string | undefined, details: EventDetails): void {
    const now = this.clock.now()
    const { type, reason, component } = details
    const message = details.message as string
    const source = JSON.stringify([targetId(target), uid, component, type])
    const combined = this.isOneOfMany(`${source} ${reason}`, message, now)
    const series = remember(
      this.series,
      JSON.stringify([source, reason, combined ? null : message]),
      (): Series => {
        const { apiVersion, kind, namespace, name } = target
        const involvedObject = { apiVersion, kind, namespace, name, uid }
        const constant = {
          involvedObject,
          type,
          reason,
          source: { component },
          reportingComponent: component,
          firstTimestamp: timestamp(now),
        }
        return {
          target,
          name: this.nameFor(name, now),
          constant,
          message,
          count: 0,
          last: now,
          stored: false,
        }
      },
    )
    series.count++
    series.last = now
    series.message = combined ? `(combined from similar events): ${message}` : message
    if (!this.isAllowed(source, now) || this.backlog.size >= BACKLOG) return
    this.backlog.add(series)
    this.sending ??= this.sendBacklog()
  }

  /** Settles when everything recorded so far has been sent or given up. */
  async flush(): Promise<void> {
    await this.sending
  }

  private nameFor(subject: string, now: number): string {
    const stem =
      subject
        .slice(0, 200)
        .replace(/[^a-z0-9]+/g, '-')
        .replace(/^-|-$/g, '') || 'event'
    return `${stem}.${Math.floor(now).toString(16)}${Math.floor(this.clock.random() * 2 ** 32).toString(16)}`
  }

  private isOneOfMany(group: string, message: string, now: number): boolean {
    const recent = remember(this.similar, group, () => ({ messages: new Set<string>(), last: now }))
    if (now - recent.last > SIMILAR.within) recent.messages.clear()
    recent.last = now
    if (recent.messages.size < SIMILAR.count) recent.messages.add(message)
    return recent.messages.size >= SIMILAR.count
  }

  private isAllowed(source: string, now: number): boolean {
    const allowance = remember(this.allowances, source, () => ({ tokens: BURST, at: now }))
    allowance.tokens = Math.min(BURST, allowance.tokens + (now - allowance.at) / REFILL)
    allowance.at = now
    if (allowance.tokens < 1) return false
    allowance.tokens--
    return true
  }

  private async sendBacklog(): Promise<void> {
    // Waits first, so that the plan goes on and `sending` is set before it is cleared.
    await this.pause(0)
    for (const series of this.backlog) {
      this.backlog.delete(series)
      let error: ApiError | undefined
      for (let tries = 1; this.mayAct(); tries++) {
        error = await this.send(series)
        if (error === undefined || !isOutage(error) || tries === TRIES) break
        await this.pause(Math.min(100 * 2 ** tries, 10_000))
      }
      const problem = error && `cannot record Events: ${error.message}`
      if (problem !== this.problem) this.report({ type: 'health', subject: 'events', problem })
      this.problem = problem
    }
    this.sending = undefined
  }

  private pause(milliseconds: number): Promise<void> {
    return new Promise((resume) => this.clock.after(milliseconds, resume))
  }

  private async send(series: Series): Promise<ApiError | undefined> {
    const { target, name, message, count } = series
    const server = serverOf(this.clusters, target.cluster)
    const collection = { apiVersion: 'v1', plural: 'events', namespace: target.namespace ?? 'default' }
    const latest = { message, count, lastTimestamp: timestamp(series.last) }
    if (series.stored) {
      const patched = await server.send({
        ...collection,
        verb: 'patch',
        patchType: 'application/merge-patch+json',
        name,
        body: latest,
      })()
      // Events expire, and are then created anew.
      if (E.isRight(patched) || !hasCode(patched.left, 404))
        return E.isLeft(patched) ? patched.left : undefined
    }
    const metadata = { name, namespace: collection.namespace }
    const body = { apiVersion: 'v1', kind: 'Event', metadata, ...series.constant, ...latest }
    const created = await server.send({ ...collection, verb: 'create', body })()
    series.stored = E.isRight(created) || hasCode(created.left, 409)
    return E.isLeft(created) && !series.stored ? created.left : undefined
  }
}
