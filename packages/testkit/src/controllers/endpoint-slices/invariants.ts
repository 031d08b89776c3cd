import assert from 'node:assert/strict'
import { flatten, formatKey, isTerminating, type Manifest } from '@purekube/core'
import { EndpointSlice, Machine, Service, VirtualMachine, type Family } from '@purekube/core/endpoint-slices'
import type { ClusterState, PlannedReconcile, Rules, Step } from '../../scenario/scenario.js'
import { canonical } from './addresses.js'
import { claims, infraNamespace, isManaged, isRight, listerOf, MANAGER, managerOf } from './expected.js'
import { qualifying, served, serviceOf, wantedSlices, type Lister } from './expected.js'

const present =
  (cluster: ClusterState): Lister =>
  (kind) =>
    cluster.list(kind)

/** Every version that objects have had. A stale cache may show any of them, and no other. */
const ever =
  (cluster: ClusterState): Lister =>
  (kind) => [...listerOf(cluster.history.flatMap(({ before }) => before ?? []))(kind), ...cluster.list(kind)]

interface Write {
  readonly cluster: ClusterState
  /** The slice as it was, unless this created it. */
  readonly before: EndpointSlice | undefined
  /** The slice as it is now, unless this deleted it. */
  readonly after: EndpointSlice | undefined
  readonly slice: EndpointSlice
}

const asSlice = (manifest: Manifest | null): EndpointSlice | undefined =>
  listerOf(manifest ? [manifest] : [])(EndpointSlice)[0]

const ofWrites =
  (rule: (write: Write) => boolean) =>
  (cluster: ClusterState, { change }: Step): boolean => {
    if (change?.actor !== 'controller') return true
    const [before, stored] = [asSlice(change.before), asSlice(change.after)]
    const slice = before ?? stored
    const deleted = before && stored && isTerminating(stored) && !isTerminating(before)
    return slice !== undefined && rule({ cluster, before, after: deleted ? undefined : stored, slice })
  }

/** Whether a slice is named for this Service and Machine. */
const isNamedFor = ({ metadata }: EndpointSlice, service: string | undefined, machine: Machine): boolean =>
  ['ipv4', 'ipv6'].some((family) => metadata.name === `${service}-${machine.metadata.name}-${family}`)

function hasExistedUnclaimed(cluster: ClusterState, namespace: string, name: string): boolean {
  const isIt = ({ metadata }: Service | Manifest): boolean =>
    metadata.namespace === namespace && metadata.name === name
  const went = cluster.history.some(
    ({ before, after }) => !after && before?.kind === Service.kind && isIt(before),
  )
  const versions = ever(cluster)(Service).filter(isIt)
  const hcps = qualifying(ever(cluster), cluster.world.settings)
  return versions.length > 0 && !went && !versions.some((one) => hcps.some((hcp) => claims(hcp, one)))
}

const inputsAreSteady = ({ history }: ClusterState): boolean =>
  history.every(({ before, after }) => (before ?? after)?.kind === EndpointSlice.kind)

