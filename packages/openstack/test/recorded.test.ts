// Replies recorded from real services, where PUREKUBE_OPENSTACK_EXCHANGES names a folder of them.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from '@jest/globals'
import { decode } from '@purekube/core'
import { openStack } from '@purekube/core/onboarding'
import { fakeCloud, NEW_SERVER, NO_AGGREGATES } from '@purekube/e2e/fake-cloud'

interface Exchange {
  file: string
  request: { method: string; url: string }
  response: { status: number; body?: Record<string, unknown> }
}

const OPERATIONS = {
  hypervisors: /^GET .*\/os-hypervisors\/detail/,
  aggregates: /^GET .*\/os-aggregates$/,
  servers: /^GET .*\/servers\/detail/,
  server: /^GET .*\/servers\/[\da-f-]{36}$/,
  consoleOutput: /^POST .*\/servers\/.*\/action$/,
  flavors: /^GET .*\/flavors/,
  images: /^GET .*\/v2\/images/,
  networks: /^GET .*\/v2\.0\/networks/,
  createAggregate: /^POST .*\/os-aggregates$/,
  addHost: /^POST .*\/os-aggregates\/.*\/action$/,
  removeHost: /^POST .*\/os-aggregates\/.*\/action$/,
  enableService: /^PUT .*\/os-services\//,
  createServer: /^POST .*\/servers$/,
  deleteServer: /^DELETE .*\/servers\//,
}

const folder = process.env.PUREKUBE_OPENSTACK_EXCHANGES

const recorded = (pattern: RegExp): Exchange[] =>
  (folder ? readdirSync(folder) : [])
    .filter((file) => file.endsWith('.json'))
    .map((file): Exchange => ({ file, ...JSON.parse(readFileSync(join(folder ?? '', file), 'utf8')) }))
    .filter(({ request }) => pattern.test(`${request.method} ${request.url}`))

test('the table has every query and command', () => {
  expect(Object.keys(OPERATIONS)).toEqual(Object.keys({ ...openStack.queries, ...openStack.commands }))
})

if (folder) {
  describe.each(Object.entries(OPERATIONS))('%s', (name, pattern) => {
    test.each(recorded(pattern))('$file', async ({ response: { status, body } }) => {
      const cloud = await fakeCloud()
      const perform = await cloud.connect()
      const input = { ...NEW_SERVER, id: 'a', pattern: 'a' }
      // The second reply is the end of a list, or the answer to the repeat after a 401.
      const second = status === 401 ? body : { [name]: [] }
      const outcome = perform(name, input, [status, body], [status, second])
      const harmless = status === 404 && ['hypervisors', 'deleteServer'].includes(name)
      if (status >= 300 && !harmless) return expect(outcome).rejects.toThrow(`${name}: HTTP ${status}`)

      const answer = await outcome
      const query = openStack.queries[name as keyof typeof openStack.queries]
      expect(query ? decode<unknown>(query.answer, answer) : answer).toEqual(
        query && { _tag: 'Right', right: answer },
      )
      if (Array.isArray(answer)) expect(answer).toHaveLength(((body?.[name] ?? []) as unknown[]).length)
    })
  })

  test.each(recorded(/^POST .*\/auth\/tokens$/))('login: $file', async ({ response: { status, body } }) => {
    const cloud = await fakeCloud()
    const perform = await cloud.connect()
    cloud.tokenReplies.push([status, JSON.stringify(body).replace(/http:\/\/[^/"]+/g, cloud.root)])
    const outcome = await perform('aggregates', {}, NO_AGGREGATES).catch((error: Error) => error.cause)
    const scoped = JSON.stringify(body).includes('"catalog"')
    expect(outcome).toEqual(
      scoped ? [] : expect.stringMatching(status === 201 ? /catalog has no/ : /HTTP 401/),
    )
    expect(cloud.calls().map(({ url }) => url)).toEqual(scoped ? ['/v2.1/os-aggregates'] : [])
  })
} else {
  test.skip('the recorded replies need PUREKUBE_OPENSTACK_EXCHANGES', () => {})
}
