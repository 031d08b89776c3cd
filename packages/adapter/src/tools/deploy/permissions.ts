import { apiGroup, type Kind, type Namespaces, type PolicyRule, type Use } from '@purekube/core'
import { namespacesOf } from '../../engine/reconcile/access.js'
import { kindUses, type KindUse } from '../../engine/loop.js'
import { RBAC } from '../../engine/writes/descriptions.js'
import { InputError } from '../../engine/errors.js'
import { turnsName } from '../../runtime/lease/turns.js'

/** One verb on one resource. An absent `namespace` or `name` is any. */
export interface Permission {
  readonly namespace?: string
  readonly group: string
  readonly resource: string
  readonly name?: string
  readonly verb: string
}

type Grant = Extract<Use, { type: 'grant' }>

const ANY = [undefined]
const LEASES = { apiGroups: ['coordination.k8s.io'], resources: ['leases'] }
const EVENTS = { apiGroups: [''], resources: ['events'], verbs: ['create', 'patch'] }

/** Namespaces that are found at run time can be any. */
function spread(
  { apiGroups, resources, verbs, resourceNames }: PolicyRule,
  where: Namespaces | undefined,
): Permission[] {
  const namespaces = where === undefined || typeof where === 'function' ? ANY : where
  return namespaces.flatMap((namespace) =>
    apiGroups.flatMap((group) =>
      resources.flatMap((resource) =>
        (resourceNames ?? ANY).flatMap((name) =>
          verbs.map((verb) => ({ namespace, group, resource, name, verb })),
        ),
      ),
    ),
  )
}

function forKind(use: KindUse, watched: readonly string[] | undefined): Permission[] {
  const { apiVersion, plural, scope } = use.kind
  const where = namespacesOf(use, watched)
  const allow = (resource: string, verbs: string[], resourceNames?: readonly string[]): Permission[] =>
    spread({ apiGroups: [apiGroup(apiVersion)], resources: [resource], verbs, resourceNames }, where)
  const { names, watchNames } = use
  const written = names?.filter((name) => watchNames?.includes(name) ?? true) ?? watchNames
  const writes = use.verbs.flatMap((verb) => {
    if (verb === 'event') return spread(EVENTS, scope === 'Cluster' ? ['default'] : where)
    const rbac = RBAC[verb]
    const resource = rbac.subresource ? `${plural}/${rbac.subresource}` : plural
    return allow(resource, [rbac.verb], rbac.byName ? written : undefined)
  })
  // A list or a watch that selects one name counts as a request for that name.
  const reading = use.watch === false ? ['get', 'list'] : ['get', 'list', 'watch']
  return [...allow(plural, reading, watchNames), ...writes]
}

function forGrant(
  { rule, namespaces, scope }: Grant,
  watched: readonly string[] | undefined,
  kinds: readonly Kind[],
): Permission[] {
  if ([...rule.apiGroups, ...rule.resources, ...rule.verbs].some((word) => word.includes('*')))
    throw new InputError(`a grant on ${rule.resources.join(', ')} has a wildcard: name what it needs`)
  const resourceNames = rule.resourceNames?.length ? rule.resourceNames : undefined
  return rule.resources.flatMap((resource) => {
    const named = kinds.filter(
      ({ apiVersion, plural }) =>
        plural === resource.split('/')[0] && rule.apiGroups.includes(apiGroup(apiVersion)),
    )
    // A Role has no effect on a cluster-scoped resource.
    const clusterScoped = scope ? scope === 'Cluster' : named.some((kind) => kind.scope === 'Cluster')
    return spread(
      { ...rule, resources: [resource], resourceNames },
      clusterScoped ? undefined : (namespaces ?? watched),
    )
  })
}

/** What some entries of `uses` need, all in one cluster. */
export function permissionsFor(uses: readonly Use[], watched: readonly string[] | undefined): Permission[] {
  const kinds = kindUses([{ uses }]).map(({ kind }) => kind)
  return uses.flatMap((use) => {
    if (use.type === 'kind') return forKind(use, watched)
    return use.type === 'grant' ? forGrant(use, watched, kinds) : []
  })
}

export function leasePermissions(namespace: string, name: string): Permission[] {
  return [
    ...spread({ ...LEASES, verbs: ['create'] }, [namespace]),
    ...spread({ ...LEASES, verbs: ['get', 'update'], resourceNames: [name] }, [namespace]),
  ]
}

/** A shard keeps a record of its keys, and reads the records and Leases of the others. */
export const turnPermissions = (namespace: string, lease: string): Permission[] => [
  ...spread({ ...LEASES, verbs: ['get', 'list'] }, [namespace]),
  ...leasePermissions(namespace, turnsName(lease)),
]
