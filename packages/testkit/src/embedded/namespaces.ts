import type { Manifest } from '@purekube/core'
import { forbidden, notFound, type Refusal } from './errors.js'
import type { TypeInfo } from './resource.js'
import type { Store } from './store.js'

export const NAMESPACES: TypeInfo = {
  apiVersion: 'v1',
  kind: 'Namespace',
  plural: 'namespaces',
  scope: 'Cluster',
  statusSubresource: true,
}

export const isNamespace = ({ apiVersion, kind }: Manifest): boolean =>
  kind === 'Namespace' && apiVersion === 'v1'

/** Why an object cannot be created in a namespace: it is terminating, or has gone. One that never was is open. */
export function closedNamespace(
  store: Store,
  namespace: string,
  type: TypeInfo,
  name: string,
): Refusal | undefined {
  const found = store.find(NAMESPACES, undefined, namespace)
  if (found?.metadata.deletionTimestamp) {
    const why = `unable to create new content in namespace ${namespace} because it is being terminated`
    return forbidden(type, name, why)
  }
  const hasGone =
    !found && store.commitsSince(NAMESPACES, 0).some(({ before }) => before?.metadata.name === namespace)
  return hasGone ? notFound(NAMESPACES, namespace) : undefined
}
