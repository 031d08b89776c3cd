import { afterAll, expect, test } from '@jest/globals'
import { configured } from '@purekube/adapter/internal/config'
import { LIMITS, routesOf, serveWebhooks } from '@purekube/adapter/internal/webhooks'
import { authority, write } from '@purekube/e2e/loopback'
import { once } from 'node:events'
import { request } from 'node:https'
import { text } from 'node:stream/consumers'
import { generate } from 'selfsigned'
import { caches } from './operator.js'

const logs: unknown[] = []
const keep = (fields) => void logs.push(fields)
const logger = { debug: keep, info: keep, warn: keep, error: keep }
const host = '127.0.0.1'
const serve = (certName, certKey, limits = {}) =>
  serveWebhooks(
    routesOf(configured(caches, {})),
    { host, port: 0, certName, certKey },
    { logger, limits: { ...LIMITS, ...limits } },
  )
const server = await serve(authority.certFile, authority.keyFile)
afterAll(() => server.close())

const VALIDATE = '/validate-example-com-v1-cache'

async function send(
  body,
  { path = VALIDATE, method = 'POST', headers = {}, end = true, port = server.port } = {},
) {
  const outgoing = request({
    host,
    port,
    path,
    method,
    ca: authority.cert,
    agent: false,
    headers: { 'content-type': 'application/json', ...headers },
  })
  outgoing.on('error', () => {}).write(typeof body === 'string' ? body : JSON.stringify(body))
  if (end) outgoing.end()
  const [response] = await once(outgoing, 'response')
  return `${response.statusCode} ${await text(response).finally(() => outgoing.destroy())}`
}

const cache = (spec) => ({ apiVersion: 'example.com/v1', kind: 'Cache', metadata: { name: 'a' }, spec })
const review = (request) => ({
  apiVersion: 'admission.k8s.io/v1',
  kind: 'AdmissionReview',
  request: { uid: 'u', operation: 'CREATE', object: cache({ replicas: 2 }), ...request },
})
const converting = (objects) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'ConversionReview',
  request: { uid: 'u', desiredAPIVersion: 'example.com/v1beta1', objects },
})

test.each([
  ['400 the body is not JSON', '{"password": hunter2', {}],
  ['400 the body must have the kind AdmissionReview', 'null', {}],
  ['400 the review lacks a request with a uid', review({ uid: 1 }), {}],
  ['400 the request lacks its operation', review({ operation: null }), {}],
  ['400 request.object must be a Cache', review({ object: { ...cache({}), kind: 'hunter2' } }), {}],
  ['400 request.oldObject must be a Cache', review({ operation: 'UPDATE' }), {}],
  ['400 nesting is deeper than the limit of 200 levels', '['.repeat(1e6), {}],
  ['400 the request must have a desiredAPIVersion', converting([null]), { path: '/convert' }],
  [
    '400 only Cache can be converted here',
    converting([{ ...cache({}), kind: 'Other' }]),
    { path: '/convert' },
  ],
  ['404 not found; try /mutate-example-com-v1-cache', '{}', { path: '/hunter2' }],
  ['405 use POST', '{}', { method: 'PUT' }],
  ['413 the body is larger than the limit of 7 MiB', '{', { headers: { 'content-length': 8e6 }, end: false }],
  ['415 the content type must be application/json', '{}', { headers: { 'content-type': 'text/yaml' } }],
])('%s', async (answer, body, options) => {
  expect(await send(body, options)).toContain(answer)
  expect(await send(review({}))).toContain('"allowed":true')
  expect(JSON.stringify(logs)).not.toContain('hunter2')
})

test.each([
  ['413 the body is larger', { admissionBytes: 50 }, false],
  ['413 the request holds more than the limit of 5 values', { values: 5 }, true],
  ['503 more than the limit', { bufferedBytes: 50 }, false],
  ['408', { seconds: 1 }, false],
])('%s, under a lower limit', async (answer, limits, end) => {
  const strict = await serve(authority.certFile, authority.keyFile, limits)
  expect(await send(review({}), { port: strict.port, end }).finally(strict.close)).toContain(answer)
})

test('brackets and digits in a string are text, and long numbers keep their digits', async () => {
  const zone = `\\" ${'['.repeat(300)} 12345678901234567890 \\`
  const object = { ...cache({ replicas: 2, bytes: 'LARGE' }), metadata: { name: 'a', annotations: { zone } } }
  const body = JSON.stringify(converting([object])).replace('"LARGE"', '-9223372036854775807')
  const answer = await send(body, { path: '/convert' })
  expect(answer).toContain('"limit":-9223372036854775807}')
  expect(answer).toContain(JSON.stringify({ zone }))
})

test('an object that does not decode is answered by name', async () => {
  const object = cache({ replicas: 'two' })
  const why = 'spec.replicas: expected an integer, found a string'
  expect(await send(review({ object }))).toContain(`"message":"the object does not decode: ${why}"`)
  expect(await send(converting([object]), { path: '/convert' })).toContain(
    `cannot convert Cache a from example.com/v1 to example.com/v1beta1: it does not decode as example.com/v1: ${why}`,
  )
})

test('an expired certificate is not ready, and half of one is refused', async () => {
  const dates = { notBeforeDate: new Date('2001-01-01'), notAfterDate: new Date('2002-01-01') }
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'old' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    ...dates,
  })
  const expired = await serve(write('old.crt', cert), write('old.key', key))
  await expired.close()
  expect(expired.obstacles()).toEqual(['the webhook certificate expired at 2002-01-01T00:00:00.000Z'])
  expect(server.obstacles()).toEqual([])
  for (const half of ['', authority.cert.slice(0, 200)])
    await expect(serve(write('half.crt', half), authority.keyFile)).rejects.toThrow('holds no certificate')
  const chain = `${authority.cert}\n${cert.slice(0, 200)}`
  await expect(serve(write('half.crt', chain), authority.keyFile)).rejects.toThrow('cannot be used')
})
