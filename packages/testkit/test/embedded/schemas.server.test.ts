import { afterAll, beforeAll, expect, test } from '@jest/globals'
import { jsonEqual, type Json, type JsonObject, type Manifest } from '@purekube/core'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import { isRight } from 'fp-ts/lib/Either.js'
import { EmbeddedCluster } from '../../src/embedded/cluster.js'
import { SAMPLES } from './schema-samples.js'

const probes = { apiVersion: 'example.com/v1', plural: 'probes', namespace: 'default' }
const PATH = '/apis/example.com/v1/namespaces/default/probes'

const crdWith = (spec: JsonObject): Manifest => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'probes.example.com' },
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'Probe', plural: 'probes' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', properties: { spec } } },
      },
    ],
  },
})

const cases = Object.entries(SAMPLES)
const strict = crdWith({
  type: 'object',
  properties: Object.fromEntries(cases.map(([name, { schema }]) => [name, schema])),
})
const probe = (name: string, spec: JsonObject): Manifest => ({
  apiVersion: probes.apiVersion,
  kind: 'Probe',
  metadata: { name, namespace: 'default' },
  spec,
})
const storedFor = (field: string) =>
  (SAMPLES[field]?.stored ?? []).map((value, at) => probe(`${field.toLowerCase()}-${at}`, { [field]: value }))

let real: RealApiServer
const versions = new Map<string, string | undefined>()

// Objects are stored under a schema that allows anything, so that some are invalid afterwards.
beforeAll(async () => {
  real = await startApiServer({
    crds: [crdWith({ type: 'object', 'x-kubernetes-preserve-unknown-fields': true })],
  })
  for (const object of cases.flatMap(([field]) => storedFor(field))) {
    const { body } = await real.request('POST', PATH, object)
    versions.set(object.metadata.name, (body as Manifest).metadata.resourceVersion)
  }
  const path = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions/probes.example.com'
  const { body } = await real.request('GET', path)
  const reply = await real.request('PUT', path, { ...body, spec: strict.spec })
  expect(reply.body.message).toBeUndefined()
  await eventually(async () =>
    expect((await real.request('POST', `${PATH}?dryRun=All`, probe('new', { bounds: 99 }))).code).toBe(422),
  )
})
afterAll(() => real?.stop())

async function verdicts(field: string, value: Json, stored?: Manifest) {
  const warnings: string[] = []
  const embedded = new EmbeddedCluster({ now: () => 0, crds: [strict], warn: (text) => warnings.push(text) })
  const name = stored?.metadata.name ?? 'new'
  const body = probe(name, { [field]: value, other: 1 })
  const at = (resourceVersion?: string) => ({ ...body, metadata: { ...body.metadata, resourceVersion } })
  if (stored) embedded.load([stored])
  const ours = embedded.handle(
    stored
      ? { ...probes, verb: 'update', name, body: at(String(embedded.version)) }
      : { ...probes, verb: 'create', body },
  )
  const theirs = await (stored
    ? real.request('PUT', `${PATH}/${name}?dryRun=All`, at(versions.get(name)))
    : real.request('POST', `${PATH}?dryRun=All`, body))
  expect(warnings).toEqual([])
  const label = `${stored ? JSON.stringify(stored.spec) : 'nothing'} to ${JSON.stringify(value)}`
  return {
    ours: [label, isRight(ours) ? ours.right.spec : 'refused'],
    theirs: [label, theirs.code < 300 ? theirs.body.spec : 'refused'],
  }
}

test.each(cases)('both servers take, refuse and store the same: %s', async (field, { values }) => {
  const all = []
  for (const stored of [undefined, ...storedFor(field)])
    for (const value of values) all.push(await verdicts(field, value, stored))
  const differing = all.filter(({ ours, theirs }) => !jsonEqual(ours, theirs))
  expect(differing.map((one) => JSON.stringify(one))).toEqual([])
  expect(new Set(all.map(({ theirs }) => theirs[1] === 'refused')).size).toBe(2)
})
