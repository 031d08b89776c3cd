import type { Loop } from '@purekube/adapter/internal/config'
import { isWrite, refersOnly } from '@purekube/adapter/internal/plans'
import type { Finished, Reconcile, Report } from '@purekube/adapter/internal/ports'
import { flatten, formatKey, type Manifest, type SystemRequest } from '@purekube/core'
import type { StoredChange } from '../scenario/scenario.js'
import type { Observer, TraceEvent } from '../simulation/trace.js'
import { keyId } from '../simulation/keys.js'
import {
  brief,
  describeAction,
  describeContent,
  describePlan,
  isSecret,
  listChangedFields,
  listDifferences,
} from './describe.js'
import type { Direction, Line } from './line.js'
import { describeSight, type Truth } from './sight.js'

/** What a timeline needs of a simulation, or of a run on a real server. */
export interface Stage {
  readonly loops: readonly Loop[]
  readonly clock: { elapsed(): number }
  readonly outside: Truth
  readonly observers: Observer[]
}

type Entry = Pick<Line, 'text'> & Partial<Pick<Line, 'details' | 'gist' | 'idle'>>

/** The actors of notes that are no party to the story. */
const ASIDES = new Set(['fault', 'time', 'test', 'runtime'])

/** The fault's own note tells of these. The second is how one reads for a sensitive kind. */
const INJECTED = /^(simulated failure|500 InternalError)/

/** Says no more than the word "conflict". */
const ROUTINE_CONFLICT = /the object has been modified/

const ALONE: Direction = { type: 'alone' }
const TO_SERVER: Direction = { type: 'toServer' }
const FROM_SERVER: Direction = { type: 'fromServer' }
const REFUSED: Direction = { type: 'refused' }

/** Notes what happens in a simulation. `condense` makes the lines fit for a person to read. */
export class Timeline {
  readonly lines: Line[] = []
  private readonly replicaOf = new WeakMap<Reconcile, number>()
  /** Each key's latest failure and the line that tells it, to fold its retries into. */
  private readonly failures = new Map<string, { readonly message: string; readonly line: Line }>()
  /** What each key last saw and planned, since a retry that does the same has nothing new to tell. */
  private readonly plans = new Map<string, string>()
  /** The lines that tell of a reconcile's refused writes, by the server's message. */
  private readonly refusals = new WeakMap<Reconcile, Map<string, Line>>()
  /** Each key's empty plan since the last thing that happened, to fold its polling into. */
  private readonly idling = new Map<string, Line>()
  private readonly namespaces: ReadonlySet<string>
  private readonly effective = new WeakSet<object>()

  /** `sights` adds what each reconcile saw and planned. */
  constructor(
    private readonly stage: Stage,
    private readonly sights: boolean,
  ) {
    this.namespaces = new Set(stage.outside.manifests().flatMap(({ metadata }) => metadata.namespace ?? []))
    stage.observers.push((event) => this.observe(event))
  }

  private observe(event: TraceEvent): void {
    if (event.type === 'note') return this.tellNote(event.actor, event.text)
    if (event.type === 'report') return this.tellReport(event.report, event.replica)
    const { by } = event
    if (typeof by !== 'string' && by.effect) this.effective.add(by.effect)
    const actor = typeof by === 'string' ? by : by.reconcile
    if (event.type === 'stored')
      return void this.add(actor, TO_SERVER, this.describeChange(event.change, actor))
    const { reconcile, effect } = event.by
    const secret =
      reconcile.reads.some(({ read }) => 'fresh' in read && read.kind.sensitive) && !refersOnly(reconcile)
    // As it was planned, since the model was given the values of Secrets.
    const { system, name, input } = effect as SystemRequest
    const text = `calls ${name}${secret ? '' : ` ${brief(input, 100)}`}${event.refused ? ', which is refused' : ''}`
    this.add(actor, { type: 'toSystem', system }, { text })
  }

  private tellNote(actor: string, text: string): void {
    this.add(actor, ASIDES.has(actor) ? { type: 'aside' } : ALONE, { text })
  }

  private tellReport(report: Report, replica: number): void {
    if (report.type === 'health' && report.problem) this.tellNote('runtime', report.problem)
    if (!('reconcile' in report)) return
    const { reconcile } = report
    this.replicaOf.set(reconcile, replica)
    const retried = this.failures.has(keyId(reconcile)) && reconcile.cause.includes('retried')
    if (report.type === 'planned' && this.sights) this.tellPlan(reconcile, retried)
    if (report.type === 'acted' && !retried) this.tellAction(report)
    if (report.type === 'caught' && !retried) {
      const { message } = report.failure
      const told = this.refusals.get(reconcile)?.has(message)
      this.add(reconcile, ALONE, { text: told ? 'falls back' : `falls back after: ${message}` })
    }
    if (report.type === 'finished') this.tellOutcome(report)
  }

