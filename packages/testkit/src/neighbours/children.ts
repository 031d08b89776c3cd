import { InputError } from '@purekube/adapter'
import { applyMergePatch, controllerReference, digest, isControlledBy } from '@purekube/core'
import { isTerminating, jsonEqual, matchesSelector } from '@purekube/core'
import type { JsonObject, Kind, KubeObject, LabelSelector, Manifest } from '@purekube/core'
import type { PodTemplateSpec } from '@purekube/core/kinds/core'
import type { Cluster } from '../scenario/scenario.js'
import { NODE } from './node.js'

const MAX_PODS = 100

type Workload = KubeObject & { readonly spec?: { readonly selector?: LabelSelector } }

/** The objects of a kind that are not being deleted. */
export const living = <T extends KubeObject>(cluster: Cluster, kind: Kind<T>): T[] =>
  cluster.list(kind).filter((object) => !isTerminating(object))

/** Patches a status. Most turns have nothing new to say, and a request costs far more than a comparison. */
export function report(
  cluster: Cluster,
  kind: Kind,
  { metadata, status }: KubeObject & { readonly status?: JsonObject },
  patch: JsonObject,
): void {
  if (!jsonEqual(status, applyMergePatch(status ?? {}, patch))) cluster.patchStatus(kind, metadata, patch)
}

/** A count in a status, where the server leaves a zero out. */
export const unlessZero = (count: number): number | null => (count > 0 ? count : null)

export const hashOf = (template: PodTemplateSpec): string => digest(template).slice(0, 10)

/** How many Pods a workload asks for. A drawn number can be too great ever to finish. */
export function podCount(kind: Kind, { metadata }: KubeObject, count = 1): number {
  if (count <= MAX_PODS) return Math.max(count, 0)
  throw new InputError(
    `${kind.kind} ${metadata.name} asks for ${count} Pods, and a neighbour runs at most ${MAX_PODS}: draw fewer`,
  )
}

/** What a workload controls, after it has adopted the orphans that its selector matches. */
export function childrenOf<T extends KubeObject>(
  cluster: Cluster,
  ownerKind: Kind,
  owner: Workload,
  kind: Kind<T>,
  mayAdopt: (orphan: T) => boolean = () => true,
): T[] {
  const selector = owner.spec?.selector
  for (const child of living(cluster, kind)) {
    const { namespace, labels, ownerReferences = [] } = child.metadata
    if (namespace !== owner.metadata.namespace || ownerReferences.some((one) => one.controller)) continue
    if (!selector || !matchesSelector(selector, labels) || !mayAdopt(child)) continue
    const owners = [...ownerReferences, controllerReference(ownerKind, owner)]
    cluster.patch(kind, child.metadata, { metadata: { ownerReferences: owners } })
  }
  return cluster.list(kind).filter((child) => isControlledBy(child, owner))
}

/** The metadata of a new child. */
export const childMetadata = (ownerKind: Kind, owner: KubeObject, name: string): Manifest['metadata'] => ({
  name,
  namespace: owner.metadata.namespace,
  ownerReferences: [controllerReference(ownerKind, owner)],
})

export function podFrom(
  template: PodTemplateSpec,
  metadata: Manifest['metadata'],
  labels: Readonly<Record<string, string>> = {},
  spec: JsonObject = {},
): Manifest {
  const { annotations, finalizers } = template.metadata ?? {}
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { ...metadata, annotations, finalizers, labels: { ...template.metadata?.labels, ...labels } },
    // There is no scheduler, and a patch cannot give a Pod its node.
    spec: { nodeName: NODE, ...template.spec, ...spec },
  }
}

/** Names like those that `generateName` gives, but the same in every run. */
export function freeNames(prefix: string, taken: readonly KubeObject[], count: number): string[] {
  const used = new Set(taken.map(({ metadata }) => metadata.name))
  const names: string[] = []
  for (let attempt = 0; names.length < count; attempt++) {
    const name = `${prefix}-`.slice(0, 58) + digest([prefix, attempt]).slice(0, 5)
    if (!used.has(name)) names.push(name)
  }
  return names
}
