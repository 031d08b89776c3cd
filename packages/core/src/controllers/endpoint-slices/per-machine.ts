import * as E from 'fp-ts/lib/Either.js'
import { lefts, rights } from 'fp-ts/lib/ReadonlyArray.js'
import { controller, ensure, fail, get, grants, independently, isTerminating, manages } from '../../index.js'
import { remove, tryGet } from '../../index.js'
import type { Controller, Key, Observation, Plan, Undecodable, Use } from '../../index.js'
import type { Family } from './addresses.js'
import { claimedServices, infraNamespaceOf, inputsOf, servedIn } from './hosted-clusters.js'
import { EndpointSlice, Machine, type Service, type VirtualMachine } from './kinds.js'
import { settings, type EndpointSlicesSettings } from './settings.js'
import { desiredSlice, isTaken, sliceName, vmOf, wantedFamilies } from './wanted.js'

/** One slice that a Machine should have, and the slice that has its name now. */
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
  /** The objects that do not decode. The slices that depend on them are missing from `wanted`. */
  readonly undecodable: readonly Undecodable[]
}

type Slices = E.Either<Undecodable, WantedSlice>[]

const NOTHING: MachineObserved = { wanted: [], undecodable: [] }

function* observe(key: Key, config: EndpointSlicesSettings): Observation<MachineObserved> {
  const hcp = yield* servedIn(key.namespace, config)
  const machine = hcp && (yield* get(Machine, key))
  if (!hcp || !machine) return NOTHING
  if (E.isLeft(hcp)) return { wanted: [], undecodable: [hcp.left] }
  const vm = yield* vmOf(machine, infraNamespaceOf(hcp.right))
  if (!vm) return NOTHING

  const slices: Slices = []
  for (const service of yield* claimedServices(hcp.right)) {
    if (E.isLeft(service)) slices.push(service)
    else slices.push(...(yield* slicesOf(service.right, machine, vm)))
  }
  return { wanted: rights(slices), undecodable: lefts(slices) }
}

/** Looks up each slice that a Service wants for a Machine. */
function* slicesOf(service: Service, machine: Machine, vm: VirtualMachine): Observation<Slices> {
  const slices: Slices = []
  for (const family of wantedFamilies(service, machine.metadata.name)) {
    const name = sliceName(service, machine.metadata.name, family)
    const found = yield* tryGet(EndpointSlice, { namespace: service.metadata.namespace, name })
    if (found && E.isLeft(found)) slices.push(found)
    else slices.push(E.right({ service, family, machine, vm, existing: found && found.right }))
  }
  return slices
}

const reconcile = ({ wanted, undecodable }: MachineObserved): Plan =>
  independently([...wanted.map(ensureSlice), ...undecodable.map(({ message }) => fail(message))])

function ensureSlice({ service, family, machine, vm, existing }: WantedSlice): Plan {
  if (existing && isTaken(existing, service)) return []
  // `addressType` is immutable, so the slice must go before a later reconcile can create it.
  if (existing && existing.addressType !== family)
    return isTerminating(existing) ? [] : [remove(EndpointSlice, existing, { ifUnchanged: true })]
  return ensure(EndpointSlice, existing, desiredSlice(service, machine, vm, family))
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
