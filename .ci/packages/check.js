// Installs purekube into empty projects, from tarballs and from a git URL, and uses it there as the docs say.
import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { createProject, follow, pack, reportFailures, sh } from './project.js'

const repository = resolve('.')
const scratch = mkdtempSync(join(tmpdir(), 'purekube-packages-'))

async function tryInstall(name, sources, pages) {
  const project = join(scratch, name)
  await createProject(project, sources)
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
  const tarballs = await pack(scratch)
  for (const tarball of tarballs) {
    await sh(`npx publint run --strict ${tarball} && npx attw --profile esm-only ${tarball}`, repository)
  }
  await tryInstall('tarballs', tarballs, ['README.md', 'docs/testing.md', 'docs/recipes.md'])
}

// A git install sees the latest commit, not the work tree.
await reportFailures([fromTarballs(), tryInstall('git', [`git+${pathToFileURL(repository)}`], [])])
rmSync(scratch, { recursive: true, force: true })
