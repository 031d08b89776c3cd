// A user's project: an empty folder in which purekube is installed, and used as the docs say.
import { execFile } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'

const PACKAGES = ['core', 'adapter', 'openstack', 'testkit', 'cli']

// npm hands its settings to scripts, and they would point the projects back at this checkout.
export const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_(local_prefix|workspace)|package_)/.test(name),
  ),
)

/** Runs a command, and gives what it printed. */
export async function sh(command, cwd) {
  try {
    const { stdout } = await promisify(execFile)('bash', ['-euo', 'pipefail', '-c', command], { cwd, env })
    return stdout
  } catch (error) {
    throw new Error(`in ${cwd}: ${command}\n${error.stdout}${error.stderr}`, { cause: error })
  }
}

/** Packs the built packages into a folder, and gives the paths of the tarballs. */
export async function pack(folder) {
  const workspaces = PACKAGES.map((name) => `-w packages/${name}`)
  await sh(`npm pack --pack-destination ${folder} ${workspaces.join(' ')}`, '.')
  return readdirSync(folder)
    .filter((file) => file.endsWith('.tgz'))
    .map((file) => join(folder, file))
}

export async function createProject(project, dependencies) {
  mkdirSync(project)
  await sh('npm init -y && npm pkg set type=module', project)
  await sh(`npm install --no-audit --no-fund --prefer-offline ${dependencies.join(' ')}`, project)
  await sh('npm install --no-audit --no-fund --prefer-offline -D typescript@6 @types/node@20', project)
}

/** In a page, a block marked with a file name is saved under it, and one marked `check` is run, in order. */
export async function follow(page, project) {
  const blocks = [...readFileSync(page, 'utf8').matchAll(/^```\w+ (\S+)\n(.*?)^```$/gms)]
  if (blocks.length === 0) throw new Error(`${page} has no code to check`)
  for (const [, mark, code] of blocks) {
    if (mark === 'check') await sh(code, project)
    else writeFileSync(join(project, mark), code)
  }
}

/** Lets every check end, and prints each failure. Any failure fails the process. */
export async function reportFailures(checks) {
  const results = await Promise.allSettled(checks)
  for (const { reason } of results.filter(({ status }) => status === 'rejected')) {
    console.error(reason.message)
    process.exitCode = 1
  }
}
