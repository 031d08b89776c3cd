import { expect, test } from '@jest/globals'
import * as fc from 'fast-check'
import { PassThrough } from 'node:stream'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { LineReader } from '../../src/runtime/http/pieces.js'
import { lineBatches } from '../../src/runtime/text/lines.js'
import { attempt, client, follow, mockServer, PODS, until } from './fixtures.js'

const ADDED = { type: 'ADDED', object: { metadata: { name: 'é😀', resourceVersion: '8' } } }
const BOOKMARK = { type: 'BOOKMARK', object: { metadata: { resourceVersion: '9' } } }
const line = (value: unknown) => `${JSON.stringify(value)}\n`

test('lines come out whole wherever the bytes are cut', async () => {
  const lines = fc.array(fc.string({ unit: fc.constantFrom('a', 'é', '€', '\u2028', '😀') }))
  const property = fc.asyncProperty(lines, fc.integer({ min: 1, max: 40 }), async (sent, size) => {
    const received: string[] = []
    const stream = new PassThrough()
    const reading = (async () => {
      for await (const batch of lineBatches(stream)) received.push(...batch)
    })()
    const bytes = Buffer.from(sent.map((text) => `${text}\n`).join(''))
    const events: string[] = []
    const reader = new LineReader((text) => events.push(text))
    for (let at = 0; at < bytes.length; at += size) {
      reader.read(bytes.subarray(at, at + size))
      await nextTurn(stream.write(bytes.subarray(at, at + size)))
    }
    stream.end()
    await reading
    expect([received, events]).toEqual([sent, sent])
  })
  await fc.assert(property, { seed: 1 })
})

test('on HTTP/1.1 a watch asks for bookmarks and a short life, needs no new socket, and ends cleanly', async () => {
  const mock = await mockServer((response, _, count) =>
    response.end(count === 1 ? '{}' : `${line(ADDED)}\n${line(BOOKMARK).trim()}`),
  )
  const server = client(mock.cluster)
  await attempt(server)
  const { events, ended } = follow(server)
  expect([await ended, events]).toEqual([null, [ADDED, BOOKMARK]])
  expect(mock.requests[1]?.url).toMatch(
    /pods\?watch=true&allowWatchBookmarks=true&resourceVersion=7&timeoutSeconds=(8|9|10)$/,
  )
  expect(mock.sockets.length).toBe(1)
})

test.each([
  [
    line({ type: 'ERROR', object: { code: 410, reason: 'Expired', message: 'old' } }),
    { code: 410, reason: 'Expired' },
  ],
  ['{"type":\n', { type: 'network' }],
  [line({ type: 'ADDED', object: {} }), { type: 'network' }],
  [line({ ...ADDED, type: 'RENAMED' }), { type: 'network' }],
])('%j ends the watch and closes its socket', async (bad, error) => {
  const mock = await mockServer((response) => response.write(line(ADDED) + bad + line(BOOKMARK)))
  const { events, ended } = follow(client(mock.cluster))
  expect(await ended).toMatchObject(error)
  await until(() => mock.requests[0]?.socket.destroyed === true)
  expect(events).toEqual([ADDED])
})

test('half a last line is an error', async () => {
  const mock = await mockServer((response) => response.end('{"type":'))
  expect(await follow(client(mock.cluster)).ended).toMatchObject({ type: 'network' })
})

test('a refusal ends the watch with its Status', async () => {
  const mock = await mockServer((response) =>
    response.writeHead(403).end('{"reason":"Forbidden","message":"no"}'),
  )
  expect(await follow(client(mock.cluster, { token: 't' })).ended).toEqual({
    type: 'status',
    code: 403,
    reason: 'Forbidden',
    message: 'no',
  })
})

test('nothing is heard after a stop, even from the same chunk', async () => {
  const mock = await mockServer((response) => response.write(line(ADDED) + line(BOOKMARK)))
  const server = client(mock.cluster)
  const heard: unknown[] = []
  const sink = {
    event: (event: unknown) => heard.push(event) && stop(),
    end: (error: unknown) => heard.push(error),
  }
  server.watch(PODS, '1', sink)()
  server.watch({ ...PODS, namespace: '..' }, '1', sink)()
  const stop: () => void = server.watch(PODS, '1', sink)
  await until(() => mock.requests[0]?.socket.destroyed === true)
  expect([heard, mock.requests.length]).toEqual([[ADDED], 1])
})
