import { linkSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '@jest/globals'
import { list } from 'tar'
import { templateFiles } from '../src/scaffold/template.js'
import { pack } from '../src/scaffold/vendor.js'
import { writeProject } from '../src/scaffold/write.js'
import { file, folder, purekube } from './support.js'

const read = (...path) => readFileSync(join(folder, ...path), 'utf8')
const tree = (path) => readdirSync(join(folder, path), { recursive: true }).sort()

test('it writes a project beside the files that are there, with every package that it names', async () => {
  mkdirSync(join(folder, 'new\u001b[2J'))
  file('new\u001b[2J/LICENSE', 'mine')
  const { status, stdout } = await purekube('init', 'new\u001b[2J')
  expect([status, stdout]).toEqual([
    0,
    expect.stringContaining(`Wrote an operator in ${join(realpathSync(folder), 'new\\u001b[2J')}.`),
  ])
  expect(read('new\u001b[2J/LICENSE')).toBe('mine')
  expect(read('new\u001b[2J/.gitignore')).toContain('node_modules')

  const { dependencies, devDependencies } = JSON.parse(read('new\u001b[2J/package.json'))
  const ours = Object.entries({ ...dependencies, ...devDependencies }).filter(([name]) =>
    name.startsWith('@purekube/'),
  )
  expect(ours).toHaveLength(5)
  for (const [, source] of ours) {
    const paths = []
    const tarball = join(folder, 'new\u001b[2J', source.replace('file:', ''))
    await list({ file: tarball, onReadEntry: ({ path }) => paths.push(path) })
    expect(paths).toEqual(
      expect.arrayContaining(['package/package.json', 'package/LICENSE', 'package/dist/']),
    )
    expect(paths.filter((path) => /^package\/(test|node_modules)/.test(path))).toEqual([])
  }
})

test('a package whose files are hard links is packed whole', async () => {
  mkdirSync(join(folder, 'linked'))
  file('linked/package.json', { files: [] })
  for (const name of ['README.md', 'LICENSE'])
    linkSync(join(folder, 'linked/package.json'), join(folder, 'linked', name))
  const types = []
  list({ onReadEntry: ({ type }) => types.push(type), sync: true }).end(await pack(join(folder, 'linked')))
  expect(types).toEqual(['File', 'File', 'File'])
})

test('it writes nothing where one of its files exists, even as a link to nowhere', async () => {
  mkdirSync(join(folder, 'used'))
  file('used/README.md', 'mine')
  symlinkSync('../elsewhere', join(folder, 'used/tsconfig.json'))
  expect(await purekube('init', 'used')).toEqual({
    status: 2,
    stdout: '',
    stderr:
      'purekube: cannot start a project in used: it already has README.md, tsconfig.json; nothing was written\n',
  })
  expect(tree('used')).toEqual(['README.md', 'tsconfig.json'])
  expect(read('used/README.md')).toBe('mine')
})

test('it writes nothing where a file is in the place of a folder', async () => {
  mkdirSync(join(folder, 'blocked'))
  file('blocked/src', 'mine')
  const files = await templateFiles('blocked')
  expect(() => writeProject(join(folder, 'blocked'), files)).toThrow('not a directory')
  expect(() => writeProject(join(folder, 'blocked/src'), files)).toThrow('not a directory')
  expect(tree('blocked')).toEqual(['src'])
})

test.each([
  ['a/banners/', 'banners'],
  ['My "Own" Operator', 'my-own-operator'],
  ['.hidden_one', 'hidden-one'],
  ['運用', 'operator'],
  ['x'.repeat(250), 'x'.repeat(214)],
])('the folder %s gives a name that npm takes', async (directory, name) => {
  const { content } = (await templateFiles(directory)).find(({ path }) => path === 'package.json')
  expect(JSON.parse(content).name).toBe(name)
})

test('the tutorial shows the files as they are written', async () => {
  const tutorial = readFileSync(new URL('../../../docs/tutorial.md', import.meta.url), 'utf8')
  const files = await templateFiles('banners')
  for (const shown of ['src/kinds.ts', 'src/operator.ts', 'src/operator.test.ts', 'samples/sale.yaml'])
    expect(tutorial).toContain(`${shown}\n${files.find(({ path }) => path === shown).content}\`\`\``)
})
