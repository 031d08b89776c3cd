import { execSync } from 'node:child_process'
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

export const RELEASE = '240e8a7'

/** The root of this checkout. */
export const TODAY = fileURLToPath(new URL('../../../..', import.meta.url))

export const commandIn = (build: string): string => join(build, 'packages/cli/dist/bin.js')

/** The root of a build of the release: the given one, or else one that is made from the git history, once. */
export function releaseBuild(given: string | undefined): string {
  if (given !== undefined) {
    if (existsSync(commandIn(given))) return resolve(given)
    throw new Error(`--release needs a built checkout, and ${commandIn(given)} does not exist`)
  }
  const folder = join(TODAY, 'node_modules/.cache/purekube', RELEASE)
  const finished = join(folder, 'built')
  if (existsSync(finished)) return folder
  console.error(`building ${RELEASE} in ${folder}`)
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  execSync('tar -x', {
    cwd: folder,
    input: execSync(`git archive ${RELEASE}`, { cwd: TODAY, maxBuffer: Infinity }),
  })
  execSync('npm ci --omit=dev --ignore-scripts --no-audit --no-fund --prefer-offline', { cwd: folder })
  execSync(`"${join(TODAY, 'node_modules/.bin/tsc')}" -b packages/cli --noCheck`, { cwd: folder })
  writeFileSync(finished, '')
  return folder
}
