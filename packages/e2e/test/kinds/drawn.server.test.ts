import { afterAll, expect, test } from '@jest/globals'
import {
  deepPartial,
  field,
  integer,
  kind,
  labelSelector,
  optional,
  overlayPodTemplate,
} from '@purekube/core'
import { quantity, reads, stringMap, struct } from '@purekube/core'
import type { Format, Manifest, ObjectOf } from '@purekube/core'
import { deriveCrds, violations } from '@purekube/core/internal/shapes'
import * as core from '@purekube/core/kinds/core'
import { arbitraryOf, startApiServer } from '@purekube/testkit'
import * as fc from 'fast-check'
import * as t from 'io-ts'

const TEXTS: Partial<Record<Format, string[]>> = {
  byte: ['YQ==', 'YQ', '', 'a b='],
  cidr: ['10.0.0.1/8', '10.0.0.0/33', '10.0.0.0', '::/0', '::/129'],
  date: ['2028-02-29', '2029-02-29', '2029-1-1', '2029-13-01'],
  'date-time': ['2030-01-01t00:00:00.5z', '2030-01-01T24:00:00Z', '2030-01-01T00:00:00', '2030-01-01'],
  duration: ['1.5h', '0', '5', '3 days', '2w', 'soon', '5 parsecs'],
  email: ['a@b', 'A <a@b.c>', 'a', 'a@@b', 'a b@c'],
  hostname: ['a-b', 'ab-c', 'a.b', 'a.bc', '-a.bc', 'a_b', 'a.bc.', '10.0.0.1'],
  ipv4: ['010.0.0.1', '10.0.1', '256.0.0.1', '::1', '::ffff:10.0.0.1'],
  ipv6: ['::', '10.0.0.1', '1::2::3', 'fe80::1%eth0'],
  mac: ['0200.0000.0001', '02:00:00:00:00', '02:00-00:00:00:01'],
  uri: ['a:b', 'example.com', '', 'http://a b/', '/a b', '/%zz'],
  uuid: ['0000000000004000800000000000000A', '00000000-0000', 'g0000000-0000-4000-8000-000000000001'],
}
const formats = Object.keys(TEXTS).map((format) => [
  format,
  optional(field(t.string, { format: format as Format })),
])

const spec = struct({
  replicas: field(integer, { minimum: 1, maximum: 90, multipleOf: 3, default: 3 }),
  ratio: field(t.number, { minimum: 0, maximum: 1, exclusiveMinimum: true, exclusiveMaximum: true }),
  version: field(t.string, { pattern: '^v[[:digit:]]+\\.\\d+$', minLength: 6, maxLength: 20 }),
  tier: field(t.union([t.string, t.null]), { enum: ['hot', 'cold'] }),
  zones: field(t.array(t.string), { listType: 'set', minItems: 5, maxItems: 8 }),
  config: field(stringMap, { minProperties: 1, maxProperties: 6 }),
  size: quantity,
  selector: labelSelector,
  resources: optional(core.ResourceRequirements),
  spread: optional(core.TopologySpreadConstraint),
  sources: optional(t.array(core.EnvFromSource)),
  claim: core.PersistentVolumeClaimSpec,
  whole: core.PodTemplateSpec,
  template: optional(deepPartial(core.PodTemplateSpec)),
})
const Store = kind({
  apiVersion: 'example.com/v1',
  kind: 'Store',
  plural: 'stores',
  scope: 'Namespaced',
  codec: struct({ spec, texts: optional(struct(Object.fromEntries(formats))) }),
  crd: {},
})

const server = await startApiServer({ crds: deriveCrds([reads(Store)]) })
afterAll(() => server.stop())

const drawn = fc.sample(arbitraryOf(Store), { seed: 1, numRuns: 40 })
const named = (object: Manifest, name: string) => ({ ...object, metadata: { ...object.metadata, name } })

test('the server takes every drawn object', async () => {
  for (const [i, store] of drawn.entries()) {
    expect(violations(Store, store)).toEqual([])
    expect(await server.create(named(store, `s${i}`))).toMatchObject({ spec: store.spec })
  }
})

test('and the StatefulSets that their built-in types are copied into', async () => {
  for (const [i, store] of drawn.entries()) {
    const { whole, template, resources, spread, sources, claim, size, selector } = store.spec as ObjectOf<
      typeof Store
    >['spec']
    const containers = [{ name: 'main', image: 'main', resources, envFrom: sources }]
    const own = { spec: { containers, topologySpreadConstraints: spread && [spread] } }
    const sized = { ...claim, selector, resources: { requests: { storage: size } } }
    for (const [j, pod] of [whole, overlayPodTemplate(own, template)].entries()) {
      const labels = { app: 'store' }
      const set = {
        selector: { matchLabels: labels },
        template: { ...pod, metadata: { ...pod.metadata, labels: { ...labels, ...pod.metadata?.labels } } },
        volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: j === 0 ? claim : sized }],
      }
      const metadata = { namespace: 'default', name: `s${i}-${j}` }
      const created = server.create({ apiVersion: 'apps/v1', kind: 'StatefulSet', metadata, spec: set })
      await expect(created).resolves.toHaveProperty('metadata.uid')
    }
  }
})

test.each(Object.entries(TEXTS))('the codec and the server agree on the format %s', async (format, texts) => {
  const objects = texts.map((text, i) => named({ ...drawn[0]!, texts: { [format]: text } }, `${format}-${i}`))
  const taken = await Promise.all(objects.map((one) => server.create(one).then(Boolean, () => false)))
  expect(texts.filter((_, i) => violations(Store, objects[i]).length === 0)).toEqual(
    texts.filter((_, i) => taken[i]),
  )
})
