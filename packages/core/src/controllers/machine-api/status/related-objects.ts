import type { JsonObject } from '../../../index.js'

const MACHINES = 'machine.openshift.io'
const RBAC = 'rbac.authorization.k8s.io'

/** What OpenShift's diagnostic tools collect for this operator. */
export function relatedObjects(namespace: string): JsonObject[] {
  const one = (group: string, resource: string, name: string): JsonObject => ({ group, resource, name })
  const all = (group: string, resource: string): JsonObject => ({ group, resource, namespace, name: '' })
  return [
    one('', 'namespaces', namespace),
    all(MACHINES, 'machines'),
    all(MACHINES, 'machinesets'),
    all(MACHINES, 'machinehealthchecks'),
    all(RBAC, 'roles'),
    one(RBAC, 'clusterroles', 'machine-api-operator'),
    one(RBAC, 'clusterroles', 'machine-api-controllers'),
    all('metal3.io', 'baremetalhosts'),
  ]
}
