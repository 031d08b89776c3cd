import { compareStrings, type JsonObject, type Manifest } from '@purekube/core'
import { groupBy as groupByKey, type NonEmptyArray } from 'fp-ts/lib/NonEmptyArray.js'
import type { Permission } from './permissions.js'

/** The ServiceAccount, and the labels of everything that is deployed with it. */
export type Identity = {
  readonly name: string
  readonly namespace: string
  readonly labels: Readonly<Record<string, string>>
}

const RBAC = 'rbac.authorization.k8s.io'

const idOf = ({ namespace, group, resource, name, verb }: Permission): string =>
  JSON.stringify([namespace, group, resource, name, verb])

function withoutRedundant(permissions: readonly Permission[]): Permission[] {
  const byId = new Map(permissions.map((one) => [idOf(one), one]))
  return [...byId.values()].filter((one) =>
    [{ namespace: undefined }, { name: undefined }, { namespace: undefined, name: undefined }]
      .map((widening) => idOf({ ...one, ...widening }))
      .every((wider) => wider === idOf(one) || !byId.has(wider)),
  )
}

/** The groups come in the order of their keys. */
function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): NonEmptyArray<T>[] {
  const groups = Object.entries(groupByKey(keyOf)([...items]))
  return groups.sort(([a], [b]) => compareStrings(a, b)).map(([, group]) => group)
}

function rulesFor(permissions: readonly Permission[]): JsonObject[] {
  const targets = groupBy(
    permissions,
    ({ group, resource, name }) => `${group} ${resource} ${name ?? ''}`,
  ).map((same) => ({ ...same[0], verbs: same.map(({ verb }) => verb).sort() }))
  return groupBy(
    targets,
    ({ group, resource, name, verbs }) => `${group} ${resource} ${name !== undefined} ${verbs.join()}`,
  ).map((same) => {
    const { group, resource, verbs } = same[0]
    const resourceNames = same.flatMap(({ name }) => name ?? [])
    return {
      apiGroups: [group],
      resources: [resource],
      ...(resourceNames.length > 0 && { resourceNames }),
      verbs,
    }
  })
}

/** A ServiceAccount, with a role and a binding for the cluster and for each namespace that needs one. */
export function rbac(identity: Identity, permissions: readonly Permission[]): Manifest[] {
  // Roles lie outside the Deployment's namespace, where its name alone could belong to another.
  const name = `${identity.namespace}:${identity.name}`
  const apiVersion = `${RBAC}/v1`
  const subjects = [{ kind: 'ServiceAccount', name: identity.name, namespace: identity.namespace }]
  const byNamespace = groupBy(withoutRedundant(permissions), ({ namespace }) => namespace ?? '')
  const roles = byNamespace.flatMap((local) => {
    const { namespace } = local[0]
    const kind = namespace === undefined ? 'ClusterRole' : 'Role'
    const metadata = { name, ...(namespace !== undefined && { namespace }), labels: identity.labels }
    const roleRef = { apiGroup: RBAC, kind, name }
    return [
      { apiVersion, kind, metadata, rules: rulesFor(local) },
      { apiVersion, kind: `${kind}Binding`, metadata, roleRef, subjects },
    ]
  })
  return [{ apiVersion: 'v1', kind: 'ServiceAccount', metadata: identity }, ...roles]
}
