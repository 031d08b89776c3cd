// What a schema cannot say, and the older version of a Store.
import { admission, conversion, kind, struct } from '@purekube/core'
import { Store, storeRules, storeSpec, storeStatus } from './kinds.js'

export const storeAdmission = admission({
  for: Store,
  mutate({ spec: { replicas = 1, maxUnavailable } }, old) {
    const deservesBudget = old === undefined && replicas >= 3 && maxUnavailable === undefined
    return deservesBudget ? { spec: { maxUnavailable: 1 } } : undefined
  },
  validate: ({ spec: { replicas = 1, template } }) => [
    replicas % 2 === 0 && { field: 'spec.replicas', warning: 'an even number of nodes can split evenly' },
    template?.metadata?.labels?.['kv.example.com/store'] !== undefined && {
      field: 'spec.template.metadata.labels',
      message: 'kv.example.com/store is how the operator finds its Pods',
    },
  ],
})

const { image, replicas, storage, storageClass } = storeSpec

export const StoreV1beta1 = kind({
  apiVersion: 'kv.example.com/v1beta1',
  kind: 'Store',
  plural: 'stores',
  scope: 'Namespaced',
  codec: struct({
    spec: struct({ image, nodes: replicas, disk: struct({ size: storage, class: storageClass }) }),
    status: storeStatus,
  }),
  crd: {
    deprecated: true,
    // A write is checked against its own version alone.
    rules: storeRules,
    scale: { specReplicasPath: '.spec.nodes', statusReplicasPath: '.status.replicas' },
  },
})

// The fields that v1beta1 lacks, such as `config`, travel in an annotation.
export const storeVersions = conversion({
  hub: Store,
  versions: [
    {
      kind: StoreV1beta1,
      up: ({ spec: { image, nodes, disk }, status }) => ({
        spec: { image, replicas: nodes, storage: disk.size, storageClass: disk.class },
        status,
      }),
      down: ({ spec: { image, replicas, storage, storageClass }, status }) => ({
        spec: { image, nodes: replicas, disk: { size: storage, class: storageClass } },
        status,
      }),
    },
  ],
})
