import { execFileSync } from 'node:child_process'
import { symlinkSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { describe, expect, test } from '@jest/globals'
import { loadConfig } from '../../src/tools/files/load-config.js'
import { loadManifests } from '../../src/tools/files/load-manifests.js'
import { object, scratchFolders, yaml } from './support.js'

const folderWith = scratchFolders()
const inputError = (message: string) => ({ name: 'InputError', message })

describe('loadManifests', () => {
  test('walks folders in sorted order, past hidden entries, other files and link loops', async () => {
    const folder = folderWith({
      'z.YML': yaml('z'),
      'm/n.json': JSON.stringify(object('n')),
      '..data/a.yaml': yaml('a'),
      '..old/a.yaml': `${yaml('a')}spec: stale`,
      'README.md': 'not: [yaml',
    })
    symlinkSync('..data/a.yaml', join(folder, 'a.yaml'))
    symlinkSync('..', join(folder, 'm/up'))
    symlinkSync('self', join(folder, 'self'))
    symlinkSync('nowhere', join(folder, 'dangling'))
    expect(await loadManifests([folder])).toEqual([object('a'), object('n'), object('z')])
  })

  test('reads standard input once, even with characters split between chunks', async () => {
    const stdin = Readable.from([...Buffer.from(yaml('é'))].map((byte) => Buffer.of(byte)))
    expect(await loadManifests(['-', '-'], { stdin })).toEqual([object('é')])
  })

  test('reads a pipe', async () => {
    const pipe = join(folderWith({}), 'pipe')
    execFileSync('mkfifo', [pipe])
    const [manifests] = await Promise.all([loadManifests([pipe]), writeFile(pipe, yaml('a'))])
    expect(manifests).toEqual([object('a')])
  })

  test('names both files of differing copies', async () => {
    const folder = folderWith({ 'a.yaml': yaml('a'), 'b.yaml': `\n${yaml('a')}spec: 1` })
    const message = `${folder}/b.yaml:2: Pod a differs from its copy at ${folder}/a.yaml:1`
    await expect(loadManifests([folder])).rejects.toMatchObject(inputError(message))
  })

  test('refuses a missing file, also behind a link in a folder', async () => {
    const folder = folderWith({})
    const link = join(folder, 'a.yaml')
    symlinkSync('nowhere', link)
    const error = inputError(`${link}: cannot be read: no such file or directory`)
    await expect(loadManifests([link])).rejects.toMatchObject(error)
    await expect(loadManifests([folder])).rejects.toMatchObject(error)
  })

  test('refuses a folder without manifests, but not an empty file', async () => {
    const folder = folderWith({ 'a.txt': yaml('a'), 'empty.yaml': '' })
    await expect(loadManifests([folder])).rejects.toThrow(`${folder}: the folder holds no manifests`)
    expect(await loadManifests([join(folder, 'empty.yaml')])).toEqual([])
  })
})

describe('loadConfig', () => {
  const load = (content: string | Uint8Array) => loadConfig(join(folderWith({ config: content }), 'config'))

  test.each<[string | Uint8Array, object]>([
    ['', {}],
    ['# nothing yet\n', {}],
    ['---\na: {b: 1}\n---\n', { a: { b: 1 } }],
    ['a: {b: yes}\n---\nc: {}', { a: { b: true }, c: {} }],
    [Buffer.from('\uFEFF{\r\n\t"a": {"b": 1}\r\n}', 'utf16le'), { a: { b: 1 } }],
  ])('accepts case %#', async (content, expected) => expect(await load(content)).toEqual(expected))

  test.each([
    ['a:\n  b: 1\n  b: 2', 'config:3: duplicate key b;'],
    ['{"a": {"b": 1,\n"b": 2}}', 'config:2: duplicate key "b";'],
    ['a: {}\n---\na: {}', 'config:3: duplicate key a'],
    ['- a', 'config:1: expected a map'],
  ])('refuses %j', (content, problem) => expect(load(content)).rejects.toThrow(problem))

  test('refuses a folder', () => expect(loadConfig(folderWith({}))).rejects.toThrow('this is a folder'))
})
