import { mkdtemp, readdir, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from '@jest/globals'
import { parseManifests } from '@purekube/adapter'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import { loadSample, repository, samplePath, spawnCli } from '@purekube/e2e/cluster'

const module = join(repository, 'examples/dist/site-operator/index.js')
let server: RealApiServer
let folder: string

async function purekube(...args: string[]) {
  const { status, stdout, stderr } = await spawnCli(args).exited
  expect({ status, stderr: status === 0 ? '' : stderr }).toEqual({ status: 0, stderr: '' })
  return stdout
}

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'sites-'))
  server = await startApiServer({ crds: parseManifests(await purekube('crds', module)) })
})
afterAll(() => Promise.all([server.stop(), rm(folder, { recursive: true })]))

test('plan, simulate and manifests work on the module', async () => {
  const sample = ['-f', samplePath('sites.yaml')]
  expect(JSON.parse(await purekube('plan', module, ...sample, '-o', 'json'))).toMatchObject([
    { controller: 'sites', key: 'default/shop' },
  ])
  expect(await purekube('simulate', module, ...sample)).toContain('creates Deployment shop')
  const deployed = parseManifests(
    await purekube('manifests', module, '--namespace', 'sites', '--image', 'example.com/sites:1'),
  )
  expect(JSON.stringify(deployed)).toContain('sites/status')
})

test('run takes a Site through its life on a real API server, and replay agrees with the journal', async () => {
  const [site] = await server.load(await loadSample('sites'))
  const [journal, records] = [join(folder, 'journal'), join(folder, 'records')]
  const running = spawnCli(['run', module, '--kubeconfig', server.kubeconfig, '--journal', journal], {
    env: { SITE_RECORDS: records },
  })
  try {
    await eventually(async () =>
      expect((await server.get(site!))?.status).toMatchObject({ conditions: [{ reason: 'Starting' }] }),
    )
    expect(await readdir(records)).toEqual(['shop.default.svc'])
    expect(
      JSON.parse(await purekube('plan', module, '--kubeconfig', server.kubeconfig, '-o', 'json')),
    ).toEqual([])
    await server.delete(site!)
    await eventually(async () => expect(await server.get(site!)).toBeNull())
    expect(await readdir(records)).toEqual([])
  } finally {
    expect((await running.kill('SIGTERM')).status).toBe(0)
  }
  await purekube('replay', journal, module)
})
