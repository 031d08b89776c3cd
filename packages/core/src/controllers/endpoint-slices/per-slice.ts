import { controller, get, isTerminating, remove, writes } from '../../index.js'
import type { Controller, Key, Observation, Plan, Use } from '../../index.js'
import { inputsOf, servedFrom } from './hosted-clusters.js'
import { EndpointSlice, Machine, Service, type HostedControlPlane } from './kinds.js'
import { MANAGED_BY_LABEL, MANAGER, SERVICE_LABEL } from './labels.js'
import { settings, type EndpointSlicesSettings } from './settings.js'
import { machineNameFor, vmOf } from './wanted.js'

/** What {@link perSlice} observes. It is `null` unless the slice is managed, and not being deleted already. */
export type SliceObserved = {
  /** The slice. */
  readonly slice: EndpointSlice
  /**
   * - `wanted`, `unwanted`: a served hosted cluster claims its Service, and wants this slice or does not.
   * - `orphaned`: it is in a served infra namespace, and the API server itself has no such Service.
   * - `foreign`: anything else. It may be another hosted cluster's.
   */
  readonly standing: 'wanted' | 'unwanted' | 'orphaned' | 'foreign'
} | null

function* observe(key: Key, config: EndpointSlicesSettings): Observation<SliceObserved> {
  const slice = yield* get(EndpointSlice, key)
  const name = slice?.metadata.labels?.[SERVICE_LABEL]
  if (!name || slice.metadata.labels[MANAGED_BY_LABEL] !== MANAGER || isTerminating(slice)) return null

  const serviceName = { namespace: key.namespace, name }
  const service = yield* get(Service, serviceName)
  const hcps = yield* servedFrom(key.namespace, config, service)
  if (hcps.length === 0) return { slice, standing: 'foreign' }
  if (service) return { slice, standing: (yield* isWanted(key, service, hcps)) ? 'wanted' : 'unwanted' }
  // The cache of Services can lag that of slices, and this slice can be another hosted cluster's.
  return { slice, standing: (yield* get(Service, serviceName, { fresh: true })) ? 'foreign' : 'orphaned' }
}

function* isWanted(slice: Key, service: Service, hcps: readonly HostedControlPlane[]): Observation<boolean> {
  const name = machineNameFor(service, slice.name)
  if (!name) return false
  for (const hcp of hcps) {
    const machine = yield* get(Machine, { namespace: hcp.metadata.namespace, name })
    if (machine && (yield* vmOf(machine, slice.namespace))) return true
  }
  return false
}

const reconcile = (observed: SliceObserved): Plan =>
  observed?.standing === 'unwanted' || observed?.standing === 'orphaned'
    ? [remove(EndpointSlice, observed.slice, { ifUnchanged: true })]
    : []

function uses(config: EndpointSlicesSettings): Use[] {
  const { inputs, infra } = inputsOf(config)
  return [...inputs, writes(EndpointSlice, ['delete'], infra)]
}

/** Deletes one managed slice when it is no longer wanted, or its Service is gone. */
export const perSlice: Controller<SliceObserved, EndpointSlicesSettings> = controller({
  name: 'slices',
  for: EndpointSlice,
  config: settings,
  uses,
  observe,
  reconcile,
})
