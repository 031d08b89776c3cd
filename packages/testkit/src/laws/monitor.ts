import { messageOf } from '@purekube/adapter/internal/text'
import type { Reconcile, Report } from '@purekube/adapter/internal/ports'
import { SOMEONE } from '../faults/outside-changes.js'
import type { Laws, PlannedReconcile, Rules, Scenario, Step } from '../scenario/scenario.js'
import { keyId } from '../simulation/keys.js'
import type { Simulation } from '../simulation/simulation.js'
import type { TraceEvent } from '../simulation/trace.js'
import { lawsOf, type Law } from './laws.js'
import { findImpurity } from './purity.js'
import { View } from './view.js'

const LONG_TIME = 3_600

export interface Violation {
  /** A law, or the name of one of the scenario's rules. */
  readonly law: string
  readonly message: string
}

export interface Oversight {
  readonly view?: View
  /** Rules that are not judged. */
  readonly ignored?: ReadonlySet<string>
  /** The `sometimes` rules that have not come true yet. Those that do are taken out. */
  readonly awaited?: Set<string>
  /** Saves running each reconcile twice. */
  readonly trustsPurity?: boolean
}

/** Watches a simulation for the laws that must hold at every step, and keeps the first violation of any. */
export class Monitor {
  violation: Violation | undefined
  laws: Required<Laws>
  readonly view: View
  /** Set in a world that the scenario would not draw, where the controller may rightly give up with `fail`. */
  excusesFail = false
  /** Whether, after a long time, something may rightly have expired, or have come too late. */
  private mayHaveExpired = false
  private hasMissedDeadlines = false
  private readonly historyAtStart = new WeakMap<Reconcile, number>()

  constructor(
    private readonly simulation: Simulation,
    private readonly scenario: Scenario,
    private readonly oversight: Oversight = {},
  ) {
    this.laws = lawsOf(scenario)
    this.view = oversight.view ?? new View(simulation.outside)
    simulation.observers.push((event) => this.observe(event))
    simulation.outside.onAdmissionFailure = (message) => this.violate('pure', message)
  }

  readonly hasViolation = (): boolean => this.violation !== undefined

  /** Records that a law is broken, if it is in force and there is a message. */
  violate(law: Law, message: string | undefined): void {
    if (this.laws[law] && message !== undefined) this.violation ??= { law, message }
  }

  /** Takes back a violation that more time could mend, and says whether there was one. */
  withdrawVerdictOfRest(): boolean {
    const law = this.violation?.law ?? ''
    const isOfRest = law === 'noMissedWakeUp' || law === 'emptyAtRest' || law in (this.scenario.atRest ?? {})
    if (isOfRest) this.violation = undefined
    return isOfRest
  }

  /** From now on, judges none but these. */
  limitTo(laws: readonly Law[]): void {
    const limited = Object.entries(this.laws).map(([law, isOn]) => [law, isOn && laws.includes(law as Law)])
    this.laws = Object.fromEntries(limited) as Required<Laws>
  }

  /** The first rule of rest that is broken. One that never reads the time cannot know of what has expired. */
  brokenAtRest(): Violation | undefined {
    if (this.wasLongAway()) this.noteExpiry()
    return this.firstBroken(
      this.scenario.atRest,
      'at rest',
      [this.view],
      (readsTime) => this.mayHaveExpired && !readsTime,
    )
  }

  noteSometimes(step: Step): void {
    const { awaited } = this.oversight
    for (const name of this.laws.invariants ? (awaited ?? []) : [])
      if (this.scenario.sometimes?.[name]?.(this.view, step) === true) awaited?.delete(name)
  }

  private firstBroken<Arguments extends readonly unknown[]>(
    rules: Rules<Arguments> | undefined,
    when: string,
    args: Arguments,
    isExcused: (readsTime: boolean) => boolean = () => false,
  ): Violation | undefined {
    for (const law in this.laws.invariants ? rules : undefined) {
      if (this.oversight.ignored?.has(law)) continue
      this.view.hasShownTime = false
      let message: string | undefined
      try {
        if (rules?.[law]?.(...args) === false) message = `it does not hold ${when}`
      } catch (error) {
        message = `it does not hold ${when}: ${messageOf(error)}`
      }
      if (message !== undefined && !isExcused(this.view.hasShownTime)) return { law, message }
    }
    return undefined
  }

  private wasLongAway(): boolean {
    const { wasAway, paused, keys } = this.simulation
    this.hasMissedDeadlines ||= wasAway && paused > LONG_TIME && keys.hasReadTime
    return this.hasMissedDeadlines
  }

  private noteExpiry(): void {
    this.mayHaveExpired ||= this.simulation.paused > LONG_TIME && this.simulation.keys.hasReadTime
  }

  private observe(event: TraceEvent): void {
    if (event.type === 'report') return this.checkReport(event.report)
    if (event.type === 'note') return
    const by = typeof event.by === 'string' ? undefined : event.by
    if (by?.effect?.type === 'delete' || event.by === SOMEONE) this.noteExpiry()
    if (this.scenario.invariants === undefined && !this.oversight.awaited?.size) return
    if (
      event.type === 'stored'
        ? !this.view.showsChange(event.change)
        : !this.view.showsKey(event.by.reconcile.key)
    )
      return
    const reconcile = by && this.planned(by.reconcile)
    const step: Step =
      event.type === 'stored' ? { change: event.change, reconcile } : { call: event.call, reconcile }
    this.noteSometimes(step)
    // No controller can keep a deadline while it is away.
    const isExcused = (readsTime: boolean): boolean =>
      (readsTime && this.simulation.wasAway) || this.wasLongAway()
    this.violation ??= this.firstBroken(
      this.scenario.invariants,
      'after the last step',
      [this.view, step],
      isExcused,
    )
  }

  private checkReport(report: Report): void {
    if (report.type === 'started') this.historyAtStart.set(report.reconcile, this.view.history.length)
    if (report.type === 'planned') {
      const { reconcile } = report
      const impurity = this.laws.pure && !this.oversight.trustsPurity ? findImpurity(reconcile) : undefined
      this.violate('pure', impurity && `${keyId(reconcile)}: ${impurity}`)
      if (this.scenario.plans && !this.wasLongAway() && this.view.showsKey(reconcile.key))
        this.violation ??= this.firstBroken(this.scenario.plans, `for the last plan of ${keyId(reconcile)}`, [
          this.planned(reconcile),
        ])
    }
    if (report.type === 'finished' && report.fault && report.outcome.type === 'failure') {
      if (report.fault === 'refused') return this.violate('withinUses', report.outcome.message)
      const frames = report.outcome.detail?.match(/^ +at .*$/gm)?.slice(0, 3) ?? []
      this.violate(
        'pure',
        [`${keyId(report.reconcile)} threw: ${messageOf(report.thrown)}`, ...frames].join('\n'),
      )
    }
  }

  private planned(reconcile: Reconcile): PlannedReconcile {
    const { loop, key, observed, actions = [] } = reconcile
    const historyAtStart = this.historyAtStart.get(reconcile) ?? 0
    return { controller: loop.definition.name, key, observed, actions, historyAtStart }
  }
}
