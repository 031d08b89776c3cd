import { readFileSync } from 'node:fs'
import { afterAll, expect, test } from '@jest/globals'
import { crds, handle, loadKubeConfig, plan, replay } from '@purekube/adapter'
import * as k from '@purekube/core'
import { eventually, startApiServer } from '@purekube/testkit'
import { startController } from '@purekube/e2e/cluster'
import { echoing, secret, Service, TOKEN, withToken } from '@purekube/e2e/tokens'
import { directory } from '@purekube/e2e/loopback'
import {
  dictionaryHandler,
  everyCase,
  greeter,
  greetings,
  greetingType,
  SECRET_WORD,
} from '@purekube/e2e/greeter'

// Without a schema, so that an object which does not decode can be stored.
const schemaless = {
  ...greeter,
  uses: () => [k.reads(k.kind(greetingType))],
  for: 'singleton' as const,
}
const server = await startApiServer({ crds: crds(schemaless), audit: true, users: ['stranger'] })
afterAll(() => server.stop())
await server.load(everyCase)

const as = async (user: string) => ({ main: await loadKubeConfig({ file: server.kubeconfigFor(user) }) })

test('a live plan asks its queries, and sends nothing but gets and lists', async () => {
  const calls: string[] = []
  const warnings: string[] = []
  const planned = await plan(greeter, {
    clusters: await as('controller'),
    handlers: [dictionaryHandler(calls)],
    onWarning: (message) => warnings.push(message),
  })
  expect(planned.map(({ key, actions }) => [key, actions?.map(({ type }) => type)])).toEqual([
    ['default/broken', undefined],
    ['default/foreign', ['create', 'call']],
    ['default/new', ['create']],
    ['default/private', ['independently']],
    ['default/stale', ['patch']],
    ['default/throws', undefined],
    ['default/unknown', ['fail']],
  ])
  expect(JSON.stringify(planned)).not.toContain(SECRET_WORD)
  expect(warnings).toEqual(['the query translate of dictionary failed: no such word'])
  expect(calls).toEqual([])
  const verbs = (await server.requests()).filter(({ user }) => user === 'controller').map(({ verb }) => verb)
  expect(new Set(verbs)).toEqual(new Set(['get', 'list']))
})

test('a live plan names a missing permission or CRD, and does not wait', async () => {
  await expect(plan(greetings, { clusters: await as('stranger') })).rejects.toThrow('403 Forbidden')
  const Absent = k.kind({ ...greetingType, kind: 'Absent', plural: 'absents' })
  const needy = { ...schemaless, uses: () => [k.reads(Absent)] }
  await expect(plan(needy, { clusters: await as('controller') })).rejects.toThrow(
    /absents.example.com.*install its CRD/,
  )
})

test('the journal of a real run replays without a difference', async () => {
  const journal = `${directory}/journal.jsonl`
  const running = await startController(server, greetings, { journal, handlers: [dictionaryHandler()] })
  await eventually(() => expect(new Set(readFileSync(journal, 'utf8').match(/"key":"[^"]*"/g)).size).toBe(8))
  await running.stop()
  const { same, differences } = await replay(journal, greetings)
  expect(differences).toEqual([])
  expect(same).toBeGreaterThanOrEqual(6)
  const text = readFileSync(journal, 'utf8')
  expect(text).toContain('"name":"new"}},"outcome":{"type":"success"}')
  expect(text).not.toContain(SECRET_WORD)
})

test('a token reaches its handler and no plan, log or journal, and a refusal waits for an edit', async () => {
  await server.load([
    secret(),
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'mirrored', namespace: 'default' },
      data: { value: 'bad' },
    },
  ])
  const sent: string[] = []
  const handlers = [handle(Service, echoing(sent))]
  const planned = JSON.stringify(await plan(withToken, { clusters: await as('controller'), handlers }))
  expect(planned).toContain('{"$secretKeyRef":{"namespace":"default","name":"creds","key":"token"}}')
  expect(sent.splice(0)).toEqual([`find ${TOKEN}`])

  const journal = `${directory}/tokens.jsonl`
  const running = await startController(server, withToken, { journal, handlers })
  const mirrored = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'mirrored', namespace: 'default' },
  }
  await eventually(() => expect(running.logs).toContainEqual(expect.objectContaining({ retrySeconds: 600 })))
  await server.patch(mirrored, { data: { value: 'good' } })
  await eventually(() => expect(sent).toContain(`put ${TOKEN} good`))
  await running.stop()
  expect(sent.filter((one) => one.endsWith('bad'))).toHaveLength(1)
  expect((await server.get(mirrored))?.data).toMatchObject({ error: '422 for <redacted>' })
  expect(planned + JSON.stringify(running.logs) + readFileSync(journal, 'utf8')).not.toContain(TOKEN)
  expect(await replay(journal, withToken)).toMatchObject({ differences: [], skipped: [] })
})
