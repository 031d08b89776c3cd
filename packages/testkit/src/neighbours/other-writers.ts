import type { Kind, KubeObject, Manifest } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import { checkArgument, expects, type Expectation } from '@purekube/core/internal/model'
import type { Container, PodTemplateSpec } from '@purekube/core/kinds/core'
import type { Cluster } from '../scenario/scenario.js'
import { living } from './children.js'
import type { Neighbour } from './neighbour.js'

type WorkloadSpec = { readonly replicas?: number; readonly template?: PodTemplateSpec }

const KIND: Expectation = {
  expected: 'a kind, such as StatefulSet',
  is: (value) => isRecord(value) && 'plural' in value,
}

const COUNT: Expectation = {
  expected: 'a whole number, 0 or more',
  is: (value) => Number.isInteger(value) && Number(value) >= 0,
}

// The codec of the given kind may leave out the very fields that another writer changes.
const specOf = (manifest: Manifest | undefined): WorkloadSpec => (manifest?.spec ?? {}) as WorkloadSpec

const wholeOf = (cluster: Cluster, kind: Kind, { metadata }: KubeObject): Manifest | undefined =>
  cluster.manifests(kind).find((manifest) => manifest.metadata.uid === metadata.uid)

/**
 * Moves `spec.replicas` of each object of a kind towards a number, by one at a time. A function may give the number
 * for each object, or `undefined` to leave it alone. Like a HorizontalPodAutoscaler, it leaves 0 replicas alone too.
 */
export function autoscaler<T extends KubeObject>(
  kind: Kind<T>,
  replicas: number | ((object: T) => number | undefined),
): Neighbour {
  checkArgument('autoscaler', 'the kind', kind, KIND)
  if (typeof replicas !== 'function') checkArgument('autoscaler', 'the replicas', replicas, COUNT)
  return (cluster) => {
    for (const object of living(cluster, kind)) {
      const present = specOf(wholeOf(cluster, kind, object)).replicas ?? 1
      const wanted = (typeof replicas === 'function' ? replicas(object) : replicas) ?? present
      checkArgument('autoscaler', 'the replicas', wanted, COUNT)
      if (present === 0 || present === wanted) continue
      cluster.patch(kind, object.metadata, { spec: { replicas: present + Math.sign(wanted - present) } })
    }
  }
}

/**
 * Adds a container to `spec.template` of each object of a kind, such as StatefulSet, whenever none has its name.
 * The default container is named `sidecar`.
 */
export function sidecarInjector(
  kind: Kind,
  container: Container = { name: 'sidecar', image: 'images.example/sidecar:1' },
): Neighbour {
  checkArgument('sidecarInjector', 'the kind', kind, KIND)
  checkArgument('sidecarInjector', "the container's name", container.name, expects.string)
  return (cluster) => {
    for (const manifest of cluster.manifests(kind)) {
      const present = specOf(manifest).template?.spec?.containers
      if (!present || present.some(({ name }) => name === container.name)) continue
      const containers = [...present, container]
      cluster.patch(kind, manifest.metadata, { spec: { template: { spec: { containers } } } })
    }
  }
}
