import { expect, test } from '@jest/globals'
import { plan } from '@purekube/adapter'
import { flatten } from '@purekube/core'
import { loadSample } from '@purekube/e2e/cluster'
import { simulate, workloadNeighbours } from '@purekube/testkit'
import { kv } from '../../../../examples/kv-store/index.js'

test('the sample can be planned from its file', async () => {
  const plans = await plan(kv, { objects: await loadSample('kv-store') })
  expect(plans.map(({ actions = [] }) => flatten(actions).map(({ target }) => target.kind))).toEqual([
    ['Secret', 'ConfigMap', 'StatefulSet', 'Service', 'Service', 'PodDisruptionBudget', 'Store'],
    ['Job', 'Backup'],
  ])
})

test('it settles beside the workload controllers, and its timeline does not show the password', async () => {
  const { settled, objects, timeline } = await simulate(kv, {
    objects: await loadSample('kv-store'),
    neighbours: workloadNeighbours,
  })
  const find = (kind) => objects.find((object) => object.kind === kind)
  expect([settled, find('Store').status]).toMatchObject([
    true,
    { replicas: 2, conditions: [{ status: 'True' }] },
  ])
  expect(timeline.join()).not.toContain(find('Secret').data.password.slice(0, 20))
})
