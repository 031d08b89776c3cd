// What the rules of many patterns have in common.
import { isControlledBy, isTerminating } from '@purekube/core'
import type { Kind, KubeObject, Manifest } from '@purekube/core'
import type { ClusterState, Step } from '@purekube/testkit'

type Rule = (cluster: ClusterState) => boolean

/** The rule that something holds of each object of a kind that is not being deleted. */
export const each =
  <T extends KubeObject>(kind: Kind<T>, holds: (object: T, cluster: ClusterState) => boolean): Rule =>
  (cluster) =>
    cluster.list(kind).every((object) => isTerminating(object) || holds(object, cluster))

export const noneTerminating =
  (kind: Kind): Rule =>
  (cluster) =>
    !cluster.list(kind).some(isTerminating)

export const childrenOf = <T extends KubeObject>(
  cluster: ClusterState,
  kind: Kind<T>,
  owner: KubeObject,
): T[] => cluster.list(kind).filter((child) => isControlledBy(child, owner))

/** Each state that objects of a kind have been in, since the history had a given length. */
export function versionsOf<T extends KubeObject>(cluster: ClusterState, kind: Kind<T>, since = 0): T[] {
  const former = cluster.history.slice(since).flatMap(({ before }) => {
    const decoded = before?.kind === kind.kind ? kind.codec.decode(before) : undefined
    return decoded?._tag === 'Right' ? [decoded.right] : []
  })
  return [...former, ...cluster.list(kind)]
}

/** What the controller created in a step, if anything. */
export const created = ({ change }: Step): Manifest | null =>
  change?.actor === 'controller' && change.before === null ? change.after : null

/** What the controller deleted in a step, if anything. */
export const deleted = ({ change }: Step): Manifest | null =>
  change?.actor === 'controller' && change.after === null ? change.before : null
