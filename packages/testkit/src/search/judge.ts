import { flatten } from '@purekube/core'
import type { Twist } from '../faults/twists.js'
import { givesUp } from '../laws/at-rest.js'
import type { Violation } from '../laws/monitor.js'
import { COMPARING, Trial, type Case, type TrialOptions } from '../trial.js'
import type { Subject } from './subject.js'

export interface Verdict {
  readonly violation: Violation
  /** The case that shows it, and the options under which it does. */
  readonly shown: Case
  readonly options: TrialOptions
}

interface Run {
  readonly trial: Trial
  readonly verdict: Verdict | undefined
}

/** Runs cases, and tells findings from what only a twist of the scenario's world has caused. */
export class Judge {
  /** Rules that assume too much to be judged under a twist. */
  private readonly parochial: Record<Twist['type'], Set<string>> = {
    longNames: new Set(),
    namesakes: new Set(),
    respelling: new Set(),
  }

  /** Whether the scenario has turned out to keep state that simulations would share. */
  private isStateful = false

  constructor(private readonly subject: Subject) {}

  /** `watch` gets the first trial before it runs. */
  async verdictOn(
    given: Case,
    options: TrialOptions = {},
    watch?: (trial: Trial) => void,
  ): Promise<Verdict | undefined> {
    if (given.twist === undefined) return (await this.run(given, options, watch)).verdict
    const ignored = new Set(this.parochial[given.twist.type])
    // The scenario was not written for this world, so what it throws there is no finding.
    const first = await this.run(given, { ...options, ignored }, watch).catch(() => undefined)
    if (first?.verdict === undefined) return undefined
    const plain = await this.run({ ...given, twist: undefined }, {})
    if (plain.verdict) return plain.verdict
    const control = await this.run(given, { ignored, harmless: true }).catch(() => first)
    const { law } = (control.verdict ?? first.verdict).violation
    const isRule = this.rules.includes(law)
    const mayKnowNames =
      isRule && given.twist.type === 'longNames' && !hasLostSome(first.trial, control.trial)
    const mayMissNamesakes = isRule && given.twist.type === 'namesakes' && (await this.holdsOfAll(law, given))
    if (control.verdict === undefined && !mayKnowNames && !mayMissNamesakes) return first.verdict
    if (!isRule || ignored.has(law)) return undefined
    this.parochial[given.twist.type].add(law)
    return this.verdictOn(given, options)
  }

  private get rules(): string[] {
    const { invariants, plans, atRest } = this.subject.scenario
    return Object.keys({ ...invariants, ...plans, ...atRest })
  }

  /** Namesakes are hidden from a rule, but what they leave in a model is not. So it is also asked with them in view. */
  private async holdsOfAll(rule: string, given: Case): Promise<boolean> {
    if (!this.subject.scenario.models?.length) return false
    const ignored = new Set(this.rules.filter((other) => other !== rule))
    const whole = await this.run(given, { ignored, showsAll: true }).catch(() => undefined)
    return whole !== undefined && whole.verdict === undefined
  }

  /** A finding that came after a second simulation must also show without one. */
  private async run(shown: Case, options: TrialOptions, watch?: (trial: Trial) => void): Promise<Run> {
    if (this.isStateful) return this.runOnce(shown, { ...options, alone: true }, watch)
    const first = await this.runOnce(shown, options, watch)
    const law = first.verdict?.violation.law
    if (law === undefined || COMPARING.includes(law) || first.trial.simulations === 1) return first
    const again = await this.runOnce(shown, { ...options, alone: true })
    this.isStateful = again.verdict === undefined
    return again
  }

  private async runOnce(shown: Case, options: TrialOptions, watch?: (trial: Trial) => void): Promise<Run> {
    const trial = new Trial(this.subject.controller, this.subject.scenario, shown, options)
    watch?.(trial)
    const violation = await trial.run()
    const { ignored, trustsRecovery, alone } = options
    return { trial, verdict: violation && { violation, shown, options: { ignored, trustsRecovery, alone } } }
  }
}

/** Whether long names give some of the objects that short ones do, but not all, and no key says why. */
function hasLostSome(long: Trial, short: Trial): boolean {
  const kept = long.kept.at(-1) ?? 0
  const hasGivenUp = [...long.simulation.keys.latest.values()].some(({ reconcile }) =>
    flatten(reconcile.actions ?? []).some(givesUp),
  )
  return !hasGivenUp && kept > 0 && kept < (short.kept[long.kept.length - 1] ?? 0)
}
