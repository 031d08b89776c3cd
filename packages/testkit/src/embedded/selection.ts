import { isNarrowed, selectedBy, type Collection, type WatchEvent } from '@purekube/adapter/internal/ports'
import type { Manifest } from '@purekube/core'
import { deepFreeze, member } from '@purekube/core/internal/json'
import { parseFieldSelector, parseSelector } from '@purekube/core/internal/model'
import type { Resource } from './resource.js'
import type { Commit } from './store.js'

const under = (parent: string, ...names: string[]): string[] => names.map((name) => `${parent}.${name}`)

/** What built-in kinds can be selected by, besides their name and namespace. */
export const SELECTABLE: Readonly<Record<string, readonly string[]>> = {
  'v1/pods': [
    ...under('spec', 'nodeName', 'restartPolicy', 'schedulerName', 'serviceAccountName', 'hostNetwork'),
    ...under('status', 'phase', 'podIP', 'nominatedNodeName'),
  ],
  'v1/events': [
    ...under(
      'involvedObject',
      'kind',
      'namespace',
      'name',
      'uid',
      'apiVersion',
      'resourceVersion',
      'fieldPath',
    ),
    ...['reason', 'reportingComponent', 'source', 'type'],
  ],
  'v1/namespaces': ['status.phase'],
  'v1/nodes': ['spec.unschedulable'],
  'v1/replicationcontrollers': ['status.replicas'],
  'v1/secrets': ['type'],
  'v1/services': under('spec', 'clusterIP', 'type'),
  'batch/v1/jobs': ['status.successful'],
  'certificates.k8s.io/v1/certificatesigningrequests': ['spec.signerName'],
}

/** Why a server would refuse the selectors of a list or a watch. A kind without its CRD takes any field. */
export function selectionProblem(
  collection: Collection,
  { type, strategy, selectable }: Resource,
): string | undefined {
  const labels = parseSelector(collection.labelSelector ?? '')
  const fields = parseFieldSelector(collection.fieldSelector ?? '')
  if (typeof labels === 'string') return labels
  if (typeof fields === 'string') return fields
  const allowed =
    member(SELECTABLE, `${type.apiVersion}/${type.plural}`) ?? (strategy.builtIn ? [] : selectable)
  const stray =
    allowed &&
    fields.find(({ field }) => ![...under('metadata', 'name', 'namespace'), ...allowed].includes(field))
  return stray && `field label not supported: ${stray.field}`
}

/** What a watch shows of some changes. An object that leaves is deleted, in its last selected state. */
export function eventsOf(commits: readonly Commit[], collection: Collection): WatchEvent[] {
  if (!isNarrowed(collection)) return commits.map(({ event }) => event)
  const selects = selectedBy(collection)
  return commits.flatMap(({ before, after, event, version }): WatchEvent[] => {
    const was = before !== null && selects(before)
    if (after && selects(after))
      return [{ type: was ? 'MODIFIED' : 'ADDED', object: event.object as Manifest }]
    if (!was) return []
    const object = { ...before, metadata: { ...before.metadata, resourceVersion: String(version) } }
    return [{ type: 'DELETED', object: deepFreeze(object) }]
  })
}
