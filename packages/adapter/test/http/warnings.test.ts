import { expect, test } from '@jest/globals'
import { distinctWarnings } from '../../src/runtime/http/warnings.js'
import { GET } from './fixtures.js'

test('only the latest 1,000 warnings are remembered, so one that keeps coming is told once', () => {
  const told: string[] = []
  const hear = distinctWarnings([], (warning) => told.push(warning))
  for (let i = 0; i < 1000; i++) for (const text of [`rare ${i}`, 'common']) hear(text, GET)
  expect(told).toHaveLength(1001)
  for (const text of ['rare 1', 'rare 0']) hear(text, GET)
  expect(told.slice(1001)).toEqual(['rare 0'])
})
