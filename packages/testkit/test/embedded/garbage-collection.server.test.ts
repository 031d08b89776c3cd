import { afterAll, beforeAll, expect, test } from '@jest/globals'
import type { Manifest, OwnerReference } from '@purekube/core'
import { eventually, startApiServer } from '@purekube/testkit'
import { crds } from './crds.js'
import { Twins } from './twins.js'

let twins: Twins
beforeAll(async () => {
  twins = new Twins(await startApiServer({ crds, garbageCollector: true }))
})
afterAll(() => twins.real.stop())

const apiVersion = 'example.com/v1'
const widgets = { apiVersion, plural: 'widgets', namespace: 'default' }

async function create(
  name: string,
  ownerReferences: OwnerReference[],
  { kind = 'Widget', namespace = 'default', finalizers = [] as string[] } = {},
) {
  const collection = { apiVersion, plural: `${kind.toLowerCase()}s`, namespace: namespace || undefined }
  const body = { apiVersion, kind, metadata: { name, ownerReferences, finalizers } }
  const created = await twins.send({ ...collection, verb: 'create', body })
  return { apiVersion, kind, name, uid: created.body?.metadata.uid ?? '' }
}

const summarize = (objects: Manifest[]) =>
  Object.fromEntries(
    objects.map(({ metadata }) => [
      metadata.name,
      metadata.deletionTimestamp ? 'terminating' : (metadata.ownerReferences ?? []).map(({ name }) => name),
    ]),
  )

test('both collectors leave the same objects with the same owners', async () => {
  const [gone, stays, reborn] = [
    await create('gone', []),
    await create('stays', []),
    await create('reborn', []),
  ]
  const held = await create('held', [gone], { finalizers: ['example.com/hold'] })
  await create('child-of-held', [held])
  await create('grandchild', [await create('child', [gone])])
  await create('shared', [gone, stays])
  await create('child-of-reborn', [reborn])
  await create('child-of-unknown', [{ ...gone, kind: 'Unknown', uid: 'unknown' }])
  await create('planet-of-widget', [gone], { kind: 'Planet', namespace: '' })
  await create('child-of-planet', [await create('planet', [], { kind: 'Planet', namespace: '' })])
  await create('elsewhere', [await create('far', [])], { namespace: 'kube-public' })
  for (const name of ['gone', 'reborn']) await twins.send({ ...widgets, verb: 'delete', name })
  await create('reborn', [])

  const expected = {
    stays: [],
    reborn: [],
    far: [],
    planet: [],
    held: 'terminating',
    shared: ['stays'],
    'child-of-held': ['held'],
    'child-of-unknown': ['gone'],
    'child-of-planet': ['planet'],
    'planet-of-widget': ['gone'],
  }
  while (twins.embedded.collectGarbage());
  expect(summarize(twins.embedded.objects())).toEqual(expected)
  await eventually(async () => {
    const lists = await Promise.all(['Widget', 'Planet'].map((kind) => twins.real.list({ apiVersion, kind })))
    expect(summarize(lists.flat())).toEqual(expected)
  })
})
