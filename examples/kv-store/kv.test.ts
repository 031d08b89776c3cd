import { expect, test } from '@jest/globals'
import { check } from '@purekube/testkit'
import { kv, scenario } from './scenario.js'

test('it keeps its promises under crashes, stale caches and other writers', async () => {
  const summary = await check(kv, { ...scenario, seed: 1, runs: 40 })
  const exercised = [
    'patch StatefulSet',
    'patch PersistentVolumeClaim',
    'delete PodDisruptionBudget',
    'create Job',
  ]
  expect(exercised.filter((action) => summary.actions[action] === 0)).toEqual([])
})
