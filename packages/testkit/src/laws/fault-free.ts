import { formatKey, jsonEqual, type Manifest } from '@purekube/core'
import { listDifferences } from '../report/describe.js'
import type { ClusterState } from '../scenario/scenario.js'

const idOf = (object: Manifest): string => `${object.kind} ${formatKey(object.metadata)}`

const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/
const BOOKKEEPING = new Set(['resourceVersion', 'generation', 'observedGeneration', 'managedFields'])

/** The objects without what depends on timing alone: uids, versions, times and managers. */
function endState(cluster: ClusterState): Map<string, unknown> {
  const objects = cluster.manifests().filter(({ kind }) => kind !== 'Event')
  const uids = new Map<unknown, string>()
  for (const { before } of cluster.history)
    if (before) uids.set(before.metadata.uid, `uid of a former ${idOf(before)}`)
  for (const object of objects) uids.set(object.metadata.uid, `uid of ${idOf(object)}`)
  const timeless = (name: string, value: unknown): unknown => {
    if (BOOKKEEPING.has(name)) return undefined
    return typeof value === 'string' && TIME.test(value) ? 'a time' : (uids.get(value) ?? value)
  }
  return new Map(
    objects.map((object) => [idOf(object), JSON.parse(JSON.stringify(object, timeless)) as unknown]),
  )
}

function turnover({ history }: ClusterState): Map<string, number> {
  const counts = new Map<string, number>()
  for (const { before, after } of history) {
    const id =
      before && after
        ? undefined
        : after
          ? `${idOf(after)} was created`
          : before && `${idOf(before)} was deleted`
    if (id) counts.set(id, (counts.get(id) ?? 0) + 1)
  }
  return counts
}

/**
 * How a run differs from one that had the same outside changes, no faults, and time to settle after each change.
 * Fewer creations and deletions are no difference: a controller may rightly skip a state that has passed.
 */
export function compareWithFaultFree(actual: ClusterState, faultFree: ClusterState): string | undefined {
  const [found, expected] = [endState(actual), endState(faultFree)]
  for (const id of new Set([...expected.keys(), ...found.keys()])) {
    if (!found.has(id)) return `${id} is missing at the end, but exists without faults`
    if (!expected.has(id)) return `${id} exists at the end, but not without faults`
    if (jsonEqual(found.get(id), expected.get(id))) continue
    return `${id} ends otherwise; from without faults to with them, ${listDifferences(expected.get(id), found.get(id)).join(', ')}`
  }
  const allowed = turnover(faultFree)
  for (const [what, count] of turnover(actual)) {
    if (count > (allowed.get(what) ?? 0))
      return `${what} ${count} time(s), but ${allowed.get(what) ?? 0} without faults`
  }
  return undefined
}
