import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from '@jest/globals'
import { kinds } from '@purekube/adapter'
import type { Manifest } from '@purekube/core'
import { repository, spawnCli } from '@purekube/e2e/cluster'
import { crd, object, version, widgets } from './crds.js'

const folder = mkdtempSync(join(tmpdir(), 'purekube-kinds-'))
afterAll(() => rmSync(folder, { recursive: true }))

const string = { type: 'string' }
const TEXTS = [
  "'",
  '"',
  '\\',
  "\\'",
  '\\"',
  '*/',
  '`${x}`',
  "'); throw 1; ('",
  '\n',
  '\u2028',
  '\u202e',
  '\ud800',
  '',
  '1',
  'é',
]
const WORDS = ['class', 'default', 'readonly', 'new', 'optional', 'purekube']
const FIELDS = [...TEXTS, ...WORDS]
const INHERITED = ['__proto__', 'constructor', 'toString']
const each = <T>(names: string[], value: (name: string) => T) =>
  Object.fromEntries(names.map((name) => [name, value(name)]))

const nest = (depth: number): ReturnType<typeof object> =>
  object({ a: depth === 0 ? string : nest(depth - 1) })

const awkward = [
  widgets,
  crd('other.io', 'Widget', 'widgets', [version('v1', object({}))]),
  crd('example.com', 'WidgetSpec', 'widgetspecs', [version('v1', object({}))]),
  crd('example.com', 'Object', 'objects', [version('v1', object({ meta: object({ own: string }) }))]),
  crd("a'*/\n.io", "9'\n", "b'", [version("v'", object({}))]),
  crd('example.com', 'Text', 'texts', [
    version(
      'v1',
      object({
        fields: object(each(FIELDS, (text) => object({ value: { ...string, enum: [text], default: text } }))),
        inherited: object(each(INHERITED, () => string)),
      }),
    ),
  ]),
  crd('example.com', 'Odd', 'odds', [
    version(
      'v1',
      object({
        deep: nest(50),
        ref: { $ref: '#/a' },
        tuple: { type: 'array', items: [string] },
        typo: { type: 'strng' },
        untyped: { oneOf: [string] },
      }),
    ),
    { name: 'v2', served: true },
  ]),
]

const texts = {
  fields: each(FIELDS, (value) => ({ value })),
  inherited: each(INHERITED, (name) => name),
}
const spec = {
  size: 1,
  mode: 'Newer',
  ports: [{ name: 'a', port: 'http' }],
  env: { a: null },
  values: [1],
  open: { more: 1 },
}

const PROGRAM = `
import { create, decode, ensureStatus, only, patch, setCondition, type Kind, type ObjectOf } from '@purekube/core'
import * as kinds from './kinds.js'

const metadata = { name: 'a', namespace: 'b', uid: 'u', resourceVersion: '1' }
const named = { name: 'a', namespace: 'b' }
function read<K extends Kind>(kind: K, json: string) {
  const result = decode(kind.codec, { metadata, ...JSON.parse(json) })
  if (result._tag === 'Left') throw new Error(result.left.message)
  return result.right as ObjectOf<K>
}

const Sizes = only(kinds.Widget, { spec: { size: true } })
const widget = read(kinds.Widget, ${JSON.stringify(JSON.stringify({ spec: { ...spec, newer: 1 } }))})
create(Sizes, { metadata: named, spec: widget.spec })
create(Sizes, { metadata: named, spec: { size: 1, open: { any: [{ thing: 1 }] } } })
create(kinds.WidgetV1beta1, { metadata: named, anything: widget.spec?.values })
patch(Sizes, widget, { spec: { values: widget.spec?.values } })
ensureStatus(kinds.Widget, widget, { conditions: setCondition([], { type: 'A', status: 'True' }, 0) })
// @ts-expect-error size is required
create(Sizes, { metadata: named, spec: {} })
// @ts-expect-error not in the enum
create(Sizes, { metadata: named, spec: { size: 1, mode: 'Slow' } })

console.log(JSON.stringify({
  names: Object.entries(kinds).flatMap(([name, one]) => ('plural' in one ? [[name, one.apiVersion, one.kind]] : [])),
  spec: widget.spec,
  meta: read(kinds.ExampleComObject, '{"meta":{"own":"a"}}').meta,
  texts: read(kinds.Text, ${JSON.stringify(JSON.stringify(texts))}),
}))
`

