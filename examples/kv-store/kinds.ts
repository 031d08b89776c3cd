import { conditionList, deepPartial, integer, kind, optional, stringMap, struct } from '@purekube/core'
import type { ObjectOf } from '@purekube/core'
import { PodTemplateSpec, ResourceRequirements } from '@purekube/core/kinds/core'
import * as t from 'io-ts'

const metadata = struct({ generation: optional(integer) })
const status = optional(struct({ conditions: optional(conditionList) }))

export type Store = ObjectOf<typeof Store>
export const Store = kind({
  apiVersion: 'kv.example.com/v1',
  kind: 'Store',
  plural: 'stores',
  scope: 'Namespaced',
  codec: struct({
    metadata,
    spec: struct({
      image: t.string,
      /** Leave it out to let an autoscaler decide. */
      replicas: optional(integer),
      storage: t.string,
      config: optional(stringMap),
      resources: optional(ResourceRequirements),
      template: optional(deepPartial(PodTemplateSpec)),
      maxUnavailable: optional(integer),
    }),
    status,
  }),
})

export type Backup = ObjectOf<typeof Backup>
export const Backup = kind({
  apiVersion: 'kv.example.com/v1',
  kind: 'Backup',
  plural: 'backups',
  scope: 'Namespaced',
  codec: struct({ metadata, spec: struct({ store: t.string }), status }),
})