  private tellOutcome({ reconcile, outcome }: Finished): void {
    if (outcome.type === 'waiting') return
    if (outcome.type !== 'failure') return void this.failures.delete(keyId(reconcile))
    const { message } = outcome
    const refusal = this.refusals.get(reconcile)?.get(message)
    const previous = this.failures.get(keyId(reconcile))
    if (previous?.message === message && !refusal) return void previous.line.repeats++
    const line = refusal ?? this.add(reconcile, ALONE, { text: `fails: ${message}` })
    this.failures.set(keyId(reconcile), { message, line })
  }

  private tellPlan(reconcile: Reconcile, retried: boolean): void {
    const actions = reconcile.actions ?? []
    if (flatten(actions).every(({ type }) => type === 'requeueAfter' || type === 'event'))
      return this.tellIdle(reconcile)
    const { text } = describeSight(reconcile, this.stage.outside)
    const effects = flatten(actions).filter(({ type }) => type !== 'requeueAfter')
    const gist = describePlan(effects, reconcile)
    if (retried && this.plans.get(keyId(reconcile)) === text + gist) return
    this.plans.set(keyId(reconcile), text + gist)
    this.add(reconcile, FROM_SERVER, { text, gist: 'sees' })
    this.add(reconcile, ALONE, { text: `plans ${describePlan(actions, reconcile)}`, gist })
  }

  private tellIdle(reconcile: Reconcile): void {
    // A key that the test woke would not have run by itself, so its empty plan decided nothing.
    if (reconcile.cause === 'the test') return
    const { text, stale } = describeSight(reconcile, this.stage.outside)
    const actions = flatten(reconcile.actions ?? [])
    const plan = actions.length === 0 ? 'plans nothing' : `plans only ${describePlan(actions, reconcile)}`
    const previous = this.idling.get(this.actorOf(reconcile))
    if (previous?.text !== text || previous.idle?.plan !== plan)
      this.idling.set(
        this.actorOf(reconcile),
        this.add(reconcile, FROM_SERVER, { text, idle: { plan, stale } }),
      )
    else if (actions.length > 0) previous.repeats++
  }

  private tellAction({ reconcile, effect, outcome }: Extract<Report, { type: 'acted' }>): void {
    const what = describeAction(effect, reconcile)
    if (outcome.type === 'conflict') {
      const reason = ROUTINE_CONFLICT.test(outcome.message) ? '' : `: ${outcome.message}`
      this.add(reconcile, REFUSED, { text: `${what} conflicts${reason}` })
    } else if (outcome.type === 'failure' && isWrite(effect) && !INJECTED.test(outcome.message)) {
      const line = this.add(reconcile, REFUSED, { text: `${what} is refused: ${outcome.message}` })
      const told = this.refusals.get(reconcile) ?? new Map<string, Line>()
      this.refusals.set(reconcile, told.set(outcome.message, line))
    } else if (effect.type === 'event') {
      this.add(reconcile, TO_SERVER, { text: `records ${what}` })
    } else if (outcome.type === 'success' && this.sights && !this.effective.has(effect)) {
      this.add(reconcile, TO_SERVER, { text: `${what} changes nothing` })
    }
  }

  private describeChange({ before, after }: StoredChange, actor: string | Reconcile): Entry {
    const object = (after ?? before) as Manifest
    const { kind, metadata } = object
    // The namespace goes without saying where the world has only this one.
    const obvious = this.namespaces.size === 1 && this.namespaces.has(metadata.namespace ?? '')
    const subject = `${kind} ${obvious ? metadata.name : formatKey(metadata)}`
    const wasTerminating = before?.metadata.deletionTimestamp !== undefined
    if (before === null) {
      // What a controller makes follows from its code, and a neighbour's children from their owner.
      const isChild = actor !== 'someone' && metadata.ownerReferences?.some((owner) => owner.controller)
      const content = typeof actor === 'string' && !isChild ? describeContent(object, this.stage.loops) : '{}'
      return { text: `creates ${subject}`, details: content === '{}' ? [] : [content] }
    }
    if (after === null)
      return { text: wasTerminating ? `releases ${subject}, which goes` : `deletes ${subject}` }
    if (metadata.deletionTimestamp && !wasTerminating)
      return { text: `deletes ${subject}, which finalizers hold` }
    const details = (isSecret(object, this.stage.loops) ? listChangedFields : listDifferences)(before, after)
    const gist = `changes ${subject} ${details.map((detail) => detail.split(': ', 1).join()).join()}`
    return details.length === 1
      ? { text: `changes ${subject}: ${details.join()}`, gist }
      : { text: `changes ${subject}`, details, gist }
  }

  private actorOf(reconcile: Reconcile): string {
    const { loop } = reconcile
    return `${loop.definition.for === 'singleton' ? loop.id : keyId(reconcile)}${this.replicaOf.get(reconcile) ? ' (second replica)' : ''}`
  }

  private add(by: string | Reconcile, direction: Direction, entry: Entry): Line {
    const byKey = typeof by !== 'string'
    const seconds = this.stage.clock.elapsed() / 1000
    const line = {
      seconds,
      actor: byKey ? this.actorOf(by) : by,
      byKey,
      direction,
      details: [],
      repeats: 1,
      ...entry,
    }
    if (!entry.idle) this.idling.clear()
    this.lines.push(line)
    return line
  }
}
