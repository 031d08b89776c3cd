import { kindUses, webhooksOf, writesStatus, type Loop } from '@purekube/adapter/internal/config'
import { apiGroup, type Admission, type Conversion, type Kind, type Manifest } from '@purekube/core'
import { isBuiltIn } from '@purekube/core/internal/shapes'
import { versionsOf } from '@purekube/core/internal/webhooks'
import { crdOf } from '../embedded/custom/own-kinds.js'

/** What installing some controllers adds to a cluster. */
export interface Definitions {
  readonly admissions: readonly Admission[]
  readonly conversions: readonly Conversion[]
  /** The kinds that admissions and conversions name. */
  readonly reviewed: readonly Kind[]
  /** The kinds that have `crd`. */
  readonly own: readonly Kind[]
  readonly crds: readonly Manifest[]
  /** Whether a controller writes the status of a kind, in any version. */
  readonly hasStatus: (kind: Kind) => boolean
}

export function definitionsOf(loops: readonly Loop[]): Definitions {
  const { admissions, conversions } = webhooksOf(loops)
  const uses = kindUses(loops)
  const reviewed = [...admissions.map(({ kind }) => kind), ...conversions.flatMap(versionsOf)]
  const kinds = [...uses.map(({ kind }) => kind), ...reviewed]
  const own = [...new Set(kinds.filter((kind) => kind.crd && !isBuiltIn(kind)))]
  const hasStatus = (kind: Kind): boolean =>
    uses.some((use) => writesStatus(use) && resourceOf(use.kind) === resourceOf(kind))
  return {
    admissions,
    conversions,
    reviewed,
    own,
    hasStatus,
    crds: own.map((kind) => crdOf(kind, hasStatus(kind))),
  }
}

const resourceOf = ({ apiVersion, plural }: Kind): string => `${plural}.${apiGroup(apiVersion)}`
