import { afterAll, beforeAll, expect, test } from '@jest/globals'
import { crds, loadKubeConfig, manifests, plan, replay } from '@purekube/adapter'
import { connect } from '@purekube/adapter/internal/http'
import type { ApiRequest, Collection, WatchEvent } from '@purekube/adapter/internal/ports'
import { apply, controller, ensure, get, kind, list, manages, reads, served } from '@purekube/core'
import type { JsonObject, Manifest } from '@purekube/core'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { startController } from '@purekube/e2e/cluster'
import { at, ConfigMap, configMap, widget, Widget } from '@purekube/e2e/engine'
import { EmbeddedCluster } from '../../../testkit/src/embedded/cluster.js'
import { SELECTABLE } from '../../../testkit/src/embedded/selection.js'

const directory = mkdtempSync(join(tmpdir(), 'purekube-selections-'))
let server: RealApiServer
let real: ReturnType<typeof connect>

beforeAll(async () => {
  server = await startApiServer({ users: ['narrow'], audit: true })
  real = connect(await loadKubeConfig({ file: server.kubeconfig }), {})
})

afterAll(async () => {
  real.close()
  rmSync(directory, { recursive: true })
  await server.stop()
})

test('the embedded cluster shows objects enter and leave a selection as a real one does', async () => {
  const embedded = new EmbeddedCluster({ now: Date.now })
  const pods = { apiVersion: 'v1', plural: 'pods', namespace: 'default' }
  const pod = (name: string, tier: string): ApiRequest => {
    const spec = { containers: [{ name: 'c', image: 'i' }] }
    return {
      ...pods,
      verb: 'create',
      body: { apiVersion: 'v1', kind: 'Pod', metadata: { name, labels: { tier } }, spec },
    }
  }
  const patch = (name: string, body: JsonObject, subresource?: 'status'): ApiRequest => ({
    ...pods,
    verb: 'patch',
    patchType: 'application/merge-patch+json',
    name,
    body,
    subresource,
  })
  const tier = (name: string, value: string | null) => patch(name, { metadata: { labels: { tier: value } } })
  const steps: ApiRequest[] = [
    ...[pod('a', 'web'), pod('b', 'db'), tier('b', 'web'), tier('a', 'db'), tier('a', null)],
    patch('b', { status: { phase: 'Running' } }, 'status'),
    { ...pods, verb: 'delete', name: 'a' },
    pod('z', 'web'),
  ]
  await server.load([{ apiVersion: 'v1', kind: 'ServiceAccount', metadata: at('default') }])
  const start = (await server.create(configMap('start'))).metadata.resourceVersion!
  for (const step of steps)
    expect([(await real.send(step)())._tag, embedded.handle(step)._tag]).toEqual(['Right', 'Right'])
  // A real server marks a Pod before it removes it.
  const summary = (events: readonly WatchEvent[]) =>
    events
      .map(({ type, object }) => ({ type, ...(object as Manifest).metadata }))
      .filter(
        ({ type, deletionTimestamp }) => type !== 'BOOKMARK' && !(type === 'MODIFIED' && deletionTimestamp),
      )
      .map(({ type, name, labels }) => `${type} ${name} ${labels?.tier}`)
  const listed = (reply: unknown) =>
    (reply as { right: { items: Manifest[] } }).right.items.map(({ metadata }) => metadata.name)
  for (const selection of [
    { labelSelector: 'tier=web' },
    { labelSelector: 'tier,tier notin (db)', fieldSelector: 'status.phase=Pending' },
    { fieldSelector: 'metadata.name!=b,spec.hostNetwork=false,spec.nodeName=' },
  ]) {
    const collection = { ...pods, ...selection }
    const events: WatchEvent[] = []
    const stop = real.watch(collection, start, { event: (event) => events.push(event), end: () => undefined })
    await eventually(() => expect(summary(events)).toContain('ADDED z web'))
    stop()
    expect(summary(embedded.eventsSince(collection, 0))).toEqual(summary(events))
    const request = { ...collection, verb: 'list' } as const
    expect(listed(embedded.handle(request))).toEqual(listed(await real.send(request)()))
  }
})

