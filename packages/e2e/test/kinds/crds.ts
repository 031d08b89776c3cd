import type { JsonObject } from '@purekube/core'

export const object = (properties: JsonObject, rest: JsonObject = {}) => ({
  type: 'object',
  properties,
  ...rest,
})

export const version = (name: string, openAPIV3Schema: JsonObject, storage = true) => ({
  name,
  served: true,
  storage,
  schema: { openAPIV3Schema },
})

export const crd = (group: string, kind: string, plural: string, versions: JsonObject[]) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${plural}.${group}` },
  spec: { group, names: { kind, plural }, scope: 'Namespaced', versions },
})

const string = { type: 'string' }
const anything = { 'x-kubernetes-preserve-unknown-fields': true }
const port = object({ name: string, port: { 'x-kubernetes-int-or-string': true } }, { required: ['name'] })
const condition = object({
  type: string,
  status: { ...string, enum: ['True', 'False'] },
  message: string,
  lastTransitionTime: string,
})

const spec = object(
  {
    size: { type: 'integer', description: 'Upstream prose.' },
    mode: { ...string, enum: ['Fast', 'Safe'], default: 'Safe' },
    ports: {
      type: 'array',
      items: port,
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['name'],
    },
    env: { type: 'object', additionalProperties: { ...string, nullable: true } },
    values: anything,
    open: object({ known: string }, anything),
  },
  { required: ['size', 'mode'] },
)

export const widgets = crd('example.com', 'Widget', 'widgets', [
  version('v1beta1', { type: 'object', ...anything }, false),
  version('v1', object({ spec, status: object({ conditions: { type: 'array', items: condition } }) })),
  { ...version('v1alpha1', object({}), false), served: false },
])
