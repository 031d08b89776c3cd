import type { JsonObject, Manifest } from '@purekube/core'

const schema: JsonObject = {
  type: 'object',
  properties: {
    metadata: { type: 'object', properties: { name: { type: 'string', maxLength: 20 } } },
    spec: {
      type: 'object',
      properties: {
        size: { type: 'integer', default: 1, minimum: 0 },
        colour: { type: 'string', enum: ['red', 'green'] },
        note: { type: 'string', nullable: true },
        claim: { type: 'string' },
        port: { 'x-kubernetes-int-or-string': true },
        limits: { type: 'object', properties: { cpu: { type: 'string', default: '1' } } },
        weights: { type: 'object', additionalProperties: { type: 'integer' } },
        free: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
        parts: {
          type: 'array',
          items: {
            type: 'object',
            required: ['name'],
            properties: {
              name: { type: 'string', pattern: '^[a-z]+$' },
              spare: { type: 'boolean', default: false },
            },
          },
        },
      },
    },
    status: {
      type: 'object',
      properties: { ready: { type: 'boolean' }, phase: { type: 'string', default: 'New' } },
    },
  },
}

export function crdOf(kind: string, scope: string, statusSubresource: boolean): Manifest {
  const plural = `${kind.toLowerCase()}s`
  const version = { name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: schema } }
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.example.com` },
    spec: {
      group: 'example.com',
      scope,
      names: { kind, plural },
      versions: [{ ...version, subresources: statusSubresource ? { status: {} } : undefined }],
    },
  }
}

/** A Widget has a status subresource, a Gadget has none, and a Planet is cluster-scoped. */
export const crds = [
  crdOf('Widget', 'Namespaced', true),
  crdOf('Gadget', 'Namespaced', false),
  crdOf('Planet', 'Cluster', true),
]
