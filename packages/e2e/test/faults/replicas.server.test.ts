import { afterAll, beforeAll, expect, test } from '@jest/globals'
import { crds } from '@purekube/adapter'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import { transformFileSync } from '@swc/core'
import { spawn, type ChildProcess } from 'node:child_process'
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { Registry } from 'prom-client'
import { findBinaries } from '../../../testkit/src/real/binaries/find.js'
import { repository, spawnCli, startController, writesBy } from '@purekube/e2e/cluster'
import { shelf } from './shelf.js'
import { SHARD_USERS, shareAFleet } from './shards.js'
import { widgets } from './widgets.js'

const SCENES = ['term', 'kill', 'frozen']
const directory = mkdtempSync(join(tmpdir(), 'purekube-replicas-'))
const module = join(directory, 'widgets.mjs')
const shardedModule = join(directory, 'sharded.mjs')
const children: ChildProcess[] = []
let server: RealApiServer

beforeAll(async () => {
  const source = fileURLToPath(new URL('widgets.ts', import.meta.url))
  writeFileSync(module, transformFileSync(source, { jsc: { target: 'es2022' } }).code)
  const shardedSource = fileURLToPath(new URL('sharded.ts', import.meta.url))
  writeFileSync(shardedModule, transformFileSync(shardedSource, { jsc: { target: 'es2022' } }).code)
  symlinkSync(join(repository, 'node_modules'), join(directory, 'node_modules'))
  const users = SCENES.flatMap((scene) => [`${scene}-leader`, `${scene}-standby`])
  server = await startApiServer({ crds: crds(widgets), audit: true, users: [...users, ...SHARD_USERS] })
  await server.create({
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRoleBinding',
    metadata: { name: 'replicas' },
    roleRef: { kind: 'ClusterRole', name: 'cluster-admin' },
    subjects: users.map((name) => ({ kind: 'User', name })),
  })
})

afterAll(async () => {
  for (const child of children) child.kill('SIGKILL')
  rmSync(directory, { recursive: true })
  await server.stop()
})

async function lease(namespace: string, name = 'purekube-widgets') {
  const stored = await server.get({
    apiVersion: 'coordination.k8s.io/v1',
    kind: 'Lease',
    metadata: { namespace, name },
  })
  return stored?.spec as { holderIdentity: string; leaseTransitions: number; renewTime: string }
}

const objectWrites = async (user: string) =>
  (await writesBy(server, user)).filter(({ resource }) => resource !== 'leases')

/** Two processes of the command, each as a user of its own. */
async function replicas(namespace: string) {
  const objects = shelf(server, namespace)
  await objects.fill()
  const start = async (role: string, awaited: string) => {
    const where = ['--namespace', namespace, '--leader-elect', '--leader-election-namespace', namespace]
    const replica = spawnCli(
      ['run', module, '--kubeconfig', server.kubeconfigFor(`${namespace}-${role}`), ...where],
      // Lists are counted, and a streamed one would be audited as a watch.
      { env: namespace === 'kill' ? { DISABLE_HTTP2: '1' } : {} },
    )
    children.push(replica.child)
    for (const message of [awaited, 'caches synced'])
      await eventually(() => expect(replica.output.stderr).toContain(message), { timeoutSeconds: 60 })
    return replica
  }
  const leader = await start('leader', 'acquired the lease')
  const standby = await start('standby', 'standing by')
  await objects.paint('green').then(() => objects.converges('green'))
  expect(await writesBy(server, `${namespace}-standby`)).toEqual([])
  return { ...objects, leader, standby }
}

const lines = (stderr: string) => stderr.trim().split('\n')

test.concurrent('on SIGTERM the leader releases the lease and exits 0, and the standby goes on', async () => {
  const { leader, standby, paint, converges } = await replicas('term')
  const { status, stdout, stderr } = await leader.kill('SIGTERM')
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' })
  expect(lines(stderr).map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ level: 'info', msg: 'released the lease', ts: expect.stringMatching(/Z$/) }),
  )
  await paint('blue').then(() => converges('blue'))
  expect(await lease('term')).toMatchObject({ leaseTransitions: 1 })
  expect((await standby.kill('SIGTERM')).status).toBe(0)
  expect(await lease('term')).toMatchObject({ holderIdentity: '' })
})

