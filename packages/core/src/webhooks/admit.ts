import { formatPath } from '../codec/project.js'
import { shapeOf } from '../codec/shape.js'
import { isList, isRecord, jsonEqual, member, setMember, type Json } from '../json.js'
import type { Manifest } from '../kubernetes/manifest.js'
import { withoutNulls } from '../kubernetes/merge-patch.js'
import type { Admission, AdmissionRequest, Problem } from '../model/admission.js'
import type { KubeObject } from '../model/kind.js'
import { typeName } from '../model/options.js'
import { BadResult, checkResult, failureOf, view } from './call.js'
import { unrounded } from './integers.js'
import { inside, overlay, type Place } from './overlay.js'

/** One request. Whoever asks has matched it against the operations and the selectors. */
export interface Review extends AdmissionRequest {
  /** In a deletion, the object that is to go. */
  readonly object: Manifest
  readonly oldObject?: Manifest
}

export interface Denial {
  /** 422 for an object that is invalid or does not decode, and 500 for a function that failed. */
  readonly code: 422 | 500
  readonly message: string
  readonly causes: readonly { readonly field?: string; readonly message: string }[]
}

export interface Verdict {
  /** The object as it goes on. It is the review's own if nothing changed. */
  readonly object: Manifest
  readonly warnings: readonly string[]
  readonly denial?: Denial
}

type Step = (object: KubeObject, old: KubeObject | undefined, request: AdmissionRequest) => Verdict

/** Answers for `mutate`. It never throws. */
export const mutateObject = (admission: Admission, review: Review): Verdict =>
  answer(admission, 'mutate', review, (seen, old, request) => {
    const changes: unknown = checkResult(admission.mutate?.(seen, old, request))
    if (!changes) return { object: review.object, warnings: [] }
    if (!isRecord(changes))
      throw new BadResult(`it must return an object of changes, not ${typeName(changes)}`)
    const top = { path: [], shape: shapeOf(admission.kind.codec) }
    const object = merge(review.object, seen, changes, top, review.object) as Manifest
    return { object: jsonEqual(object, review.object) ? review.object : object, warnings: [] }
  })

/** Answers for `validate`. It never throws. */
export const validateObject = (admission: Admission, review: Review): Verdict =>
  answer(admission, 'validate', review, (seen, old, request) => {
    const problems = problemsIn(checkResult(admission.validate?.(seen, old, request)))
    const warnings = problems.flatMap((one) => ('warning' in one ? [located(one.field, one.warning)] : []))
    const causes = problems.flatMap((one) =>
      'message' in one ? [{ field: one.field, message: one.message }] : [],
    )
    return { object: review.object, warnings, denial: causes.length > 0 ? invalid(causes) : undefined }
  })

function answer(admission: Admission, name: 'mutate' | 'validate', review: Review, step: Step): Verdict {
  const { kind } = admission
  const { object, oldObject, operation, userInfo, dryRun } = review
  const deny = (denial: Denial): Verdict => ({ object, warnings: [], denial })
  try {
    if (!admission[name] || (name === 'mutate' && operation === 'DELETE') || releasesFinalizer(review))
      return { object, warnings: [] }
    const seen = view(kind, object)
    if (seen._tag === 'Left') return deny(undecodable(seen.left.message, operation))
    // A write that mends an undecodable object must be able to pass.
    const old = oldObject && view(kind, oldObject)
    const verdict = step(seen.right, old?._tag === 'Right' ? old.right : undefined, {
      operation,
      userInfo,
      dryRun,
    })
    if (old?._tag !== 'Left' || name === 'mutate') return verdict
    const warning = `the stored object does not decode, so this one was validated as new: ${old.left.message}`
    return { ...verdict, warnings: [...verdict.warnings, warning] }
  } catch (thrown) {
    const message = `${name} of ${kind.kind} failed: ${failureOf(thrown, kind.sensitive)}`
    return deny({ code: 500, message, causes: [] })
  }
}

/** No rule may hold up a deletion that is under way, so an update that only drops finalizers is not reviewed. */
function releasesFinalizer({ operation, object, oldObject: old }: Review): boolean {
  if (operation !== 'UPDATE' || !old?.metadata.deletionTimestamp) return false
  const [before, after] = [old.metadata.finalizers ?? [], object.metadata.finalizers ?? []]
  const rest = (one: Manifest): unknown => ({
    ...one,
    metadata: {
      ...one.metadata,
      finalizers: undefined,
      managedFields: undefined,
      resourceVersion: undefined,
    },
  })
  return (
    after.length < before.length &&
    after.every((one) => before.includes(one)) &&
    jsonEqual(rest(old), rest(object))
  )
}

const located = (field: string | undefined, message: string): string =>
  field ? `${field}: ${message}` : message

const invalid = (causes: Denial['causes']): Denial => ({
  code: 422,
  message: causes.map(({ field, message }) => located(field, message)).join('; '),
  causes,
})

function undecodable(why: string, operation: Review['operation']): Denial {
  const advice = operation === 'DELETE' ? '. Mend it first, and then delete it' : ''
  return invalid([{ message: `the object does not decode: ${why}${advice}` }])
}

function problemsIn(result: unknown): Problem[] {
  if (!isList(result)) throw new BadResult(`it must return a list of problems, not ${typeName(result)}`)
  return result.filter(Boolean).map((one) => {
    const { field, message, warning } = isRecord(one) ? one : ({} as Record<string, unknown>)
    if (field === undefined || typeof field === 'string') {
      if (typeof message === 'string') return { field, message }
      if (typeof warning === 'string') return { field, warning }
    }
    throw new BadResult('each problem must be { field, message } or { field, warning }, with strings in it')
  })
}

function refuseUnseenList(whole: unknown, seen: unknown, { path }: Place): void {
  if (isList(whole) && whole.length > 0 && seen === undefined)
    throw new BadResult(`it would replace the list ${formatPath(path)}, which the codec does not declare`)
}

/** A merge patch, in which the items of a list keep what `mutate` did not see of them. */
function merge(whole: unknown, seen: unknown, change: unknown, place: Place, root: Manifest): unknown {
  if (isList(change)) {
    // Items are told apart by identity first, so only those that are new or edited are copied.
    const known = new Set(isList(seen) ? seen : [])
    const items = change.map((item) => (known.has(item) ? item : withoutNulls(item as Json)))
    return unrounded(overlay(whole ?? seen, seen, items, place, refuseUnseenList), root)
  }
  if (!isRecord(change)) return change === seen && whole !== undefined ? whole : unrounded(change, root)
  const result = isRecord(whole) ? { ...whole } : {}
  for (const [name, value] of Object.entries(change)) {
    const before = isRecord(seen) ? member(seen, name) : undefined
    // Spreading the metadata of a new object must not write what stands in for its uid.
    const isStandIn = value === '' && before === '' && jsonEqual(place.path, ['metadata'])
    if (value === null) delete result[name]
    else if (value !== undefined && !isStandIn)
      setMember(result, name, merge(member(result, name), before, value, inside(place, name), root))
  }
  return result
}
