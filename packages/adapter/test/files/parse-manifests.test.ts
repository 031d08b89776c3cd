import { describe, expect, test } from '@jest/globals'
import { parseManifests } from '../../src/tools/files/load-manifests.js'
import { object, problemIn, yaml } from './support.js'

const BOM = '\uFEFF'
const [a, b] = [object('a'), object('é')]
const clean = `${yaml('a')}---\n${yaml('é')}`
const json = (value: unknown) => JSON.stringify(value)
const pretty = (value: unknown) => JSON.stringify(value, null, '\t')
const utf16 = (text: string) => Buffer.from(text, 'utf16le')
const specOf = (spec: string) => parseManifests(`${yaml('a')}spec: ${spec}\n`)[0]?.spec

describe('every way to save two objects gives the same two', () => {
  test.each<[string, string | Uint8Array]>([
    ['documents', clean],
    ['empty documents and comments', `# one\n---\n---\n${yaml('a')}...\n--- # two\n${yaml('é')}---\n# end`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['concatenated files with marks', Buffer.from(`${BOM}${yaml('a')}${BOM}---\n${BOM}${yaml('é')}`)],
    ['UTF-16LE', utf16(BOM + clean)],
    ['UTF-16BE', utf16(BOM + clean).swap16()],
    ['UTF-16LE without a mark', utf16(clean)],
    ['UTF-16BE without a mark', utf16(clean).swap16()],
    ['a List', `kind: List\nitems:\n- ${json(a)}\n- ${json(b)}\n`],
    [
      'nested and empty Lists',
      json({ kind: 'List', items: [a, { kind: 'List', items: [b] }, { kind: 'PodList', items: null }] }),
    ],
    [
      'a typed list',
      json({ apiVersion: 'v1', kind: 'PodList', items: [a, b].map(({ metadata }) => ({ metadata })) }),
    ],
    ['an array', pretty([a, b])],
    ['JSON lines', `${json(a)}\n${json(b)}\n`],
    ['JSON in a row, with marks', `${BOM}${pretty(a)}${BOM}${pretty(b)}`],
    ['JSON between separators', `${pretty(a)}\n---\n${pretty(b)}`],
    ['flow-style YAML before JSON', `{apiVersion: v1, kind: Pod, metadata: {name: a,}}\n${json(b)}`],
    ['identical copies', `${clean}---\n${json(a)}`],
    ['null metadata', `${yaml('a')}  creationTimestamp: null\n  labels:\n  namespace: ""\n---\n${yaml('é')}`],
  ])('%s', (_, text) => expect(parseManifests(text)).toEqual([a, b]))
})

describe('values', () => {
  // The expected values are what kubectl 1.34 prints.
  test.each<[string, unknown]>([
    [
      '[yes, No, ON, off, y, N, yEs, "yes", ~, Null]',
      [true, false, true, false, true, false, 'yEs', 'yes', null, null],
    ],
    ['[0644, 0o644, -0644, 089, 0x1F, 0b11, 1_000, -0]', [420, 420, -420, 89, 31, 3, 1000, 0]],
    ['[1e3, .5, 1., +1, 1e999, _1, 10.0.0.1]', [1000, 0.5, 1, 1, '1e999', '_1', '10.0.0.1']],
    ['[2020-01-01T00:00:00Z, 2020-01-01, 1:30]', ['2020-01-01T00:00:00Z', '2020-01-01', '1:30']],
    ['[!!str 1, !!int "1", !!binary aGk=, !!timestamp 2020-01-01]', ['1', 1, 'hi', '2020-01-01']],
    ['{on: 1, 010: 2}', { true: 1, 8: 2 }],
    [
      '[&x {a: 1, b: 1}, {<<: *x, b: 2}, *x]',
      [
        { a: 1, b: 1 },
        { a: 1, b: 2 },
        { a: 1, b: 1 },
      ],
    ],
    ['\n  a: 1\n  <<: [{a: 2, b: 2}, {a: 3, c: 3}]\n  b: 4', { a: 2, b: 4, c: 3 }],
  ])('%j', (spec, expected) => expect(specOf(spec)).toEqual(expected))

  test('brackets, colons and quotes in JSON strings are text', () => {
    const tricky = { ...a, spec: ['}]', '\\', '":{', '['.repeat(500)] }
    expect(parseManifests(json(tricky) + json(b))).toEqual([tricky, b])
  })

  test('__proto__ is an ordinary key', () => {
    const fields = '  __proto__: {uid: x}\n  labels: {__proto__: }\nspec: {a: 1, <<: {__proto__: {b: 1}}}'
    const [manifest] = parseManifests(yaml('a') + fields)
    expect(manifest?.metadata.uid).toBeUndefined()
    expect(json(manifest?.metadata.labels)).toBe('{"__proto__":""}')
    expect(json(manifest?.spec)).toBe('{"a":1,"__proto__":{"b":1}}')
  })

  test.each(['2024-01-31T12:00:00Z', '2024-01-31 12:00:00+00:00', '2024-01-31T17:30:00+0530'])(
    'the time %s in metadata is put in UTC',
    (time) => {
      const [manifest] = parseManifests(`${yaml('a')}  creationTimestamp: ${time}`)
      expect(manifest?.metadata.creationTimestamp).toBe('2024-01-31T12:00:00Z')
    },
  )

  test('an unquoted resourceVersion is its digits', () => {
    expect(parseManifests(`${yaml('a')}  resourceVersion: 42`)).toEqual([
      object('a', { resourceVersion: '42' }),
    ])
  })
})

test('syntax errors point out what pasting from a web page leaves behind', () => {
  expect(problemIn(yaml('a').replace(' ', '\u00a0'))).toContain('no-break spaces')
  expect(problemIn(`\`\`\`yaml\n${yaml('a')}\`\`\``)).toContain('Markdown fence')
})

describe('identity', () => {
  test('a named object whose kind ends in List is no list', () => {
    const lists = [
      { ...a, kind: 'AllowList' },
      { ...b, kind: 'AllowList', items: ['x'] },
    ]
    expect(parseManifests(json(lists))).toEqual(lists)
  })

  test('the copy that names the default namespace is kept, in either order', () => {
    const explicit = object('a', { namespace: 'default' })
    expect(parseManifests(json([a, explicit]))).toEqual([explicit])
    expect(parseManifests(json([explicit, a]))).toEqual([explicit])
  })

  test('group, kind and namespace tell objects apart, but the version does not', () => {
    const all = [a, { ...a, apiVersion: 'x/v1' }, { ...a, kind: 'Node' }, object('a', { namespace: 'n' })]
    expect(parseManifests(json(all))).toEqual(all)
    expect(problemIn(json([...all, { ...a, apiVersion: 'x/v2' }]))).toContain('differs')
  })

  test('generateName gives a name that depends on the content alone', () => {
    const job = (spec: object) => ({ ...a, metadata: { generateName: 'job-' }, spec })
    const jobs = parseManifests(json([job({ p: 1, q: 2 }), job({ q: 2, p: 1 }), job({})]))
    const generated = expect.stringMatching(/^job-[0-9a-f]{10}$/)
    expect(jobs.map(({ metadata }) => metadata.name)).toEqual([generated, generated])
  })
})

describe('errors name the line and the cause, never a value', () => {
  const second = (text: string) => `${yaml('a')}---\n# note\n${text}`
  test.each<[string | Uint8Array, string]>([
    [second('apiVersion: v1\nmetadata: {name: hunter2}'), 'f:7: kind is missing'],
    [second('kind: Pod'), 'f:7: apiVersion is missing'],
    [second('kind: Pod\napiVersion: v1'), 'f:7: metadata.name is missing'],
    [second('hunter2'), 'f:7: expected a Kubernetes object'],
    [second('a: 1\n b: hunter2'), 'f:8: syntax error: bad indentation'],
    [second('a: *hunter2'), 'f:7: an alias has no anchor'],
    [second('a: !hunter2 x'), 'f:7: unknown or misused tag'],
    [second('a: !hunter2!x y'), 'f:7: unknown or misused tag'],
    [second('a: .inf'), 'f:7: JSON has no .inf'],
    [second('a: {{ hunter2 }}'), 'f:7: a key must be text'],
    [yaml('a') + yaml('b'), 'f:5: duplicate key apiVersion;'],
    ['{"kind": "Pod",\n"kind": "hunter2"}', 'f:2: duplicate key "kind";'],
    [`${json(a)}\n{"a": "hunter2"\n"b": 1}\n${json(b)}`, 'f:3: syntax error'],
    [`${json(a)}\n${json(b)}\n{"a": "hunter2`, 'f:4: syntax error'],
    [`${json(a)}\r\n\r\n{}`, 'f:3: kind is missing'],
    [`kind: List\nitems:\n- ${json(a)}\n\n- a: 1\n  b: 2`, 'f:5: items[1]: kind is missing'],
    [`\n${pretty({ kind: 'List', items: [a, {}] })}`, 'f:12: items[1]: kind is missing'],
    ['kind: List\nitems: hunter2', 'f:1: items must be a list'],
    [second(`${yaml('a')}spec: hunter2`), 'f:7: Pod a differs from its copy at f:1'],
    [yaml('a').replace('Pod', 'Pod.'), 'f:1: kind must be one word'],
    [yaml('a').replace('v1', 'a/b/v1'), 'f:1: apiVersion must look like'],
    [
      `${yaml('a')}  deletionTimestamp: 2024-01-31 12:00:00`,
      'f:1: metadata.deletionTimestamp must be a time',
    ],
    [yaml('12'), 'f:1: metadata.name must be a string; put it in quotes'],
    [`${yaml('a')}  labels: {v: 1.10}`, 'f:1: metadata.labels.v must be a string; put it in quotes'],
    [`${yaml('a')}  labels: {"\\e[2J\\n": 1}`, 'f:1: metadata.labels.\\u001b[2J\\n must be'],
    [`${yaml('a')}  annotations: [hunter2]`, 'f:1: metadata.annotations must be a map'],
    [`${yaml('a')}  finalizers: hunter2`, 'f:1: metadata.finalizers must be a list'],
    [`${yaml('a')}  generation: hunter2`, 'f:1: metadata.generation must be an integer'],
    [`${yaml('a')}  ownerReferences: [{}]`, 'f:1: metadata.ownerReferences[0].apiVersion is missing'],
    [Buffer.from(clean, 'latin1'), 'f:9: the text is not valid UTF-8'],
    [utf16(BOM + clean).subarray(0, -1), 'f: the text is neither valid UTF-8 nor valid UTF-16'],
  ])('case %#', (text, start) => {
    const problem = problemIn(text)
    expect(problem.slice(0, start.length)).toBe(start)
    expect(problem).not.toMatch(/hunter2|\p{Cc}/u)
  })
})
