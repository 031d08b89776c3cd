import { describe, expect, test } from '@jest/globals'
import type { ApiRequest } from '@purekube/adapter/internal/ports'
import type { JsonObject, Manifest } from '@purekube/core'
import { isLeft } from 'fp-ts/lib/Either.js'
import { EmbeddedCluster, type EmbeddedClusterOptions } from '../../src/embedded/cluster.js'
import { crdOf, crds } from './crds.js'

// What a real server can also be asked is in differential.server.test.ts.

const Widget = { apiVersion: 'example.com/v1', kind: 'Widget' }
const widgets = { apiVersion: 'example.com/v1', plural: 'widgets' }
const inDefault = { ...widgets, namespace: 'default' }
const widget = (name: string, metadata: JsonObject = {}): Manifest => ({
  ...Widget,
  metadata: { name, ...metadata },
})
const ownedBy = (...names: string[]) => ({
  ownerReferences: names.map((name) => ({ ...Widget, name, uid: name })),
})
const namesOf = (items: unknown) => (items as Manifest[]).map(({ metadata }) => metadata.name)

function clusterOf(manifests: Manifest[], options: Partial<EmbeddedClusterOptions> = {}) {
  const cluster = new EmbeddedCluster({ now: () => 1_700_000_000_500, crds, ...options })
  cluster.load(manifests)
  return cluster
}

function send(cluster: EmbeddedCluster, request: ApiRequest) {
  const reply = cluster.handle(request)
  if (isLeft(reply)) throw new Error(reply.left.message)
  return reply.right
}

describe('load', () => {
  test('keeps what is given, and applies the CRD', () => {
    const [creationTimestamp, deletionTimestamp] = ['2020-01-01T00:00:00Z', '2021-01-01T00:00:00Z']
    const metadata = { namespace: 'a', uid: 'u', generation: 7, creationTimestamp, deletionTimestamp }
    const given = {
      ...widget('w', { ...metadata, resourceVersion: '99' }),
      spec: { odd: 1 },
      status: { ready: true },
    }
    expect(clusterOf([given]).objects()).toStrictEqual([
      {
        ...widget('w', { ...metadata, resourceVersion: '1' }),
        spec: { size: 1 },
        status: { ready: true, phase: 'New' },
      },
    ])
  })

  test('fills in what is missing, with uids that no file has', () => {
    const uid = '00000000-0000-4000-8000-000000000001'
    expect(clusterOf([widget('a'), widget('b', { uid })]).find(inDefault, 'a')?.metadata).toStrictEqual({
      name: 'a',
      namespace: 'default',
      uid: '00000000-0000-4000-8000-000000000002',
      resourceVersion: '1',
      generation: 1,
      creationTimestamp: '2023-11-14T22:13:20Z',
    })
    const other = clusterOf([widget('a')], { uidPrefix: 'infra' }).objects()[0]?.metadata.uid
    expect(other).toMatch(/^(?!0{8})[0-9a-f]{8}-0000-4000-8000-0{11}1$/)
  })

  test("freezes its own copy, not the caller's", () => {
    const spec = { free: { list: [1], absent: undefined } }
    const stored = clusterOf([{ ...widget('w'), spec }]).objects()[0]?.spec as typeof spec
    expect(stored.free).toStrictEqual({ list: [1] })
    expect([Object.isFrozen(stored.free.list), Object.isFrozen(spec.free.list)]).toEqual([true, false])
  })

  test('replaces an object, by recreation if the uid differs', () => {
    const cluster = clusterOf([widget('w', { uid: 'a' }), widget('w'), widget('w', { uid: 'b' })])
    expect(cluster.history.map(({ event }) => event.type)).toEqual(['ADDED', 'MODIFIED', 'DELETED', 'ADDED'])
  })

  test('names metadata of the wrong type', () => {
    expect(() => clusterOf([widget('w', { labels: { a: 1 } })])).toThrow(
      'Widget w: metadata.labels has the wrong type',
    )
  })

  test('lets an invalid object be edited elsewhere', () => {
    const cluster = clusterOf([{ ...widget('Not_Valid'), spec: { colour: 'blue' } }])
    const reply = send(cluster, {
      ...inDefault,
      verb: 'patch',
      patchType: 'application/merge-patch+json',
      name: 'Not_Valid',
      body: { spec: { size: 2 } },
    })
    expect(reply.spec).toEqual({ colour: 'blue', size: 2 })
  })
})

