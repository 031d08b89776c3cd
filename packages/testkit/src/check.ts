import { descriptionOf, isWrite } from '@purekube/adapter/internal/plans'
import { loopsOf, Warnings } from '@purekube/adapter/internal/config'
import type { Conversion, Runnable } from '@purekube/core'
import { checkOptions, checkRunnable, expects, type Signature } from '@purekube/core/internal/model'
import * as fc from 'fast-check'
import { schedules } from './faults/schedule.js'
import { DEFAULT_LAWS, type Violation } from './laws/monitor.js'
import { lossOn, trips } from './laws/round-trip.js'
import { failureOf } from './report/failure.js'
import { Timeline } from './report/timeline.js'
import { unmodelledWrites } from './scenario/unmodelled.js'
import { emitWarning, SCENARIO, WORLD } from './scenario/options.js'
import type { Scenario } from './scenario/scenario.js'
import { withDefaults } from './scenario/switches.js'
import { configOf } from './scenario/world.js'
import { definitionsOf, type Definitions } from './simulation/definitions.js'
import type { Simulation } from './simulation/simulation.js'
import { Trial } from './trial.js'

/** Options of {@link check}: a scenario, and how hard to try it. */
export interface CheckOptions extends Scenario {
  /** How many worlds and schedules to try. Default: 200. */
  readonly runs?: number
  /** Makes the draws repeatable. Default: another each time. */
  readonly seed?: number
  /** Runs just the case that a report named. The rest of the scenario must draw as it did then. */
  readonly replay?: string
  /** Hears once of each ignored option, and each written kind that is not modelled. Default: `process.emitWarning`. */
  readonly onWarning?: (message: string) => void
}

const CHECK_OPTIONS: Signature<keyof CheckOptions> = {
  ...SCENARIO,
  known: {
    ...SCENARIO.known,
    runs: expects.anything,
    seed: { expected: 'a number', is: (value) => typeof value === 'number' },
    replay: expects.string,
    onWarning: expects.function,
  },
}

/** What a check that passed has been through. */
export interface CheckSummary {
  /** How many worlds and schedules were tried. */
  readonly runs: number
  /** How many reconciles they took. */
  readonly reconciles: number
  /** How many changes the controller stored and commands it gave. If there were none, the worlds are too tame. */
  readonly writes: number
  /** The same by action, such as `create Secret` or `call register`. What `uses` allows and never came up is 0. */
  readonly actions: Readonly<Record<string, number>>
}

function tally(
  { loops, observers }: Simulation,
  summary: { reconciles: number; writes: number; actions: Record<string, number> },
): void {
  const { actions } = summary
  for (const use of loops.flatMap(({ uses }) => uses)) {
    if (use.type === 'system') for (const name in use.system.commands) actions[`call ${name}`] ??= 0
    if (use.type === 'kind')
      for (const verb of use.verbs) if (verb !== 'event') actions[`${verb} ${use.kind.kind}`] ??= 0
  }
  observers.push((event) => {
    if (event.type === 'report' && event.report.type === 'planned') summary.reconciles++
    const effect = 'by' in event && typeof event.by !== 'string' ? event.by.effect : undefined
    if (effect === undefined) return
    const verb = isWrite(effect) ? descriptionOf(effect).verbs(effect)[0] : effect.type
    const name = `${verb} ${effect.type === 'call' ? effect.name : effect.target.kind}`
    summary.writes++
    actions[name] = (actions[name] ?? 0) + 1
  })
}

function parametersOf<T>({ runs = 200, seed, replay }: CheckOptions): fc.Parameters<T> {
  if (replay === undefined) {
    if (!Number.isInteger(runs) || runs < 1)
      throw new TypeError(`check needs a whole number of runs from 1 up, not ${runs}`)
    return seed === undefined ? { numRuns: runs } : { numRuns: runs, seed }
  }
  const [, replaySeed, path] = /^(-?\d+)\/(\d+(?::\d+)*)$/.exec(replay) ?? []
  if (path === undefined) throw new TypeError(`"${replay}" is not the replay line of a report`)
  return { seed: Number(replaySeed), path, numRuns: 1, endOnFailure: true }
}

