import { decode, flatten, jsonEqual, RetryAfter } from '@purekube/core'
import type { Action, Kind, Plan, Read, SystemRequest } from '@purekube/core'
import { deepFreeze, member } from '@purekube/core/internal/json'
import { expectedActions, targetId, type Effect } from '@purekube/core/internal/model'
import * as E from 'fp-ts/lib/Either.js'
import type { Reader } from '../cache/dependencies.js'
import { isA, memberOf } from '../errors.js'
import type { Clusters } from '../ports/api-server.js'
import type { Clock } from '../ports/clock.js'
import type { Failed, Listener, Outcome, Purpose, Reconcile, Verdict } from '../ports/reports.js'
import { SUCCESS } from '../ports/reports.js'
import type { HandlerContext, Systems } from '../ports/systems.js'
import { LONGEST_DELAY } from '../scheduling/back-off.js'
import type { EventRecorder } from '../writes/events.js'
import { descriptionOf, isWrite, patchOf } from '../writes/descriptions.js'
import { noOpId, skippable, type NoOps } from '../writes/no-ops.js'
import { Writer } from '../writes/writer.js'
import type { Access } from './access.js'
import { answerFromCluster, answerServed } from './answer.js'
import { Credentials } from './credentials.js'
import { decide } from './decide.js'
import { execute } from './execute.js'
import type { Tenure } from './tenure.js'
import { verdictOn } from './verdict.js'

/** What all reconciles of a process share. */
export interface Services {
  readonly clusters: Clusters
  readonly systems: Systems
  readonly handlerContext: HandlerContext
  readonly clock: Clock
  readonly events: EventRecorder
  readonly report: Listener
  /** Asked before every action. */
  mayAct(): boolean
}

/** The key that a reconcile is for. */
export interface Owner extends Reader {
  /** Those of its latest reconcile. */
  noOps: NoOps | undefined
}

/** A handler that takes longer is reported, and no longer counts against the concurrency. */
const STUCK_SECONDS = 30

const isGuardedByTurn = (action: Action): boolean => isWrite(action) || action.type === 'call'

/** Carries out one reconcile: it answers the reads, checks the plan against `uses`, and performs the effects. */
export class Reconciler {
  readonly writer: Writer
  /** The longest wait that an outside system has asked for. */
  private askedSeconds = 0
  /** Something failed or conflicted that asked for no wait. */
  private hadOtherTrouble = false
  private readonly credentials = new Credentials()
  /** The kind under which `uses` allows each target of the plan. */
  private readonly kinds = new Map<string, Kind>()
  private expected: ReadonlySet<Action> | undefined
  private skipped: ReadonlySet<Action> | undefined

  constructor(
    private readonly services: Services,
    private readonly access: Access,
    private readonly owner: Owner,
    private readonly reconcile: Reconcile,
    private readonly onStuck?: () => void,
    private readonly tenure?: Tenure,
  ) {
    this.writer = new Writer(services, reconcile, access)
  }

  /** The least wait before a retry. A status that could not be written must not wait a day with a refused command. */
  get retryAfterSeconds(): number {
    return this.hadOtherTrouble ? Math.min(this.askedSeconds, LONGEST_DELAY / 1000) : this.askedSeconds
  }

  /** It never rejects. A dry run stops before the first action. */
  async run({ dry = false } = {}): Promise<Verdict> {
    const { reconcile, services, tenure } = this
    try {
      const begun = tenure?.begin()
      if (begun) await begun
      const decided = decide(reconcile, (read) => this.answer(read))
      const plan = decided instanceof Promise ? await decided : decided
      this.permit(plan)
      const secured = tenure && flatten(plan).some(isGuardedByTurn) ? tenure.secure() : undefined
      if (secured) await secured
      services.report({ type: 'planned', reconcile })
      this.skipped = this.owner.noOps && skippable(plan, this.owner.noOps)
      this.owner.noOps = undefined
      if (dry || plan.length === 0) return { outcome: SUCCESS }
      const { outcome, requeueSeconds } = await execute(plan, {
        perform: (effect) => this.perform(effect),
        caught: (failure) => services.report({ type: 'caught', reconcile, failure }),
      })
      return outcome.type === 'success' ? { outcome, requeueSeconds } : { outcome }
    } catch (thrown) {
      this.hadOtherTrouble = true
      return verdictOn(thrown, reconcile)
    } finally {
      tenure?.end()
    }
  }

  private answer(read: Read): unknown {
    // An answer from outside is meant to be current, so no other shard may be about to outdate it.
    const secured = read.type === 'ask' || ('fresh' in read && read.fresh) ? this.tenure?.secure() : undefined
    return secured ? secured.then(() => this.answerNow(read)) : this.answerNow(read)
  }