test('the embedded cluster selects by the fields that a real one does', async () => {
  const embedded = new EmbeddedCluster({ now: Date.now })
  for (const [id, fields] of [
    ...Object.entries(SELECTABLE),
    ['apps/v1/deployments', ['metadata.name']] as const,
  ]) {
    const collection: Collection = { apiVersion: dirname(id), plural: basename(id) }
    for (const field of [...fields, 'spec.other']) {
      const request = { ...collection, verb: 'list', fieldSelector: `${field}=x` } as const
      const verdict = field === 'spec.other' ? 'Left' : 'Right'
      expect([id, field, (await real.send(request)())._tag, embedded.handle(request)._tag]).toEqual([
        id,
        field,
        verdict,
        verdict,
      ])
    }
  }
})

test('a controller gets by on the roles of its names, an unwatchable kind and a CRD that comes and goes', async () => {
  const Component = kind({
    apiVersion: 'v1',
    kind: 'ComponentStatus',
    plural: 'componentstatuses',
    scope: 'Cluster',
  })
  const labels = { owner: 'us' }
  const operator = controller({
    name: 'narrow',
    for: ConfigMap,
    schemaMismatch: 'fatal',
    uses: () => [
      manages(ConfigMap, { watchNames: ['one', 'two'] }),
      manages(Widget, { optional: true, selector: { matchLabels: labels } }),
      reads(Component, { watch: false }),
    ],
    *observe(key) {
      const components = yield* list(Component, { fresh: true })
      const hasEtcd = components.some(({ metadata }) => metadata.name === 'etcd-0')
      return {
        own: yield* get(ConfigMap, key),
        isServed: yield* served(Widget),
        child: yield* get(Widget, key),
        hasEtcd,
      }
    },
    reconcile({ own, isServed, child, hasEtcd }) {
      if (own === null) return []
      const metadata = at(own.metadata.name)
      return [
        ...ensure(ConfigMap, own, { metadata, data: { seen: `${isServed} ${hasEtcd}` } }),
        ...(isServed ? apply(Widget, child, { metadata: { ...metadata, labels }, spec: { size: 1 } }) : []),
      ]
    },
  })
  const subjects = [{ kind: 'User', name: 'narrow' }]
  const roles = manifests(operator, { namespace: 'default', image: 'x' }).filter(({ kind }) =>
    kind.includes('Role'),
  )
  await server.load([
    ...roles.map((one): Manifest => (one.subjects ? { ...one, subjects } : one)),
    ...['one', 'two', 'three'].map((name) => configMap(name)),
  ])
  const clusters = { main: await loadKubeConfig({ file: server.kubeconfig }) }
  expect((await plan(operator, { clusters })).map(({ key }) => key)).toEqual(['default/one', 'default/two'])
  const journal = join(directory, 'journal.jsonl')
  const running = await startController(server, operator, { user: 'narrow', journal })
  const soon = (check: () => unknown) => eventually(check, { timeoutSeconds: 60 })
  const sees = (seen: string) =>
    soon(async () => expect((await server.get(configMap('one')))?.data).toEqual({ seen }))
  try {
    await running.ready
    await sees('false true')
    const [definition] = crds(operator).filter(({ metadata }) => metadata.name.startsWith('widgets')) as [
      Manifest,
    ]
    await server.installCrds([definition])
    await sees('true true')
    await soon(() => server.patch(widget('two'), { metadata: { labels: null } }))
    const error = expect.stringContaining('Widget default/two exists, but outside the selection owner=us')
    await soon(() =>
      expect(running.logs).toContainEqual(expect.objectContaining({ msg: 'reconcile failed', error })),
    )
    await server.delete(definition)
    await sees('false true')
  } finally {
    await running.stop()
  }
  expect((await server.get(configMap('three')))?.data).toBeUndefined()
  const requests = (await server.requests()).filter(({ user }) => user === 'narrow')
  expect(requests.filter(({ resource, verb }) => resource === Component.plural && verb !== 'list')).toEqual(
    [],
  )
  const { same, differences } = await replay(journal, operator)
  expect([same > 5, differences]).toEqual([true, []])
})
