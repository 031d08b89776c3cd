import { expect, test } from '@jest/globals'
import { endpointSlices } from '@purekube/core/endpoint-slices'
import { check } from '@purekube/testkit'
import { endpointSlicesScenario } from '@purekube/testkit/endpoint-slices'

test('the laws and invariants hold under crashes, stale caches and outside changes', async () => {
  const { runs, writes } = await check(endpointSlices, { ...endpointSlicesScenario, runs: 80, seed: 1 })
  expect(writes).toBeGreaterThan(runs)
})
