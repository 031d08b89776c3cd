import * as E from 'fp-ts/lib/Either.js'
import { reads, tryGet, tryList } from '../../index.js'
import type { Observation, Undecodable, Use, UseOptions } from '../../index.js'
import { HostedControlPlane, Machine, Service, VirtualMachine } from './kinds.js'
import { CLUSTER_LABEL } from './labels.js'
import type { EndpointSlicesSettings } from './settings.js'

type Candidate = E.Either<Undecodable, HostedControlPlane>

/** `undefined` for a hosted cluster that does not run on KubeVirt. */
export const infraNamespaceOf = (hcp: HostedControlPlane): string | undefined =>
  HostedControlPlane.indexes.infraNamespace(hcp)[0]

export const ingressServiceOf = (hcp: HostedControlPlane): string =>
  `default-ingress-passthrough-service-${hcp.spec?.platform.kubevirt?.generateID ?? ''}`

export const clusterNameOf = (hcp: HostedControlPlane): string => hcp.metadata.labels?.[CLUSTER_LABEL] ?? ''

/** Whether a Service of the infra namespace is this hosted cluster's. */
export const claims = (hcp: HostedControlPlane, service: Service): boolean =>
  Service.indexes.tenantOf(service)[0] === clusterNameOf(hcp) ||
  service.metadata.name === ingressServiceOf(hcp)

const mayQualify = (one: Candidate): boolean => E.isLeft(one) || infraNamespaceOf(one.right) !== undefined

/** The HostedControlPlane that is served in a namespace. It is a `Left` when an undecodable one might be. */
export function* servedIn(
  namespace: string,
  { hostedControlPlane: only }: EndpointSlicesSettings,
): Observation<Candidate | null> {
  if (only === undefined) return (yield* tryList(HostedControlPlane, { namespace })).find(mayQualify) ?? null
  const found = only.namespace === namespace ? yield* tryGet(HostedControlPlane, only) : null
  return found && mayQualify(found) ? found : null
}

/** Those of some candidates that are sure to be served, and that pass a test. */
function* servedAmong(
  candidates: readonly Candidate[],
  settings: EndpointSlicesSettings,
  test: (hcp: HostedControlPlane) => boolean,
): Observation<HostedControlPlane[]> {
  const served: HostedControlPlane[] = []
  for (const one of candidates) {
    if (E.isLeft(one) || !test(one.right)) continue
    const { namespace, name } = one.right.metadata
    const first = yield* servedIn(namespace, settings)
    if (first && E.isRight(first) && first.right.metadata.name === name) served.push(one.right)
  }
  return served
}

/** The served HostedControlPlanes that have this infra namespace and, where one is given, claim the Service. */
export function* servedFrom(
  infraNamespace: string,
  settings: EndpointSlicesSettings,
  service: Service | null,
): Observation<HostedControlPlane[]> {
  const candidates = yield* tryList(HostedControlPlane, { index: ['infraNamespace', infraNamespace] })
  return yield* servedAmong(candidates, settings, (hcp) => service === null || claims(hcp, service))
}

/** What both controllers read, and the namespaces that they work in. */
export function inputsOf(settings: EndpointSlicesSettings): { inputs: Use[]; infra: UseOptions } {
  const only = settings.hostedControlPlane
  const main = only ? { namespaces: [only.namespace] } : {}
  const infra = {
    *namespaces(): Observation<string[]> {
      const served = yield* servedAmong(yield* tryList(HostedControlPlane), settings, () => true)
      return served.flatMap(HostedControlPlane.indexes.infraNamespace)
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
