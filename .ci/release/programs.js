// Compiles and runs the programs of a release, unchanged, in a project that has today's packages.
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { follow, sh } from '../packages/project.js'

// The tutorial comes first, because the others use its project.
const PAGES = ['docs/tutorial.md', 'README.md', 'docs/testing.md', 'docs/recipes.md']

const JEST = `node --experimental-vm-modules ${resolve('node_modules/jest/bin/jest.js')} --env ${resolve('.ci/jest-environment.js')}`

// `extends` drops the references to the packages' source, so the installed packages are used.
const TSCONFIG = {
  extends: './examples/tsconfig.json',
  // The server tests are no user's programs: they import the repository's own test support.
  exclude: ['examples/dist', '**/*.server.test.ts'],
  compilerOptions: { paths: { '@jest/globals': [resolve('node_modules/@jest/globals/build/index.d.ts')] } },
}

export async function followDocs(release, project) {
  const template = join(release, 'packages/cli/template')
  if (existsSync(template)) startFrom(template, project)
  const pages = PAGES.filter((page) => existsSync(join(release, page)))
  for (const page of pages) await follow(join(release, page), project)
  await sh('npx tsc', project)
  return pages
}

/** The project that the release's `init` wrote, but with the dependencies that are installed here. */
function startFrom(template, project) {
  const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const manifest = { ...manifestIn(project), scripts: manifestIn(template).scripts }
  cpSync(template, project, { recursive: true })
  writeFileSync(join(project, 'package.json'), JSON.stringify(manifest))
}

/** Runs the examples that the release's npm scripts run, and the examples' unit tests. */
export async function runExamples(release, project) {
  for (const path of ['examples', 'tsconfig.base.json']) {
    cpSync(join(release, path), join(project, path), { recursive: true })
  }
  writeFileSync(join(project, 'tsconfig.examples.json'), JSON.stringify(TSCONFIG))
  await sh('npx tsc -p tsconfig.examples.json', project)
  await sh(
    `${JEST} --roots examples/dist --testRegex '\\.test\\.js$' --transform '{}' --testTimeout 120000`,
    project,
  )

  const programs = readFileSync(join(release, 'package.json'), 'utf8').match(/examples\/dist\/[\w-]+\.js/g)
  for (const program of programs) await sh(`node ${program}`, project)
  return programs
}
