import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from '@jest/globals'
import { kinds } from '@purekube/adapter'
import { builtInModules } from '@purekube/adapter/internal/kinds'
import { decode, type Kind } from '@purekube/core'
import { builtInKinds } from '@purekube/core/internal/schemas'
import { repository, spawnCli } from '@purekube/e2e/cluster'
import { startApiServer } from '@purekube/testkit'
import { crd, object, version, widgets } from './crds.js'

// More than one page of a list.
const crds = [
  widgets,
  ...[...'abcdefghijklmnopqrst'].map((x) =>
    crd('a.io', x.toUpperCase(), `${x}s`, [version('v1', object({}))]),
  ),
]
const server = await startApiServer({ crds })
afterAll(() => server.stop())

async function get(path: string) {
  const { body } = await server.request('GET', path)
  return typeof body.message === 'string' ? JSON.parse(body.message) : body
}

const source = join(repository, 'packages/core/src')
const committed = (path: string) => readFileSync(join(source, path), 'utf8')
const { gitVersion } = await get('/version')
const onSameVersion = committed('kinds/core.ts').includes(`Kubernetes ${gitVersion} `) ? test : test.skip

onSameVersion('the committed kinds are what the generator gives', async () => {
  const files = await builtInModules(async (path) => {
    const body = await get(path)
    if (path !== '/openapi/v3') return body
    const builtIn = Object.entries(body.paths).filter(([name]) => !/^apis\/(a\.io|example\.com)/.test(name))
    return { paths: Object.fromEntries(builtIn) }
  })
  const present = readdirSync(join(source, 'kinds')).map((name) => `kinds/${name}`)
  expect([...files.keys()].sort()).toEqual([...present, 'schema/kinds.generated.ts'].sort())
  expect([...files].filter(([path, code]) => code !== committed(path)).map(([path]) => path)).toEqual([])
})

test('every object of a new server decodes, and nothing but metadata is dropped', async () => {
  const modules = readdirSync(join(source, 'kinds')).map((name) => import(join(source, 'kinds', name)))
  const all = (await Promise.all(modules))
    .flatMap((one) => Object.values<Kind>(one))
    .filter((one) => one.plural)
  expect(all).toHaveLength(builtInKinds.length)
  const seen = new Set()
  for (const { apiVersion, kind, plural, codec } of all.filter(({ kind }) => kind !== 'ComponentStatus')) {
    const { body } = await server.request(
      'GET',
      `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}/${plural}`,
    )
    for (const item of (body.items ?? []) as object[]) {
      const content = JSON.parse(JSON.stringify({ ...item, metadata: {} }, (_, value) => value ?? undefined))
      expect(decode(codec, item)).toMatchObject({ _tag: 'Right', right: content })
      seen.add(kind)
    }
  }
  expect([...seen]).toEqual(expect.arrayContaining(['Namespace', 'CustomResourceDefinition', 'APIService']))
})

test("a cluster's CRDs give the same code as their files", async () => {
  expect(await spawnCli(['kinds', '--kubeconfig', server.kubeconfig]).exited).toEqual({
    status: 0,
    stdout: await kinds({ objects: crds }),
    stderr: '',
  })
})
