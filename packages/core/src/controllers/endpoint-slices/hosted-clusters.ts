import * as E from 'fp-ts/lib/Either.js'
import { rights } from 'fp-ts/lib/ReadonlyArray.js'
import { reads, tryGet, tryList } from '../../index.js'
import type { Observation, Undecodable, Use, UseOptions } from '../../index.js'
import { HostedControlPlane, Machine, Service, VirtualMachine } from './kinds.js'
import { CLUSTER_LABEL } from './labels.js'
import type { EndpointSlicesSettings } from './settings.js'

type OrUndecodable<T> = E.Either<Undecodable, T>

const runsOnKubeVirt = (hcp: HostedControlPlane): boolean =>
  HostedControlPlane.indexes.infraNamespace(hcp).length > 0

/** Empty for a hosted cluster that does not run on KubeVirt. */
export const infraNamespaceOf = (hcp: HostedControlPlane): string =>
  HostedControlPlane.indexes.infraNamespace(hcp)[0] ?? ''

const ingressServiceOf = (hcp: HostedControlPlane): string =>
  `default-ingress-passthrough-service-${hcp.spec?.platform.kubevirt?.generateID ?? ''}`

const clusterNameOf = (hcp: HostedControlPlane): string => hcp.metadata.labels?.[CLUSTER_LABEL] ?? ''

/** Whether a Service of the infra namespace is this hosted cluster's. */
export const claims = (hcp: HostedControlPlane, service: Service): boolean =>
  Service.indexes.tenantOf(service)[0] === clusterNameOf(hcp) ||
  service.metadata.name === ingressServiceOf(hcp)

/** The Services that a hosted cluster claims: its ingress Service, and then its tenant Services. */
export function* claimedServices(hcp: HostedControlPlane): Observation<readonly OrUndecodable<Service>[]> {
  const namespace = infraNamespaceOf(hcp)
  const ingress = yield* tryGet(Service, { namespace, name: ingressServiceOf(hcp) })
  const tenants = yield* tryList(Service, { namespace, index: ['tenantOf', clusterNameOf(hcp)] })
  return ingress ? [ingress, ...tenants.filter((tenant) => nameOf(tenant) !== nameOf(ingress))] : tenants
}

const nameOf = (service: OrUndecodable<Service>): string =>
  E.isLeft(service) ? service.left.name : service.right.metadata.name

/** The HostedControlPlane that is served in a namespace: the first that runs on KubeVirt, or may do so. */
export function* servedIn(
  namespace: string,
  { hostedControlPlane: only }: EndpointSlicesSettings,
): Observation<OrUndecodable<HostedControlPlane> | undefined> {
  if (only && only.namespace !== namespace) return undefined
  const hcps = only
    ? [yield* tryGet(HostedControlPlane, only)]
    : yield* tryList(HostedControlPlane, { namespace })
  return hcps.filter((hcp) => hcp !== null).find((hcp) => E.isLeft(hcp) || runsOnKubeVirt(hcp.right))
}

/** Those of some HostedControlPlanes that are served. An undecodable one that comes first rules out the rest. */
export function* servedAmong(
  hcps: readonly HostedControlPlane[],
  settings: EndpointSlicesSettings,
): Observation<HostedControlPlane[]> {
  const served: HostedControlPlane[] = []
  for (const hcp of hcps) {
    const first = yield* servedIn(hcp.metadata.namespace, settings)
    if (first && E.isRight(first) && first.right.metadata.name === hcp.metadata.name) served.push(hcp)
  }
  return served
}

/** What both controllers read, and the infra namespaces that they work in. */
export function inputsOf(settings: EndpointSlicesSettings): { inputs: Use[]; infra: UseOptions } {
  const only = settings.hostedControlPlane
  const main = only ? { namespaces: [only.namespace] } : {}
  const infra = {
    *namespaces(): Observation<string[]> {
      const hcps = rights(yield* tryList(HostedControlPlane))
      return (yield* servedAmong(hcps, settings)).map(infraNamespaceOf)
    },
  }
  const inputs = [
    reads(HostedControlPlane, main),
    reads(Machine, main),
    reads(VirtualMachine, infra),
    reads(Service, infra),
  ]
  return { inputs, infra }
}
