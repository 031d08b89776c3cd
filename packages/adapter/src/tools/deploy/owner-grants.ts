import { apiGroup, grants, type Kind, type Namespaces, type Use } from '@purekube/core'
import { kindUses, type KindUse, type Loop } from '../../engine/loop.js'

/** The admission plugin lets only those who may delete an object change its owners later. */
const canSetOwners = ({ verbs }: KindUse): boolean =>
  verbs.includes('create') || (verbs.includes('patch') && verbs.includes('delete'))

const canOwn = (owner: Kind, child: Kind): boolean =>
  owner.cluster === child.cluster && (owner.scope === 'Cluster' || child.scope === 'Namespaced')

/** An owner shares its child's namespace, so either entry's list bounds where it can be. */
function shared(owner: Namespaces | undefined, child: Namespaces | undefined): Namespaces | undefined {
  if (typeof owner !== 'object') return typeof child === 'object' ? child : owner && child
  return typeof child === 'object' ? owner.filter((namespace) => child.includes(namespace)) : owner
}

/**
 * What OwnerReferencesPermissionEnforcement, which OpenShift enables, asks of a controller that makes the object of
 * its key the owner of a child: `blockOwnerDeletion` takes `update` on the owner's `finalizers`.
 */
export function ownerGrants(loop: Loop): Use[] {
  const owner = loop.definition.for
  if (owner === 'singleton') return []
  const { apiVersion, plural, cluster, scope } = owner
  const rule = { apiGroups: [apiGroup(apiVersion)], resources: [`${plural}/finalizers`], verbs: ['update'] }
  const uses = kindUses([loop])
  const children = uses.filter((use) => canSetOwners(use) && canOwn(owner, use.kind))
  return uses
    .filter(({ kind }) => kind === owner)
    .flatMap((use) => children.map((child) => shared(use.namespaces, child.namespaces)))
    .map((namespaces) => grants(rule, { cluster, scope, namespaces }))
}
