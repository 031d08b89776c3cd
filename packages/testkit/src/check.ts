import { Warnings } from '@purekube/adapter/internal/config'
import type { Runnable } from '@purekube/core'
import { checkOptions, checkRunnable, expects, type Signature } from '@purekube/core/internal/model'
import { REAL, REAL_SERVER, vetRealServer, type RealServerOptions } from './real/leg/options.js'
import { emitWarning, SCENARIO } from './scenario/options.js'
import type { Scenario } from './scenario/scenario.js'
import { parametersOf } from './search/replay.js'
import { checkRoundTrips, TRIP } from './search/round-trips.js'
import { Search, type Effort } from './search/search.js'
import { subjectOf } from './search/subject.js'
import type { CheckSummary, FullSummary } from './search/summary.js'
import { judgeVacuity } from './search/vacuity.js'

/** Options of {@link check}: a scenario, and how hard to try it. */
export interface CheckOptions extends Scenario {
  /** How many random worlds and schedules to try. The sweep adds 40% more. Default: 200, or no limit with `seconds`. */
  readonly runs?: number
  /** Starts no further run after this long. Default: no limit. */
  readonly seconds?: number
  /** Makes the draws repeatable. Default: another each time. */
  readonly seed?: number
  /** Runs just the case that a report named. The rest of the scenario must draw as it did then. */
  readonly replay?: string
  /** Whether to look for the smallest case that fails. Default: `true`. */
  readonly shrink?: boolean
  /** Also plays a few worlds and edits on a real API server, and judges the laws of rest there. Default: `false`. */
  readonly realServer?: boolean | RealServerOptions
  /** Hears once of each ignored option, of each written kind that is not modelled, and of a check that shows nothing. Default: `process.emitWarning`. */
  readonly onWarning?: (message: string) => void
  /** Hears how many random runs have passed, before each further run. */
  readonly onProgress?: (runs: number) => void
}

export const DEFAULT_RUNS = 200

export const CHECK_OPTIONS: Signature<keyof CheckOptions> = {
  ...SCENARIO,
  known: {
    ...SCENARIO.known,
    runs: expects.anything,
    seconds: {
      expected: 'a number above 0',
      is: (value) => typeof value === 'number' && value > 0 && value < Infinity,
      vital: true,
    },
    seed: { expected: 'a number', is: (value) => typeof value === 'number' },
    replay: expects.string,
    shrink: expects.boolean,
    realServer: REAL_SERVER,
    onWarning: expects.function,
    onProgress: expects.function,
  },
}

function effortOf(options: CheckOptions, part: Effort['part']): Effort {
  const { seconds, seed = Math.floor(Math.random() * 2 ** 31), shrink = true, onProgress } = options
  if (
    options.runs !== undefined &&
    options.replay === undefined &&
    !(Number.isInteger(options.runs) && options.runs >= 1)
  )
    throw new TypeError(`check needs a whole number of runs from 1 up, not ${options.runs}`)
  const end = performance.now() + (seconds ?? Infinity) * 1000
  return {
    seed: Math.trunc(seed) | 0,
    runs: options.runs ?? (seconds === undefined ? DEFAULT_RUNS : Infinity),
    shrinks: shrink,
    part,
    isOver({ runs }) {
      onProgress?.(runs)
      return performance.now() >= end
    },
  }
}

/** What one of several searches that share a check has come to. */
export interface Part {
  readonly seed: number
  readonly summary: FullSummary
  /** The `sometimes` rules that it never saw true. */
  readonly unmet: readonly string[]
}

/** One part of a check. The parts of one seed have no case in common. */
export async function checkPart(
  controller: Runnable,
  options: CheckOptions,
  part: Effort['part'],
  warnings: Warnings,
): Promise<Part> {
  warnings.add([...checkRunnable(controller), ...checkOptions('check', options, CHECK_OPTIONS)])
  warnings.add(vetRealServer(options.realServer))
  const effort = effortOf(options, part)
  const { seed } = effort
  const { replay } = options
  const trip = replay?.startsWith(TRIP) ? parametersOf(replay.slice(TRIP.length)) : undefined
  if (replay === undefined && part.index === 0)
    checkRoundTrips(controller, options, { seed, numRuns: options.runs ?? DEFAULT_RUNS })
  const trips = trip && checkRoundTrips(controller, options, { ...trip, numRuns: 1, endOnFailure: true })
  const search = new Search(subjectOf(controller, options), effort, warnings)
  if (trips !== undefined) search.tally.runs = trips
  else if (!replay?.startsWith(REAL)) await (replay === undefined ? search.run() : search.replay(replay))
  const found = { seed, summary: search.tally.summary(), unmet: [...search.awaited] }
  const goesOn = replay === undefined ? options.realServer && part.index === 0 : replay.startsWith(REAL)
  if (!goesOn) return found
  const { checkOnRealServer } = await import('./real/leg/check-there.js')
  const realServer = await checkOnRealServer(controller, options, seed, (message) => warnings.add([message]))
  return { ...found, summary: { ...found.summary, realServer } }
}

/**
 * Runs a controller in drawn worlds, under drawn crashes, lag and outside changes, and judges the laws.
 * It rejects with a {@link CheckFailure} that tells the smallest case it found. It works in any test runner.
 */
export async function check(controller: Runnable, options: CheckOptions): Promise<CheckSummary> {
  checkRunnable(controller)
  checkOptions('check', options, CHECK_OPTIONS)
  const warnings = new Warnings(options.onWarning ?? emitWarning)
  const { seed, summary, unmet } = await checkPart(controller, options, { index: 0, of: 1 }, warnings)
  if (options.replay === undefined) judgeVacuity(controller.name, seed, summary, unmet, warnings)
  return summary
}
