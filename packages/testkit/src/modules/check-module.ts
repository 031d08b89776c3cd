import { availableParallelism } from 'node:os'
import { fileURLToPath } from 'node:url'
import { Warnings } from '@purekube/adapter/internal/config'
import type { Manifest } from '@purekube/core'
import { checkOptions, expects, vital, type Expectation, type Signature } from '@purekube/core/internal/model'
import { CHECK_OPTIONS, DEFAULT_RUNS, type CheckOptions } from '../check.js'
import { MANIFESTS } from '../derived/derive-scenario.js'
import { vetRealServer } from '../real/leg/options.js'
import { emitWarning } from '../scenario/options.js'
import type { CheckSummary } from '../search/summary.js'
import { judgeVacuity } from '../search/vacuity.js'
import { runJob } from './job.js'
import { demandModels, loadScenario } from './load.js'
import { merge } from './merge.js'
import { runInThreads } from './threads.js'

/** Options of {@link checkModule}. Its `laws` and `faults` go over those of the module's scenario. */
export interface CheckModuleOptions extends Pick<
  CheckOptions,
  | 'runs'
  | 'seconds'
  | 'seed'
  | 'replay'
  | 'shrink'
  | 'realServer'
  | 'laws'
  | 'faults'
  | 'onWarning'
  | 'onProgress'
> {
  /** The name of the controller or group to check. Default: the module's only one. */
  readonly controller?: string
  /** Objects to vary, in place of any other worlds, and CRDs. Default: none. */
  readonly manifests?: readonly Manifest[]
  /** The controller's settings. Its `resolve` then reads the files and environment of this process. Default: none. */
  readonly settings?: unknown
  /** How many threads share the runs. Default: one for each core, or fewer for a short check. */
  readonly jobs?: number
}

const COUNT: Expectation = vital({
  expected: 'a whole number from 1 up',
  is: (value) => Number.isInteger(value) && Number(value) >= 1,
})

const { known } = CHECK_OPTIONS

const OPTIONS: Signature<keyof CheckModuleOptions> = {
  known: {
    runs: COUNT,
    seconds: known.seconds,
    seed: known.seed,
    replay: known.replay,
    shrink: known.shrink,
    realServer: known.realServer,
    laws: known.laws,
    faults: known.faults,
    onWarning: known.onWarning,
    onProgress: known.onProgress,
    controller: vital(expects.string),
    manifests: MANIFESTS,
    settings: vital(expects.anything),
    jobs: COUNT,
  },
}

/** What a check of a module that passed has been through. */
export interface ModuleSummary extends CheckSummary {
  /** The seed that was given or drawn. */
  readonly seed: number
  /** How many threads shared the runs. */
  readonly jobs: number
}

/** A thread takes a while to start and to warm up, so it gets at least this much to do. */
const LEAST_SHARE = { runs: 200, seconds: 5 }

function threadsFor({ jobs, runs, seconds, replay }: CheckModuleOptions): number {
  if (replay !== undefined) return 1
  const most = runs ?? (seconds === undefined ? DEFAULT_RUNS : Infinity)
  if (jobs !== undefined) return Math.min(jobs, most)
  if ((seconds ?? Infinity) < LEAST_SHARE.seconds) return 1
  return Math.max(1, Math.min(availableParallelism(), Math.floor(most / LEAST_SHARE.runs)))
}

/**
 * Does what {@link check} does, on every core, for the path or file URL of a module that exports a controller.
 * It uses the module's `scenario` and `models`. Without a `world` there, {@link deriveScenario} fills in the rest.
 */
export async function checkModule(
  module: string | URL,
  options: CheckModuleOptions = {},
): Promise<ModuleSummary> {
  const mistakes = checkOptions('checkModule', options, OPTIONS)
  const { runs, seconds, replay, shrink, realServer, seed = Math.floor(Math.random() * 2 ** 31) } = options
  const { manifests, settings, laws, faults, onWarning = emitWarning, onProgress = () => undefined } = options
  const warnings = new Warnings(onWarning)
  warnings.add([...mistakes, ...vetRealServer(realServer)])
  const path = String(module).startsWith('file:') ? fileURLToPath(module) : String(module)
  const source = { path, controller: options.controller, manifests, settings, laws, faults }
  const loaded = await loadScenario(source)
  const { controller, scenario } = loaded
  demandModels(loaded, path)

  const of = threadsFor(options)
  // A thread that is ended could not stop its server, so only a replay leaves the real server to its job.
  const effort = {
    runs,
    seconds,
    seed,
    replay,
    shrink,
    realServer: replay === undefined ? false : realServer,
  }
  const jobs = Array.from({ length: of }, (_, index) => ({ source, effort, part: { index, of } }))
  const parts = await (of === 1
    ? Promise.all(jobs.map((job) => runJob(loaded, job, warnings, onProgress)))
    : runInThreads(jobs, warnings, onProgress))
  const whole = parts.reduce(merge)
  const summary = { ...whole.summary, seed: whole.seed, jobs: of }
  if (replay !== undefined) return summary
  judgeVacuity(controller.name, whole.seed, summary, whole.unmet, warnings)
  if (!realServer) return summary
  const { checkOnRealServer } = await import('../real/leg/check-there.js')
  const warn = (message: string): void => warnings.add([message])
  return {
    ...summary,
    realServer: await checkOnRealServer(controller, { ...scenario, realServer }, whole.seed, warn),
  }
}
