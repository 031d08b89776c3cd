import { expect, test } from '@jest/globals'
import type { Manifest } from '@purekube/core'
import { FeatureGate, machineApi } from '@purekube/core/machine-api'
import { simulate, type Scenario } from '@purekube/testkit'
import { machineApiScenario } from '@purekube/testkit/machine-api'
import { samplePath } from '@purekube/e2e/cluster'
import {
  after,
  at,
  conditionOf,
  edited,
  gatesFor,
  inputs,
  machine,
  machineSet,
  named,
  NOW,
  V,
} from './support.js'

const config = { 'machine-api': { imagesFile: samplePath('../config/images.json'), releaseVersion: V } }

async function simulated(objects: readonly Manifest[], more: Scenario['neighbours'] = {}) {
  const neighbours = { ...machineApiScenario.neighbours, ...more }
  const end = await simulate(machineApi, { objects, config, neighbours, now: NOW })
  const secondsUntil = (type: string) => {
    const { status, lastTransitionTime = '' } = conditionOf(end.objects, type) ?? {}
    return status === 'True' ? (Date.parse(lastTransitionTime) - Date.parse(NOW)) / 1000 : Infinity
  }
  const events = end.objects.filter(({ kind }) => kind === 'Event').map(({ reason }) => reason)
  return { ...end, secondsUntil, events }
}

test('an install is Available exactly 3 minutes after its Deployment', async () => {
  const { settled, secondsUntil, events } = await simulated(inputs())
  expect([settled, secondsUntil('Available'), secondsUntil('Degraded')]).toEqual([true, 180, Infinity])
  expect(events).toEqual(['Status upgrade'])
})

test('an install without its workers is Degraded after exactly 20 minutes', async () => {
  const workers = [machineSet('a', 2), machine('x', 'a', 'Running'), machine('y', 'a', 'Provisioning')]
  const { settled, secondsUntil, events } = await simulated([...inputs(), ...workers])
  expect([settled, secondsUntil('Available'), secondsUntil('Degraded')]).toEqual([true, Infinity, 1200])
  expect(events).toEqual(['Status upgrade', 'Status degraded'])
})

test('a refused write is still retried after 20 minutes, and is then Degraded', async () => {
  const labels = { 'k8s-app': 'other' }
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels } } }
  const deployment = named(edited(after(inputs()), { Deployment: { spec } }), 'Deployment')!
  const { repeating, secondsUntil, events } = await simulated([...inputs(), deployment])
  expect(repeating).toEqual([
    expect.stringMatching(/keeps failing: error syncing machine-api-controller: .*immutable/),
  ])
  expect(secondsUntil('Degraded')).toBeGreaterThanOrEqual(1200)
  expect(events).toEqual(['Status upgrade', 'Status degraded'])
})

test('gates that come ten minutes late are acted on in the same second', async () => {
  let arrival: number | undefined
  const { objects, settled } = await simulated(inputs({ gates: [gatesFor('4.21.0')] }), {
    'the config operator': (cluster) => {
      if (arrival !== undefined || cluster.now - Date.parse(NOW) < 600_000) return
      arrival = cluster.now - (cluster.now % 1000)
      cluster.patchStatus(FeatureGate, { name: 'cluster' }, { featureGates: [gatesFor(V)] })
    },
  })
  expect(settled).toBe(true)
  expect(Date.parse(at<string>(named(objects, 'Deployment'), 'metadata.creationTimestamp'))).toBe(arrival)
})
