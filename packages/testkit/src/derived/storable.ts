import { InputError } from '@purekube/adapter'
import { toEntry } from '@purekube/adapter/internal/decide'
import type { Kind, Manifest } from '@purekube/core'
import { formatPath, isBuiltIn, violationsOf, writtenShape } from '@purekube/core/internal/shapes'
import { EmbeddedCluster } from '../embedded/cluster.js'
import { crdOf } from '../embedded/custom/own-kinds.js'

/** Why the API server would not store an object, or the controller could not read it. */
export function problemOf(kind: Kind, object: Manifest, crds: readonly Manifest[]): string | undefined {
  const own = kind.crd && !isBuiltIn(kind) ? [crdOf(kind)] : []
  const { apiVersion, plural, scope } = kind
  const types = [{ apiVersion, kind: kind.kind, plural, scope, statusSubresource: false }]
  const cluster = new EmbeddedCluster({ now: () => 0, types, crds: [...own, ...crds] })
  try {
    cluster.load([object], { validated: [kind] })
  } catch (error) {
    if (error instanceof InputError) return error.message
    throw error
  }
  const stored = cluster.all(kind)[0] as Manifest
  const [violation] = violationsOf(writtenShape(kind), stored)
  return (
    toEntry(kind, stored).problem?.message ??
    (violation && `${formatPath(violation.path)}: ${violation.message}`)
  )
}
