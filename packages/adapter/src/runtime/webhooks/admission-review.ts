import { apiGroup, type Admission, type Manifest } from '@purekube/core'
import { isList, isRecord } from '@purekube/core/internal/json'
import { mutateObject, validateObject, type Denial, type Review } from '@purekube/core/internal/webhooks'
import { stringifyExactly } from './exact-json.js'
import { jsonPatch } from './json-patch.js'
import { Refusal } from './limits.js'
import type { Phase } from './paths.js'
import { isObject, requestIn, type Answer, type Request } from './review.js'

const TYPE = { apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview' }

export function answerAdmission(admission: Admission, phase: Phase, body: unknown): Answer {
  const request = requestIn(body, TYPE)
  const { uid } = request
  if (typeof request.operation !== 'string') throw new Refusal(400, 'the request lacks its operation')
  const operation = admission.operations.find((one) => one === request.operation)
  if (operation === undefined) return { json: JSON.stringify({ ...TYPE, response: { uid, allowed: true } }) }

  const review = reviewOf(admission, operation, request)
  const { object, warnings, denial } = (phase === 'mutate' ? mutateObject : validateObject)(admission, review)
  const patch = object === review.object ? undefined : stringifyExactly(jsonPatch(review.object, object))
  const response = {
    uid,
    allowed: denial === undefined,
    status: denial && statusOf(denial, object),
    // The API server drops a warning that is not one line.
    warnings: warnings.length > 0 ? warnings.map((one) => one.replace(/\p{Cc}+/gu, ' ')) : undefined,
    patchType: patch && 'JSONPatch',
    patch: patch && Buffer.from(patch).toString('base64'),
  }
  return {
    json: JSON.stringify({ ...TYPE, response }),
    failure: denial?.code === 500 ? denial.message : undefined,
  }
}

function reviewOf({ kind }: Admission, operation: Review['operation'], request: Request): Review {
  const objectAt = (name: 'object' | 'oldObject'): Manifest => {
    const found = request[name]
    if (
      isObject(found) &&
      found.kind === kind.kind &&
      apiGroup(found.apiVersion) === apiGroup(kind.apiVersion)
    )
      return found
    throw new Refusal(400, `request.${name} must be a ${kind.kind}`)
  }
  const user = isRecord(request.userInfo) ? request.userInfo : {}
  const username = typeof user.username === 'string' ? user.username : ''
  return {
    operation,
    object: objectAt(operation === 'DELETE' ? 'oldObject' : 'object'),
    oldObject: operation === 'CREATE' ? undefined : objectAt('oldObject'),
    userInfo: { ...user, username, groups: isList(user.groups) ? user.groups.map(String) : [] },
    dryRun: request.dryRun === true,
  }
}

function statusOf({ code, message, causes }: Denial, { apiVersion, kind, metadata }: Manifest): object {
  if (code === 500) return { code, reason: 'InternalError', message }
  // Given details, kubectl prints those alone, each after its field.
  const details = causes.every(({ field }) => field)
    ? {
        group: apiGroup(apiVersion),
        kind,
        name: String(metadata.name ?? ''),
        causes: causes.map((cause) => ({ ...cause, reason: 'FieldValueInvalid' })),
      }
    : undefined
  return { code, reason: 'Invalid', message, details }
}
