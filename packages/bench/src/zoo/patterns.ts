import { check, CheckFailure, type CheckOptions } from '@purekube/testkit'
import { actThenRecord, createAndAlso, erasedEvidence } from './intermediate-states.js'
import { failureAsEmpty, repeatedCreate, unrecordedClaim } from './outside-systems.js'
import type { Pattern } from './pattern.js'
import { cleanUpByName, deadOwner, staleSpec } from './stale-views.js'
import { abandonedOperation, neverEqual, passingState } from './unobserved-states.js'

export const PATTERNS: readonly Pattern[] = [
  erasedEvidence,
  createAndAlso,
  actThenRecord,
  cleanUpByName,
  staleSpec,
  deadOwner,
  passingState,
  abandonedOperation,
  neverEqual,
  failureAsEmpty,
  repeatedCreate,
  unrecordedClaim,
]

/** Checks one twin of a pattern under the default faults and restarts onto an older view. */
export async function examine(
  pattern: Pattern,
  mended: boolean,
  effort: Pick<CheckOptions, 'seed' | 'runs' | 'replay'>,
): Promise<CheckFailure | undefined> {
  try {
    await check(pattern.controller(mended), {
      ...pattern.scenario,
      faults: { staleRestart: true },
      ...effort,
    })
    return undefined
  } catch (error) {
    if (error instanceof CheckFailure) return error
    throw error
  }
}
