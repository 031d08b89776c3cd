import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer, type AddressInfo } from 'node:net'
import { afterAll, expect, test } from '@jest/globals'
import { program } from '../src/program.js'
import { copier, file, note, purekube } from './support.js'

const notes = file('notes.json', note('a', 'hi'))
const hangsUp = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1')
await once(hangsUp, 'listening')
afterAll(() => void hangsUp.close())
const address = `127.0.0.1:${(hangsUp.address() as AddressInfo).port}`
const kubeconfig = file('kubeconfig', {
  'current-context': 'c',
  contexts: [{ name: 'c', context: { cluster: 'c' } }],
  clusters: [{ name: 'c', cluster: { server: `https://${address}` } }],
})
const planWith = (name: string, config: object) => [
  'plan',
  copier,
  '-f',
  notes,
  '--config',
  file(name, config),
]

test.concurrent.each([
  [[], 'no command'],
  [['plam'], "unknown command 'plam' (did you mean plan?)"],
  [['run', 'provider-id', '--bogus'], "unknown option '--bogus'"],
  [['run', 'no\u001b[2J\npe'], 'unknown controller "no\\u001b[2J\\npe"'],
  [['run', 'provider-id'], 'no kubeconfig'],
  [['run', 'provider-id', '--leader-election-id', 'x'], 'need --leader-elect'],
  [
    ['run', 'provider-id', '--kubeconfig', kubeconfig, '--cluster', `infar=${kubeconfig}`],
    'unknown cluster "infar"',
  ],
  [['run', 'provider-id', '--kubeconfig', kubeconfig, '--journal', 'no/such/folder'], 'no/such/folder'],
  [['plan', copier], 'plan needs manifests'],
  [['plan', copier, '-f', '-'], 'no objects in standard input'],
  [['simulate', copier, '-f', 'absent.yaml'], 'absent.yaml: cannot be read'],
  [planWith('section.json', { coppier: {} }), 'unknown controller "coppier"'],
  [planWith('key.json', { copier: { prefx: '' } }), 'prefx: unknown key'],
  [planWith('type.json', { copier: { prefix: 1 } }), 'prefix: expected a string'],
  [['plan', 'machine-api', '-f', notes], 'settings are given with --config FILE'],
  [['crds', './absent.js'], 'no such file'],
  [['crds', file('throws.mjs', 'throw new Error("boom\\nmore")')], 'cannot load throws.mjs: boom'],
  [['crds', file('empty.mjs', 'export const x = 1')], 'exports no controller'],
  [['crds', file('typed.ts', 'export enum E { A }')], 'build it with tsc'],
  [['replay', 'absent.jsonl'], 'absent.jsonl: cannot be read'],
])('%j is exit status 2 and one line', async (args, cause) => {
  const { status, stdout, stderr } = await purekube(...args)
  expect(stderr).toContain(cause)
  expect(stderr).toMatch(/^purekube: [ -~]+\n$/)
  expect([status, stdout]).toEqual([2, ''])
})

test('a live plan of a server that cannot be reached is exit status 1 and one line', async () => {
  const { status, stdout, stderr } = await purekube('plan', copier, '--kubeconfig', kubeconfig)
  expect([status, stdout, stderr.split('\n').length]).toEqual([1, '', 2])
  expect(stderr).toContain(address)
})

test.each([
  ['run x --concurrency 0', 'whole number'],
  ['run x --namespace a,b', 'one namespace'],
  ['run x --cluster infra', 'NAME=KUBECONFIG'],
  ['run x --cluster infra=a --cluster infra=b', 'given twice'],
  ['run x --kubeconfig=', 'must not be empty'],
  ['run x --config a --config b', 'only once'],
  ['plan x -f a --kubeconfig b', 'cannot be used with'],
  ['plan x -f a -o yaml', 'text, json'],
  ['plan x -f a --now 2030-01-01T00:00:00', 'with its zone'],
  ['plan x -f a --now 2030-02-30T00:00:00Z', 'Expected a time'],
  ['simulate x', '--filename'],
  ['check x --seed 2147483648', '32 bits'],
  ['check x --jobs 1000', 'at most 256'],
  ['check x --law pure=no', 'NAME=off'],
  ['check x --replay 1/r0 --runs 2', 'cannot be used with'],
  ['manifests x --namespace a', '--image'],
])('the flags of "%s" are refused', async (line, cause) => {
  await expect(program(() => undefined).parseAsync(line.split(' '), { from: 'user' })).rejects.toThrow(cause)
})

test('--version and --help go to standard output', async () => {
  const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'))
  expect(await purekube('--version')).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' })
  expect(await purekube('plan', '--help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Examples:'),
  })
})

test('the manual has every verb and flag', () => {
  const manual = readFileSync(new URL('../../../docs/command-line.md', import.meta.url), 'utf8')
  const words = program(() => undefined).commands.flatMap((verb) => [
    `## ${verb.name()}`,
    ...verb.options.map(({ long }) => `${long}`),
  ])
  expect(words.filter((word) => !manual.includes(word))).toEqual([])
})
