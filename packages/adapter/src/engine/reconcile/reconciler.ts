import {
  flatten,
  formatKey,
  type Guard,
  type Kind,
  type ManifestMetadata,
  type Plan,
  type Read,
} from '@purekube/core'
import * as E from 'fp-ts/lib/Either.js'
import { serverOf, type Cache, type Clusters } from '../cache/cache.js'
import type { Reader } from '../cache/dependencies.js'
import type { Informer } from '../cache/informer.js'
import type { Clock } from '../ports/clock.js'
import type { Access } from './access.js'
import { answerFromCluster } from './answer.js'
import { decide, targetId, type Write } from './decide.js'
import { echoOf, type Echo } from '../writes/echo.js'
import type { EventRecorder } from '../writes/events.js'
import { execute, SUCCESS, type Effect, type Outcome } from './execute.js'
import { consult, type Handler, type HandlerContext } from '../ports/systems.js'
import type { Listener, Reconcile, Verdict } from '../ports/reports.js'
import { verdictOn } from './result.js'
import { guardFor, outcomeOf, requestFor } from '../writes/write.js'

/** What all reconciles of a process share. */
export interface Runtime {
  readonly clusters: Clusters
  readonly cache: Cache
  readonly clock: Clock
  readonly events: EventRecorder
  readonly handlers: readonly Handler[]
  readonly handlerContext: HandlerContext
  readonly report: Listener
  /** Asked before every action. */
  mayAct(): boolean
}

/** An object whose guard failed. */
export interface Conflict {
  readonly informer: Informer
  readonly key: string
  readonly guard: Guard
}

/** One run of one key: it observes, decides and acts, and notes what the next run must wait for. */
export class Attempt {
  readonly echoes: Echo[] = []
  readonly conflicts: Conflict[] = []
  private kinds: Map<string, Kind> | undefined
  private written: Map<string, Guard> | undefined

  constructor(
    private readonly runtime: Runtime,
    private readonly access: Access,
    private readonly reader: Reader,
    readonly reconcile: Reconcile,
  ) {}

  /** It never rejects. */
  async run(): Promise<Verdict> {
    const { reconcile, runtime } = this
    try {
      const decided = this.plan()
      const plan = decided instanceof Promise ? await decided : decided
      runtime.report({ type: 'planned', reconcile })
      if (plan.length === 0) return { outcome: SUCCESS }
      const { outcome, requeueSeconds } = await execute(plan, {
        perform: (effect) => this.perform(effect),
        caught: (failure) => runtime.report({ type: 'caught', reconcile, failure }),
      })
      return outcome.type === 'success' ? { outcome, requeueSeconds } : { outcome }
    } catch (thrown) {
      return verdictOn(thrown, reconcile)
    }
  }

  /** Observes and decides, and checks the whole plan against `uses`. It does nothing. */
  plan(): Plan | Promise<Plan> {
    const { reconcile } = this
    const plan = decide(reconcile.loop, reconcile.key, (read) => this.answer(read), reconcile)
    return plan instanceof Promise ? plan.then((later) => this.permit(later)) : this.permit(plan)
  }

  private permit(plan: Plan): Plan {
    for (const action of flatten(plan)) {
      if (action.type === 'call') this.access.system(action.system)
      if (!('target' in action)) continue
      const kind = this.access.permit(action.type, action.target, this.reader)
      ;(this.kinds ??= new Map()).set(targetId(action.target), kind)
    }
    return plan
  }

  private answer(read: Read): unknown {
    const { runtime, reconcile } = this
    if (read.type === 'now') return runtime.clock.now()
    if (read.type === 'ask' || read.fresh) runtime.report({ type: 'reading', reconcile, read })
    if (read.type !== 'ask') return answerFromCluster(read, this.access, this.reader)
    this.access.system(read.system)
    return consult(runtime.handlers, read, runtime.handlerContext).then((answer) => {
      if (E.isRight(answer)) return answer
      runtime.report({ type: 'unanswered', reconcile, query: read, failure: answer.left })
      return E.left({ message: answer.left.message })
    })
  }

  private async perform(effect: Effect): Promise<Outcome> {
    const { runtime, reconcile } = this
    if (!runtime.mayAct()) return { type: 'stopped' }
    runtime.report({ type: 'acting', reconcile, effect })
    let outcome = SUCCESS
    if (effect.type === 'call') {
      const result = await consult(runtime.handlers, effect, runtime.handlerContext)
      if (E.isLeft(result)) outcome = { type: 'failure', ...result.left }
    } else if (effect.type === 'event') {
      const uid = effect.uid ?? this.written?.get(targetId(effect.target))?.uid
      runtime.events.record(effect.target, uid, {
        ...effect.event,
        component: effect.event.component ?? reconcile.loop.controller,
      })
    } else {
      outcome = await this.write(effect)
    }
    reconcile.results.push({ effect, outcome })
    runtime.report({ type: 'acted', reconcile, effect, outcome })
    return outcome
  }

  private async write(write: Write): Promise<Outcome> {
    const id = targetId(write.target)
    const kind = this.kinds?.get(id) as Kind
    const key = formatKey(write.target)
    const guard = guardFor(write, this.written?.get(id))
    if (write.type !== 'create' && guard.uid === undefined) {
      // The plan's create did not succeed, so whatever has this name is someone else's.
      return write.type === 'delete'
        ? SUCCESS
        : { type: 'failure', message: `${write.type} of ${kind.kind} ${key} follows no successful create` }
    }
    // The namespace can have left `uses` since the plan was checked.
    const informer = this.runtime.cache.informer(kind, write.target.namespace)
    informer?.wakeAfterList(this.reader)
    const reply = await serverOf(this.runtime.clusters, kind.cluster).send(requestFor(write, kind, guard))()
    const outcome = E.isRight(reply) ? SUCCESS : outcomeOf(write, kind, reply.left)
    const stored = E.isRight(reply) ? (reply.right.metadata as ManifestMetadata | undefined) : undefined
    if (stored && write.type !== 'delete') {
      ;(this.written ??= new Map()).set(id, { uid: stored.uid, resourceVersion: stored.resourceVersion })
    }
    if (informer === undefined) return outcome
    if (outcome.type === 'conflict') this.conflicts.push({ informer, key, guard })
    const echo = outcome.type === 'success' && echoOf(write, guard, stored, informer, key)
    if (echo) this.echoes.push(echo)
    return outcome
  }
}