test.concurrent('after SIGKILL the standby lists anew, takes over, and repeats no write', async () => {
  const { leader, standby, widget } = await replicas('kill')
  await leader.kill('SIGKILL')
  await server.patch(widget('a'), { spec: { colour: 'blue' } })
  const followed = async () => expect((await server.get(widget('a')))?.status).toEqual({ colour: 'blue' })
  await eventually(followed, { timeoutSeconds: 60 })
  const { status, stderr } = await standby.kill('SIGTERM')
  expect(status).toBe(0)
  expect(lines(stderr).length).toBeLessThan(20)
  const lists = (await server.requests()).filter(
    ({ user, verb }) => user === 'kill-standby' && verb === 'list',
  )
  expect(lists.filter(({ resource }) => resource === 'widgets').length).toBeGreaterThanOrEqual(2)
  expect((await objectWrites('kill-standby')).map(({ resource, name }) => `${resource}/${name}`)).toEqual([
    'configmaps/a',
    'widgets/a',
  ])
})

test.concurrent('a leader that is frozen past its lease writes nothing more, and exits 1', async () => {
  const { leader, standby, paint, converges } = await replicas('frozen')
  leader.child.kill('SIGSTOP')
  // These changes wait in the frozen leader's sockets.
  await paint('blue').then(() => converges('blue'))
  const before = await objectWrites('frozen-leader')
  const { status, stderr } = await leader.kill('SIGCONT')
  expect(status).toBe(1)
  expect(lines(stderr).at(-1)).toContain('lost the lease frozen/purekube-widgets')
  await paint('white').then(() => converges('white'))
  expect(await objectWrites('frozen-leader')).toEqual(before)
  expect((await standby.kill('SIGTERM')).status).toBe(0)
})

test.concurrent('a Go replica with the same lease name is kept out, and keeps this one out', async () => {
  const objects = shelf(server, 'go')
  await objects.fill()
  const metrics = new Registry()
  const leaderElection = {
    namespace: 'go',
    name: 'common',
    leaseSeconds: 8,
    renewSeconds: 7,
    retrySeconds: 0.3,
  }
  const start = () => startController(server, widgets, { namespaces: ['go'], leaderElection, metrics })
  const holder = async () => (await lease('go', 'common')).holderIdentity

  const first = await start()
  await objects.converges('red')
  const ours = await holder()
  expect(await metrics.metrics()).toContain('leader_election_master_status{name="common"} 1')
  const flags = {
    kubeconfig: server.kubeconfigFor('garbage-collector'),
    controllers: 'ttl',
    'secure-port': 0,
    'leader-elect-resource-namespace': 'go',
    'leader-elect-resource-name': 'common',
    'leader-elect-lease-duration': '6s',
    'leader-elect-renew-deadline': '5s',
    'leader-elect-retry-period': '300ms',
  }
  const go = spawn(
    (await findBinaries(true)).controllerManager!,
    Object.entries(flags).map(([name, value]) => `--${name}=${value}`),
    { stdio: 'ignore', env: {} },
  )
  children.push(go)
  const isGo = ({ user, resource }: { user: string; resource?: string }) =>
    user === 'garbage-collector' && resource === 'leases'
  await eventually(async () => expect((await server.requests()).filter(isGo).length).toBeGreaterThan(3), {
    timeoutSeconds: 60,
  })
  expect(await holder()).toBe(ours)

  await first.stop()
  await eventually(async () => expect(['', ours]).not.toContain(await holder()))
  const theirs = await holder()
  const second = await start()
  await second.ready
  await objects.paint('blue')
  await sleep(7000)
  expect(await holder()).toBe(theirs)
  expect((await server.get(objects.widget('a')))?.status).toEqual({ colour: 'red' })
  expect(await metrics.metrics()).toContain('leader_election_master_status{name="common"} 0')
  expect(await metrics.metrics()).not.toMatch(/^workqueue_depth.* [1-9]/m)

  go.kill('SIGKILL')
  await objects.converges('blue')
  expect(await lease('go', 'common')).toMatchObject({ leaseTransitions: 2 })
  expect(await metrics.metrics()).toMatch(
    /^rest_client_requests_total{code="200",method="PATCH",host="127.0.0.1:\d+"} \d+/m,
  )
  await second.stop()
})

test.concurrent('two shards never write one object at once, while objects move and one is killed', () =>
  shareAFleet(server, shardedModule, children),
)
