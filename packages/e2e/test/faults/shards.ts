import { expect } from '@jest/globals'
import { manifests } from '@purekube/adapter'
import type { Manifest } from '@purekube/core'
import { eventually, type AuditedRequest, type RealApiServer } from '@purekube/testkit'
import type { ChildProcess } from 'node:child_process'
import { rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { spawnCli } from '@purekube/e2e/cluster'
import { sharded } from './sharded.js'
import { shelf } from './shelf.js'

const namespace = 'shards'
const SELECTORS = { a: 'shard=a', b: 'shard!=a' }
const PATIENCE = { timeoutSeconds: 60 }

type Shard = keyof typeof SELECTORS

/** The first letter is the shard. */
export const SHARD_USERS = ['a-leader', 'a-standby', 'b-leader']

/** Gives each user the generated roles of its shard, and nothing else. */
async function grant(server: RealApiServer, shard: Shard) {
  const objects = manifests(sharded, {
    namespace,
    image: 'x',
    watchNamespaces: [namespace],
    shard: SELECTORS[shard],
  })
  const subjects = SHARD_USERS.filter((name) => name[0] === shard).map((name) => ({ kind: 'User', name }))
  const roles = objects.filter(({ kind }) => kind.includes('Role'))
  await server.load(roles.map((one): Manifest => (one.subjects ? { ...one, subjects } : one)))
}

/** The writes for an object that came from its old shard after the new one had begun. The route has a step for each patch. */
function lateWrites(requests: AuditedRequest[], name: string, route: Shard[]) {
  const late = []
  let [moves, arrived] = [0, false]
  for (const request of requests) {
    if (request.resource === 'widgets' && request.name === name && request.verb === 'patch') {
      if (route[moves + 1] !== route[moves]) arrived = false
      moves++
    } else if (request.resource === 'configmaps' && request.name?.startsWith(`${name}-`)) {
      if (request.user[0] === route[moves]) arrived = true
      else if (arrived) late.push(request)
    }
  }
  expect(moves).toBe(route.length - 1)
  return late
}

export async function shareAFleet(server: RealApiServer, module: string, children: ChildProcess[]) {
  const { widget, child } = shelf(server, namespace)
  const cwd = dirname(module)
  const routes = new Map([...'aaaabbbb'].map((shard, i) => [`w${i}`, [shard as Shard]]))
  const colours = new Map<string, string>()
  const shardOf = (name: string) => routes.get(name)!.at(-1)!
  const change = (name: string, colour: string, shard = shardOf(name)) => {
    routes.get(name)!.push(shard)
    colours.set(name, colour)
    return server.patch(widget(name), { metadata: { labels: { shard } }, spec: { colour } })
  }
  const dataOf = async (name: string) => (await server.get(child(name)))?.data
  const wanted = (name: string) => ({ colour: colours.get(name) ?? 'red', shard: shardOf(name) })
  const converge = (names = [...routes.keys()], parts = ['first', 'last']) =>
    eventually(async () => {
      for (const name of names)
        for (const part of parts) expect(await dataOf(`${name}-${part}`)).toEqual(wanted(name))
    }, PATIENCE)
  const start = async (user: string, awaited: string) => {
    const where = ['--namespace', namespace, '--leader-election-namespace', namespace]
    const shard = ['--shard', SELECTORS[user[0] as Shard]]
    const replica = spawnCli(
      ['run', module, '--kubeconfig', server.kubeconfigFor(user), ...where, ...shard],
      { cwd },
    )
    children.push(replica.child)
    await eventually(() => expect(replica.output.stderr).toContain(awaited), PATIENCE)
    return replica
  }

  await server.load(
    [...routes.keys()].map((name) => ({
      ...widget(name),
      metadata: { namespace, name, labels: { shard: shardOf(name) } },
      spec: { colour: 'red' },
    })),
  )
  await Promise.all([grant(server, 'a'), grant(server, 'b')])
  const [a, b] = await Promise.all([
    start('a-leader', 'acquired the lease'),
    start('b-leader', 'acquired the lease'),
  ])
  const standby = await start('a-standby', 'standing by')
  await converge()

  // Every object changes sides again and again, whatever is under way.
  for (const colour of ['orange', 'yellow', 'green', 'cyan']) {
    await Promise.all(
      [...routes.keys()].map((name) => change(name, colour, shardOf(name) === 'a' ? 'b' : 'a')),
    )
    await converge(['w7'], ['first'])
  }
  await converge()

  // Two move while their old shard is in the middle of a plan.
  for (const name of ['w0', 'w1']) {
    writeFileSync(join(cwd, `${name}-a.gate`), '')
    await change(name, 'blue')
    await converge([name], ['first'])
    await change(name, 'blue', 'b')
  }
  await Promise.all([change('w2', 'blue', 'b'), change('w4', 'blue', 'a')])
  await converge(['w2', 'w4'])
  await eventually(() => expect(b.output.stderr).toContain('waiting for another shard'), PATIENCE)
  expect(await dataOf('w0-first')).toEqual({ colour: 'blue', shard: 'a' })
  rmSync(join(cwd, 'w0-a.gate'))
  await converge(['w0'])

  // The shard dies with the other plan unfinished. What it was not at work on moves at once.
  await a.kill('SIGKILL')
  await Promise.all([change('w3', 'violet', 'b'), change('w5', 'violet', 'a')])
  await converge(['w3'])
  await converge()

  await server.delete(widget('w4'))
  await eventually(async () => expect(await dataOf('w4-last')).toBeUndefined(), PATIENCE)
  for (const replica of [b, standby]) {
    const { status, stderr } = await replica.kill('SIGTERM')
    expect({ status, errors: stderr.match(/.*"level":"error".*/g) }).toEqual({ status: 0, errors: null })
  }
  const writes = (await server.requests()).filter(
    (one) => one.namespace === namespace && !['get', 'list', 'watch'].includes(one.verb),
  )
  for (const [name, route] of routes) expect(lateWrites(writes, name, route)).toEqual([])
  expect(writes.filter(({ verb, resource }) => verb === 'delete' && resource === 'configmaps')).toMatchObject(
    [
      { user: 'a-standby', name: 'w4-first' },
      { user: 'a-standby', name: 'w4-last' },
    ],
  )
}
