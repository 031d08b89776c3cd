import { isSensitive } from '@purekube/adapter/internal/plans'
import { printable } from '@purekube/adapter/internal/text'
import type { Reconcile, Report } from '@purekube/adapter/internal/ports'
import { flatten, formatKey, type Manifest } from '@purekube/core'
import type { StoredChange } from '../scenario/scenario.js'
import type { TraceEvent } from '../simulation/trace.js'
import { keyId } from '../simulation/settle.js'
import type { Simulation } from '../simulation/simulation.js'
import { brief, describeAction, listDifferences } from './describe.js'
import { describeSight } from './sight.js'

export interface Line {
  readonly seconds: number
  readonly actor: string
  readonly text: string
  readonly details: readonly string[]
  repeats: number
}

/** Tells what happens in a simulation, for a person to read. Reconciles with nothing to do are left out. */
export class Timeline {
  readonly lines: Line[] = []
  private readonly replicaOf = new WeakMap<Reconcile, number>()
  /** The lines of each key's latest failure, to fold its retries into. */
  private readonly failures = new Map<string, Line>()
  private readonly namespaces: ReadonlySet<string>
  private readonly effective = new WeakSet<object>()

  /** `sights` adds what each reconcile saw and planned. */
  constructor(
    private readonly simulation: Simulation,
    private readonly sights: boolean,
  ) {
    this.namespaces = new Set(
      simulation.outside.manifests().flatMap(({ metadata }) => metadata.namespace ?? []),
    )
    simulation.observers.push((event) => this.observe(event))
  }

  private observe(event: TraceEvent): void {
    if (event.type === 'note') return void this.add(event.actor, event.text)
    if (event.type === 'report') return this.tellReport(event.report, event.replica)
    const { by } = event
    if (typeof by !== 'string' && by.effect) this.effective.add(by.effect)
    const actor = typeof by === 'string' ? by : this.actorOf(by.reconcile)
    if (event.type === 'stored') return void this.add(actor, ...this.describeChange(event.change))
    const secret = event.by.reconcile.reads.some(({ read }) => 'kind' in read && read.kind.sensitive)
    const { name, input } = event.call
    this.add(
      actor,
      `calls ${name}${secret ? '' : ` ${brief(input, 100)}`}${event.refused ? ', which is refused' : ''}`,
    )
  }

  private tellReport(report: Report, replica: number): void {
    if (report.type === 'health' && report.problem) this.add('runtime', report.problem)
    if (!('reconcile' in report)) return
    const { reconcile } = report
    this.replicaOf.set(reconcile, replica)
    const actor = this.actorOf(reconcile)
    // A retry that goes as before has nothing new to tell.
    const retried = this.failures.has(keyId(reconcile)) && reconcile.cause.includes('retried')
    if (report.type === 'planned' && this.sights) this.tellPlan(reconcile, retried)
    if (report.type === 'acted' && !retried) this.tellAction(report)
    if (report.type === 'caught' && !retried) this.add(actor, `falls back after: ${report.failure.message}`)
    if (report.type !== 'finished' || report.outcome.type === 'waiting') return
    const text = report.outcome.type === 'failure' ? `fails: ${report.outcome.message}` : undefined
    const previous = this.failures.get(keyId(reconcile))
    if (text === undefined) this.failures.delete(keyId(reconcile))
    else if (previous?.text === text) previous.repeats++
    else this.failures.set(keyId(reconcile), this.add(actor, text))
  }

  private tellPlan(reconcile: Reconcile, retried: boolean): void {
    const actions = reconcile.actions ?? []
    if (flatten(actions).every(({ type }) => type === 'requeueAfter' || type === 'event')) return
    if (retried && (this.failures.get(keyId(reconcile))?.repeats ?? 0) > 1) return
    this.add(
      this.actorOf(reconcile),
      `sees ${describeSight(reconcile, this.simulation.outside).join('; ') || 'nothing'}`,
    )
    this.add(this.actorOf(reconcile), `plans ${actions.map(describeAction).join(', ')}`)
  }

  private tellAction({ reconcile, effect, outcome }: Extract<Report, { type: 'acted' }>): void {
    const [actor, what] = [this.actorOf(reconcile), describeAction(effect)]
    if (outcome.type === 'conflict') this.add(actor, `${what} conflicts`)
    else if (effect.type === 'event') this.add(actor, `records ${what}`)
    else if (outcome.type === 'success' && this.sights && !this.effective.has(effect))
      this.add(actor, `${what} changes nothing`)
  }

  /** A headline, and any details. */
  private describeChange({ before, after }: StoredChange): [string, ...string[]] {
    const { apiVersion, kind, metadata } = (after ?? before) as Manifest
    // The namespace goes without saying where the world has only this one.
    const obvious = this.namespaces.size === 1 && this.namespaces.has(metadata.namespace ?? '')
    const subject = `${kind} ${obvious ? metadata.name : formatKey(metadata)}`
    const wasTerminating = before?.metadata.deletionTimestamp !== undefined
    if (before === null) return [`creates ${subject}`]
    if (after === null) return [wasTerminating ? `releases ${subject}, which goes` : `deletes ${subject}`]
    if (metadata.deletionTimestamp && !wasTerminating) return [`deletes ${subject}, which finalizers hold`]
    const secret =
      kind === 'Secret' || this.simulation.loops.some((loop) => isSensitive(loop, { apiVersion, kind }))
    const differences = secret ? [] : listDifferences(before, after)
    return differences.length === 1
      ? [`changes ${subject}: ${differences.join()}`]
      : [`changes ${subject}`, ...differences]
  }

  private actorOf(reconcile: Reconcile): string {
    const { loop } = reconcile
    return `${loop.definition.for === 'singleton' ? loop.id : keyId(reconcile)}${this.replicaOf.get(reconcile) ? ' (second replica)' : ''}`
  }

  private add(actor: string, text: string, ...details: string[]): Line {
    const last = this.lines.at(-1)
    if (last?.actor === actor && last.text === text && details.length === 0) {
      last.repeats++
      return last
    }
    const line = { seconds: this.simulation.clock.elapsed() / 1000, actor, text, details, repeats: 1 }
    this.lines.push(line)
    return line
  }
}

/** Each stretch of one actor at one time gets a heading. */
export const formatLines = (lines: readonly Line[]): string[] =>
  lines
    .flatMap(({ seconds, actor, text, details, repeats }, i) => [
      ...(lines[i - 1]?.actor === actor && lines[i - 1]?.seconds === seconds
        ? []
        : [`${seconds.toFixed(1).padStart(6)}s  ${actor}`]),
      `           ${text}${repeats > 1 ? ` (${repeats} times)` : ''}`,
      ...details.map((detail) => `             ${detail}`),
    ])
    .map(printable)