export const invariants: Rules<[ClusterState, Step]> = {
  'only slices are written, and only in the infra namespace of a served cluster': ofWrites(
    ({ cluster, slice }) =>
      qualifying(ever(cluster), cluster.world.settings).some(
        (hcp) => infraNamespace(hcp) === slice.metadata.namespace,
      ),
  ),
  "another manager's slice is never written": ofWrites(
    ({ slice }) => (managerOf(slice) ?? MANAGER) === MANAGER,
  ),
  'the slice of a Service that has existed unclaimed is never written': ofWrites(
    ({ cluster, slice }) => !hasExistedUnclaimed(cluster, slice.metadata.namespace, serviceOf(slice) ?? ''),
  ),
  'only a wanted name leads to a write of an unmanaged slice': ofWrites(
    ({ cluster, slice }) =>
      isManaged(slice) ||
      ever(cluster)(Service).some(({ metadata }) =>
        ever(cluster)(Machine).some((one) => isNamedFor(slice, metadata.name, one)),
      ),
  ),
  'a written slice has at most one address, which is usable, and no port 0': ofWrites(({ after }) => {
    const { endpoints = [], ports = [], addressType } = after ?? {}
    const addresses = endpoints.flatMap((endpoint) => endpoint.addresses)
    const usable = addresses.every((address) => canonical(address, addressType as Family) === address)
    return addresses.length <= 1 && usable && ports.every(({ port }) => port)
  }),
  'an endpoint is ready only for a Machine that has been running': ofWrites(
    ({ cluster, after }) =>
      !after?.endpoints?.some(({ conditions }) => conditions?.ready !== false) ||
      ever(cluster)(Machine).some(
        (one) => isNamedFor(after, serviceOf(after), one) && one.status?.phase === 'Running',
      ),
  ),
  'a slice is written only for a VM that has been there and not being deleted': ofWrites(
    ({ cluster, after }) =>
      after === undefined ||
      ever(cluster)(VirtualMachine).some(
        (vm) => !isTerminating(vm) && vm.metadata.uid === after.metadata.ownerReferences?.[0]?.uid,
      ),
  ),
  'a slice that is right is never written while the inputs are steady': ofWrites(
    ({ cluster, before }) =>
      !before ||
      !inputsAreSteady(cluster) ||
      !isRight(before, wantedSlices(present(cluster), cluster.world.settings)),
  ),
}

export const plans: Rules<[PlannedReconcile]> = {
  'a plan writes to the infra cluster, each slice at most once, and under a full guard': ({ actions }) => {
    const writes = flatten(actions).filter((action) => 'target' in action)
    return (
      new Set(writes.map(({ target }) => formatKey(target))).size === writes.length &&
      writes.every((write) => write.target.cluster === 'infra') &&
      writes.every((write) => !('guard' in write) || (write.guard.uid && write.guard.resourceVersion))
    )
  },
}

export const atRest: Rules<[ClusterState]> = {
  'every wanted slice is right, unless its name is taken or a finalizer holds it': (cluster) => {
    const wanted = wantedSlices(present(cluster), cluster.world.settings)
    for (const one of wanted) {
      const slice = cluster.get(EndpointSlice, one.metadata)
      assert(slice, `${formatKey(one.metadata)} is missing`)
      const taken =
        (managerOf(slice) ?? MANAGER) !== MANAGER || (serviceOf(slice) ?? serviceOf(one)) !== serviceOf(one)
      const held = isTerminating(slice) && slice.addressType !== one.addressType
      assert(taken || held || isRight(slice, [one]), `${formatKey(one.metadata)} is not as wanted`)
    }
  },
  'no managed slice is left that is unwanted, or whose Service is gone': (cluster) => {
    const hcps = served(present(cluster), cluster.world.settings)
    const wanted = wantedSlices(present(cluster), cluster.world.settings)
    for (const slice of cluster.list(EndpointSlice)) {
      const { namespace } = slice.metadata
      if (!isManaged(slice) || isTerminating(slice) || !hcps.map(infraNamespace).includes(namespace)) continue
      const service = cluster.get(Service, { namespace, name: serviceOf(slice) ?? '' })
      assert(service, `${formatKey(slice.metadata)} names a Service that is gone`)
      const isWanted = wanted.some(
        (one) => formatKey(one.metadata) === formatKey(slice.metadata) && serviceOf(one) === serviceOf(slice),
      )
      assert(
        isWanted || !hcps.some((hcp) => claims(hcp, service)),
        `${formatKey(slice.metadata)} is not wanted`,
      )
    }
  },
  'from no slices and left alone, each slice takes one write': (cluster) =>
    cluster.world.objects.some(({ kind }) => kind === EndpointSlice.kind) ||
    cluster.history.some(({ actor }) => actor !== 'controller') ||
    cluster.history.length === cluster.list(EndpointSlice).length,
}
