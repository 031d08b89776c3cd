// Work and memory are counted here, and never timed.
import { expect, test } from '@jest/globals'
import { kind, matchesSelector, type LabelSelector } from '@purekube/core'
import * as fc from 'fast-check'
import { forgetDependencies } from '../../src/engine/cache/dependencies.js'
import { Span } from '../../src/engine/cache/span.js'
import { View } from '../../src/engine/cache/view.js'

const Pod = kind({ apiVersion: 'v1', kind: 'Pod', plural: 'pods', scope: 'Namespaced' })
const newReader = () => ({ dependencies: [], wake() {} })

let looks = 0
function entry(name: string, labels: object, namespace = 'default') {
  const metadata = { name, namespace, uid: name, resourceVersion: '1', labels }
  const counted = Object.defineProperty({ ...metadata }, 'labels', { get: () => (looks++, labels) })
  return { metadata: counted, object: { metadata }, indexed: {} } as never
}

const among = (key: string, ...values: string[]) => ({ key, operator: 'In', values })

test.each<[string, (name: string) => LabelSelector]>([
  ['the common label first', (name) => ({ matchLabels: { app: 'web', instance: name } })],
  ['the common label last', (name) => ({ matchLabels: { instance: name, app: 'web' } })],
  ['expressions', (name) => ({ matchExpressions: [among('app', 'web'), among('instance', name, 'x')] })],
  ['a label of its own', (name) => ({ matchLabels: { app: 'web', [`of-${name}`]: 'yes' } })],
  ['a label that exists', (name) => ({ matchExpressions: [{ key: `of-${name}`, operator: 'Exists' }] })],
])('ten times the keys make ten times the work, if each lists by %s', (_, selectorOf) => {
  const work = (count: number) => {
    const view = new View(Pod)
    const keys = Array.from({ length: count }, (_, i) => ({ name: `p${i}`, reader: newReader() }))
    looks = 0
    for (const { name, reader } of keys) view.list({ selector: selectorOf(name) }, reader)
    for (const { name, reader } of keys) {
      const woken = new Set<never>()
      view.set(name, entry(name, { app: 'web', instance: name, [`of-${name}`]: 'yes' }), woken)
      expect([...woken]).toEqual([reader])
    }
    for (const { name, reader } of keys) {
      forgetDependencies(reader)
      expect(view.list({ selector: selectorOf(name) }, reader)).toHaveLength(1)
    }
    return looks
  }
  expect(work(300) / work(30)).toBeLessThan(12)
})

test('whatever the selectors, a list finds the matches, and a change wakes the readers that it concerns', () => {
  const [key, value] = [fc.constantFrom('a', 'b', 'c', 'a=1'), fc.constantFrom('1', '2', '')]
  const labels = fc.dictionary(key, value, { noNullPrototype: true })
  const operator = fc.constantFrom('In', 'NotIn', 'Exists', 'DoesNotExist')
  const expression = fc.record({ key, operator, values: fc.array(value, { minLength: 1, maxLength: 3 }) })
  const matchLabels = fc.dictionary(key, value, { maxKeys: 2 })
  const selector = fc.record({ matchLabels, matchExpressions: fc.array(expression, { maxLength: 2 }) })
  const selectors = fc.array(selector, { minLength: 20, maxLength: 30 })
  fc.assert(
    fc.property(fc.array(labels), selectors, labels, (present, selectors, added) => {
      const view = new View(Pod)
      present.forEach((one, i) => view.set(`${i}`, entry(`${i}`, one), new Set()))
      const readers = selectors.map(newReader)
      const found = selectors.map((selector, i) => view.list({ selector }, readers[i]!).length)
      expect(found).toEqual(selectors.map((one) => present.filter((its) => matchesSelector(one, its)).length))
      const woken = new Set()
      view.set('new', entry('new', added), woken as never)
      expect(readers.map((one) => woken.has(one))).toEqual(
        selectors.map((one) => matchesSelector(one, added)),
      )
    }),
    { seed: 1 },
  )
})

test('a list across namespaces keeps one dependency, and takes just those from a watch of all', () => {
  const view = new View(Pod)
  const informer = { view: () => view, wakeAfterList() {} } as never
  const span = new Span(
    Pod,
    Array.from({ length: 500 }, (_, i) => ({ informer, namespace: `n${i}` })),
  )
  for (const namespace of ['n1', 'n499', 'n500'])
    view.set(`${namespace}/a`, entry('a', {}, namespace), new Set())
  const reader = newReader()
  expect(span.view().list({}, reader)).toHaveLength(2)
  expect(reader.dependencies).toHaveLength(1)
  span.close()
  expect(view['copies'].size).toBe(0)
})
