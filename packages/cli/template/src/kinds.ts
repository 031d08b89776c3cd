import * as t from 'io-ts'
import { conditionList, field, integer, kind, optional, struct } from '@purekube/core'

// The codec is the TypeScript type, the CRD's schema and the source of the objects that `check` draws.
export const Banner = kind({
  apiVersion: 'example.com/v1',
  kind: 'Banner',
  plural: 'banners',
  scope: 'Namespaced',
  codec: struct({
    metadata: struct({ generation: optional(integer) }),
    spec: struct({
      text: field(t.string, { maxLength: 200, description: 'What the banner says.' }),
      loud: field(t.boolean, { default: false, description: 'Whether it is in capitals.' }),
    }),
    status: optional(struct({ conditions: optional(conditionList) })),
  }),
  crd: { shortNames: ['ban'] },
})
