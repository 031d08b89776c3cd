import { afterAll, beforeAll, expect, test } from '@jest/globals'
import { applyMergePatch, type Manifest } from '@purekube/core'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import { once } from 'node:events'
import { createServer, type AddressInfo } from 'node:net'
import { job, statefulSet } from '../neighbours/workloads.js'

let server: RealApiServer
beforeAll(async () => {
  server = await startApiServer({
    workloads: { fails: ({ metadata }) => metadata.name.startsWith('bad') },
    webhooks: true,
  })
})
afterAll(() => server.stop())

const Pod = { apiVersion: 'v1', kind: 'Pod' }
const ConfigMap = { apiVersion: 'v1', kind: 'ConfigMap' }
const reaches = (object: Parameters<RealApiServer['get']>[0], status: Record<string, unknown>) =>
  eventually(async () => expect((await server.get(object))?.status).toMatchObject(status))

test('a StatefulSet rolls out, scales and keeps its Pods, and its claims grow', async () => {
  const uids = async () =>
    (await server.list(Pod, { labelSelector: 'app=db' })).map((pod) => pod.metadata.uid)
  const db = await server.create(statefulSet('db', { replicas: 2 }))
  await reaches(db, { readyReplicas: 2 })
  const [first] = await uids()

  await server.patch(db, { spec: { replicas: 1 } })
  await eventually(async () => expect(await uids()).toEqual([first]))

  await server.patch(db, { spec: { template: { metadata: { annotations: { config: 'b' } } } } })
  await reaches(db, { observedGeneration: 3, updatedReplicas: 1, readyReplicas: 1 })
  expect(await uids()).not.toContain(first)

  const claim = { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name: 'data-db-1' } }
  await server.patch(claim, { spec: { resources: { requests: { storage: '2Gi' } } } })
  await reaches(claim, { phase: 'Bound', capacity: { storage: '2Gi' } })
  await server.delete(claim)
  await eventually(async () => expect(await server.get(claim)).toBeNull())
})

test('a Job completes, unless its Pod is chosen to fail', async () => {
  await reaches(await server.create(job('good')), { succeeded: 1 })
  await reaches(await server.create(job('bad', { backoffLimit: 0 })), { failed: 1 })
})

test('a function serves as a webhook, until it is removed', async () => {
  let calls = 0
  const remove = await server.serveMutatingWebhook(ConfigMap, (object) => {
    if (object.metadata.name === 'refused') throw new Error('not this one')
    if (object.metadata.name !== 'counted') return object
    return applyMergePatch(object, { data: { calls: String(++calls) } }) as Manifest
  })
  const counted = await server.create({ ...ConfigMap, metadata: { name: 'counted' } })
  expect(counted.data).toEqual({ calls: '1' })
  expect((await server.patch(counted, { data: { a: 'b' } })).data).toEqual({ a: 'b', calls: '2' })
  await expect(server.create({ ...ConfigMap, metadata: { name: 'refused' } })).rejects.toThrow('not this one')
  await remove()
  expect((await server.patch(counted, { data: { a: null } })).data).toEqual({ calls: '2' })
})

test('a webhook behind a Service is not reached', async () => {
  let calls = 0
  const listener = createServer((socket) => socket.destroy()).on('connection', () => calls++)
  await once(listener.listen(0, '127.0.0.1'), 'listening')
  const metadata = { namespace: 'default', name: 'hook' }
  await server.create({
    apiVersion: 'v1',
    kind: 'Service',
    metadata,
    spec: { type: 'ExternalName', externalName: 'localhost' },
  })
  const webhook = {
    name: 'hook.example.com',
    clientConfig: { service: { ...metadata, port: (listener.address() as AddressInfo).port } },
    rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['secrets'], operations: ['CREATE'] }],
    sideEffects: 'None',
    admissionReviewVersions: ['v1'],
  }
  const type = { apiVersion: 'admissionregistration.k8s.io/v1', kind: 'ValidatingWebhookConfiguration' }
  await server.create({ ...type, metadata: { name: 'hook' }, webhooks: [webhook] })
  await eventually(async () => {
    const reply = await server.request('POST', '/api/v1/namespaces/default/secrets?dryRun=All', { metadata })
    expect(reply.body.message).toMatch(/failed calling webhook.*no-egress/)
  })
  listener.close()
  expect(calls).toBe(0)
})

test('an unknown controller is named', async () => {
  await expect(startApiServer({ controllers: ['statefulsets'] })).rejects.toThrow(
    /statefulsets.* is not in the list of known/,
  )
})
