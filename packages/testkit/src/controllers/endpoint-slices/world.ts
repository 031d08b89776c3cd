import { formatKey, type JsonObject, type Kind, type Manifest, type ManifestMetadata } from '@purekube/core'
import {
  EndpointSlice,
  HostedControlPlane,
  Machine,
  Service,
  VirtualMachine,
} from '@purekube/core/endpoint-slices'
import fc, { type Arbitrary } from 'fast-check'
import type { World } from '../../scenario/world.js'
import { CLUSTER, INGRESS, listerOf, MANAGED_BY, MANAGER, SERVICE, TENANT, wantedSlices } from './expected.js'

// The hosted cluster of `home` runs its VMs there, and that of `guest` mostly shares the namespace.
const [HOME, GUEST] = ['home', 'guest']
const TERMINATING = { deletionTimestamp: '2029-12-31T00:00:00Z', finalizers: ['example.com/hold'] }

/** Gives the usual value in five draws out of six, and shrinks towards it. */
const mostly = <T>(usual: T, ...rare: NoInfer<T>[]): Arbitrary<T> =>
  fc
    .noBias(fc.nat(6 * rare.length - 1))
    .map((n) => (n < 5 * rare.length ? usual : (rare[n - 5 * rare.length] as T)))

/** Gives the object in `times` draws out of ten, and otherwise `null`, which is also what it shrinks to. */
const sometimes = (times: number, object: Arbitrary<Manifest>): Arbitrary<Manifest | null> =>
  fc.oneof(
    { withCrossShrink: true },
    { arbitrary: fc.constant(null), weight: 10 - times },
    { arbitrary: object, weight: times },
  )

const manifest = (
  { apiVersion, kind }: Kind,
  metadata: ManifestMetadata,
  rest: JsonObject = {},
): Manifest => ({
  apiVersion,
  kind,
  metadata,
  ...rest,
})

const lifecycle = mostly<Partial<typeof TERMINATING>>({}, {}, TERMINATING)

// Each has an identifier of its own, so that no two ever claim one Service.
function hostedControlPlane(namespace: string, name: string, id: string): Arbitrary<Manifest> {
  const sharing = { credentials: { infraNamespace: HOME } }
  const elsewhere = { credentials: { infraNamespace: GUEST } }
  const platform = (more: JsonObject): JsonObject => ({
    type: 'KubeVirt',
    kubevirt: { generateID: id, ...more },
  })
  const usual = platform(namespace === HOME ? {} : sharing)
  return mostly(
    usual,
    platform(sharing),
    platform(elsewhere),
    { ...usual, type: 'AWS' },
    { type: 'KubeVirt' },
  ).map((platform) =>
    manifest(HostedControlPlane, { namespace, name, labels: { [CLUSTER]: id } }, { spec: { platform } }),
  )
}

const ADDRESSES = ['10.0.0.5', '10.0.0.6', 'fd00::5', '2001:0DB8:0:0:0:0:0:5', '::ffff:10.0.0.7']
const UNUSABLE = ['', '169.254.0.2', 'fe80::1', '010.0.0.1']

export const machineStatus: Arbitrary<JsonObject> = fc
  .tuple(
    mostly('Running', 'Provisioned', 'Deleting'),
    fc.array(fc.tuple(mostly('InternalIP', 'ExternalIP'), fc.constantFrom(...ADDRESSES, ...UNUSABLE)), {
      maxLength: 4,
    }),
  )
  .map(([phase, entries]) => ({ phase, addresses: entries.map(([type, address]) => ({ type, address })) }))

const machine = (namespace: string, name: string, vmName: string): Arbitrary<Manifest> =>
  fc
    .tuple(mostly<JsonObject>({ name: vmName }, { name: 'vm-1' }, {}), machineStatus, lifecycle)
    .map(([infrastructureRef, status, more]) =>
      manifest(Machine, { namespace, name, ...more }, { spec: { infrastructureRef }, status }),
    )

const vm = (name: string): Arbitrary<Manifest> =>
  lifecycle.map((more) => manifest(VirtualMachine, { namespace: HOME, name, uid: `uid-${name}`, ...more }))