test('a CRD wins over a built-in kind, that over a declared type, and that over a guess', () => {
  const declared = { plural: 'declared', scope: 'Cluster', statusSubresource: true } as const
  const kinds = [
    Widget,
    { ...Widget, kind: 'Gizmo' },
    { ...Widget, kind: 'Thing' },
    { apiVersion: 'v1', kind: 'Secret' },
  ]
  const loaded = ['Gizmo', 'Thing', 'Proxy', 'Class'].map((kind) => ({ ...widget('a'), kind }))
  const cluster = clusterOf([...loaded, crdOf('Gizmo', 'Cluster', false)], {
    types: kinds.map((kind) => ({ ...kind, ...declared })),
  })
  const plurals = [...kinds, ...loaded.slice(2)].map(
    ({ apiVersion, kind }) => cluster.typeOf(apiVersion, kind)?.plural,
  )
  expect(plurals).toEqual(['widgets', 'gizmos', 'declared', 'secrets', 'proxies', 'classes'])
  expect(cluster.typeOf('example.com/v1', 'Unheard')).toBeUndefined()
})

test('history, events and older lists tell one story', () => {
  const cluster = clusterOf([widget('b'), widget('a'), widget('c', { namespace: 'other' })])
  const [a, b] = cluster.all(inDefault)
  send(cluster, {
    ...inDefault,
    verb: 'patch',
    patchType: 'application/merge-patch+json',
    name: 'a',
    body: { spec: {} },
  })
  send(cluster, { ...inDefault, verb: 'delete', name: 'b' })
  send(cluster, { ...inDefault, verb: 'create', body: widget('d') })

  expect(cluster.history.map(({ version }) => version)).toEqual([1, 2, 3, 4, 5, 6])
  expect(cluster.history[4]).toMatchObject({ before: b, after: null, event: { type: 'DELETED' } })
  expect(cluster.eventsSince(inDefault, 2).map(({ type }) => type)).toEqual(['MODIFIED', 'DELETED', 'ADDED'])
  expect(cluster.eventsSince(widgets, 2)).toHaveLength(4)
  expect(cluster.eventsSince(widgets, cluster.version)).toEqual([])
  expect(cluster.listAt(inDefault, 3)).toMatchObject({ metadata: { resourceVersion: '3' }, items: [a, b] })
  expect(namesOf(cluster.objects())).toEqual(['a', 'd', 'c'])
})

test('later pages show the version of the first', () => {
  const cluster = clusterOf([widget('a'), widget('b')])
  const first = send(cluster, { ...widgets, verb: 'list', limit: 1 })
  send(cluster, { ...inDefault, verb: 'delete', name: 'b' })
  const token = (first.metadata as { continue: string }).continue
  const second = send(cluster, { ...widgets, verb: 'list', limit: 1, continue: token })
  expect([namesOf(first.items), namesOf(second.items)]).toEqual([['a'], ['b']])
  expect(second.metadata).toEqual({ resourceVersion: '2' })
})

test('generated names differ', () => {
  const cluster = clusterOf([])
  const body = { ...Widget, metadata: { generateName: 'w-' } }
  for (let count = 0; count < 2; count++) send(cluster, { ...inDefault, verb: 'create', body })
  expect(namesOf(cluster.objects())).toEqual(['w-00000', 'w-00001'])
})

describe('garbage collection', () => {
  test('takes one step at a time, and only when asked', () => {
    const cluster = clusterOf([
      widget('c', ownedBy('b')),
      widget('b', { uid: 'b', ...ownedBy('a') }),
      widget('a', { uid: 'a' }),
    ])
    expect(cluster.collectGarbage()).toBe(false)
    send(cluster, { ...inDefault, verb: 'delete', name: 'a' })
    for (const left of [['b', 'c'], ['c']]) {
      expect(namesOf(cluster.objects())).toEqual(left)
      expect(cluster.collectGarbage()).toBe(true)
    }
    expect([cluster.objects(), cluster.collectGarbage()]).toEqual([[], false])
  })

  test('waits until the kind of an owner is known', () => {
    const cluster = clusterOf([
      widget('w', { ownerReferences: [{ ...Widget, kind: 'Gizmo', name: 'g', uid: 'g' }] }),
    ])
    expect(cluster.collectGarbage()).toBe(false)
    cluster.load([crdOf('Gizmo', 'Namespaced', false)])
    expect(cluster.collectGarbage()).toBe(true)
  })

  test('finds an owner under another version of its kind', () => {
    const owner = { ...widget('a', { uid: 'a', namespace: 'default' }), apiVersion: 'example.com/v2' }
    expect(clusterOf([owner, widget('b', ownedBy('a'))]).collectGarbage()).toBe(false)
  })
})
