import { descriptionOf, isWrite } from '@purekube/adapter/internal/plans'
import type { RealServerSummary } from '../real/leg/options.js'
import type { Case, Trial } from '../trial.js'

/** What the search for single faults has covered. */
export interface SweepSummary {
  /** How many runs without faults it began from. Each is an install, two changes and a deletion. */
  readonly stories: number
  /** In how many of them it tried every single fault at every point. */
  readonly complete: number
  /** How many single faults those runs have room for. */
  readonly points: number
  /** How many of those it tried. */
  readonly tried: number
}

/** What a check that passed has been through. */
export interface CheckSummary {
  /** How many random worlds and schedules were tried. */
  readonly runs: number
  /** How many reconciles they and the sweep took. */
  readonly reconciles: number
  /** How many changes the controller stored and commands it gave. If there were none, the worlds are too tame. */
  readonly writes: number
  /** The same by action, such as `create Secret` or `call register`. What `uses` allows and never came up is 0. */
  readonly actions: Readonly<Record<string, number>>
  /** How often each kind of fault struck. `check` always gives it. */
  readonly faults?: Readonly<Record<string, number>>
  /** What was tried beside the random runs. `check` always gives it. */
  readonly sweep?: SweepSummary
  /** What was played on a real API server, with the option `realServer`. */
  readonly realServer?: RealServerSummary
}

/** A summary as `check` gives it. */
export type FullSummary = CheckSummary & Required<Omit<CheckSummary, 'realServer'>>

/** Counts what trials do. */
export class Tally implements CheckSummary {
  runs = 0
  reconciles = 0
  writes = 0
  readonly actions: Record<string, number> = {}
  readonly faults: Record<string, number> = {}
  readonly sweep = { stories: 0, complete: 0, points: 0, tried: 0 }

  watch({ simulation: { loops, observers } }: Trial): void {
    const { actions } = this
    for (const use of loops.flatMap(({ uses }) => uses)) {
      if (use.type === 'system') for (const name in use.system.commands) actions[`call ${name}`] ??= 0
      if (use.type === 'kind')
        for (const verb of use.verbs) if (verb !== 'event') actions[`${verb} ${use.kind.kind}`] ??= 0
    }
    observers.push((event) => {
      if (event.type === 'report' && event.report.type === 'planned') this.reconciles++
      const effect = 'by' in event && typeof event.by !== 'string' ? event.by.effect : undefined
      if (effect === undefined) return
      const verb = isWrite(effect) ? descriptionOf(effect).verbs(effect)[0] : effect.type
      const name = `${verb} ${effect.type === 'call' ? effect.name : effect.target.kind}`
      this.writes++
      actions[name] = (actions[name] ?? 0) + 1
    })
  }

  countFaults({ injector }: Trial, { twist }: Case): void {
    for (const name of [...injector.struck, ...(twist ? [twist.type] : [])])
      this.faults[name] = (this.faults[name] ?? 0) + 1
  }

  summary(): FullSummary {
    const { runs, reconciles, writes, actions, faults, sweep } = this
    return { runs, reconciles, writes, actions, faults, sweep }
  }
}
