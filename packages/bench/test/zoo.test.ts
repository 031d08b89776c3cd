import { expect, test } from '@jest/globals'
import { examine } from '../src/zoo/examine.js'
import { PATTERNS } from '../src/zoo/patterns.js'

test.each(PATTERNS)('the kit catches it: $name', async (pattern) => {
  expect(await examine(pattern, 'faulty', { seed: 1, shrink: false })).toBeDefined()
})

test.each(PATTERNS)('the kit passes the twin: $name', async (pattern) => {
  expect((await examine(pattern, 'twin', { seed: 1, runs: 4 }))?.message).toBeUndefined()
})
