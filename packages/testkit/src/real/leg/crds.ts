import { apiGroup, digest, type Manifest } from '@purekube/core'
import { deriveCrds, isBuiltIn } from '@purekube/core/internal/shapes'
import type { Simulation } from '../../simulation/simulation.js'
import type { RealApiServer } from '../api-server.js'
import { byResource, isCrd, resourceOf, typesIn, type Versions } from './resources.js'

/** Marks a CRD that a check has installed, and says which. */
const INSTALLED = 'testkit.purekube/spec'

/** Takes any content, as the embedded cluster does for a kind whose CRD it has not been given. */
function permissiveCrd(versions: Versions): Manifest {
  const [{ apiVersion, kind, plural, scope }] = versions
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: {
      name: resourceOf(versions[0]),
      // Without this, the server takes no CRD in a group under k8s.io.
      annotations: { 'api-approved.kubernetes.io': 'unapproved, for a test' },
    },
    spec: {
      group: apiGroup(apiVersion),
      names: { kind, plural },
      scope,
      versions: versions.map((type, i) => ({
        name: type.apiVersion.split('/').at(-1),
        served: true,
        storage: i === 0,
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
        subresources: type.statusSubresource ? { status: {} } : {},
      })),
    },
  }
}

/** A CRD for each custom kind of some simulations: the given one, or else the derived one, or else a permissive one. */
export function crdsFor(simulations: readonly Simulation[], given: readonly Manifest[] = []): Manifest[] {
  const uses = simulations.flatMap(({ loops }) => loops.flatMap((loop) => loop.uses))
  const custom = byResource(simulations.flatMap(typesIn)).filter(([type]) => !isBuiltIn(type))
  const all = [
    ...custom.map(permissiveCrd),
    ...deriveCrds(uses, { own: true }),
    ...given,
    ...simulations.flatMap(({ outside }) => outside.world.objects.filter(isCrd)),
  ]
  return [...new Map(all.map((crd) => [crd.metadata.name, marked(crd)])).values()]
}

const marked = ({ metadata, ...crd }: Manifest): Manifest => ({
  ...crd,
  metadata: { ...metadata, annotations: { ...metadata.annotations, [INSTALLED]: digest(crd.spec ?? {}) } },
})

/** Installs what a server lacks, and replaces what an earlier check left. The server's own CRDs stay. */
export async function provideCrds(server: RealApiServer, crds: readonly Manifest[]): Promise<void> {
  const needed: Manifest[] = []
  for (const crd of crds) {
    const found = await server.get(crd)
    const [installed, wanted] = [found, crd].map((one) => one?.metadata.annotations?.[INSTALLED])
    const isOutdated = installed !== undefined && installed !== wanted
    if (isOutdated) await server.patch(crd, { metadata: { annotations: { [INSTALLED]: wanted } } })
    if (isOutdated || !found) needed.push(crd)
  }
  if (needed.length > 0) await server.installCrds(needed)
}
