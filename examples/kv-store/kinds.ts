import { conditionList, deepPartial, field, integer, kind, optional, quantity } from '@purekube/core'
import { stringMap, struct, type ObjectOf } from '@purekube/core'
import { PodTemplateSpec, ResourceRequirements } from '@purekube/core/kinds/core'
import * as t from 'io-ts'

const api = { apiVersion: 'kv.example.com/v1', scope: 'Namespaced' } as const
const metadata = struct({ generation: optional(integer) })
const conditions = optional(conditionList)

const grows = {
  rule: 'quantity(string(self)).compareTo(quantity(string(oldSelf))) >= 0',
  message: 'cannot shrink',
}
export const storeSpec = {
  image: field(t.string, { pattern: '^[a-z0-9][-\\w./:@]*$', description: 'The image of the nodes.' }),
  replicas: optional(
    field(integer, { minimum: 1, maximum: 9, description: 'Unset, an autoscaler decides.' }),
  ),
  storage: field(quantity, { default: '1Gi', rules: [grows], description: 'The disk of each node.' }),
  storageClass: optional(field(t.string, { pattern: '^[a-z]([-a-z0-9]*[a-z0-9])?$', immutable: true })),
  config: optional(stringMap),
  resources: optional(ResourceRequirements),
  template: optional(deepPartial(PodTemplateSpec)),
  maxUnavailable: optional(field(integer, { minimum: 0, maximum: 9 })),
}
export const storeRules = [
  { rule: "!self.metadata.name.contains('.')", message: 'a Service cannot have a dot in its name' },
]
export const storeStatus = optional(struct({ conditions, replicas: optional(integer) }))

export type Store = ObjectOf<typeof Store>
export const Store = kind({
  ...api,
  kind: 'Store',
  plural: 'stores',
  codec: struct({ metadata, spec: struct(storeSpec), status: storeStatus }),
  crd: {
    shortNames: ['kv'],
    columns: [{ name: 'State', type: 'string', jsonPath: '.status.conditions[?(@.type=="Ready")].reason' }],
    scale: { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' },
    rules: storeRules,
  },
})

const backupSpec = struct({ store: field(t.string, { minLength: 1, immutable: true }) })
export type Backup = ObjectOf<typeof Backup>
export const Backup = kind({
  ...api,
  kind: 'Backup',
  plural: 'backups',
  codec: struct({ metadata, spec: backupSpec, status: optional(struct({ conditions })) }),
  crd: { columns: [{ name: 'State', type: 'string', jsonPath: '.status.conditions[0].reason' }] },
})
