import { disabledChild, foreignChild, labelsInSelector, removedAnnotation } from './edits.js'
import { lostRenewal, unwatchedTtl } from './expiry.js'
import { resetReplicas, respeltQuantity } from './fights.js'
import { actThenRecord, createAndAlso, erasedEvidence } from './intermediate-states.js'
import { listAcrossNamespaces, nameInLabel, sharedBinding, truncatedName } from './names.js'
import { blockedByOne, cleanUpJob } from './namespaces.js'
import { goneIsAnError, ignoredFailure, lateFinalizer } from './outside-clean-up.js'
import { failureAsEmpty, repeatedCreate, unrecordedClaim } from './outside-systems.js'
import type { Pattern } from './pattern.js'
import { alreadyExists, missedStarts } from './schedules.js'
import { cleanUpByName, deadOwner, staleCount, staleSpec } from './stale-views.js'
import { alreadySynced, readyTooEarly, restlessCondition } from './status.js'
import { formerReference, missingParent } from './stuck-finalizers.js'
import { abandonedOperation, neverEqual, passingState } from './unobserved-states.js'

/** A pattern's number is its place here, from 1, so add new ones at the end. */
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
  missingParent,
  formerReference,
  goneIsAnError,
  lateFinalizer,
  ignoredFailure,
  cleanUpJob,
  blockedByOne,
  removedAnnotation,
  disabledChild,
  foreignChild,
  labelsInSelector,
  nameInLabel,
  truncatedName,
  sharedBinding,
  listAcrossNamespaces,
  respeltQuantity,
  resetReplicas,
  restlessCondition,
  readyTooEarly,
  alreadySynced,
  unwatchedTtl,
  lostRenewal,
  missedStarts,
  alreadyExists,
  staleCount,
]

export function patternNumbered(number: number): Pattern {
  const pattern = PATTERNS[number - 1]
  if (pattern === undefined) throw new Error(`the patterns are numbered from 1 to ${PATTERNS.length}`)
  return pattern
}
