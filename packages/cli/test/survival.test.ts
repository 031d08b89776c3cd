import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { expect, test } from '@jest/globals'
import { cleanUps, mockServer } from '@purekube/e2e/loopback'
import { eventually } from '@purekube/testkit'
import { copierUrl, file, folder, note, start } from './support.js'

/** Runs the copier, with some of it replaced, on a server that has Notes and accepts every write. */
async function running({ notes = 1, change = '', flags = [] as string[], user = {} }) {
  const items = Array.from({ length: notes }, (_, i) => {
    const one = note(`n${i}`.padEnd(250, 'x'), 'x'.repeat(1000))
    return { ...one, metadata: { ...one.metadata, uid: `u${i}`, resourceVersion: '1' } }
  })
  const mock = await mockServer((response, { method, url = '' }) => {
    if (method === 'POST')
      return response.end(JSON.stringify({ metadata: { uid: 'u', resourceVersion: '2' } }))
    if (url.includes('watch')) return response.flushHeaders()
    return response.end(
      JSON.stringify({ metadata: { resourceVersion: '1' }, items: url.includes('notes') ? items : [] }),
    )
  }, 'http')
  const kubeconfig = file('kubeconfig', {
    'current-context': 'c',
    contexts: [{ name: 'c', context: { cluster: 'c', user: 'u' } }],
    clusters: [{ name: 'c', cluster: { server: mock.cluster.server } }],
    users: [{ name: 'u', user }],
  })
  const module = file(
    'changed.mjs',
    `import { copier } from '${copierUrl.href}'
     export { handlers } from '${copierUrl.href}'
     setInterval(() => {}, 1000)
     export default { ...copier, ${change} }`,
  )
  const command = start(['run', module, '--kubeconfig', kubeconfig, ...flags])
  cleanUps.push(() => command.child.kill('SIGKILL'))
  const written = (count: number) =>
    eventually(() =>
      expect(mock.requests.filter(({ method }) => method === 'POST').length).toBeGreaterThanOrEqual(count),
    )
  async function stop() {
    command.child.kill('SIGTERM')
    await eventually(() => expect(command.child.exitCode).toBe(0))
  }
  return { ...command, written, stop }
}

test('it works, and exits, while nothing reads its log', async () => {
  const { child, written, stop } = await running({ notes: 800 })
  child.stderr.pause()
  await written(800)
  await stop()
})

test('it works, and exits, when the reader of its log has gone', async () => {
  const { child, written, stop } = await running({ notes: 20 })
  await once(child.stderr.destroy(), 'close')
  await written(20)
  await stop()
})

test('it exits while nothing reads a journal that is a pipe, and says what was lost', async () => {
  execFileSync('mkfifo', [join(folder, 'pipe')])
  const { written, stop, exited } = await running({ notes: 100, flags: ['--journal', 'pipe'] })
  await written(100)
  await stop()
  expect((await exited).stderr).toMatch(/"lost":[1-9]\d*,"msg":"closed an incomplete journal"/)
})

test.each([false, true])(
  'a floating promise that rejects is logged (a sensitive kind: %s)',
  async (sensitive) => {
    const { written, stop, exited } = await running({
      change: `uses: (config) => copier.uses(config).map((use) => (use.kind?.kind === 'ConfigMap' && ${sensitive} ? [use, { ...use, kind: { ...use.kind, sensitive: true } }] : use)).flat(),
      reconcile(seen) {
        Promise.reject(new Error('hunter2\\n    at hunter2:1:1'))
        return copier.reconcile(seen)
      }`,
    })
    await written(1)
    await stop()
    const { stderr } = await exited
    expect(stderr).toMatch(
      /changed.mjs:\d+:\d+\)","count":1,"msg":"a promise that nothing awaits was rejected"/,
    )
    expect(stderr.includes('hunter2')).toBe(!sensitive)
  },
)

test("a credential plugin's prompt shows while the plugin waits", async () => {
  const exec = { command: 'sh', args: ['-c', 'echo Enter the code ABC >&2; exec sleep 60'] }
  const { output, stop } = await running({ user: { exec } })
  await eventually(() => expect(output.stderr).toContain('Enter the code ABC\n'))
  await stop()
})