  private answerNow(read: Read): unknown {
    this.tenure?.check()
    if (read.type === 'now') return this.services.clock.now()
    if (read.type === 'ask') return this.ask(read)
    if (read.type === 'served') return answerServed(read, this.access, this.owner, this.reconcile)
    return answerFromCluster(read, this.access, this.owner, this.reconcile)
  }

  private async ask(read: Extract<Read, { type: 'ask' }>): Promise<unknown> {
    const { reconcile, services } = this
    const codec = member(this.access.system(read.system).queries, read.name)?.answer
    const reply = await this.consult(read, { reconcile, read }, (value) => {
      const answer = codec ? decode(codec, value) : E.right(undefined)
      if (E.isLeft(answer)) throw new Error(`${read.name}: ${answer.left.message}`)
      return deepFreeze(this.credentials.concealIn(answer.right, codec))
    })
    if (E.isRight(reply)) return reply
    services.report({ type: 'unanswered', reconcile, query: read, failure: reply.left })
    return E.left({ message: reply.left.message })
  }

  private permit(plan: Plan): void {
    for (const action of flatten(plan)) {
      if (action.type === 'call') this.access.system(action.system)
      if (!('target' in action)) continue
      for (const verb of isWrite(action) ? descriptionOf(action).verbs(action) : [action.type]) {
        const made = verb === 'create' && 'object' in action ? action.object : undefined
        this.kinds.set(targetId(action.target), this.access.permit(verb, action.target, this.owner, made))
      }
    }
  }

  private async perform(effect: Effect): Promise<Outcome> {
    const { services, reconcile } = this
    if (!services.mayAct()) return { type: 'stopped' }
    const skip = this.skipped?.has(effect) && 'target' in effect && !this.writer.changed(effect.target)
    const outcome = skip ? SUCCESS : await this.send(effect)
    reconcile.results.push({ effect, outcome })
    if (outcome.type !== 'success' && effect.type !== 'call') this.hadOtherTrouble = true
    if (!skip) services.report({ type: 'acted', reconcile, effect, outcome })
    if (outcome.type === 'success' && this.wasNoOp(effect)) {
      this.owner.noOps ??= new Set()
      this.owner.noOps.add(noOpId(effect))
      if (!skip) services.report({ type: 'unchanged', reconcile, effect })
    }
    return outcome
  }

  /** An empty patch is meant to change nothing. Nor does a fallback count, which cannot compare the error it quotes. */
  private wasNoOp(effect: Effect): boolean {
    const patch = patchOf(effect)
    if (patch === undefined || !('target' in effect) || this.writer.changed(effect.target)) return false
    this.expected ??= new Set(expectedActions(this.reconcile.actions ?? []))
    return !jsonEqual(patch, {}) && this.expected.has(effect)
  }

  private send(effect: Effect): Outcome | Promise<Outcome> {
    const { reconcile, writer } = this
    if (effect.type === 'call')
      return this.consult(effect, { reconcile, effect }, () => SUCCESS).then(E.toUnion)
    const { target } = effect
    if (effect.type === 'event') {
      const component = effect.event.component ?? reconcile.loop.controller
      this.services.events.record(target, effect.uid ?? writer.stored(target)?.uid, {
        ...effect.event,
        component,
      })
      return SUCCESS
    }
    const kind = this.kinds.get(targetId(target)) as Kind
    for (const { source } of this.access.outlooks(target)) source.informer?.wakeAfterList(this.owner)
    return writer.write(effect, kind)
  }

  /** Sends a request to an outside system. Whatever that or `accept` throws is a failure. */
  private async consult<T>(
    { system, name, input }: SystemRequest,
    purpose: Purpose,
    accept: (reply: unknown) => T,
  ): Promise<E.Either<Failed, T>> {
    const { systems, handlerContext, clock, report } = this.services
    const request = { system, name, input }
    const stopTimer = clock.after(STUCK_SECONDS * 1000, () => {
      report({ type: 'stuck', reconcile: this.reconcile, request, seconds: STUCK_SECONDS })
      this.onStuck?.()
    })
    const { credentials } = this
    try {
      const filled = { system, name, input: credentials.fillIn(input) }
      return E.right(accept(await systems(filled, handlerContext, purpose)))
    } catch (error) {
      if (isA(RetryAfter, error)) this.askedSeconds = Math.max(this.askedSeconds, error.seconds)
      else this.hadOtherTrouble = true
      const cause = memberOf(error, 'cause')
      return E.left({
        type: 'failure',
        message: credentials.messageOf(error),
        detail: cause === undefined ? cause : credentials.messageOf(cause),
      })
    } finally {
      stopTimer()
    }
  }
}
