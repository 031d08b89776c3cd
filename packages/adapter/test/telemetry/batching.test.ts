import { expect, jest, test } from '@jest/globals'
import { eventually } from '@purekube/testkit'
import { batching } from '../../src/runtime/telemetry/batching.js'

test('a burst is joined, in order, and a text that cannot wait takes the held ones along', async () => {
  const written: string[] = []
  const write = batching((text) => written.push(text))
  for (const letter of 'abcdefghijklm') write(letter, true)
  write('!', false)
  write('n', true)
  expect(written.slice(9)).toEqual(['j', 'klm', '!'])
  await eventually(() => expect(written.join('')).toBe('abcdefghijklm!n'))
})

test('a burst is joined for as long as it lasts', () => {
  jest.useFakeTimers()
  const written: string[] = []
  const write = batching((text) => written.push(text))
  for (const window of ['abcdefghijkl', 'mn', '', 'op']) {
    for (const letter of window) write(letter, true)
    jest.advanceTimersByTime(50)
  }
  jest.useRealTimers()
  expect(written.slice(9)).toEqual(['j', 'kl', 'mn', 'o', 'p'])
})
