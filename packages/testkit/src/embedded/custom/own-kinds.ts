import { reads, writesStatus, type Kind, type Manifest } from '@purekube/core'
import { deriveCrds } from '@purekube/core/internal/shapes'
import { objectAt, received } from '../json.js'
import { resourcesOf } from './crd.js'

const derived = { plain: new WeakMap<Kind, Manifest>(), withStatus: new WeakMap<Kind, Manifest>() }

/** The CRD of a kind that has `crd`, for its own version alone. */
export function crdOf(kind: Kind, hasStatus = false): Manifest {
  const known = hasStatus ? derived.withStatus : derived.plain
  const crd = known.get(kind) ?? (deriveCrds([hasStatus ? writesStatus(kind) : reads(kind)])[0] as Manifest)
  known.set(kind, crd)
  return crd
}

/** Why the CRD of a kind that has `crd` would refuse a new object. CEL rules count once their library is loaded. */
export function problemsAsNew(kind: Kind, object: Manifest): string[] {
  return resourcesOf(crdOf(kind)).flatMap(({ strategy }) => {
    const normal = objectAt(strategy.normalize?.(received(object))) as Manifest
    return strategy.validate?.(normal) ?? []
  })
}
