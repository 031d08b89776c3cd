import { describe, expect, test } from '@jest/globals'
import { check, deriveScenario } from '@purekube/testkit'
import { Progress } from '../src/progress.js'
import { copier } from './fixtures/copier.mjs'
import { copierUrl, file, note, purekube, start } from './support.js'

const moduleWith = (name: string, source: string) =>
  file(name, `import { bell, copier } from '${copierUrl.href}'\n${source}`)

const forgetful = (copier) => ({
  ...copier,
  reconcile: (observed) =>
    copier.reconcile(observed).filter(({ type }) => type !== 'create' || observed.note.spec.text !== 'b'),
})
const atRest = {
  'every Note is copied': (cluster) =>
    cluster
      .manifests()
      .filter(({ kind }) => kind === 'Note')
      .every(({ metadata }) =>
        cluster.manifests().some((one) => one.kind === 'ConfigMap' && one.metadata.name === metadata.name),
      ),
}

describe('check', () => {
  test.concurrent('threads share the runs, and a rule that one of them meets is met', async () => {
    const module = moduleWith(
      'shared.mjs',
      `import { threadId } from 'node:worker_threads'
      export { copier }
      export const scenario = { sometimes: { first: () => threadId === 1, second: () => threadId === 2 }, bogus: 1 }`,
    )
    const { status, stdout, stderr } = await purekube('check', module, '--seed=7', '--runs=9', '--jobs=2')
    expect(stdout).toMatch(/^copier passed 9 runs with seed 7\.\n.* in 2 threads\n/)
    expect(stdout).toMatch(/Actions: +create ConfigMap \d+.*\n +Never came up: call ring, delete ConfigMap/)
    expect([status, stderr.match(/warning: .*bogus/g)?.length]).toEqual([0, 1])
  })

  test.concurrent("a thread's finding is replayed by its last line, and by a plain check", async () => {
    const module = moduleWith(
      'forgetful.mjs',
      `export default (${forgetful})(copier)
      export const scenario = { atRest: { 'every Note is copied': ${atRest['every Note is copied']} } }`,
    )
    const found = await purekube('check', module, '--seed=1', '--jobs=2', '--fault', 'lag=off')
    expect(found).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^copier breaks "every Note is copied"/),
    })
    const [, ...args] = found.stdout.trim().split('\n').at(-1)!.trim().split(' ')
    expect(args.slice(0, -1)).toEqual(['check', module, '--fault', 'lag=off', '--replay'])

    const again = await purekube(...args, '--diagram')
    expect([again.status, again.stdout.split('\n')[0]]).toEqual([1, 'sequenceDiagram'])
    const withoutRun = (report: string) => report.replace(/in run \d+/, '')
    expect(withoutRun(again.stderr)).toBe(withoutRun(found.stdout))

    const buggy = forgetful(copier)
    const options = { ...deriveScenario(buggy), atRest, faults: { lag: false }, replay: args.at(-1) }
    await expect(check(buggy, options)).rejects.toMatchObject({ law: 'every Note is copied' })
  })

  test.concurrent(
    'it varies manifests under settings, and prints no variable and no control character',
    async () => {
      const module = moduleWith(
        'secret.mjs',
        `export default { ...copier, *resolve(settings) { return { ...settings, token: yield { type: 'env', name: 'TOKEN' } } },
        reconcile: (observed) => (observed.config.token === 'hunter2' ? copier.reconcile(observed) : []) }`,
      )
      const notes = file("it's.json", [note('a', 'restless'), note('b', '\u001b[2J')])
      const config = file('prefix.json', { copier: { prefix: '\u009b' } })
      const args = ['check', module, '-f', notes, '--config', config, '--seed=1']
      const { status, stdout } = await start(args, { env: { TOKEN: 'hunter2' } }).exited
      expect([status, stdout.split(':')[0]]).toEqual([1, 'copier breaks "converges"'])
      expect(stdout).toContain(
        `purekube check secret.mjs -f 'it'\\''s.json' --config prefix.json --replay 1/`,
      )
      expect(stdout).not.toMatch(/hunter2|[^\n -~]/)
    },
  )

  test.concurrent('a thread that dies ends the check, and the others', async () => {
    const module = moduleWith(
      'dies.mjs',
      `import { threadId } from 'node:worker_threads'
      export { copier }
      if (threadId === 2) process.exit(3)`,
    )
    const { status, stderr } = await purekube('check', module, '--seconds=9999', '--jobs=2')
    expect(stderr).toContain('a thread that checks dies.mjs ended early: it exited with status 3')
    expect(status).toBe(1)
  })

  const asks = `export default { ...copier, uses: (config) => [...copier.uses(config),
    { type: 'system', system: { ...bell, name: 'oracle', queries: { ask: {} } } }] }`
  test.concurrent.each([
    [[moduleWith('asks.mjs', asks)], 'in asks.mjs, export const models'],
    [['provider-id', '--law', 'pur'], 'laws has no "pur"'],
    [
      [moduleWith('list.mjs', 'export { copier }; export const scenario = { world: [] }')],
      'must be an arbitrary',
    ],
    [
      [moduleWith('plain.mjs', 'export { copier }'), '-f', file('unfit.json', note('a', 1))],
      'Note default/a: spec.text',
    ],
  ])('%j is bad input', async (args, cause) => {
    expect(await purekube('check', ...args)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    })
  })
})

test.each([
  [true, ['\r\x1b[Kat 5000', '\r\x1b[Kat 10000', '\r\x1b[K']],
  [false, ['at 10000\n']],
])('progress, where isTTY is %s', (isTTY, expected) => {
  const written: string[] = []
  let time = 0
  const progress = new Progress(
    { isTTY, columns: 80, write: (text: string) => written.push(text) > 0 },
    () => time,
    {},
  )
  for (time of [100, 5000, 5100, 10_000]) progress.show(`at ${time}`)
  progress.clear()
  expect(written).toEqual(expected)
})
