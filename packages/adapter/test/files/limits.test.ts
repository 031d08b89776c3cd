import { truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '@jest/globals'
import { fullBudget, LIMITS, PAST_LIMIT } from '../../src/runtime/text/limits.js'
import { loadManifests, parseManifests } from '../../src/tools/files/load-manifests.js'
import { parseDocuments } from '../../src/tools/files/parse-documents.js'
import { object, problemIn, scratchFolders, yaml } from './support.js'

const folderWith = scratchFolders()
const nested = (depth: number) => `${'['.repeat(depth)}1${']'.repeat(depth)}`
const tenTimes = (alias: string) => Array(10).fill(alias).join(', ')
const chain = (first: string, length: number, link: (previous: string) => string) =>
  `a0: &a0 ${first}\n${Array.from({ length }, (_, i) => `a${i + 1}: &a${i + 1} ${link(`*a${i}`)}\n`).join('')}`

test.each([
  ['a billion laughs', chain('ha', 9, (alias) => `[${tenTimes(alias)}]`), PAST_LIMIT.aliasedValues],
  [
    'laughs through merges',
    chain('{}', 40, (alias) => `{a: {<<: ${alias}}, b: {<<: ${alias}}}`),
    PAST_LIMIT.aliasedValues,
  ],
  [
    'a long text, often repeated',
    chain('x'.repeat(1e5), 4, (alias) => `[${tenTimes(alias)}]`),
    PAST_LIMIT.aliasedText,
  ],
  ['depth through aliases', chain('[]', 300, (alias) => `[${alias}]`), PAST_LIMIT.depth],
  ['a cycle', 'a: &a [*a]', 'an alias refers to a value that contains it'],
  ['deep JSON', nested(100_000), PAST_LIMIT.depth],
  ['deep flow YAML', `a: ${nested(100_000)}`, PAST_LIMIT.depth],
  ['deep block YAML', '- '.repeat(100_000), PAST_LIMIT.depth],
])('%s is refused', (_, text, problem) => expect(problemIn(text)).toBe(`f:1: ${problem}`))

test('nesting up to the limit is accepted', () => {
  const spec = nested(LIMITS.depth - 1)
  const expected = { ...object('a'), spec: JSON.parse(spec) as unknown }
  expect(parseManifests(`${yaml('a')}spec: ${spec}`)).toEqual([expected])
  expect(parseManifests(JSON.stringify(expected))).toEqual([expected])
})

test('thousands of items may merge one anchor', () => {
  const items = Array.from({ length: 6000 }, (_, i) => `- {<<: *pod, metadata: {name: p${i}}}\n`)
  expect(parseManifests(`- &pod ${JSON.stringify(object('a'))}\n${items.join('')}`)).toHaveLength(6001)
})

test.each([
  '[1, 2, 3, 4]',
  '- 1\n- 2\n- 3\n',
  'a: 1\nb:',
  'a: [1, 2]',
  '? a\n? b\n',
  '--- a\n'.repeat(2),
  'a\n...\n'.repeat(4),
])('files draw on one budget of values: %j', (text) => {
  const budget = { ...fullBudget(), values: 7 }
  parseDocuments(text, 'first', budget)
  expect(() => parseDocuments(text, 'second', budget)).toThrow(PAST_LIMIT.values)
})

test('YAML with too many values is refused before it is parsed', () => {
  const text = `a: *unknown\n${'b: 1\n'.repeat(9)}`
  expect(() => parseDocuments(text, 'f', { ...fullBudget(), values: 7 })).toThrow(`f:4: ${PAST_LIMIT.values}`)
})

test('an endless standard input is given up', async () => {
  const chunk = Buffer.alloc(1 << 20, '#')
  const stdin = { [Symbol.asyncIterator]: () => ({ next: () => Promise.resolve({ value: chunk }) }) }
  await expect(loadManifests(['-'], { stdin })).rejects.toThrow(`<stdin>: ${PAST_LIMIT.bytes}`)
})

test('a huge file is refused', async () => {
  const file = join(folderWith({ 'huge.yaml': '' }), 'huge.yaml')
  truncateSync(file, LIMITS.bytes + 1)
  await expect(loadManifests([file])).rejects.toThrow(`${file}: ${PAST_LIMIT.bytes}`)
})
