import { expect, test } from '@jest/globals'
import { flatten } from '@purekube/core'
import { check, reconcileOnce } from '@purekube/testkit'
import { scenario, sites } from './scenario.js'

test('a new Site gets its finalizer first and its status last', () => {
  const site = {
    apiVersion: 'example.com/v1',
    kind: 'Site',
    metadata: { name: 'shop' },
    spec: { host: 'shop.example.com', image: 'nginx' },
  }
  const { actions } = reconcileOnce(sites, 'default/shop', { objects: [site] })
  expect(flatten(actions).map(({ type }) => type)).toEqual([
    'patch',
    'create',
    'create',
    'call',
    'patchStatus',
  ])
})

test('it keeps the laws under crashes and stale caches', async () => {
  await check(sites, { ...scenario, seed: 1, runs: 60 })
})
