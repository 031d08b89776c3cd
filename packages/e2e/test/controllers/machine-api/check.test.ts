import { describe, expect, test } from '@jest/globals'
import { timestamp, type JsonObject, type Plan } from '@purekube/core'
import { machineApi, type MachineApiObserved } from '@purekube/core/machine-api'
import { check, reconcileOnce } from '@purekube/testkit'
import { machineApiScenario, machineApiWorld } from '@purekube/testkit/machine-api'
import * as fc from 'fast-check'
import { at, gatesFor, V } from './support.js'

test('the invariants hold under faults', async () => {
  const { writes } = await check(machineApi, { ...machineApiScenario, runs: 70, seed: 1 })
  expect(writes).toBeGreaterThan(400)
})

test('every plan keeps the rules, and has the ClusterOperator written before any operand', () => {
  const property = fc.property(machineApiWorld, (world) => {
    const { observed, actions } = reconcileOnce(machineApi, 'machine-api', world)
    const reconcile = { controller: 'machine-api', key: 'machine-api', observed, actions, historyAtStart: 0 }
    for (const rule of Object.values(machineApiScenario.plans ?? {})) expect(rule(reconcile)).toBe(true)
    const order = actions.map((one) =>
      at<string>(one, 'target.kind') === 'ClusterOperator' ? one.type : 'rest',
    )
    expect(`${order.join(' ')} `).toMatch(/^(create )?(patchStatus )?(event )*(rest )?$/)
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

describe('the scenario notices a controller', () => {
  type Mutant = (observed: MachineApiObserved) => Plan

  /** It sees one member otherwise. */
  const believing =
    (member: string, change: (value: JsonObject, now: number) => unknown): Mutant =>
    (observed) =>
      machineApi.reconcile(replaced(observed, member, (value) => change(value, observed.now)))

  /** It writes one member otherwise. */
  const writing =
    (member: string, change: (value: JsonObject, now: number) => unknown): Mutant =>
    (observed) =>
      replaced(machineApi.reconcile(observed), member, (value) => change(value, observed.now))

  const replaced = <T>(json: T, member: string, change: (value: JsonObject) => unknown): T =>
    JSON.parse(JSON.stringify(json, (name, value) => (name === member ? change(value) : value)))

  const eachCondition = (change: (condition: JsonObject) => JsonObject[]) =>
    writing('conditions', (all) => (all as unknown as JsonObject[]).flatMap(change))

  test.each<[string, Mutant, string]>([
    [
      'that makes up missing gates',
      believing('featureGates', () => [gatesFor(V), gatesFor('4.21.0')]),
      'unusable inputs give a failure and no write',
    ],
    [
      'that takes every platform for AWS',
      believing('platformStatus', () => ({ type: 'AWS' })),
      'a no-op platform has no operand written',
    ],
    ['that forgets a caBundle', writing('caBundle', () => undefined), 'an injected caBundle survives'],
    [
      'that drops a foreign condition',
      eachCondition((one) => (one.status === 'Unknown' ? [] : [one])),
      'the labels, annotations and conditions of others survive',
    ],
    [
      'that takes Available back',
      eachCondition((one) => [one.type === 'Available' ? { ...one, status: 'False' } : one]),
      'Available is never taken back',
    ],
    [
      'that renews transition times',
      writing('lastTransitionTime', (since, now) =>
        typeof since === 'string' ? timestamp(now + 1000) : since,
      ),
      'a transition time moves only with its status',
    ],
    [
      'that skips the 3 minutes',
      believing('deployment', (one) => replaced(one, 'lastTransitionTime', () => undefined)),
      'a version is reported only once it has rolled out',
    ],
    [
      'that skips the 20 minutes',
      believing('now', (_, now) => now + 20 * 60_000),
      'neither a conflict nor a young upgrade is Degraded',
    ],
    [
      'that deletes any DaemonSet',
      believing('daemonSet', (one) =>
        replaced(one, 'annotations', (all) => ({ ...all, 'machine.openshift.io/owned': '' })),
      ),
      'only its own DaemonSet is deleted',
    ],
    [
      'that ignores the proxy',
      believing('httpsProxy', () => ''),
      'the operands depend on the present inputs alone',
    ],
    ...Object.entries({
      'that gives every container the same image': writing('image', () => 'images.example/one:1'),
      'that never pulls an image again': writing('imagePullPolicy', () => 'IfNotPresent'),
      'that points webhooks at another namespace': writing('service', (one) => ({ ...one, namespace: 'x' })),
      'that hashes another CA bundle': believing('ca-bundle.crt', () => '# wrong\n'),
      'that drops custom ciphers': believing('ciphers', () => []),
    }).map(([name, mutant]) => [name, mutant, 'the operands depend on the present inputs alone']),
    [
      'that never comes back',
      (observed) => machineApi.reconcile(observed).filter(({ type }) => type !== 'requeueAfter'),
      'the status says done, or else Degraded',
    ],
  ])('%s', async (_, reconcile, law) => {
    const rule = (rules: object = {}) =>
      Object.fromEntries(Object.entries(rules).filter(([name]) => name === law))
    const { plans, invariants, atRest } = machineApiScenario
    // Only the rule in question is in force, and without faults there is little to shrink.
    const options = {
      ...machineApiScenario,
      ...{ plans: rule(plans), invariants: rule(invariants), atRest: rule(atRest) },
      laws: { converges: false, emptyAtRest: false, noMissedWakeUp: false },
      world: fc.noShrink(machineApiWorld),
      changes: {},
      faults: {
        crash: false,
        failure: false,
        lostReply: false,
        lag: false,
        relist: false,
        edit: false,
        deletion: false,
        recreation: false,
      },
      maxPasses: 10,
    }
    await expect(
      check({ ...machineApi, reconcile }, { ...options, runs: 300, seed: 1, shrink: false }),
    ).rejects.toMatchObject({ law })
  })
})
