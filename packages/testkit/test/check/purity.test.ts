import { expect, test } from '@jest/globals'
import { controller } from '@purekube/core'
import { check } from '@purekube/testkit'
import * as fc from 'fast-check'

function checkCalling(call: () => unknown) {
  const subject = controller({
    name: 'subject',
    for: 'singleton',
    uses: () => [],
    *observe() {
      return {}
    },
    reconcile() {
      call()
      return []
    },
  })
  return check(subject, { world: fc.constant({ objects: [] }), runs: 1, seed: 1 })
}

test.each<[string, () => unknown]>([
  ['new Date()', () => new Date()],
  ['Date()', () => Date()],
  ['Date.now()', () => Date.now()],
  ['performance.now()', () => performance.now()],
  ['process.hrtime()', () => process.hrtime()],
  ['process.hrtime.bigint()', () => process.hrtime.bigint()],
  ['crypto.randomUUID()', () => crypto.randomUUID()],
  ['crypto.getRandomValues()', () => crypto.getRandomValues(new Uint8Array(1))],
])('the pure law catches %s, and leaves the globals as they were', async (name, call) => {
  const globals = () => [Date, Date.now, Date.prototype.constructor, performance.now, crypto.randomUUID]
  const before = globals()
  await expect(checkCalling(call)).rejects.toThrow(`${name} was called`)
  expect(globals()).toEqual(before)
})

test('dates that are given are pure', async () => {
  const call = () => {
    const date = new Date(Date.parse('2030-01-01T00:00:00Z'))
    expect([date instanceof Date, date.constructor === Date, +date]).toEqual([true, true, Date.UTC(2030)])
  }
  await expect(checkCalling(call)).resolves.toMatchObject({ runs: 1 })
})
