import { expect, test } from '@jest/globals'
import * as k from '@purekube/core'
import { diffLines } from '../src/text/diff.js'
import { paint, wantsColour } from '../src/text/paint.js'
import { keyLines, summaryLine } from '../src/text/plan.js'

const Pod = k.kind({ apiVersion: 'v1', kind: 'Pod', plural: 'pods', scope: 'Namespaced', cluster: 'infra' })
const pod = (name: string) => ({ metadata: { name, namespace: 'n', uid: 'u' } })

test('a diff shows the keys that lead to a change, and leaves out what is far from it', () => {
  const inner = { a: 1, b: 1, c: 1, d: 1, e: 1 }
  expect(paint(diffLines({ spec: { inner } }, { spec: { inner: { ...inner, e: 2 } } }), false)).toBe(
    ['  spec:', '    inner:', '      ...', '      c: 1', '      d: 1', '-     e: 1', '+     e: 2', ''].join(
      '\n',
    ),
  )
  expect(diffLines({ a: 1, b: 2 }, { b: 2, a: 1 })).toEqual([])
})

test('a diff that is too long to search for shows both sides whole', () => {
  const numbers = (from: number) => Array.from({ length: 1500 }, (_, i) => from + i)
  expect(diffLines([0, ...numbers(1)], [0, ...numbers(5000)])).toHaveLength(3002)
})

test('a plan shows its structure, and its summary counts no fallback', () => {
  const actions = k.independently([
    [k.patch(Pod, pod('a'), {}), k.remove(Pod, pod('b'))],
    k.orElse(k.patch(Pod, pod('c'), { metadata: { finalizers: null } }), (error) =>
      k.fail(k.text`c: ${error}`),
    ),
  ])
  const plan = { controller: 'group', member: 'one', key: 'n/a', actions }
  expect(paint([...keyLines({ plan }), summaryLine([plan])], false)).toBe(`group/one n/a
  independently:
    in order:
      check that Pod n/a in cluster infra has not changed
      delete Pod n/b in cluster infra
    try:
      patch Pod n/c in cluster infra
      ~ metadata:
      ~   finalizers: null
    if that fails:
      fail: c: <the error>

Plan: 0 to create, 2 to patch, 1 to delete.
`)
})

test('colour is for a terminal that has not declined it', () => {
  const terminal = { isTTY: true }
  expect([wantsColour(terminal, {}), wantsColour(terminal, { NO_COLOR: '1' }), wantsColour({}, {})]).toEqual([
    true,
    false,
    false,
  ])
  expect(paint([{ text: 'a\u001b', style: 'red' }], true)).toBe('\u001b[31ma\\u001b\u001b[0m\n')
})
