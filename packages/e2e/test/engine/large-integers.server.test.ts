import { afterAll, beforeAll, expect, test } from '@jest/globals'
import { crds } from '@purekube/adapter'
import { controller, create, get, jsonObject, kind, manages, patch, struct } from '@purekube/core'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import { startController } from '@purekube/e2e/cluster'
import { KubeConfig } from '@kubernetes/client-node'
import * as t from 'io-ts'
import { request } from 'node:https'
import { text } from 'node:stream/consumers'

const type = { apiVersion: 'example.com/v1', kind: 'Ledger' }
const Ledger = kind({
  ...type,
  plural: 'ledgers',
  scope: 'Cluster',
  codec: struct({ spec: struct({ items: t.array(jsonObject) }) }),
})

const keeper = controller({
  name: 'keeper',
  for: 'singleton',
  uses: () => [manages(Ledger)],
  *observe() {
    return { source: yield* get(Ledger, { name: 'source' }), copy: yield* get(Ledger, { name: 'copy' }) }
  },
  reconcile({ source, copy }) {
    if (!source || copy) return []
    const items = [{ name: 'mine', id: 2 ** 53 }, ...source.spec.items.slice(1).reverse()]
    return [
      patch(Ledger, source, { spec: { items } }),
      create(Ledger, { metadata: { name: 'copy' }, spec: { items } }),
    ]
  },
})

let server: RealApiServer
beforeAll(async () => {
  server = await startApiServer({ crds: crds(keeper) })
})
afterAll(() => server.stop())

/** In text, since a client that parses JSON would round the numbers itself. */
function raw(method: string, path: string, body?: string) {
  const config = new KubeConfig()
  config.loadFromFile(server.kubeconfig)
  const ca = Buffer.from(config.getCurrentCluster()!.caData!, 'base64')
  const headers = {
    authorization: `Bearer ${config.getCurrentUser()!.token}`,
    'content-type': 'application/json',
  }
  return new Promise<string>((resolve, reject) => {
    const url = `${server.url}/apis/example.com/v1/ledgers${path}`
    request(url, { method, ca, headers }, (reply) => resolve(text(reply)))
      .on('error', reject)
      .end(body)
  })
}

test('integers that round to one double keep their digits, when moved and when copied', async () => {
  const items = [
    '{"id":1766661785123456781,"name":"dropped"}',
    '{"id":1766661785123456782,"name":"a"}',
    '{"id":1766661785123456783,"name":"b"}',
    '{"id":1766661785123456784,"zone":"x"}',
    '{"id":1766661785123456785,"zone":"y"}',
    '{"end":1766661785123456786,"start":1766661785123456787}',
    '{"ids":[1766661785123456788,1766661785123456789,-9223372036854775807]}',
  ]
  const source = JSON.stringify({ ...type, metadata: { name: 'source' }, spec: { items: '@' } })
  expect(await raw('POST', '', source.replace('"@"', `[${items}]`))).toContain(`[${items}]`)
  const running = await startController(server, keeper)
  try {
    await eventually(async () =>
      expect(await server.get({ ...type, metadata: { name: 'copy' } })).not.toBeNull(),
    )
  } finally {
    await running.stop()
  }
  const expected = `[${['{"id":9007199254740992,"name":"mine"}', ...items.slice(1).reverse()]}]`
  expect(await raw('GET', '/source')).toContain(expected)
  expect(await raw('GET', '/copy')).toContain(expected)
})
