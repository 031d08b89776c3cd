// What a controller for which a mismatch is fatal does with each reply to its request for a schema.
import type { ServerResponse } from 'node:http'
import { afterEach, expect, jest, test } from '@jest/globals'
import { run } from '@purekube/adapter'
import { eventually } from '@purekube/testkit'
import { mockServer } from '@purekube/e2e/loopback'
import { credentials, recordingLogger } from '@purekube/e2e/ringer'
import { gadgetKind, labeller, UNFIT } from './gadgets.js'

const item = { metadata: { namespace: 'default', name: 'g', uid: 'u', resourceVersion: '1' } }
const schema = {
  type: 'object',
  properties: { spec: { type: 'object', properties: UNFIT } },
  'x-kubernetes-group-version-kind': [{ group: 'a.io', version: 'v1', kind: 'Gadget' }],
}
const unfit = JSON.stringify({ components: { schemas: { Gadget: schema } } })
const unpublished = (response: ServerResponse, url: string) =>
  url === '/openapi/v3' ? response.end('{"paths":{}}') : response.writeHead(404).end()

let stop: () => Promise<void>
afterEach(() => jest.useRealTimers() && stop())

async function start(reply: (response: ServerResponse, url: string) => unknown, mode?: 'fatal') {
  const { cluster, requests } = await mockServer((response, { url = '', method }) => {
    if (url.startsWith('/openapi')) return reply(response, url)
    if (method === 'PATCH') return response.end(JSON.stringify(item))
    if (!url.includes('watch=true'))
      response.end(JSON.stringify({ metadata: { resourceVersion: '1' }, items: [item] }))
    return undefined
  }, 'http')
  const { logs, logger } = recordingLogger()
  const aborter = new AbortController()
  const clusters = { main: credentials(cluster.server) }
  const { ready, done } = run(labeller('one', gadgetKind('a.io'), mode), {
    clusters,
    logger,
    signal: aborter.signal,
  })
  stop = () => {
    aborter.abort()
    return done
  }
  const wrote = () => requests.some(({ method }) => method === 'PATCH')
  return { ready, logs, wrote, said: (msg: string) => logs.filter((line) => line.msg === msg) }
}

test.each<[string, (response: ServerResponse) => unknown]>([
  ['does not publish it', (response) => response.writeHead(404).end()],
  ['403 Forbidden', (response) => response.writeHead(403).end()],
  ['not an OpenAPI document', (response) => response.end('<html>')],
  ['larger than 32 MiB', (response) => response.end(Buffer.alloc(33 * 2 ** 20, ' '))],
])('an unavailable schema stops nothing: %s', async (reason, reply) => {
  const { ready, wrote, said } = await start(reply, 'fatal')
  await ready
  await eventually(() => expect(wrote()).toBe(true))
  expect(said('a schema is unavailable')).toMatchObject([
    { level: 'warn', error: expect.stringContaining(reason) },
  ])
})

test.each<[string, typeof unpublished | (() => void)]>([
  ['never answers', () => undefined],
  ['publishes only other schemas', unpublished],
])('a server that %s is waited for, but not for ever', async (_, reply) => {
  jest.useFakeTimers({ advanceTimers: true })
  const { wrote, said } = await start(reply, 'fatal')
  await new Promise((resume) => setTimeout(resume, 300))
  expect(wrote()).toBe(false)
  await eventually(
    () => {
      if (said('a schema is unavailable').length === 0) jest.advanceTimersByTime(500)
      expect(wrote()).toBe(true)
    },
    { timeoutSeconds: 60 },
  )
})

test('a controller that only warns does not wait', async () => {
  const { ready, wrote, said } = await start(() => undefined)
  await ready
  await eventually(() => expect(wrote()).toBe(true))
  expect(said('a schema is unavailable')).toEqual([])
})

test('nothing is written before a late schema, nor when a mismatch becomes unavailable', async () => {
  let asked = 0
  const { wrote, said } = await start((response, url) => {
    if (url !== '/openapi/v3' && ++asked === 3) return response.end(unfit)
    return asked > 3 ? response.writeHead(403).end() : unpublished(response, url)
  }, 'fatal')
  await eventually(() => expect(asked).toBeGreaterThan(4))
  expect(said('a schema does not fit')).toHaveLength(1)
  expect(wrote()).toBe(false)
})
