import { afterEach, beforeEach, expect, test } from '@jest/globals'
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { create } from 'tar'
import { ENVTEST_VERSION, envtestArchiveName } from '../../src/real/binaries/envtest.js'
import { findBinaries, type Host } from '../../src/real/binaries/find.js'

let root: string
let releases: Server
let files: Map<string, string | Buffer>
let downloads: string[]
let progress: string[]
let host: Host

function executables(directory: string, names: string[], script = '') {
  mkdirSync(join(root, directory), { recursive: true })
  for (const name of names)
    writeFileSync(join(root, directory, name), `#!/bin/sh\n${script}`, { mode: 0o755 })
}

const cached = () => readdirSync(join(root, 'cache/purekube'))

beforeEach(async () => {
  root = mkdtempSync(join(tmpdir(), 'purekube-binaries-'))
  downloads = []
  progress = []
  releases = createServer(({ url = '' }, response) => {
    downloads.push(url)
    if (url === '/moved') return void response.writeHead(302, { location: '/index' }).end()
    response.writeHead(files.has(url) ? 200 : 404, { connection: 'close' }).end(files.get(url))
  })
  await once(releases.listen(0, '127.0.0.1'), 'listening')
  const base = `http://127.0.0.1:${(releases.address() as AddressInfo).port}`

  executables('controller-tools/envtest', ['etcd', 'kube-apiserver'])
  await create({ gzip: true, cwd: root, file: join(root, 'archive') }, ['controller-tools'])
  const archive = readFileSync(join(root, 'archive'))
  const entry = (name: string, hash: string) =>
    `    ${name}:\n      hash: ${hash}\n      selfLink: ${base}/archive\n`
  const hash = createHash('sha512').update(archive).digest('hex')
  const index = `releases:\n  v${ENVTEST_VERSION}:\n${entry('other.tar.gz', '00')}${entry(envtestArchiveName(), hash)}`
  files = new Map<string, string | Buffer>([
    ['/index', index],
    ['/archive', archive],
  ])
  host = {
    env: {
      PATH: join(root, 'path'),
      KUBEBUILDER_ASSETS: join(root, 'assets'),
      XDG_CACHE_HOME: join(root, 'cache'),
    },
    envtestIndex: `${base}/index`,
    report: (line) => progress.push(line),
  }
})

afterEach(() => {
  releases.close()
  rmSync(root, { recursive: true })
})

test('prefers KUBEBUILDER_ASSETS to PATH, and installs nothing', async () => {
  executables('assets', ['kube-apiserver'])
  executables('path', ['kube-apiserver', 'etcd'])
  expect(await findBinaries(false, host)).toEqual({
    etcd: join(root, 'path/etcd'),
    apiServer: join(root, 'assets/kube-apiserver'),
  })
  expect(progress).toEqual([])
})

test.each(['micromamba', 'mamba', 'conda'])('installs from conda-forge with %s', async (conda) => {
  executables('package', ['etcd', 'kube-apiserver', 'kube-controller-manager'])
  executables(
    'path',
    [conda],
    `echo "$@" > "${root}/arguments"; /bin/mkdir "$5"; /bin/cp -R "${root}/package" "$5/bin"`,
  )
  expect((await findBinaries(true, host)).controllerManager).toMatch(
    /cache\/purekube\/conda-forge-.*\/bin\/kube-controller-manager$/,
  )
  expect(readFileSync(join(root, 'arguments'), 'utf8')).toMatch(/-c conda-forge kubernetes-server=\S+ etcd/)
  expect(progress).toEqual([expect.stringContaining('from conda-forge')])
  expect(downloads).toEqual([])
})

test('downloads an envtest release once, however many ask at a time', async () => {
  const [first, ...others] = await Promise.all([1, 2, 3].map(() => findBinaries(false, host)))
  expect(first?.etcd).toBe(join(root, `cache/purekube/envtest-${ENVTEST_VERSION}/bin/etcd`))
  expect([...others, await findBinaries(false, host)]).toEqual([first, first, first])
  expect(downloads).toEqual(['/index', '/archive'])
})

test('follows a redirect', async () => {
  await findBinaries(false, { ...host, envtestIndex: host.envtestIndex.replace('/index', '/moved') })
  expect(downloads).toEqual(['/moved', '/index', '/archive'])
})

test('falls back to an envtest release when conda fails', async () => {
  executables('path', ['conda'], 'exit 1')
  expect((await findBinaries(false, host)).etcd).toContain('envtest-')
})

test('is not held up by the lock of a dead process', async () => {
  mkdirSync(join(root, 'cache/purekube'), { recursive: true })
  symlinkSync(
    String(spawnSync('/bin/sh', ['-c', ':']).pid),
    join(root, `cache/purekube/envtest-${ENVTEST_VERSION}.lock`),
  )
  expect((await findBinaries(false, host)).etcd).toContain('envtest-')
})

test.each([
  ['/archive', 'damaged', 'has the wrong checksum'],
  ['/archive', undefined, 'answered 404'],
  ['/index', 'releases: {}', 'does not list envtest-'],
])('keeps nothing and says what to install when %s is %p', async (path, content, reason) => {
  if (content) files.set(path, content)
  else files.delete(path)
  executables('path', ['conda'], 'echo no such channel >&2; exit 1')
  await expect(findBinaries(false, host)).rejects.toThrow(
    new RegExp(
      `install etcd, kube-apiserver .*no such channel.*${reason}.*micromamba create.*KUBEBUILDER_ASSETS`,
    ),
  )
  expect(cached()).toEqual([])
})

test('downloads no envtest release for the garbage collector, which it lacks', async () => {
  await expect(findBinaries(true, host)).rejects.toThrow('no kube-controller-manager')
  expect(downloads).toEqual([])
})