const node = (...args: string[]) => spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' })

test('awkward CRDs give code that compiles strictly, and in which every text is still data', async () => {
  const warnings: string[] = []
  const code = await kinds({ objects: awkward, onWarning: (message) => warnings.push(message) })
  expect(code).not.toMatch(/Upstream prose|[\u2028\u202e\ud800]/u)
  expect(warnings.map((warning) => warning.replace(/(\.a)+ /, '.a… '))).toEqual([
    `b'.a'*/\n.io: a server would refuse the kind "9'\n"`,
    'odds.example.com v1: deep.a… is plain JSON: it is more than 40 levels deep',
    'odds.example.com v1: ref is plain JSON: $ref is not followed',
    'odds.example.com v1: tuple.* is plain JSON: its schema is not an object',
    "odds.example.com v1: typo is plain JSON: its type is not one of OpenAPI's",
    'odds.example.com v1: untyped is plain JSON: it has no type',
    'odds.example.com v2: it has no schema of an object, so its fields are plain JSON',
    ...INHERITED.map(
      (name) =>
        `texts.example.com v1: inherited.${name} is plain JSON: every JavaScript object has a member of that name`,
    ),
  ])

  symlinkSync(join(repository, 'node_modules'), join(folder, 'node_modules'))
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
  writeFileSync(join(folder, 'kinds.ts'), code)
  writeFileSync(join(folder, 'main.ts'), PROGRAM)
  const flags = '--strict --declaration --skipLibCheck --module nodenext --target es2023'.split(' ')
  expect(node('node_modules/typescript/bin/tsc', ...flags, 'main.ts')).toMatchObject({
    stdout: '',
    status: 0,
  })

  const { stdout, stderr } = node('main.js')
  expect(stderr).toBe('')
  const result = JSON.parse(stdout)
  expect(result.names).toEqual([
    ['ExampleComObject', 'example.com/v1', 'Object'],
    ['Odd', 'example.com/v1', 'Odd'],
    ['OddV2', 'example.com/v2', 'Odd'],
    ['OtherIoWidget', 'other.io/v1', 'Widget'],
    ['Text', 'example.com/v1', 'Text'],
    ['Widget', 'example.com/v1', 'Widget'],
    ['WidgetSpec', 'example.com/v1', 'WidgetSpec'],
    ['WidgetV1beta1', 'example.com/v1beta1', 'Widget'],
    ['X9', "a'*/\n.io/v'", "9'\n"],
  ])
  expect(result.spec).toEqual(spec)
  expect(result.meta).toEqual({ own: 'a' })
  expect(result.texts.fields).toEqual(texts.fields)
  expect(Object.entries(result.texts.inherited)).toEqual(Object.entries(texts.inherited))
})

test('the order of the input does not matter', async () => {
  expect(await kinds({ objects: awkward.toReversed() })).toBe(await kinds({ objects: awkward }))
})

const run = (input: Manifest) => spawnCli(['kinds', '-f', '-'], { stdin: JSON.stringify(input) }).exited

test('the verb prints the code, and warns on standard error', async () => {
  const bare = crd('example.com', 'Bare', 'bares', [{ name: 'v1' }])
  expect(await run(bare)).toEqual({
    status: 0,
    stdout: await kinds({ objects: [bare] }),
    stderr: expect.stringMatching(/^purekube: warning: bares.example.com v1: it has no schema.*\n$/),
  })
})

test.concurrent.each([
  [{ ...widgets, kind: 'ConfigMap' }, 'the input has no CustomResourceDefinition'],
  [
    { ...widgets, apiVersion: 'apiextensions.k8s.io/v1beta1' },
    'apiVersion: expected "apiextensions.k8s.io/v1"',
  ],
  [{ ...widgets, spec: { ...widgets.spec, names: {} } }, 'widgets.example.com: spec.names.kind: expected'],
  [{ ...widgets, spec: { ...widgets.spec, versions: [] } }, 'no CustomResourceDefinition serves a version'],
])('bad input %# is exit status 2', async (input, cause) => {
  expect(await run(input)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) })
})
