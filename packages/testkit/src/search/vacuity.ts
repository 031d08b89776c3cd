// A check that passed may have shown nothing.
import type { Warnings } from '@purekube/adapter/internal/config'
import { printable } from '@purekube/adapter/internal/text'
import { newFailure } from '../report/failure.js'
import type { CheckSummary } from './summary.js'

/** It throws for the first of the `sometimes` rules that never came true. */
export function judgeVacuity(
  controller: string,
  seed: number,
  { runs, writes, reconciles, actions }: CheckSummary,
  unmet: readonly string[],
  warnings: Warnings,
): void {
  if (writes === 0 && Object.keys(actions).length > 0) {
    const cause =
      reconciles === 0 ? 'no world holds an object that it is for' : 'no world gives it anything to do'
    warnings.add([`${controller} wrote nothing in ${runs} runs, so the check shows little: ${cause}`])
  }
  const [law] = unmet
  if (law === undefined) return
  const message = `${controller} breaks "${law}": it was never true in ${runs} runs with seed ${seed}. Draw worlds that reach it, or give more runs.`
  throw newFailure(printable(message), {
    law,
    runs,
    replay: '',
    world: { objects: [] },
    diagram: 'sequenceDiagram',
  })
}
