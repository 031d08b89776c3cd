import { expect, test } from '@jest/globals'
import { printable } from '@purekube/adapter/internal/text'
import * as fc from 'fast-check'
import { diagramOf } from '../../src/report/diagram.js'
import type { Line } from '../../src/report/line.js'

const SYNTAX = [
  ...[
    ';',
    '#',
    '#35;',
    '#amp;',
    '&lt;',
    '%%',
    '%%{init: {}}%%',
    '<b>',
    '<br/>',
    '`',
    '$$',
    '\\n',
    '\n',
    '\r',
  ],
  ...[
    ':',
    'wrap:',
    ':nowrap:',
    'end',
    'style',
    'classDef',
    ' as ',
    '@{',
    '->>',
    '\ufb02°°60¶ß',
    '😀',
    ' ',
    'a',
  ],
]
const text = fc
  .array(fc.constantFrom(...SYNTAX), { minLength: 1, maxLength: 5 })
  .map((parts) => parts.join(''))
  .filter((one) => one.trim() !== '' && printable(one).length <= 80)

const line = (actor: string, text: string, rest: Partial<Line> = {}): Line => ({
  seconds: 0,
  actor,
  text,
  details: [],
  direction: { type: 'toServer' },
  repeats: 1,
  ...rest,
})

const STATEMENT = /^ {2}(?:participant \w+ as|(?:Note over [\w,]+|\w+(?:->>|-->>|-x)\w+):) (.+)$/
const withoutSpaces = (label: string) => label.replaceAll(' ', '')

/** What Mermaid shows for a statement. It must hold nothing that Mermaid's parser or renderer acts on. */
function shown(statement: string) {
  const label = STATEMENT.exec(statement)![1]!.replaceAll('<br/>', '')
  expect(label).not.toMatch(/^:?(no)?wrap:|style|classDef/)
  expect(label.replace(/#\d+;/g, '')).not.toMatch(/[;#%&<$`\\\ufb02¶\p{Cc}]/u)
  return withoutSpaces(label.replace(/#(\d+);/g, (_, code) => String.fromCharCode(code)))
}

test("users' text stays text", () => {
  const property = fc.property(text, text, text, text, text, (other, key, system, message, verdict) => {
    const lines = [
      line(other, message),
      line(key, message, { byKey: true, direction: { type: 'toSystem', system } }),
      line('fault', message, { direction: { type: 'aside' } }),
    ]
    const [first, ...statements] = diagramOf(lines, [verdict]).split('\n')
    expect(first).toBe('sequenceDiagram')
    expect(statements.map(shown)).toEqual(
      [other, 'API server', key, system, message, message, message, verdict]
        .map(printable)
        .map(withoutSpaces),
    )
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test("a long story keeps its start, its end and its verdict within Mermaid's default size", () => {
  const lines = Array.from({ length: 400 }, (_, i) =>
    line(`${i} ${';'.repeat(300)}`, `step ${i} ${'#'.repeat(2000)}`, { byKey: i % 2 === 0 }),
  )
  const diagram = diagramOf(lines, [`wrong ${'%'.repeat(60_000)}`])
  expect(diagram.length).toBeLessThanOrEqual(50_000)
  expect(diagram).toMatch(/key9 as 192 more\n[^]*step 0[^]*: \d+ more steps\n[^]*step 399.*\n.*: wrong.*$/)
})