const web = { name: 'web', protocol: 'TCP', port: 80, targetPort: 30080 }
const dns = { name: 'dns', protocol: 'UDP', port: 53, targetPort: 30053 }
const named = { name: 'named', protocol: 'TCP', port: 81, targetPort: 'http' }

export const servicePorts: Arbitrary<JsonObject[]> = mostly<JsonObject[]>(
  [web],
  [dns, named, web],
  [named],
  [{ port: 443 }],
)

export const tenantOf = (id: string): Record<string, string> => ({ [TENANT]: 'shop', [CLUSTER]: id })

const service = (name: string, labels: Arbitrary<Record<string, string>>): Arbitrary<Manifest> =>
  fc
    .tuple(
      labels,
      fc.constantFrom(['IPv4'], ['IPv4', 'IPv6'], ['IPv6']),
      servicePorts,
      mostly<JsonObject>({}, {}, { selector: { app: 'shop' } }),
    )
    .map(([labels, ipFamilies, ports, more]) => {
      const ipFamilyPolicy = ipFamilies.length > 1 ? 'RequireDualStack' : 'SingleStack'
      return manifest(
        Service,
        { namespace: HOME, name, labels },
        { spec: { ipFamilies, ipFamilyPolicy, ports, ...more } },
      )
    })

/** A slice that was there before: out of date, unlabelled, another manager's, or of the wrong type. */
const leftover: Arbitrary<Manifest> = fc
  .tuple(
    fc.constantFrom('a', 'a-b', 'lb', 'gone'),
    fc.constantFrom('c', 'b-c', 'gone'),
    mostly('ipv4', 'ipv6'),
    mostly('IPv4', 'IPv6'),
    mostly(MANAGER, '', 'someone-else'),
    mostly(true, false),
    mostly(HOME, GUEST),
    lifecycle,
  )
  .map(([service, machine, suffix, addressType, manager, labelled, namespace, more]) => {
    const labels = { [MANAGED_BY]: manager, [SERVICE]: labelled ? service : '' }
    const metadata = { namespace, name: `${service}-${machine}-${suffix}`, labels, ...more }
    return manifest(EndpointSlice, metadata, {
      addressType,
      ports: [{ name: 'old', protocol: 'TCP', port: 1 }],
    })
  })

// The Service `a` with the Machine `b-c`, and `a-b` with `c`, want slices of one name.
const inputs = fc.tuple(
  sometimes(8, hostedControlPlane(GUEST, 'hcp', 'two')),
  sometimes(9, hostedControlPlane(HOME, 'hcp', 'one')),
  sometimes(2, hostedControlPlane(HOME, 'spare', 'three')),
  sometimes(9, machine(HOME, 'c', 'vm-1')),
  sometimes(8, machine(HOME, 'b-c', 'vm-2')),
  sometimes(8, machine(GUEST, 'c', 'vm-3')),
  ...['vm-1', 'vm-2', 'vm-3'].map((name) => sometimes(9, vm(name))),
  sometimes(9, service('a', mostly(tenantOf('one'), tenantOf('two'), { [CLUSTER]: 'one' }))),
  sometimes(7, service('a-b', mostly(tenantOf('one'), tenantOf('two'), tenantOf('three')))),
  sometimes(8, service('lb', mostly(tenantOf('two'), tenantOf('one'), {}))),
  sometimes(7, service(`${INGRESS}one`, mostly({}, tenantOf('one')))),
)

/**
 * Up to three hosted clusters that share an infra namespace, with Machines, VMs and Services, slices that are
 * right already, and slices that are stale or someone else's. Some worlds configure `hostedControlPlane`.
 */
export const endpointSlicesWorld: Arbitrary<World> = fc
  .tuple(
    inputs,
    fc.array(leftover, { maxLength: 3 }),
    fc.constantFrom(0, 0, 1, 4),
    mostly<string | null>(null, HOME, GUEST),
  )
  .map(([drawn, leftovers, alreadyRight, namespace]) => {
    const objects = drawn.filter((object) => object !== null)
    const right = wantedSlices(listerOf(objects), undefined).slice(0, alreadyRight)
    const slices = new Map([...right, ...leftovers].map((slice) => [formatKey(slice.metadata), slice]))
    return {
      objects: [...objects, ...slices.values()],
      ...(namespace && { settings: { hostedControlPlane: { namespace, name: 'hcp' } } }),
    }
  })
