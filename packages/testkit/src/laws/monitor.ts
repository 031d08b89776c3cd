import { messageOf } from '@purekube/adapter/internal/text'
import type { Reconcile, Report } from '@purekube/adapter/internal/ports'
import type { Laws, PlannedReconcile, Rules, Scenario, Step } from '../scenario/scenario.js'
import { withDefaults } from '../scenario/switches.js'
import type { TraceEvent } from '../simulation/trace.js'
import { keyId } from '../simulation/settle.js'
import type { Simulation } from '../simulation/simulation.js'
import { findImpurity } from './purity.js'

export interface Violation {
  /** A law, or the name of one of the scenario's rules. */
  readonly law: string
  readonly message: string
}

export const DEFAULT_LAWS: Required<Laws> = {
  converges: true,
  emptyAtRest: true,
  invariants: true,
  noMissedWakeUp: true,
  withinUses: true,
  pure: true,
  roundTrip: true,
  sameAsFaultFree: false,
}

/** Watches a simulation for the laws that must hold at every step, and keeps the first violation of any. */
export class Monitor {
  violation: Violation | undefined
  readonly laws: Required<Laws>
  private readonly historyAtStart = new WeakMap<Reconcile, number>()

  constructor(
    private readonly simulation: Simulation,
    private readonly scenario: Scenario,
  ) {
    this.laws = withDefaults('laws', DEFAULT_LAWS, scenario.laws)
    simulation.observers.push((event) => this.observe(event))
    simulation.outside.onAdmissionFailure = (message) => this.violate('pure', message)
  }

  readonly hasViolation = (): boolean => this.violation !== undefined

  /** Records that a law is broken, if it is in force and there is a message. */
  violate(law: keyof Laws, message: string | undefined): void {
    if (this.laws[law] && message !== undefined) this.violation ??= { law, message }
  }

  /** Tries each of a scenario's rules. */
  apply<Arguments extends readonly unknown[]>(
    rules: Rules<Arguments> | undefined,
    when: string,
    ...args: Arguments
  ): void {
    for (const law in this.laws.invariants ? rules : undefined) {
      if (this.violation) return
      try {
        if (rules?.[law]?.(...args) === false) this.violation = { law, message: `it does not hold ${when}` }
      } catch (error) {
        this.violation = { law, message: `it does not hold ${when}: ${messageOf(error)}` }
      }
    }
  }

  private observe(event: TraceEvent): void {
    if (event.type === 'report') return this.checkReport(event.report)
    if (event.type === 'note' || this.scenario.invariants === undefined) return
    const reconcile = typeof event.by === 'string' ? undefined : this.planned(event.by.reconcile)
    const step: Step =
      event.type === 'stored' ? { change: event.change, reconcile } : { call: event.call, reconcile }
    this.apply(this.scenario.invariants, 'after the last step', this.simulation.outside, step)
  }

  private checkReport(report: Report): void {
    if (report.type === 'started')
      this.historyAtStart.set(report.reconcile, this.simulation.outside.history.length)
    if (report.type === 'planned') {
      const { reconcile } = report
      const impurity = this.laws.pure ? findImpurity(reconcile) : undefined
      this.violate('pure', impurity && `${keyId(reconcile)}: ${impurity}`)
      if (this.scenario.plans)
        this.apply(this.scenario.plans, `for the last plan of ${keyId(reconcile)}`, this.planned(reconcile))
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
