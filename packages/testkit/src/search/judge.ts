import type { Violation } from '../laws/monitor.js'
import { Trial, type Case, type TrialOptions } from '../trial.js'
import type { Subject } from './subject.js'

export interface Verdict {
  readonly violation: Violation
  /** The case that shows it, and the options under which it does. */
  readonly shown: Case
  readonly options: TrialOptions
}

/** Runs cases, and tells findings from what only a twist of the scenario's world has caused. */
export class Judge {
  /** Rules that do not hold beside a second namespace, whatever is in it. */
  private readonly parochial = new Set<string>()

  constructor(private readonly subject: Subject) {}

  /** `watch` gets the first trial before it runs. */
  async verdictOn(
    given: Case,
    options: TrialOptions = {},
    watch?: (trial: Trial) => void,
  ): Promise<Verdict | undefined> {
    if (given.twist === undefined) return this.run(given, options, watch)
    const twisted = { ...options, ignored: new Set(this.parochial) }
    const verdict = await this.run(given, twisted, watch).catch(() => undefined)
    if (verdict === undefined) return undefined
    const plain = await this.run({ ...given, twist: undefined }, {})
    if (plain) return plain
    const control = await this.run(given, { ignored: twisted.ignored, harmless: true }).catch(() => verdict)
    if (control === undefined) return verdict
    const { law } = control.violation
    const { invariants, plans, atRest } = this.subject.scenario
    if (!(law in { ...invariants, ...plans, ...atRest }) || this.parochial.has(law)) return undefined
    this.parochial.add(law)
    return this.verdictOn(given, options)
  }

  private async run(
    shown: Case,
    options: TrialOptions,
    watch?: (trial: Trial) => void,
  ): Promise<Verdict | undefined> {
    const trial = new Trial(this.subject.controller, this.subject.scenario, shown, options)
    watch?.(trial)
    const violation = await trial.run()
    return (
      violation && {
        violation,
        shown,
        options: { ignored: options.ignored, trustsRecovery: options.trustsRecovery },
      }
    )
  }
}
