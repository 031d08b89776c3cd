// Installs purekube into empty projects, from tarballs and from a git URL, and uses it there as the docs say.
import { execFile } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'

const PACKAGES = ['core', 'adapter', 'openstack', 'testkit', 'cli']

const repository = resolve('.')
const scratch = mkdtempSync(join(tmpdir(), 'purekube-packages-'))
// npm hands its settings to scripts, and they would point the projects back at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_(local_prefix|workspace)|package_)/.test(name),
  ),
)

async function sh(command, cwd) {
  try {
    await promisify(execFile)('bash', ['-euo', 'pipefail', '-c', command], { cwd, env })
  } catch (error) {
    throw new Error(`in ${cwd}: ${command}\n${error.stdout}${error.stderr}`, { cause: error })
  }
}

/** In a page, a block marked with a file name is saved under it, and one marked `check` is run, in order. */
async function follow(page, project) {
  const blocks = [...readFileSync(page, 'utf8').matchAll(/^```\w+ (\S+)\n(.*?)^```$/gms)]
  if (blocks.length === 0) throw new Error(`${page} has no code to check`)
  for (const [, mark, code] of blocks) {
    if (mark === 'check') await sh(code, project)
    else writeFileSync(join(project, mark), code)
  }
  await sh('npx tsc', project)
}

async function tryInstall(name, source, pages) {
  const project = join(scratch, name)
  mkdirSync(project)
  await sh('npm init -y && npm pkg set type=module', project)
  await sh(`npm install --no-audit --no-fund --prefer-offline ${source}`, project)
  await sh('npm install --no-audit --no-fund --prefer-offline -D typescript@6 @types/node@20', project)
  // The tutorial has the tsconfig.json, and ends by running its controller on a real API server.
  await follow('docs/tutorial.md', project)
  for (const page of pages) await follow(page, project)
  cpSync(join(repository, '.ci/packages/fixtures'), project, { recursive: true })
  await sh('npx tsc && node dist/imports.mjs && node dist/requires.cjs', project)
  console.log(
    `installed from ${name}: imports, types, the command and ${['docs/tutorial.md', ...pages].join(', ')} work`,
  )
}

async function fromTarballs() {
  await sh(
    `npm pack --pack-destination ${scratch} ${PACKAGES.map((name) => `-w packages/${name}`).join(' ')}`,
    repository,
  )
  const tarballs = readdirSync(scratch)
    .filter((file) => file.endsWith('.tgz'))
    .map((file) => join(scratch, file))
  for (const tarball of tarballs) {
    await sh(`npx publint run --strict ${tarball} && npx attw --profile esm-only ${tarball}`, repository)
  }
  await tryInstall('tarballs', tarballs.join(' '), ['README.md', 'docs/testing.md'])
}

try {
  // A git install sees the latest commit, not the work tree.
  const results = await Promise.allSettled([
    fromTarballs(),
    tryInstall('git', `git+${pathToFileURL(repository)}`, []),
  ])
  for (const { reason } of results.filter(({ status }) => status === 'rejected')) {
    console.error(reason.message)
    process.exitCode = 1
  }
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
