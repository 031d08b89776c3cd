import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, afterEach, expect, test } from '@jest/globals'
import { parseManifests } from '@purekube/adapter'
import { eventually, startApiServer } from '@purekube/testkit'
import { writesBy } from '@purekube/e2e/cluster'
import { copier, copierUrl, copy, file, folder, logImports, note, purekube, start } from './support.js'

const server = await startApiServer({
  crds: parseManifests((await purekube('crds', copier)).stdout),
  audit: true,
})
const kubeconfig = ['--kubeconfig', server.kubeconfigFor('controller')]
const started: ReturnType<typeof start>[] = []
afterEach(() => Promise.all(started.splice(0).map((one) => one.kill())).then(() => undefined))
afterAll(() => server.stop())

function run(flags: string[], env = {}) {
  const running = start(['run', copier, ...kubeconfig, ...flags], { env })
  started.push(running)
  return running
}

const reference = (namespace: string) => ({ ...copy('a', {}), metadata: { namespace, name: 'a' } })
const copyIn = (namespace: string) => server.get(reference(namespace))
const copied = (namespace: string) => eventually(async () => expect(await copyIn(namespace)).not.toBeNull())

test('plan writes nothing, run does what it showed, and replay agrees with the journal', async () => {
  await server.load(['one', 'two', 'unwatched'].map((namespace) => note('a', 'hi', namespace)))
  const scope = ['--namespace', 'one', '--namespace', 'two']
  expect((await purekube('plan', copier, ...kubeconfig, ...scope)).stdout).toContain('Plan: 2 to create')
  expect(await writesBy(server)).toEqual([])

  const running = run([...scope, '--journal', 'journal.jsonl'], logImports)
  await Promise.all([copied('one'), copied('two')])
  const { status, stderr } = await running.kill('SIGTERM')
  expect(status).toBe(0)
  expect(stderr).toContain('verbs/run.js')
  expect(stderr).not.toMatch(/testkit\/dist|fast-check|core\/dist\/controllers|openstack\/dist/)
  expect(await copyIn('unwatched')).toBeNull()

  appendFileSync(join(folder, 'journal.jsonl'), '{"version":1,"ti')
  const changed = file(
    'changed.mjs',
    `import { copier } from '${copierUrl.href}'\nexport default { ...copier, reconcile: () => [] }`,
  )
  const [same, different, unnamed] = await Promise.all(
    [[copier], [changed], []].map((names) => purekube('replay', 'journal.jsonl', ...names)),
  )
  expect(same).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('0 different'),
    stderr: expect.stringContaining('torn'),
  })
  expect(different).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/journal.jsonl:1: copier [^]*\+ actions: \[\][^]*2 different/),
  })
  expect(unnamed).toMatchObject({ status: 2, stderr: expect.stringContaining('give the path of its module') })
})

test('a check that a Secret exists replays, and --strict fails on an entry that needs its value', async () => {
  const secret = { ...copy('a', { word: btoa('open sesame') }), kind: 'Secret' }
  await server.load([note('a', 'hi', 'gated'), { ...secret, metadata: { namespace: 'gated', name: 'a' } }])
  const gated = (name: string, isReady: string) =>
    file(
      name,
      `import { copier } from '${copierUrl.href}'
      import { gate } from '${new URL('gate.mjs', copierUrl).href}'
      export { handlers } from '${copierUrl.href}'
      export default gate(copier, (secret) => ${isReady})`,
    )
  const [exists, measures] = [
    gated('exists.mjs', 'secret !== null'),
    gated('long.mjs', 'secret.data.word.length'),
  ]
  const running = start(['run', exists, ...kubeconfig, '-n', 'gated', '--journal', 'gated.jsonl'])
  started.push(running)
  await copied('gated')
  await running.kill('SIGTERM')
  expect(readFileSync(join(folder, 'gated.jsonl'), 'utf8')).not.toContain(secret.data.word)

  const [whole, lenient, strict] = await Promise.all(
    [[exists, '--strict'], [measures], [measures, '--strict']].map((args) =>
      purekube('replay', 'gated.jsonl', ...args),
    ),
  )
  expect(whole).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Replay of (\d+) \w+: \1 the same/),
  })
  const passedOver = expect.stringMatching(
    /^Incomplete replay: passed over (\d+) of \1 .* Nothing was compared/,
  )
  expect([lenient, strict]).toMatchObject([
    { status: 0, stdout: passedOver },
    { status: 1, stdout: passedOver },
  ])
})

test('a signal lets a running plan finish, and a second one does not', async () => {
  await server.load([note('a', 'ring', 'slow')])
  const ringing = async (ringSeconds: number) => {
    const running = run(['-n', 'slow', '--config', file('slow.json', { copier: { ringSeconds } })])
    await eventually(() => expect(running.output.stdout).toContain('ringing'))
    running.child.kill('SIGINT')
    await eventually(() => expect(running.output.stderr).toContain('stopping'))
    return running
  }
  expect((await (await ringing(600)).kill('SIGTERM')).status).toBe(1)
  expect(await copyIn('slow')).toBeNull()
  expect((await (await ringing(1)).exited).status).toBe(0)
  expect(await copyIn('slow')).not.toBeNull()
})

test('a full disk does not stop the controller, and a lost lease does, with exit status 1', async () => {
  await server.load([note('a', 'hi', 'led')])
  const fullDisk = existsSync('/dev/full')
  const lease = [
    '--leader-elect',
    '--leader-election-id',
    'shared.example.com',
    '--leader-election-namespace',
    'led',
  ]
  const running = run(['-n', 'led', ...lease, ...(fullDisk ? ['--journal', '/dev/full'] : [])])
  await copied('led')
  await server.delete(reference('led'))
  await copied('led')
  await server.patch(
    {
      apiVersion: 'coordination.k8s.io/v1',
      kind: 'Lease',
      metadata: { namespace: 'led', name: 'shared.example.com' },
    },
    { spec: { holderIdentity: 'another', leaseDurationSeconds: 600 } },
  )
  const { status, stderr } = await running.exited
  expect([status, stderr.match(/ENOSPC/g)?.length ?? 0]).toEqual([1, fullDisk ? 1 : 0])
  expect(stderr).toContain('lost the lease led/shared.example.com')
})
