import { timestamp, type JsonObject } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import type { ApiRequest } from '../../engine/ports/api-server.js'

/** One candidate for one Lease. */
export interface Candidate {
  readonly namespace: string
  readonly name: string
  /** Must differ between processes. */
  readonly identity: string
  /** How long the others wait, after the last renewal that they saw. */
  readonly leaseSeconds: number
  /** How long a leader acts, after the start of its last renewal. */
  readonly renewSeconds: number
  /** The time between tries. */
  readonly retrySeconds: number
}

export const LEASES = { apiVersion: 'coordination.k8s.io/v1', plural: 'leases' }

export const specOf = (lease: JsonObject | undefined): JsonObject =>
  isRecord(lease?.spec) ? (lease.spec as JsonObject) : {}

/** Empty if no one holds the lease. */
export function holderOf(lease: JsonObject | undefined): string {
  const { holderIdentity } = specOf(lease)
  return typeof holderIdentity === 'string' ? holderIdentity : ''
}

export const secondsOf = (lease: JsonObject): number => Number(specOf(lease).leaseDurationSeconds ?? 0)

/** The server insists on six fractional digits. */
const microTime = (now: number): string => timestamp(now, { precision: 'microseconds' })

/** The lease's resourceVersion goes along, so of two racing writes only one lands. */
const update = ({ namespace, name }: Candidate, lease: JsonObject, spec: JsonObject): ApiRequest => ({
  ...LEASES,
  verb: 'update',
  namespace,
  name,
  body: { ...lease, spec: { ...specOf(lease), ...spec } },
})

export const read = ({ namespace, name }: Candidate): ApiRequest => ({
  ...LEASES,
  verb: 'get',
  namespace,
  name,
})

/** Creates, takes over or renews the lease. */
export function claim(candidate: Candidate, lease: JsonObject | undefined, now: number): ApiRequest {
  const { namespace, name, identity, leaseSeconds } = candidate
  const renewTime = microTime(now)
  const renewal = { holderIdentity: identity, leaseDurationSeconds: Math.ceil(leaseSeconds), renewTime }
  if (lease === undefined) {
    const spec = { ...renewal, acquireTime: renewTime, leaseTransitions: 0 }
    const body = { apiVersion: LEASES.apiVersion, kind: 'Lease', metadata: { namespace, name }, spec }
    return { ...LEASES, verb: 'create', namespace, body }
  }
  if (holderOf(lease) === identity) return update(candidate, lease, renewal)
  const leaseTransitions = Number(specOf(lease).leaseTransitions ?? 0) + 1
  return update(candidate, lease, { ...renewal, acquireTime: renewTime, leaseTransitions })
}

export const vacate = (candidate: Candidate, lease: JsonObject, now: number): ApiRequest =>
  update(candidate, lease, {
    holderIdentity: '',
    leaseDurationSeconds: 1,
    acquireTime: microTime(now),
    renewTime: microTime(now),
  })
