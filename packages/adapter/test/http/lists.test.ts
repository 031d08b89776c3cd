import { describe, expect, test } from '@jest/globals'
import type { Manifest } from '@purekube/core'
import * as fc from 'fast-check'
import { left, right } from 'fp-ts/lib/Either.js'
import { setTimeout as sleep } from 'node:timers/promises'
import { listInPages } from '../../src/engine/cache/list.js'
import type { ApiServer, Collection, WatchEvent } from '../../src/engine/ports/api-server.js'
import { ItemReader } from '../../src/runtime/http/item-reader.js'
import { attempt, client, CREATE, mockHttp2Server, mockServer, PODS, until } from './fixtures.js'

const pod = (name: string) => ({ metadata: { name, resourceVersion: '3' } })
const page = (...names: string[]) =>
  JSON.stringify({ metadata: { resourceVersion: '5' }, items: names.map(pod) })
const line = (type: string, object: unknown) => `${JSON.stringify({ type, object })}\n`

function list(server: ApiServer, collection: Collection = PODS) {
  const items: Manifest[] = []
  const version = listInPages(server, collection, (item) => items.push(item), {})
  return { items, version, names: () => items.map(({ metadata }) => metadata.name) }
}

describe('pages', () => {
  test('the items and the rest are those of JSON.parse, wherever the bytes are cut', () => {
    const text = fc.string({ unit: fc.constantFrom(...'"\\{}[],:é😀a', '"items":') })
    const { object } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        text,
        fc.nat(),
        fc.array(tie('value'), { maxLength: 3 }),
        tie('object'),
      ),
      object: fc.dictionary(fc.oneof(text, fc.constant('items')), tie('value'), { maxKeys: 3 }),
    }))
    const parts = fc.record({
      before: fc.array(object, { maxLength: 2 }),
      items: fc.array(object),
      after: object,
    })
    const property = fc.property(parts, fc.integer({ min: 1, max: 50 }), fc.nat(1), (sent, size, indent) => {
      const bytes = Buffer.from(JSON.stringify(sent, null, indent))
      const items: unknown[] = []
      const reader = new ItemReader((item) => items.push(item))
      for (let at = 0; at < bytes.length; at += size) reader.read(bytes.subarray(at, at + size))
      expect([items, reader.end()]).toEqual([sent.items, { ...sent, items: [] }])
    })
    fc.assert(property, { seed: 1, numRuns: 300 })
  })

  test('an item is handed over before the page has ended, and starts the deadline anew', async () => {
    const mock = await mockServer(async (response) => {
      response.write('{"items":[')
      for (let n = 1; n <= 4; n++) {
        response.write(`${n > 1 ? ',' : ''}${JSON.stringify(pod(`${n}`))}`)
        await until(() => listed.items.length === n).then(() => sleep(400))
      }
      response.end('],"metadata":{"resourceVersion":"5"}}')
    }, 'http')
    const listed = list(client(mock.cluster, null, { requestTimeoutSeconds: 1.5 }))
    expect([await listed.version, listed.names()]).toEqual([right('5'), ['1', '2', '3', '4']])
  })

  test.each([
    page('a').slice(0, -1),
    page('a').slice(0, -5),
    page('a').replace(']', ',null]'),
    page('a').replace(']', ',[]]'),
    page('a').replace(']', ',{}]'),
    page('a', 'b').replace('},{', '}{'),
    page('a').replace('"name"', 'name'),
    '{"items":[{"metadata":{"name":"a"}}]}',
    '<html>',
  ])('%s is no list', async (body) => {
    const mock = await mockServer((response) => response.end(body), 'http')
    expect(await list(client(mock.cluster)).version).toEqual(
      left(expect.objectContaining({ type: 'network' })),
    )
  })
})