/** What the controller defines under the settings of a few worlds. A world that is broken is left to the runs. */
function definitionsIn(controller: Runnable, { world }: Scenario): Definitions[] {
  return [0, 1, 2].flatMap((seed) => {
    try {
      const worlds = fc.sample(world, { seed, numRuns: 1 })
      return worlds.map((one) => definitionsOf(loopsOf(controller, configOf(controller, one))))
    } catch {
      return []
    }
  })
}

/** Marks the replay line of a failed round trip. */
const TRIP = 'roundTrip/'

/** Gives the number of trips that it made. */
function checkRoundTrips(
  controller: Runnable,
  conversions: readonly Conversion[],
  options: CheckOptions,
): number {
  if (conversions.length === 0 || !withDefaults('laws', DEFAULT_LAWS, options.laws).roundTrip) return 0
  const property = fc.property(trips(conversions), (trip) => lossOn(trip) === undefined)
  const details = fc.check(property, parametersOf({ ...options, replay: options.replay?.slice(TRIP.length) }))
  if (details.counterexample === null) return details.numRuns
  const [trip] = details.counterexample
  throw failureOf({
    controller: controller.name,
    law: 'roundTrip',
    message: lossOn(trip) ?? 'a conversion gives different results for the same object',
    runs: details.numRuns,
    replay: `${TRIP}${details.seed}/${details.counterexamplePath}`,
    world: { objects: [trip.object] },
    lines: [],
  })
}

/**
 * Runs a controller in drawn worlds, under drawn crashes, lag and outside changes, and judges the laws.
 * It rejects with a {@link CheckFailure} that tells the smallest case it found. It works in any test runner.
 */
export async function check(controller: Runnable, options: CheckOptions): Promise<CheckSummary> {
  const mistakes = [...checkRunnable(controller), ...checkOptions('check', options, CHECK_OPTIONS)]
  const warnings = new Warnings(options.onWarning ?? emitWarning)
  warnings.add(mistakes)
  const summary = { runs: 0, reconciles: 0, writes: 0, actions: {} }
  const definitions = definitionsIn(controller, options)
  const conversions = definitions.find((one) => one.conversions.length > 0)?.conversions ?? []
  if (options.replay?.startsWith(TRIP))
    return { ...summary, runs: checkRoundTrips(controller, conversions, options) }
  if (options.replay === undefined) checkRoundTrips(controller, conversions, options)

  let latest: Violation | undefined
  const property = fc.asyncProperty(schedules(options), options.world, async (schedule, world) => {
    warnings.add(checkOptions('a world', world, WORLD))
    const trial = new Trial(controller, options, world, schedule, (message) => warnings.add([message]))
    warnings.addLoops(trial.simulation.loops)
    warnings.add(unmodelledWrites(trial.simulation.loops))
    trial.simulation.observers.push((event) => event.type === 'report' && warnings.hear(event.report))
    tally(trial.simulation, summary)
    const violation = await trial.run()
    latest = violation ?? latest
    return violation === undefined
  })
  const details = await fc.check(property, parametersOf(options))
  if (!details.failed) return { ...summary, runs: details.numRuns }
  if (details.counterexample === null) throw new Error(fc.defaultReportMessage(details))

  // A timeline costs time, so only the final case gets one. A broken scenario throws here.
  const [schedule, world] = details.counterexample
  checkOptions('a world', world, WORLD)
  const trial = new Trial(controller, options, world, schedule)
  const { lines } = new Timeline(trial.simulation, true)
  const violation = (await trial.run()) ?? latest
  if (violation === undefined) throw details.errorInstance
  const replay = `${details.seed}/${details.counterexamplePath}`
  throw failureOf({ ...violation, controller: controller.name, runs: details.numRuns, replay, world, lines })
}
