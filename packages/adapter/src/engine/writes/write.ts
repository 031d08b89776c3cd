import type { Guard, JsonObject, Kind } from '@purekube/core'
import { hasCode, isOutage, type ApiError, type ApiRequest } from '../ports/api-server.js'
import type { Write } from '../reconcile/decide.js'
import { SUCCESS, type Outcome } from '../reconcile/execute.js'

/** The guard to send: the observed one, or what an earlier write of the same plan returned. */
export function guardFor(write: Write, earlier: Guard | undefined): Guard {
  if (write.type === 'create') return {}
  if (earlier === undefined) return write.guard
  return write.type === 'delete' && write.guard.resourceVersion === undefined ? { uid: earlier.uid } : earlier
}

export function requestFor(write: Write, { apiVersion, plural }: Kind, guard: Guard): ApiRequest {
  const { namespace, name } = write.target
  if (write.type === 'create') return { apiVersion, plural, namespace, verb: 'create', body: write.object }
  if (write.type === 'delete')
    return { apiVersion, plural, namespace, verb: 'delete', name, preconditions: guard }
  const body = { ...write.patch, metadata: { ...(write.patch.metadata as JsonObject | undefined), ...guard } }
  const subresource = write.type === 'patchStatus' ? 'status' : undefined
  return { apiVersion, plural, namespace, verb: 'patch', name, subresource, body }
}

export function outcomeOf(write: Write, kind: Kind, error: ApiError): Outcome {
  if (write.type === 'delete' && hasCode(error, 404)) return SUCCESS
  // A create that gets 404 lacks its namespace or CRD, which no new look at the cache will mend.
  const conflict = hasCode(error, 409) || (write.type !== 'create' && hasCode(error, 404))
  const message = kind.sensitive ? withoutContent(error) : error.message
  return conflict ? { type: 'conflict', message } : { type: 'failure', message, outage: isOutage(error) }
}

// Validation and admission quote the values that they refuse. RBAC's own refusal is safe, and names the fix.
function withoutContent(error: ApiError): string {
  if (error.type === 'network' || /is forbidden: User "[^"]*" cannot \w+ resource/.test(error.message))
    return error.message
  const field = /^\S+ "[^"]*" is invalid: \[?([\w.]+)/.exec(error.message)?.[1]
  return `${error.code} ${error.reason}${field ? ` at ${field}` : ''} (the message is withheld, since the kind is sensitive)`
}
