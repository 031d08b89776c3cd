import { expect, test } from '@jest/globals'
import {
  conditionList,
  decode,
  integer,
  kind,
  labelSelector,
  matchesSelector,
  optional,
  selectorProblem,
  struct,
} from '@purekube/core'
import { jsonObject, stringMap, withDefault } from '@purekube/core'
import { arbitraryLabels, arbitraryOf, arbitrarySelector, arbitraryValue } from '@purekube/testkit'
import * as fc from 'fast-check'
import * as t from 'io-ts'

const tree: t.Type<unknown> = t.recursion(
  'tree',
  () => t.partial({ children: t.array(tree) }) as t.Type<unknown>,
)
const spec = struct({
  size: t.refinement(integer, (size) => size > 0, 'a positive integer'),
  port: t.union([integer, t.string]),
  mode: withDefault(t.keyof({ On: null, Off: null }), 'On'),
  tags: optional(stringMap),
  template: optional(jsonObject),
  selector: labelSelector,
  tree,
})
const Thing = kind({
  apiVersion: 'example.com/v1',
  kind: 'Thing',
  plural: 'things',
  scope: 'Cluster',
  codec: struct({ spec, status: optional(struct({ conditions: conditionList })) }),
})

test("a kind's manifests decode, vary, and have no namespace if the kind has none", () => {
  const things = fc.sample(arbitraryOf(Thing), { seed: 1, numRuns: 100 })
  for (const thing of things) {
    expect(
      decode(Thing.codec, { ...thing, metadata: { ...thing.metadata, uid: 'u', resourceVersion: '1' } })._tag,
    ).toBe('Right')
    expect(thing.metadata).not.toHaveProperty('namespace')
  }
  expect(new Set(things.map((thing) => 'status' in thing)).size).toBe(2)
})

test('a field can be given its own arbitrary, which a refinement that nothing meets asks for', () => {
  const [thing] = fc.sample(
    arbitraryOf(Thing, { fields: { spec: fc.constant({ mine: true }) }, names: ['x'] }),
    1,
  )
  expect(thing).toMatchObject({ metadata: { name: 'x' }, spec: { mine: true } })
  expect(() => arbitraryValue(t.refinement(t.string, (url) => url.startsWith('https:'), 'a URL'))).toThrow(
    'the codec a URL',
  )
})

test('selectors are valid, and match labels often but not always', () => {
  const pairs = fc.sample(fc.tuple(arbitrarySelector(), arbitraryLabels()), { seed: 1, numRuns: 200 })
  expect(pairs.flatMap(([selector]) => selectorProblem(selector) ?? [])).toEqual([])
  const matches = pairs.filter(([selector, labels]) => matchesSelector(selector, labels)).length
  expect(matches > 20 && matches < 180).toBe(true)
})
