import { afterAll, beforeAll, expect, test } from '@jest/globals'
import { HttpClient } from '@purekube/adapter/internal/http'
import { startController } from '@purekube/e2e/cluster'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import { load } from 'js-yaml'
import { readFileSync } from 'node:fs'
import { Cache, caches, OldCache } from './operator.js'

let server: RealApiServer
beforeAll(async () => {
  server = await startApiServer({ webhooks: true })
  await server.serveWebhooks(caches)
})
afterAll(() => server.stop())

const object = ({ apiVersion }, name, spec?, metadata = {}) => ({
  apiVersion,
  kind: 'Cache',
  metadata: { name, namespace: 'default', ...metadata },
  spec,
})
const path = ({ apiVersion }, name = '') =>
  `/apis/${apiVersion}/namespaces/default/caches${name && `/${name}`}`

/** With headers, and with text that no double has touched. */
async function raw(method, path, body = '', type = 'application/json') {
  const { clusters, users } = load(readFileSync(server.kubeconfig, 'utf8'))
  const ca = Buffer.from(clusters[0].cluster['certificate-authority-data'], 'base64').toString()
  const headers = { authorization: `Bearer ${users[0].user.token}`, 'content-type': type }
  const client = new HttpClient(new URL(server.url), { tls: { ca }, keepAlive: false })
  const reply = await client.send({ method, path, headers, body, timeoutSeconds: 30 })
  return { ...reply, text: reply.body.toString() }
}

test('mutates, also an object without a name yet, and warns', async () => {
  const unnamed = object(Cache, undefined, { replicas: 1 }, { generateName: 'a-' })
  const { text, headers } = await raw('POST', path(Cache), JSON.stringify(unnamed))
  expect(JSON.parse(text).metadata.labels).toEqual({ 'example.com/creator': 'admin' })
  expect(headers.warning).toBe('299 - "spec.replicas: one node is few"')
})

test('denies by field, in whichever version it is written', async () => {
  await server.create(object(Cache, 'b', { replicas: 3 }))
  expect(await server.request('PATCH', path(OldCache, 'b'), { spec: { size: { nodes: 2 } } })).toMatchObject({
    code: 422,
    body: {
      message: 'admission webhook "cache.v1.example.com" denied the request: spec.replicas: must not shrink',
      details: { name: 'b', causes: [{ field: 'spec.replicas', message: 'must not shrink' }] },
    },
  })
  await server.create(object(Cache, 'kept', { replicas: 3 }))
  await expect(server.delete(object(Cache, 'kept'))).rejects.toThrow('this one stays')
})

test('a function that throws denies that request, and says nothing of a Secret', async () => {
  await expect(server.create(object(Cache, 'c', { replicas: 3, zone: 'unlucky' }))).rejects.toThrow(
    'validate of Cache failed: no such luck',
  )
  const secret = (namespace) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 's', namespace },
    data: { password: 'aHVudGVy' },
  })
  await expect(server.create(secret('default'))).rejects.toThrow(
    /failed: the message is withheld, since the kind is sensitive$/,
  )
  await server.create(secret('kube-system'))
})

test('no rule holds up the removal of a finalizer', async () => {
  const held = await server.create(
    object(Cache, 'd', { replicas: 3 }, { finalizers: ['example.com/a', 'example.com/b'] }),
  )
  await server.delete(held)
  await expect(server.patch(held, { metadata: { finalizers: null }, spec: { replicas: 4 } })).rejects.toThrow(
    'too late',
  )
  await server.patch(held, { metadata: { finalizers: ['example.com/a'] } })
  await server.patch(object(OldCache, 'd'), { metadata: { finalizers: null } })
  expect(await server.get(held)).toBeNull()
})

test('each version reads what the other wrote, and writes it back whole', async () => {
  const large = '9007199254740993'
  const first = object(OldCache, 'e', { size: { nodes: 3, limit: 'LARGE' }, legacy: 'yes' })
  expect((await raw('POST', path(OldCache), JSON.stringify(first).replace('"LARGE"', large))).status).toBe(
    201,
  )
  const read = async (kind) => (await raw('GET', path(kind, 'e'))).text
  expect(await read(Cache)).toContain(`"spec":{"bytes":${large},"replicas":3}`)

  await raw('PUT', path(Cache, 'e'), (await read(Cache)).replace('"replicas":3', '"replicas":4,"zone":"z"'))
  const old = await read(OldCache)
  expect(old).toContain(`"spec":{"legacy":"yes","size":{"limit":${large},"nodes":4}}`)
  await raw('PUT', path(OldCache, 'e'), old.replace('"nodes":4', '"nodes":5'))
  expect(await read(Cache)).toContain(`"spec":{"bytes":${large},"replicas":5,"zone":"z"}`)

  const settled = await read(OldCache)
  expect((await raw('PUT', path(OldCache, 'e'), settled)).text).toBe(settled)
})

test('managers apply in different versions, and neither loses the fields of the other', async () => {
  const apply = async (kind, spec) => {
    const target = `${path(kind, 'f')}?force=true&fieldManager=${kind.apiVersion.split('/')[1]}`
    const { status, text } = await raw(
      'PATCH',
      target,
      JSON.stringify(object(kind, 'f', spec)),
      'application/apply-patch+yaml',
    )
    expect(status < 300 || text).toBe(true)
    return JSON.parse(text).spec
  }
  await apply(OldCache, { size: { nodes: 3, limit: 7 }, legacy: 'yes' })
  expect(await apply(Cache, { zone: 'z' })).toEqual({ replicas: 3, bytes: 7, zone: 'z' })
  expect(await apply(OldCache, { size: { nodes: 4 }, legacy: 'yes' })).toEqual({
    size: { nodes: 4 },
    legacy: 'yes',
  })
  expect(await apply(Cache, { zone: 'y' })).toEqual({ replicas: 4, zone: 'y' })
  expect(await apply(OldCache, { size: { nodes: 5 }, legacy: 'no' })).toEqual({
    size: { nodes: 5 },
    legacy: 'no',
  })
  expect(await apply(Cache, { zone: 'y', bytes: 1 })).toEqual({ replicas: 5, zone: 'y', bytes: 1 })
  expect(await apply(Cache, { zone: 'y' })).toEqual({ replicas: 5, zone: 'y' })
  expect((await server.get(object(OldCache, 'f')))?.spec).toEqual({ size: { nodes: 5 }, legacy: 'no' })
})

test('the controller reconciles what was written in the old version', async () => {
  const running = await startController(server, caches, { webhooks: false })
  const created = await server.create(object(OldCache, 'g', { size: { nodes: 2 } }))
  await eventually(async () => expect((await server.get(created))?.status).toEqual({ seen: 2 })).finally(
    running.stop,
  )
})
