import { rights } from 'fp-ts/lib/ReadonlyArray.js'
import { controller, get, isTerminating, remove, tryList, writes } from '../../index.js'
import type { Controller, Key, Observation, Plan, Use } from '../../index.js'
import { claims, inputsOf, servedAmong } from './hosted-clusters.js'
import { EndpointSlice, HostedControlPlane, Machine, Service } from './kinds.js'
import { MANAGED_BY_LABEL, MANAGER, SERVICE_LABEL } from './labels.js'
import { settings, type EndpointSlicesSettings } from './settings.js'
import { machineNameFor, vmOf } from './wanted.js'

/** What {@link perSlice} observes. It is `null` if the slice is absent, not managed, or being deleted. */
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

type Standing = NonNullable<SliceObserved>['standing']

function* observe(key: Key, config: EndpointSlicesSettings): Observation<SliceObserved> {
  const slice = yield* get(EndpointSlice, key)
  if (!slice || !isManaged(slice) || isTerminating(slice)) return null
  const service = yield* get(Service, serviceOf(slice))
  const hcps = rights(yield* tryList(HostedControlPlane, { index: ['infraNamespace', key.namespace] }))
  const served = yield* servedAmong(service ? hcps.filter((hcp) => claims(hcp, service)) : hcps, config)
  const claimed = service !== null && served.length > 0
  const wanted = claimed && (yield* isWanted(key, service, served))
  // The cache of Services can lag that of slices, and this slice can be another hosted cluster's.
  const orphaned = !service && served.length > 0 && !(yield* get(Service, serviceOf(slice), { fresh: true }))
  return { slice, standing: standingOf(claimed, wanted, orphaned) }
}

function standingOf(claimed: boolean, wanted: boolean, orphaned: boolean): Standing {
  if (claimed) return wanted ? 'wanted' : 'unwanted'
  return orphaned ? 'orphaned' : 'foreign'
}

const serviceOf = ({ metadata }: EndpointSlice): Key => ({
  namespace: metadata.namespace,
  name: metadata.labels?.[SERVICE_LABEL] ?? '',
})

const isManaged = (slice: EndpointSlice): boolean =>
  slice.metadata.labels?.[MANAGED_BY_LABEL] === MANAGER && serviceOf(slice).name !== ''

/** Whether the slice is named for a Machine that one of these hosted clusters has, and that has a VM. */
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
