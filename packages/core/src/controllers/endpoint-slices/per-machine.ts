import * as E from 'fp-ts/lib/Either.js'
import { controller, ensure, fail, get, grants, independently, isTerminating, manages } from '../../index.js'
import { remove, tryGet, tryList } from '../../index.js'
import type { Controller, Key, Observation, Plan, Undecodable, Use } from '../../index.js'
import type { Family } from './addresses.js'
import { clusterNameOf, infraNamespaceOf, ingressServiceOf, inputsOf, servedIn } from './hosted-clusters.js'
import { EndpointSlice, Machine, Service, type HostedControlPlane, type VirtualMachine } from './kinds.js'
import { MANAGED_BY_LABEL, MANAGER, SERVICE_LABEL } from './labels.js'
import { settings, type EndpointSlicesSettings } from './settings.js'
import { sliceName, vmOf, wantedFamilies, wantedSlice } from './wanted.js'

/** One slice that a Machine should have, and what has its name at present. */
export interface WantedSlice {
  /** The Service that it is for. */
  readonly service: Service
  /** The family that it is for. */
  readonly family: Family
  /** The Machine that it leads to. */
  readonly machine: Machine
  /** Its owner. */
  readonly vm: VirtualMachine
  /** What holds the name now. It may be someone else's. */
  readonly existing: EndpointSlice | null
}

/** What {@link perMachine} observes. */
export interface MachineObserved {
  /** It is empty for a Machine that is gone, has no VM, or belongs to no served HostedControlPlane. */
  readonly wanted: readonly WantedSlice[]
  /** The objects for whose sake slices may be missing from `wanted`. */
  readonly undecodable: readonly Undecodable[]
}

const NOTHING: MachineObserved = { wanted: [], undecodable: [] }

function* observe(key: Key, config: EndpointSlicesSettings): Observation<MachineObserved> {
  const hcp = yield* servedIn(key.namespace, config)
  const machine = hcp && (yield* get(Machine, key))
  if (!hcp || !machine) return NOTHING
  if (E.isLeft(hcp)) return { wanted: [], undecodable: [hcp.left] }
  const namespace = infraNamespaceOf(hcp.right) as string
  const vm = yield* vmOf(machine, namespace)
  if (!vm) return NOTHING

  const wanted: WantedSlice[] = []
  const undecodable: Undecodable[] = []
  for (const claimed of yield* claimedServices(hcp.right, namespace)) {
    if (E.isLeft(claimed)) {
      undecodable.push(claimed.left)
      continue
    }
    const service = claimed.right
    for (const family of wantedFamilies(service, key.name)) {
      const found = yield* tryGet(EndpointSlice, { namespace, name: sliceName(service, key.name, family) })
      if (found && E.isLeft(found)) undecodable.push(found.left)
      else wanted.push({ service, family, machine, vm, existing: found && found.right })
    }
  }
  return { wanted, undecodable }
}

function* claimedServices(
  hcp: HostedControlPlane,
  namespace: string,
): Observation<readonly E.Either<Undecodable, Service>[]> {
  const name = ingressServiceOf(hcp)
  const ingress = yield* tryGet(Service, { namespace, name })
  const tenants = yield* tryList(Service, { namespace, index: ['tenantOf', clusterNameOf(hcp)] })
  if (ingress === null) return tenants
  return [ingress, ...tenants.filter((one) => (E.isLeft(one) ? one.left : one.right.metadata).name !== name)]
}

const reconcile = ({ wanted, undecodable }: MachineObserved): Plan =>
  independently([...wanted.map(provide), ...undecodable.map(({ message }) => fail(message))])

function provide({ service, family, machine, vm, existing }: WantedSlice): Plan {
  if (existing && isTaken(existing, service)) return []
  // `addressType` is immutable, so the slice must go before a later pass can create it.
  if (existing && existing.addressType !== family)
    return isTerminating(existing) ? [] : [remove(EndpointSlice, existing, { ifUnchanged: true })]
  return ensure(EndpointSlice, existing, wantedSlice(service, machine, vm, family))
}

function isTaken({ metadata: { labels = {} } }: EndpointSlice, service: Service): boolean {
  const differs = (label: string, value: string): boolean => Boolean(labels[label]) && labels[label] !== value
  return differs(MANAGED_BY_LABEL, MANAGER) || differs(SERVICE_LABEL, service.metadata.name)
}

function uses(config: EndpointSlicesSettings): Use[] {
  const { inputs, infra } = inputsOf(config)
  const where = { ...infra, cluster: 'infra' }
  return [
    ...inputs,
    manages(EndpointSlice, infra),
    // OpenShift's admission asks for these: for addresses in the pod network, and for `blockOwnerDeletion`.
    grants(
      { apiGroups: ['discovery.k8s.io'], resources: ['endpointslices/restricted'], verbs: ['create'] },
      where,
    ),
    grants(
      { apiGroups: ['kubevirt.io'], resources: ['virtualmachines/finalizers'], verbs: ['update'] },
      where,
    ),
  ]
}

/** Creates and repairs the slices that one Machine should have. */
export const perMachine: Controller<MachineObserved, EndpointSlicesSettings> = controller({
  name: 'machines',
  for: Machine,
  config: settings,
  uses,
  observe,
  reconcile,
})
