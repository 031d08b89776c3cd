import * as k from '@purekube/core'
import * as t from 'io-ts'

export const gadgetKind = (group: string, more: { fallbackVersions?: string[]; cluster?: string } = {}) =>
  k.kind({
    apiVersion: `${group}/v1`,
    kind: 'Gadget',
    plural: 'gadgets',
    scope: 'Namespaced',
    codec: k.struct({ spec: k.optional(k.struct({ size: k.optional(t.number) })) }),
    ...more,
  })

export const FITTING = { size: { type: 'integer' } }
export const UNFIT = { width: { type: 'integer' } }

/** The fields of `spec` by version. A version without any is not served. */
export const gadgetCrd = (group: string, versions: Record<string, k.JsonObject | null>): k.Manifest => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `gadgets.${group}` },
  spec: {
    group,
    scope: 'Namespaced',
    names: { kind: 'Gadget', plural: 'gadgets' },
    versions: Object.entries(versions).map(([name, properties], i) => ({
      name,
      served: properties !== null,
      storage: i === 0,
      schema: {
        openAPIV3Schema: {
          type: 'object',
          properties: { spec: { type: 'object', properties: properties ?? {} } },
        },
      },
    })),
  },
})

export const gadget = (apiVersion: string, name = 'g'): k.Manifest => ({
  apiVersion,
  kind: 'Gadget',
  metadata: { namespace: 'default', name },
})

/** Gives each Gadget a label of its own name. */
export const labeller = (name: string, Gadget: k.Kind, schemaMismatch?: 'fatal') =>
  k.controller({
    name,
    for: Gadget,
    schemaMismatch,
    uses: () => [k.manages(Gadget)],
    *observe(key) {
      return { found: yield* k.get(Gadget, key) }
    },
    reconcile: ({ found }) =>
      found && !found.metadata.labels?.[name]
        ? [k.patch(Gadget, found, { metadata: { labels: { [name]: 'yes' } } })]
        : [],
  })
