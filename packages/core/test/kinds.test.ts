import { describe, expect, test } from '@jest/globals'
import { decode, deepPartial, kind, only, optional, reads, struct, type Codec } from '@purekube/core'
import { builtInKind, builtInKinds } from '@purekube/core/internal/schemas'
import { deriveCrds, shapeOf } from '@purekube/core/internal/shapes'
import { CustomResourceDefinition } from '@purekube/core/kinds/apiextensions'
import { StatefulSet } from '@purekube/core/kinds/apps'
import { Container, Pod, PodTemplateSpec, Secret, Service } from '@purekube/core/kinds/core'
import { EndpointSlice } from '@purekube/core/kinds/discovery'

const metadata = { name: 'a', namespace: 'b', uid: 'u', resourceVersion: '1' }
const more = { annotations: { a: 'b' }, generation: 2 }

function read(codec: Codec, input: unknown) {
  const result = decode(codec, input)
  return result._tag === 'Right' ? result.right : result.left.message
}

describe('reads are lenient', () => {
  test('an unknown field is dropped, and an unknown enum value is kept', () => {
    const service = { kind: 'Service', metadata: { ...metadata, ...more, managedFields: [] } }
    expect(read(Service.codec, { ...service, spec: { type: 'Newer', newer: 1, ports: null } })).toEqual({
      metadata: { ...metadata, ...more },
      spec: { type: 'Newer' },
    })
  })

  test('a required field that is missing or null reads as its zero value', () => {
    expect(read(EndpointSlice.codec, { metadata, endpoints: null })).toEqual({
      metadata,
      addressType: '',
      endpoints: [],
    })
    expect(read(StatefulSet.codec, { metadata, spec: {}, status: {} })).toEqual({
      metadata,
      spec: { selector: {}, template: {} },
      status: { replicas: 0 },
    })
  })

  test('a wrong type is still named', () => {
    expect(read(Container, { name: 'a', ports: [{ containerPort: 'http' }] })).toBe(
      'ports[0].containerPort: expected an integer, found a string',
    )
  })

  test('a type may contain itself', () => {
    const openAPIV3Schema = { properties: { a: { not: { type: 'string', default: [null] } } } }
    const spec = { versions: [{ schema: { openAPIV3Schema } }] }
    expect(read(CustomResourceDefinition.codec, { metadata, spec })).toMatchObject({ spec })
    expect(shapeOf(CustomResourceDefinition.codec).type).toBe('object')
  })
})

describe('only', () => {
  const pod = {
    metadata: { ...metadata, ...more },
    spec: { nodeName: 'n', containers: [{ name: 'a', image: 'b' }] },
  }

  test('keeps the named fields, through lists and in maps', () => {
    const Images = only(Pod, {
      metadata: { name: true, generation: true },
      spec: { containers: { image: true } },
    })
    expect(read(Images.codec, pod)).toEqual({
      metadata: { ...metadata, generation: 2 },
      spec: { containers: [{ image: 'b' }] },
    })
    expect(read(only(Pod, {}).codec, pod)).toEqual({ metadata })
    const Password = only(Secret, { data: { password: true } })
    expect(read(Password.codec, { metadata, data: { password: 'a', b: 'c' } })).toEqual({
      metadata,
      data: { password: 'a' },
    })
  })

  test('adds a cluster and indexes, and leaves a Secret sensitive', () => {
    const indexes = { all: () => ['all'] }
    expect(only(Secret, {}, { cluster: 'infra', indexes, sensitive: false })).toMatchObject({
      apiVersion: 'v1',
      plural: 'secrets',
      cluster: 'infra',
      sensitive: true,
      indexes,
    })
  })

  test('names a field that does not exist, and a kind that was not generated', () => {
    expect(() => only(Pod, { spec: { nod: true } } as never)).toThrow('Pod.spec has no field "nod"')
    const Own = kind({ apiVersion: 'a.io/v1', kind: 'Own', plural: 'owns', scope: 'Cluster' })
    expect(() => only(Own, {})).toThrow('only takes a generated kind')
  })
})

describe('inside a spec', () => {
  const template = { metadata: { labels: { a: 'b' } }, spec: { nodeName: 'n' } }

  test('a partial template gains no field', () => {
    expect(read(deepPartial(PodTemplateSpec), template)).toEqual(template)
    expect(read(PodTemplateSpec, template)).toEqual({ ...template, spec: { nodeName: 'n', containers: [] } })
  })

  test('the derived CRD has the required fields and the enums', () => {
    const codec = struct({ whole: PodTemplateSpec, part: optional(deepPartial(PodTemplateSpec)) })
    const Own = kind({ apiVersion: 'a.io/v1', kind: 'Own', plural: 'owns', scope: 'Cluster', codec })
    const [crd] = deriveCrds([reads(Own)])
    const at = (field: string) => `spec.versions.0.schema.openAPIV3Schema.properties.${field}.properties.spec`
    expect(crd).toHaveProperty(`${at('whole')}.required`, ['containers'])
    expect(crd).toHaveProperty(`${at('whole')}.properties.restartPolicy.enum`, [
      'Always',
      'Never',
      'OnFailure',
    ])
    expect(crd).not.toHaveProperty(`${at('part')}.required`)
    expect(crd).toHaveProperty(`${at('part')}.properties.containers.items.required`, ['name'])
  })
})

test('the schemas have their merge markers', () => {
  const { schema, hasStatusSubresource } = builtInKind('apps/v1', 'StatefulSet')!
  const spec = schema.properties!.spec!.properties!
  const container = spec.template!.properties!.spec!.properties!.containers!.items!
  expect(hasStatusSubresource).toBe(true)
  expect(builtInKind('v1', 'ConfigMap')!.hasStatusSubresource).toBe(false)
  expect(spec.selector!['x-kubernetes-map-type']).toBe('atomic')
  expect(schema.properties!.metadata!.properties!.finalizers!['x-kubernetes-list-type']).toBe('set')
  expect(container.properties!.ports).toMatchObject({
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': ['containerPort', 'protocol'],
  })
  expect(container.properties!.ports!.items!.properties!.protocol!.default).toBe('TCP')
  expect(container.properties!.resources!.properties!.limits!.additionalProperties).toEqual({
    format: 'quantity',
  })
  expect(builtInKinds.filter((one) => one.schema.properties!.metadata!.title !== 'ObjectMeta')).toEqual([])
})
