// Installs purekube outside the checkout, from tarballs and from a git URL, and uses it there as the docs say.
import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { createProject, follow, pack, reportFailures, sh } from './project.js'
import { checkLocalRun, checkProductionInstall } from './scaffold.js'

const PAGES = ['docs/tutorial.md', 'README.md', 'docs/testing.md', 'docs/recipes.md']

const repository = resolve('.')
const scratch = mkdtempSync(join(tmpdir(), 'purekube-packages-'))

/** Installs purekube, and starts an operator with that install's command. Gives the operator's folder. */
async function installAndInit(name, sources) {
  const install = join(scratch, name)
  await createProject(install, sources)
  cpSync(join(repository, '.ci/packages/fixtures'), install, { recursive: true })
  await sh('npx tsc && node dist/imports.mjs && node dist/requires.cjs', install)
  console.log(`from ${name}: the imports and their types work`)

  const project = join(scratch, `operator from ${name}`)
  await sh(`npx purekube init '${project}'`, install)
  // The new project must need nothing of the place that it came from.
  for (const path of [install, ...sources.filter((source) => source.endsWith('.tgz'))])
    rmSync(path, { recursive: true })
  await sh('npm install --no-audit --no-fund --prefer-offline && npm test', project)
  console.log(`from ${name}: init, npm install and npm test pass`)
  return project
}

async function fromTarballs() {
  const tarballs = await pack(scratch)
  for (const tarball of tarballs) {
    await sh(`npx publint run --strict ${tarball} && npx attw --profile esm-only ${tarball}`, repository)
  }
  const project = await installAndInit('tarballs', tarballs)
  for (const page of PAGES) await follow(page, project)
  console.log(`the code in these pages works: ${PAGES.join(', ')}`)
}

// A git install sees the latest commit, not the work tree.
async function fromGit() {
  const project = await installAndInit('git', [`git+${pathToFileURL(repository)}`])
  await checkLocalRun(project)
  await checkProductionInstall(project)
  console.log('npm run local works, and a production install has no compiler and no test kit')
}

await reportFailures([fromTarballs(), fromGit()])
rmSync(scratch, { recursive: true, force: true })
