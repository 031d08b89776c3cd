import { expect, test } from '@jest/globals'
import { examine } from '../src/zoo/examine.js'
import { truncatedName } from '../src/zoo/names.js'
import type { Pattern } from '../src/zoo/pattern.js'
import { PATTERNS } from '../src/zoo/patterns.js'

const MISSED = [truncatedName]

async function isCaught(pattern: Pattern) {
  expect(await examine(pattern, 'faulty', { seed: 1, shrink: false })).toBeDefined()
}

test.each(PATTERNS.filter((pattern) => !MISSED.includes(pattern)))('the kit catches it: $name', isCaught)

test.failing.each(MISSED)('the kit catches it: $name', isCaught)

test.each(PATTERNS)('the kit passes the twin: $name', async (pattern) => {
  expect((await examine(pattern, 'twin', { seed: 1, runs: 4 }))?.message).toBeUndefined()
})
