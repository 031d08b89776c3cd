import { apiGroup, formatKey } from '@purekube/core'
import { parseKey, type Effect } from '@purekube/core/internal/model'
import { randomUUID } from 'node:crypto'
import { type Loop, isSensitive } from '../../engine/loop.js'
import { fieldPaths } from '../../engine/writes/fields.js'
import { patchOf } from '../../engine/writes/descriptions.js'
import type { Outcome, Reconcile } from '../../engine/ports/reports.js'

export type Fields = Record<string, unknown>

const MOST_PATHS = 20

/** Says which reconcile a line is about, under controller-runtime's keys. */
export function reconcileFields({ loop, key, cause }: Reconcile): Fields {
  const subject = loop.definition.for === 'singleton' ? undefined : loop.definition.for
  const { namespace, name } = parseKey(key)
  return {
    controller: loop.controller,
    member: loop.member,
    controllerGroup: subject && apiGroup(subject.apiVersion),
    controllerKind: subject?.kind,
    namespace: namespace || undefined,
    name,
    reconcileID: randomUUID(),
    cause,
  }
}

/** Says what an effect touches, and never with which values. */
export function effectFields(loop: Loop, effect: Effect): Fields {
  if (effect.type === 'call') return { action: 'call', system: effect.system, command: effect.name }
  const { type, target } = effect
  const fields: Fields = {
    action: type,
    kind: target.kind,
    object: formatKey(target),
    cluster: target.cluster,
  }
  if (effect.type === 'event') fields.reason = effect.event.reason
  const { apiVersion: _apiVersion, kind: _kind, ...patch } = patchOf(effect) ?? {}
  if (patchOf(effect)) {
    // The keys of a Secret's data are content too.
    const paths = isSensitive(loop, target) ? Object.keys(patch) : fieldPaths(patch)
    const surplus = paths.length - MOST_PATHS
    fields.fields = surplus > 0 ? [...paths.slice(0, MOST_PATHS), `and ${surplus} more`] : paths
  }
  return fields
}

export function brakeReason({ results }: Reconcile, { type }: Outcome): string {
  if (type === 'success') return results.length > 0 ? 'writing' : 'requeueing'
  return type === 'conflict' ? 'conflicting' : 'failing'
}
