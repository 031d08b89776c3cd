import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { expect, test } from '@jest/globals'

const folder = resolve('packages/core/test/fixtures')

test('sound uses of the built-in kinds compile, and each mistake is a short error on its line', () => {
  const compiler = resolve('node_modules/typescript/bin/tsc')
  const { stdout } = spawnSync(process.execPath, [compiler, '--pretty', 'false'], {
    cwd: folder,
    encoding: 'utf8',
  })
  const errors = stdout.split(/^(?=\S)/m)
  const expected = readFileSync(resolve(folder, 'mistakes.ts'), 'utf8')
    .split('\n')
    .flatMap((line, i) => {
      const [, words] = line.split(' // ')
      return words ? [{ place: `mistakes.ts(${i + 1}`, error: expect.stringContaining(words) }] : []
    })
  expect(errors.map((error) => ({ place: error.split(',')[0], error }))).toEqual(expected)
  expect(errors.filter((error) => error.length > 700)).toEqual([])
})
