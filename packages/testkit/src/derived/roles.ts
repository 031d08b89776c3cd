// Who writes what, as far as `uses` tells.
import { kindUses, writesStatus, type Loop } from '@purekube/adapter/internal/config'
import type { Kind, Manifest } from '@purekube/core'
import { isBuiltIn } from '@purekube/core/internal/shapes'
import { isOf, isPrimary } from '../scenario/roles.js'

export type KindUse = ReturnType<typeof kindUses>[number]

const WORKLOADS = ['Deployment', 'StatefulSet', 'Job', 'Pod']

/** The workload neighbours make these. */
const OF_WORKLOADS = ['ReplicaSet', 'ControllerRevision', 'Pod', 'PersistentVolumeClaim']

const isAmong = (names: readonly string[], kind: Kind): boolean =>
  isBuiltIn(kind) && names.includes(kind.kind)

export const ownsStatus = (loops: readonly Loop[], type: Kind | Manifest): boolean =>
  kindUses(loops).some((use) => isOf(use.kind, type) && writesStatus(use))

/** Whether it writes workloads, and leaves it to others to run them. */
export function needsWorkloadNeighbours(loops: readonly Loop[]): boolean {
  const uses = kindUses(loops).filter(({ kind }) => isAmong(WORKLOADS, kind))
  const isWritten = ({ kind, verbs }: KindUse): boolean =>
    verbs.includes('create') || (verbs.includes('patch') && kind.kind !== 'Pod')
  return uses.some(isWritten) && !uses.some(writesStatus)
}

/** One use for each kind whose objects users or other controllers make. Those that a controller is for come first. */
export function inputsOf(loops: readonly Loop[]): KindUse[] {
  const uses = kindUses(loops)
  const created = uses.filter(({ verbs }) => verbs.includes('create')).map(({ kind }) => kind)
  const createsWorkloads = created.some((kind) => isAmong(WORKLOADS, kind))
  const isInput = ({ kind }: KindUse): boolean =>
    !created.some((child) => isOf(child, kind)) &&
    !isAmong(['Event', 'CustomResourceDefinition', ...(createsWorkloads ? OF_WORKLOADS : [])], kind)
  const subjects = uses.filter(({ kind }) => loops.some(({ definition }) => definition.for === kind))
  const inputs = [...subjects, ...uses.filter((use) => !isPrimary(loops, use.kind) && isInput(use))]
  return inputs.filter(({ kind }, i) => inputs.findIndex((use) => isOf(use.kind, kind)) === i)
}
