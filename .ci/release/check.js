// Holds today's packages, as users install them, to every release: nothing has gone, and its programs still work.
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createProject, pack, reportFailures, sh } from '../packages/project.js'
import { commandLineOf } from './command-line.js'
import { exportsOf } from './exports.js'
import { followDocs, runExamples } from './programs.js'
import { RELEASES } from './releases.js'

const scratch = mkdtempSync(join(tmpdir(), 'purekube-release-'))

async function extract(commit, folder) {
  await sh(`git cat-file -e ${commit}`, '.').catch(() => {
    throw new Error(`This clone lacks the release ${commit}. If it is shallow, run: git fetch --unshallow`)
  })
  mkdirSync(folder)
  await sh(`git archive ${commit} | tar -x -C ${folder}`, '.')
}

/** The release's programs import some of these, and today's packages need not bring them along. */
function librariesOf(release) {
  const { dependencies } = JSON.parse(readFileSync(join(release, 'package.json'), 'utf8'))
  return Object.entries(dependencies)
    .filter(([name]) => !name.startsWith('@purekube/'))
    .map(([name, range]) => `'${name}@${range}'`)
}

const surfaceOf = async (project) => new Set([...exportsOf(project), ...(await commandLineOf(project))])

async function compareSurfaces(name, release, project) {
  await sh('npm ci --omit=dev --ignore-scripts --no-audit --no-fund --prefer-offline', release)
  await sh(`${project}/node_modules/.bin/tsc -b packages/cli --noCheck`, release)
  const released = await surfaceOf(release)
  const present = await surfaceOf(project)
  const gone = [...released].filter((item) => !present.has(item))
  if (gone.length > 0) throw new Error([`Released in ${name}, and gone:`, ...gone].join('\n  '))
  console.log(`${name}: all ${released.size} exports, members, calls, verbs and flags are still there`)
}

async function runPrograms(name, release, project) {
  const pages = await followDocs(release, project)
  const examples = await runExamples(release, project)
  console.log(`${name}: these work unchanged: ${[...pages, ...examples].join(', ')}`)
}

async function checkReleases() {
  const tarballs = await pack(scratch)
  for (const commit of RELEASES) {
    const name = commit.slice(0, 7)
    const release = join(scratch, name)
    const project = join(scratch, `user-of-${name}`)
    await extract(commit, release)
    await createProject(project, [...tarballs, ...librariesOf(release)])
    await reportFailures([compareSurfaces(name, release, project), runPrograms(name, release, project)])
  }
}

await reportFailures([checkReleases()])
rmSync(scratch, { recursive: true, force: true })
