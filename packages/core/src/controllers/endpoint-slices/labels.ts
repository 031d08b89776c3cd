export const TENANT_LABEL = 'cluster.x-k8s.io/tenant-service-name'
export const CLUSTER_LABEL = 'cluster.x-k8s.io/cluster-name'
export const SERVICE_LABEL = 'kubernetes.io/service-name'
export const MANAGED_BY_LABEL = 'endpointslice.kubernetes.io/managed-by'

/** The same as HyperShift's, so that either controller takes over the other's slices. */
export const MANAGER = 'control-plane-operator.hypershift.openshift.io'
