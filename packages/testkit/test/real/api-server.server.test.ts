import { afterAll, beforeAll, expect, test } from '@jest/globals'
import type { JsonObject } from '@purekube/core'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createServer, type AddressInfo } from 'node:net'
import { dirname } from 'node:path'
import { crdOf, crds } from '../embedded/crds.js'
import { clientOf } from './kubeconfig.js'

let server: RealApiServer
beforeAll(async () => {
  server = await startApiServer({ crds, audit: true, users: ['guest'] })
})
afterAll(() => server.stop())

const Widget = { apiVersion: 'example.com/v1', kind: 'Widget' }
const ConfigMap = { apiVersion: 'v1', kind: 'ConfigMap' }
const ownedBy = (name: string) => [{ ...Widget, name, uid: `uid-${name}` }]

test('reads and writes objects by reference', async () => {
  const widget = await server.create({ ...Widget, metadata: { name: 'one', labels: { app: 'one' } } })
  await server.patch(widget, { spec: { size: 2 } })
  await server.patchStatus(widget, { status: { ready: true } })
  expect(await server.list(Widget, { labelSelector: 'app=one' })).toMatchObject([
    { spec: { size: 2 }, status: { ready: true } },
  ])
  await server.delete(widget)
  await server.delete(widget)
  expect(await server.get(widget)).toBeNull()

  const gadget = await server.create({ ...Widget, kind: 'Gadget', metadata: { name: 'one' } })
  expect(await server.patchStatus(gadget, { status: { ready: true } })).toMatchObject({
    status: { ready: true },
  })
})

test('names what it cannot do', async () => {
  await expect(server.list({ ...Widget, kind: 'Gizmo' })).rejects.toThrow('no kind Gizmo in example.com/v1')
  await expect(server.create({ ...Widget, metadata: { name: 'A' } })).rejects.toThrow('create Widget A: 422')
  await expect(server.installCrds([{ ...Widget, metadata: { name: 'a' } }])).rejects.toThrow(
    'Widget a is not a',
  )
  await expect(server.request('GET', 'api')).rejects.toThrow('starts with a slash')
  expect(() => server.kubeconfigFor('nobody')).toThrow('no user "nobody"')
  await expect(startApiServer({ users: ['a,b'] })).rejects.toThrow('"a,b"')
  await expect(startApiServer({ users: ['admin'] })).rejects.toThrow('built in')
})

test('loads manifests in any order, with their status and real uids', async () => {
  const namespace = 'loaded'
  const [child, parent, a, b, leaving, space, gizmo] = await server.load([
    {
      ...ConfigMap,
      metadata: {
        name: 'child',
        namespace,
        labels: { owner: 'uid-parent' },
        ownerReferences: ownedBy('parent'),
      },
    },
    {
      ...Widget,
      metadata: { name: 'parent', namespace, uid: 'uid-parent', resourceVersion: '7' },
      status: { ready: true },
    },
    { ...Widget, metadata: { name: 'a', namespace, uid: 'uid-a', ownerReferences: ownedBy('b') } },
    { ...Widget, metadata: { name: 'b', namespace, uid: 'uid-b' }, spec: { claim: 'uid-a' } },
    {
      ...Widget,
      metadata: {
        name: 'leaving',
        finalizers: ['example.com/hold'],
        deletionTimestamp: '2020-01-01T00:00:00Z',
      },
    },
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace, labels: { team: 'a' } } },
    { ...Widget, kind: 'Gizmo', metadata: { name: 'new' } },
    crdOf('Gizmo', 'Namespaced', false),
  ])
  const uid = parent?.metadata.uid
  expect(uid).toMatch(/^[0-9a-f-]{36}$/)
  expect(parent).toMatchObject({ status: { ready: true } })
  expect(child?.metadata).toMatchObject({ labels: { owner: uid }, ownerReferences: [{ uid }] })
  expect(a?.metadata.ownerReferences).toMatchObject([{ uid: b?.metadata.uid }])
  expect(b).toMatchObject({ spec: { claim: a?.metadata.uid } })
  expect(leaving?.metadata.deletionTimestamp).toBeDefined()
  expect(space?.metadata.labels).toMatchObject({ team: 'a' })
  expect(gizmo?.metadata.generation).toBe(1)
})

test('loads a Service from a cluster with another address range', async () => {
  const spec = { clusterIP: '172.30.0.7', clusterIPs: ['172.30.0.7'], ports: [{ port: 80 }] }
  const loaded = await server.load([{ apiVersion: 'v1', kind: 'Service', metadata: { name: 'moved' }, spec }])
  expect(loaded).toMatchObject([{ spec: { clusterIP: expect.stringMatching(/^10\.96\./) } }])
})

test('audits each user, of whom a further one has no rights', async () => {
  const path = '/api/v1/namespaces/default/configmaps'
  for (const user of ['controller', 'guest']) {
    const client = clientOf(server.kubeconfigFor(user))
    await client.request('POST', path, { metadata: { name: 'audited' } })
    await client.request(
      'GET',
      '/api/v1/namespaces/default/secrets?watch=1&resourceVersion=0&timeoutSeconds=1',
    )
    client.disconnect()
  }
  await eventually(async () => {
    expect((await server.requests()).filter(({ user }) => user !== 'admin')).toMatchObject([
      {
        user: 'controller',
        verb: 'create',
        resource: 'configmaps',
        namespace: 'default',
        name: 'audited',
        code: 201,
      },
      { user: 'controller', verb: 'watch', code: 200 },
      { user: 'guest', verb: 'create', code: 403 },
      { user: 'guest', verb: 'watch', code: 403 },
    ])
  })
})

test('calls no webhook', async () => {
  let calls = 0
  const webhook = createServer((socket) => socket.destroy()).on('connection', () => calls++)
  await once(webhook.listen(0, '127.0.0.1'), 'listening')
  const clientConfig = { url: `https://127.0.0.1:${(webhook.address() as AddressInfo).port}` }
  const crd = crdOf('Relic', 'Cluster', false)
  const spec = crd.spec as { versions: [JsonObject] }
  const versions = [...spec.versions, { ...spec.versions[0], name: 'v2', storage: false }]
  const conversion = { strategy: 'Webhook', webhook: { clientConfig, conversionReviewVersions: ['v1'] } }
  await server.installCrds([{ ...crd, spec: { ...spec, versions, conversion } }])

  const relic = { apiVersion: 'example.com/v2', kind: 'Relic', metadata: { name: 'a' } }
  await expect(server.create(relic)).rejects.toThrow('conversion webhook')
  webhook.close()
  expect(calls).toBe(0)
})

test('restarts with the same address, certificate and data', async () => {
  const kept = await server.create({ ...Widget, metadata: { name: 'kept' } })
  const kubeconfig = readFileSync(server.kubeconfig, 'utf8')
  const restarted = server.restart({ downtimeSeconds: 0.1 })
  await expect(server.get(kept)).rejects.toThrow()
  await restarted
  expect(await server.get(kept)).toEqual(kept)
  expect(readFileSync(server.kubeconfig, 'utf8')).toBe(kubeconfig)
})

test('leaves nothing behind', async () => {
  await server.stop()
  expect(existsSync(dirname(server.kubeconfig))).toBe(false)
  await expect(server.restart()).rejects.toThrow('has been stopped')
})
