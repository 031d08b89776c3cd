import {
  admission,
  controller,
  conversion,
  get,
  integer,
  kind,
  optional,
  patchStatus,
  struct,
  writesStatus,
} from '@purekube/core'
import { Secret } from '@purekube/core/kinds/core'
import * as t from 'io-ts'

const names = { kind: 'Cache', plural: 'caches', scope: 'Namespaced', crd: {} } as const
const status = optional(struct({ seen: optional(integer) }))

export const Cache = kind({
  ...names,
  apiVersion: 'example.com/v1',
  codec: struct({
    spec: struct({ replicas: integer, bytes: optional(integer), zone: optional(t.string) }),
    status,
  }),
})

export const OldCache = kind({
  ...names,
  apiVersion: 'example.com/v1beta1',
  codec: struct({
    spec: struct({ size: struct({ nodes: integer, limit: optional(integer) }), legacy: optional(t.string) }),
    status,
  }),
})

export const versions = conversion({
  hub: Cache,
  versions: [
    {
      kind: OldCache,
      up: ({ spec, status }) => ({ spec: { replicas: spec.size.nodes, bytes: spec.size.limit }, status }),
      down: ({ spec, status }) => ({ spec: { size: { nodes: spec.replicas, limit: spec.bytes } }, status }),
    },
  ],
})

export const rules = admission({
  for: Cache,
  operations: ['CREATE', 'UPDATE', 'DELETE'],
  mutate: ({ metadata }, _, { userInfo }) => ({
    metadata: {
      labels: { 'example.com/creator': metadata.labels?.['example.com/creator'] ?? userInfo.username },
    },
  }),
  validate: ({ metadata, spec }, old, { operation }) => {
    if (operation === 'DELETE') return [metadata.name === 'kept' && { message: 'this one stays' }]
    if (spec.zone === 'unlucky') throw new Error('no such luck')
    return [
      old && spec.replicas < old.spec.replicas && { field: 'spec.replicas', message: 'must not shrink' },
      spec.replicas === 1 && { field: 'spec.replicas', warning: 'one node\nis few' },
      metadata.deletionTimestamp !== undefined && { message: 'too late' },
    ]
  },
})

export const secrets = admission({
  for: Secret,
  validate: ({ data }) => {
    throw new Error(`cannot parse ${data?.password}`)
  },
})

export const caches = controller({
  name: 'caches',
  for: Cache,
  uses: () => [writesStatus(Cache), rules, versions, secrets],
  *observe(key) {
    return yield* get(Cache, key)
  },
  reconcile: (cache) =>
    cache && cache.status?.seen !== cache.spec.replicas
      ? [patchStatus(Cache, cache, { seen: cache.spec.replicas })]
      : [],
})
