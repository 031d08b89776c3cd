import {
  conditionList,
  field,
  integer,
  kind,
  optional,
  stringMap,
  struct,
  system,
  withDefault,
} from '@purekube/core'
import * as t from 'io-ts'

export const Site = kind({
  apiVersion: 'example.com/v1',
  kind: 'Site',
  plural: 'sites',
  scope: 'Namespaced',
  codec: struct({
    metadata: struct({
      // It names a Service too.
      name: field(t.string, { maxLength: 63, pattern: '^[a-z]([-a-z0-9]*[a-z0-9])?$' }),
      generation: withDefault(integer, 1),
    }),
    spec: struct({ host: t.string, image: t.string, replicas: withDefault(integer, 1) }),
    status: optional(struct({ conditions: optional(conditionList) })),
  }),
  crd: {},
})

export const Deployment = kind({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  plural: 'deployments',
  scope: 'Namespaced',
  codec: struct({
    spec: struct({
      replicas: optional(integer),
      selector: struct({ matchLabels: optional(stringMap) }),
      template: struct({
        metadata: struct({ labels: optional(stringMap) }),
        spec: struct({ containers: t.readonlyArray(struct({ name: t.string, image: optional(t.string) })) }),
      }),
    }),
    status: optional(struct({ availableReplicas: optional(integer) })),
  }),
})

export const Service = kind({
  apiVersion: 'v1',
  kind: 'Service',
  plural: 'services',
  scope: 'Namespaced',
  codec: struct({
    spec: struct({
      selector: optional(stringMap),
      ports: optional(t.readonlyArray(struct({ port: integer }))),
    }),
  }),
})

/** One command: it sets a Service's public name, or with `null` takes it away. Repeating it does no harm. */
export const Dns = system({
  name: 'dns',
  commands: { alias: { input: struct({ service: t.string, host: t.union([t.string, t.null]) }) } },
})
