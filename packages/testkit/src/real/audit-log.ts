import { readFile } from 'node:fs/promises'
import { KUBELET_USER } from './users.js'

/** One request, as the API server's audit log recorded it. */
export interface AuditedRequest {
  /**
   * `admin` for the server's own methods, `controller`, or one of the `users` option. All of
   * kube-controller-manager is `garbage-collector`, and the stand-in kubelet is `purekube:kubelet`.
   */
  readonly user: string
  /** `get`, `list`, `watch`, `create`, `update`, `patch` or `delete`. */
  readonly verb: string
  /** The plural, such as `configmaps`. Absent from requests for no resource, such as discovery. */
  readonly resource?: string
  /** Such as `status`. */
  readonly subresource?: string
  /** Absent from cluster-wide requests. */
  readonly namespace?: string
  /** Absent from lists and watches. */
  readonly name?: string
  /** The HTTP status code of the reply. */
  readonly code: number
}

interface AuditEvent {
  readonly auditID: string
  readonly verb: string
  readonly user: { readonly username?: string }
  readonly objectRef?: Pick<AuditedRequest, 'resource' | 'subresource' | 'namespace' | 'name'>
  readonly responseStatus?: { readonly code: number }
}

export const AUDIT_POLICY = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [
    { level: 'None', users: ['system:apiserver'] },
    { level: 'None', users: [KUBELET_USER], verbs: ['get', 'list'] },
    { level: 'Metadata' },
  ],
}

export async function readAuditLog(path: string): Promise<AuditedRequest[]> {
  // A watch is logged when it starts and again when it ends.
  const requests = new Map<string, AuditedRequest>()
  // What follows the last line break is still being written.
  for (const line of (await readFile(path, 'utf8')).split('\n').slice(0, -1)) {
    const { auditID, verb, user, objectRef, responseStatus } = JSON.parse(line) as AuditEvent
    const { resource, subresource, namespace, name } = objectRef ?? {}
    const code = responseStatus?.code ?? 0
    requests.set(auditID, { user: user.username ?? '', verb, resource, subresource, namespace, name, code })
  }
  return [...requests.values()]
}
