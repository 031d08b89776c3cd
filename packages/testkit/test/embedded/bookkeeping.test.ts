import { expect, test } from '@jest/globals'
import type { ApiRequest } from '@purekube/adapter/internal/ports'
import type { JsonObject, Manifest } from '@purekube/core'
import { isLeft } from 'fp-ts/lib/Either.js'
import type { Outside } from '../../src/simulation/outside.js'
import { Simulation } from '../../src/simulation/simulation.js'

// Where the embedded cluster means to differ from a real server, and what a real one cannot be asked.

const ConfigMap = { apiVersion: 'v1', kind: 'ConfigMap', plural: 'configmaps', scope: 'Namespaced' } as const
const at = { apiVersion: 'v1', plural: 'configmaps', namespace: 'default', name: 'a' }
const configMap = (data: JsonObject, metadata: JsonObject = {}): Manifest => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'a', namespace: 'default', ...metadata },
  data,
})

function send({ store }: Outside, request: ApiRequest) {
  const reply = store.handle(request)
  if (isLeft(reply)) throw new Error(reply.left.message)
  return reply.right as Manifest
}

const simulationOf = (objects: Manifest[], finishDeletions?: boolean) =>
  new Simulation({ loops: [], world: { objects }, finishDeletions })
const applying = (body: JsonObject) =>
  ({ ...at, verb: 'patch', patchType: 'application/apply-patch+yaml', body }) as const
const owners = (object: Manifest | undefined) =>
  (object?.metadata.managedFields as { manager: string; operation: string }[] | undefined)?.map(
    ({ manager, operation }) => `${manager} ${operation}`,
  )

test('only a get shows managers, until the object is applied', () => {
  const simulation = simulationOf([])
  const { outside } = simulation
  simulation.act('the author', (cluster) => cluster.create(configMap({ a: 'a' })))
  simulation.act('an editor', (cluster) => cluster.patch(ConfigMap, at, { data: { b: 'b' } }))
  const got = send(outside, { ...at, verb: 'get' })
  expect(owners(got)).toEqual(['an editor Update', 'the author Update'])
  send(outside, { ...at, verb: 'update', body: got })
  expect(outside.store.version).toBe(2)
  expect(JSON.stringify([outside.store.history, outside.history, outside.manifests()])).not.toContain(
    'managedFields',
  )

  send(outside, applying(configMap({ c: 'c' })))
  const all = ['purekube Apply', 'an editor Update', 'the author Update']
  expect((send(outside, { ...at, verb: 'list' }).items as Manifest[]).map(owners)).toEqual([all])
  expect(outside.store.eventsSince(at, 2).map(({ object }) => owners(object as Manifest))).toEqual([all])
})

test('an applied object can be loaded, and goes on as it was', () => {
  const applied = send(simulationOf([]).outside, applying(configMap({ a: 'a', b: 'b' })))
  const { outside } = simulationOf([applied])
  expect(send(outside, applying(configMap({ a: 'a', b: 'b' })))).toEqual(applied)
  expect(send(outside, applying(configMap({ a: 'a' }))).data).toEqual({ a: 'a' })
})

test('a loaded object keeps its updaters, or else has its past put down to before-first-apply', () => {
  const entry = { manager: 'kubectl', operation: 'Update', apiVersion: 'v1', fieldsType: 'FieldsV1' }
  const managedFields = [{ ...entry, fieldsV1: { 'f:data': { '.': {}, 'f:a': {} } } }]
  const { outside } = simulationOf([configMap({ a: 'a' }, { managedFields })])
  expect(send(outside, { ...at, verb: 'get' }).metadata.managedFields).toEqual(managedFields)
  expect(owners(outside.manifests()[0])).toBeUndefined()
  expect(() => send(outside, applying(configMap({ a: 'b' })))).toThrow(
    'conflict with "kubectl" using v1: .data.a',
  )
  const bare = simulationOf([configMap({ a: 'a' })]).outside
  expect(() => send(bare, applying(configMap({ a: 'b' })))).toThrow('conflict with "before-first-apply"')
})

async function namesAtRest(simulation: Simulation) {
  while (await simulation.step());
  return simulation.outside.manifests().map(({ metadata }) => metadata.name)
}

const ownerReferences = [
  { apiVersion: 'v1', kind: 'ConfigMap', name: 'a', uid: 'a', blockOwnerDeletion: true },
]
const child = configMap({}, { name: 'child', ownerReferences })

test.each([
  [undefined, ['inside', 'a', 'child', 'closing']],
  [true, []],
])('with finishDeletions %s, a world of unfinished deletions comes to %j', async (finishDeletions, names) => {
  const deletionTimestamp = '2020-01-01T00:00:00Z'
  const simulation = simulationOf(
    [
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'closing', deletionTimestamp } },
      configMap({}, { name: 'inside', namespace: 'closing' }),
      configMap({}, { uid: 'a', deletionTimestamp, finalizers: ['foregroundDeletion'] }),
      child,
    ],
    finishDeletions,
  )
  simulation.act('someone', (cluster) => cluster.remove(ConfigMap, at))
  expect(await namesAtRest(simulation)).toEqual(names)
})

test.each([
  ['Foreground', []],
  ['Orphan', ['child']],
] as const)('a deletion that asks for %s is finished in any simulation', async (propagationPolicy, names) => {
  const simulation = simulationOf([configMap({}, { uid: 'a' }), child])
  send(simulation.outside, { ...at, verb: 'delete', propagationPolicy })
  expect(await namesAtRest(simulation)).toEqual(names)
})
