import { availableParallelism } from 'node:os'
import { fileURLToPath } from 'node:url'
import { Warnings } from '@purekube/adapter/internal/config'
import type { CheckOptions } from '../check.js'
import { emitWarning } from '../scenario/options.js'
import type { CheckSummary } from '../search/summary.js'
import { judgeVacuity } from '../search/vacuity.js'
import { runJob } from './job.js'
import { loadScenario } from './load.js'
import { merge } from './merge.js'
import { runInThreads } from './threads.js'

/** Options of {@link checkModule}. */
export interface CheckModuleOptions extends Pick<
  CheckOptions,
  'runs' | 'seconds' | 'seed' | 'replay' | 'shrink' | 'onWarning' | 'onProgress'
> {
  /** How many threads share the runs. Default: one for each core, or fewer for a short check. */
  readonly jobs?: number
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
  if (jobs !== undefined) return Math.min(jobs, runs ?? Infinity)
  if (seconds === undefined ? runs === undefined : seconds < LEAST_SHARE.seconds) return 1
  return Math.max(1, Math.min(availableParallelism(), Math.floor((runs ?? Infinity) / LEAST_SHARE.runs)))
}

/** Does what {@link check} does, on every core, for a module that exports a controller and a `scenario`. */
export async function checkModule(
  module: string | URL,
  options: CheckModuleOptions = {},
): Promise<ModuleSummary> {
  const { runs, seconds, replay, shrink, seed = Math.floor(Math.random() * 2 ** 31) } = options
  const { onWarning = emitWarning, onProgress = () => undefined } = options
  const source = { path: String(module).startsWith('file:') ? fileURLToPath(module) : String(module) }
  const { controller } = await loadScenario(source)
  const warnings = new Warnings(onWarning)
  const of = threadsFor(options)
  const effort = { runs, seconds, seed, replay, shrink }
  const jobs = Array.from({ length: of }, (_, index) => ({ source, effort, part: { index, of } }))
  const parts = await (of === 1
    ? Promise.all(jobs.map((job) => runJob(job, warnings, onProgress)))
    : runInThreads(jobs, warnings, onProgress))
  const whole = parts.reduce(merge)
  if (replay === undefined) judgeVacuity(controller.name, whole.seed, whole.summary, whole.unmet, warnings)
  return { ...whole.summary, seed: whole.seed, jobs: of }
}
