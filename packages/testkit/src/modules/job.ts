import type { Warnings } from '@purekube/adapter/internal/config'
import { checkPart, type CheckOptions, type Part } from '../check.js'
import type { Effort } from '../search/search.js'
import type { Loaded, Source } from './load.js'

/** One thread's share of a check. It is plain data, since closures cannot cross threads. */
export interface Job {
  readonly source: Source
  readonly effort: Pick<CheckOptions, 'runs' | 'seconds' | 'seed' | 'replay' | 'shrink' | 'realServer'>
  readonly part: Effort['part']
}

export function runJob(
  { controller, scenario }: Loaded,
  job: Job,
  warnings: Warnings,
  onProgress: (runs: number) => void,
): Promise<Part> {
  return checkPart(controller, { ...scenario, ...job.effort, onProgress }, job.part, warnings)
}