describe('streaming lists', () => {
  const LAST = { metadata: { resourceVersion: '9', annotations: { 'k8s.io/initial-events-end': 'true' } } }
  const isStream = ({ url = '' }) => url.includes('sendInitialEvents=true&resourceVersionMatch=NotOlderThan')

  async function streaming(status: number, body: string) {
    const mock = await mockHttp2Server((response, request) => {
      if (!isStream(request)) return response.end(page('paged'))
      response.writeHead(status).write(body)
      if (status !== 200) response.end()
    })
    return { ...mock, server: client(mock.cluster, null, { streamingLists: true }) }
  }

  test('end at the marked bookmark, and keep their connection', async () => {
    const early = line('BOOKMARK', { metadata: { resourceVersion: '8' } })
    const body = line('ADDED', pod('a')) + early + line('ADDED', pod('b')) + line('BOOKMARK', LAST)
    const { server, requests, sessions } = await streaming(200, body + line('ADDED', pod('later')))
    for (const n of [0, 1]) {
      const { version, names } = list(server)
      expect([await version, names()]).toEqual([right('9'), ['a', 'b']])
      await until(() => requests[n]?.stream.destroyed === true)
    }
    expect([requests.map(isStream), sessions.length]).toEqual([[true, true], 1])
  })

  test.each([
    [200, line('ERROR', { code: 500, message: 'the storage cannot' })],
    [422, ''],
  ])('give way to pages after %d %s, and are not tried again', async (status, body) => {
    const { server, requests } = await streaming(status, body)
    for (let n = 0; n < 2; n++) {
      const { version, names } = list(server)
      expect([await version, names()]).toEqual([right('5'), ['paged']])
    }
    expect(requests.map(isStream)).toEqual([true, false, false])
  })

  test('fail if they break off, since what came may be gone by now', async () => {
    const { server } = await streaming(200, line('ADDED', pod('a')) + line('DELETED', pod('a')))
    expect((await list(server).version)._tag).toBe('Left')
    const { version, names } = list(server)
    expect([await version, names()]).toEqual([right('5'), ['paged']])
  })

  test('are not asked for over HTTP/1.1', async () => {
    const mock = await mockServer((response) => response.end(page('a')))
    expect(await list(client(mock.cluster, null, { streamingLists: true })).version).toEqual(right('5'))
    expect([mock.requests.map(isStream), mock.sockets.length]).toEqual([[false], 1])
  })
})

describe('metadata only', () => {
  const METADATA = { ...PODS, metadataOnly: true }
  const partial = { apiVersion: 'meta.k8s.io/v1', kind: 'PartialObjectMetadata', ...pod('a') }
  const whole = { apiVersion: 'v1', kind: 'Pod', ...pod('a'), spec: {} }
  const asked = ({ headers }: { headers: { accept?: string } }) => /as=(\w+)/.exec(headers.accept ?? '')?.[1]

  test.each([
    ['heeds', ['PartialObjectMetadataList', 'PartialObjectMetadata']],
    ['ignores', ['PartialObjectMetadataList', 'PartialObjectMetadata']],
    ['refuses', ['PartialObjectMetadataList', undefined, undefined]],
  ])('gives the same objects where the server %s it', async (how, kinds) => {
    const mock = await mockServer((response, request) => {
      if (how === 'refuses' && asked(request)) return response.writeHead(406).end()
      const object = how === 'heeds' ? partial : whole
      const items = JSON.stringify({ kind: 'List', items: [object] })
      response.end(request.url?.includes('watch') ? line('MODIFIED', object) : items)
    }, 'http')
    const server = client(mock.cluster)
    const { items, version } = list(server, METADATA)
    await version
    const events: WatchEvent[] = []
    await new Promise((end) => server.watch(METADATA, '5', { event: (event) => events.push(event), end }))
    const object = { apiVersion: 'v1', ...pod('a') }
    expect([items, events]).toEqual([[object], [{ type: 'MODIFIED', object }]])
    expect(mock.requests.map(asked)).toEqual(kinds)
  })

  test('a write that gets a 406 is not sent again, and the next asks for the whole', async () => {
    const mock = await mockServer(
      (response, request) => response.writeHead(asked(request) ? 406 : 201).end('{}'),
      'http',
    )
    const server = client(mock.cluster)
    expect(await attempt(server, { ...CREATE, metadataOnly: true })).toMatchObject({ code: 406 })
    expect(await attempt(server, { ...CREATE, metadataOnly: true })).toBeNull()
    expect(mock.requests.map(asked)).toEqual(['PartialObjectMetadata', undefined])
  })
})
