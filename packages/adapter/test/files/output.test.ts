import { expect, test } from '@jest/globals'
import fc from 'fast-check'
import { parseManifests } from '../../src/tools/files/load-manifests.js'
import { printable } from '../../src/runtime/text/printable.js'
import { toYaml } from '../../src/tools/files/to-yaml.js'
import { object } from './support.js'

test('printable escapes control characters and nothing else', () => {
  expect(printable('é😀\\ \n\u001b[0m\u007f\u009b\u202e\u2066')).toBe(
    'é😀\\ \\n\\u001b[0m\\u007f\\u009b\\u202e\\u2066',
  )
})

test.each([
  'yes',
  'N',
  'off',
  '0644',
  '089',
  '1_000',
  '1e3',
  '0X1f',
  '1:30',
  '2020-01-01',
  '~',
  '=',
  '<<',
  '',
])('toYaml quotes %j', (text) => expect(toYaml([{ [text]: text }])).toBe(`"${text}": "${text}"\n`))

test('toYaml writes shared values out', () => {
  const shared = { a: 1 }
  expect(toYaml([[shared, shared], shared])).toBe('- a: 1\n- a: 1\n---\na: 1\n')
})

test('what toYaml prints reads back the same, and holds no raw control characters', () => {
  const unit = fc.constantFrom(...'01.e_-:#yn "\'\\\n\r\té\u001b\u0085\u009b\u202e\u2028\uFEFF')
  const text = fc.string({ unit, maxLength: 6 })
  const spec = fc.dictionary(text, fc.oneof(text, fc.integer(), fc.array(text)), { noNullPrototype: true })
  fc.assert(
    fc.property(spec, (spec) => {
      const printed = toYaml([{ ...object('a'), spec }])
      expect(printed).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}]/u)
      expect(parseManifests(printed)).toEqual([{ ...object('a'), spec }])
    }),
    { seed: 1, numRuns: 500 },
  )
})
