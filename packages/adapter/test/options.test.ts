import { expect, jest, test } from '@jest/globals'
import * as adapter from '@purekube/adapter'
import { controller } from '@purekube/core'
import { mockServer, write } from '@purekube/e2e/loopback'

// As plain JavaScript sees them.
const { run, plan, replay, manifests, crds, loadKubeConfig, loadManifests, parseManifests, createLogger } =
  adapter as unknown as { [N in keyof typeof adapter]: (...args: unknown[]) => { done?: Promise<void> } }

const idle = controller({
  name: 'idle',
  for: 'singleton',
  uses: () => [],
  *observe() {},
  reconcile: () => [],
})
const logger = { debug() {}, info() {}, warn: jest.fn(), error() {} }
const journal = write('journal', '')
const deployed = { namespace: 'ops', image: 'image' }
const nowhere = { env: {}, home: journal }

async function runWith(options: object) {
  const { cluster } = await mockServer()
  const main = {
    getCurrentContext: () => 'c',
    getContextObject: () => null,
    getCurrentCluster: () => cluster,
    getCurrentUser: () => null,
  }
  await run(idle, { clusters: { main }, logger, signal: AbortSignal.abort(), ...options }).done
}

test.each<[string, () => unknown]>([
  ['run: the options must be an object (found nothing)', () => run(idle)],
  ['run: unknown option "namespace": give a list as "namespaces"', () => runWith({ namespace: 'a' })],
  ['run: unknown option "dryRun"', () => runWith({ dryRun: true })],
  ['(did you mean "leaderElection"?)', () => runWith({ leaderelection: {} })],
  [
    'leaderElection must be an object such as { name } (found a string)',
    () => runWith({ leaderElection: 'mine' }),
  ],
  ['leaderElection: unknown option "id"', () => runWith({ leaderElection: { id: 'mine' } })],
  ['leaderElection: unknown option "enabled"', () => runWith({ leaderElection: { enabled: false } })],
  ['config must be an object (found a Promise)', () => runWith({ config: Promise.resolve({}) })],
  ['handlers must be a list of what handle() returns', () => runWith({ handlers: [{}] })],
  ['signal must be an AbortSignal', () => runWith({ signal: new AbortController() })],
  ['logger must be an object with', () => runWith({ logger: () => {} })],
  ['namespaces to watch must be a list', () => plan(idle, { objects: [], namespaces: 'abc' })],
  ['plan: unknown option "namespace"', () => plan(idle, { objects: [], namespace: 'a' })],
  ['now must be a time in RFC 3339 (found a number)', () => plan(idle, { objects: [], now: 5 })],
  ['clusters.main must be a KubeConfig', () => plan(idle, { clusters: {} })],
  ['replay: the journal must be the path of a file', () => replay(idle, journal)],
  ['(did you mean "config"?)', () => replay(journal, idle, { configs: {} })],
  ['give those to watch as "watchNamespaces"', () => manifests(idle, { ...deployed, namespaces: ['a'] })],
  ['arguments must be a list of strings', () => manifests(idle, { ...deployed, arguments: 'idle' })],
  ['env must be an object of strings', () => manifests(idle, { ...deployed, env: ['A=b'] })],
  ['crds: config must be an object', () => crds(idle, { config: Promise.resolve({}) })],
  ['give the path as "file"', () => loadKubeConfig({ ...nowhere, path: journal })],
  ['loadManifests: the paths must be a list (found a string)', () => loadManifests('ab')],
  ['parseManifests: the text must be a string or bytes', () => parseManifests({})],
  ['createLogger: the options must be an object (found a string)', () => createLogger('debug')],
])('refused: %s', async (message, call) => {
  await expect(Promise.resolve().then(call)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  })
})

test('a harmless unknown option is ignored with a warning', async () => {
  const ignored = (where: string) => expect.stringContaining(`${where}: unknown option "colour" is ignored`)
  await runWith({ colour: 1, leaderElection: { colour: 1 } })
  expect(logger.warn.mock.calls.map(([, message]) => message)).toEqual([
    ignored('run'),
    ignored('leaderElection'),
  ])

  const onWarning = jest.fn()
  await plan(idle, { objects: [], colour: 1, onWarning })
  expect(onWarning.mock.calls).toEqual([[ignored('plan')]])
  expect(await replay(journal, idle, { colour: 1 })).toMatchObject({ warnings: [ignored('replay')] })

  const emit = jest.spyOn(process, 'emitWarning').mockImplementation(() => {})
  expect(manifests(idle, { ...deployed, colour: 1 })).toEqual(manifests(idle, deployed))
  expect(emit.mock.calls).toEqual([[ignored('manifests')]])
  emit.mockRestore()
})

test.each([true, false])('leaderElection may be %s', async (leaderElection) => {
  await expect(runWith({ leaderElection })).resolves.toBeUndefined()
})
