import { expect, test } from '@jest/globals'
import { examine, PATTERNS } from '../src/zoo/patterns.js'

test.each(PATTERNS)('the kit catches it, and passes the twin: $name', async (pattern) => {
  expect(await examine(pattern, false, { seed: 1, runs: 2000 })).toBeDefined()
  expect((await examine(pattern, true, { seed: 1, runs: 100 }))?.message).toBeUndefined()
})
