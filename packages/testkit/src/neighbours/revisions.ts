import { jsonEqual, type ObjectOf } from '@purekube/core'
import { ControllerRevision, StatefulSet } from '@purekube/core/kinds/apps'
import type { PodTemplateSpec } from '@purekube/core/kinds/core'
import type { Cluster } from '../scenario/scenario.js'
import { childMetadata, childrenOf, hashOf } from './children.js'

export interface Revision {
  readonly name: string
  readonly template: PodTemplateSpec
}

type RevisionData = { readonly spec?: { readonly template?: PodTemplateSpec & { readonly $patch?: string } } }

/** The revision that a StatefulSet rolls from, and the one that it rolls to, which is recorded if it is new. */
export function revisionsOf(
  cluster: Cluster,
  set: ObjectOf<typeof StatefulSet>,
  template: PodTemplateSpec,
): { current: Revision; update: Revision } {
  const stored = childrenOf(cluster, StatefulSet, set, ControllerRevision)
  const history = stored.map(({ metadata, data }): Revision => {
    const { $patch: _patch, ...recorded } = (data as RevisionData | undefined)?.spec?.template ?? {}
    return { name: metadata.name, template: recorded }
  })
  let update = history.find((revision) => jsonEqual(revision.template, template))
  if (!update) {
    const hash = hashOf(template)
    update = { name: `${set.metadata.name}-${hash}`, template }
    cluster.create({
      apiVersion: 'apps/v1',
      kind: 'ControllerRevision',
      metadata: {
        ...childMetadata(StatefulSet, set, update.name),
        labels: { ...template.metadata?.labels, 'controller.kubernetes.io/hash': hash },
      },
      data: { spec: { template: { ...template, $patch: 'replace' } } },
      revision: Math.max(0, ...stored.map(({ revision }) => revision)) + 1,
    })
  }
  return { current: history.find(({ name }) => name === set.status?.currentRevision) ?? update, update }
}
