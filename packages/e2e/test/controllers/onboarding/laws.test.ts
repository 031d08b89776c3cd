import { describe, expect, test } from '@jest/globals'
import {
  call,
  findCondition,
  flatten,
  type Action,
  type Condition,
  type Manifest,
  type Plan,
} from '@purekube/core'
import { onboarding, openStack, type OnboardingObserved } from '@purekube/core/onboarding'
import { check, reconcileOnce, simulate } from '@purekube/testkit'
import {
  onboardingModels,
  onboardingScenario,
  onboardingWorld,
  type CloudHints,
} from '@purekube/testkit/onboarding'
import * as fc from 'fast-check'
import { loadSample } from '@purekube/e2e/cluster'
import { host, NOW } from './support.js'

const isCall = (action: Action, name: string) => action.type === 'call' && action.name === name
const stateOf = (object: Manifest) =>
  findCondition((object.status as { conditions?: Condition[] }).conditions, 'Onboarding')

test('the laws and invariants hold under fault schedules', async () => {
  const { writes } = await check(onboarding, { ...onboardingScenario, runs: 80, seed: 1 })
  expect(writes).toBeGreaterThan(1000)
})

test('every plan keeps to its own host, and only a fresh copy leads to a query', () => {
  const property = fc.property(onboardingWorld, (world) => {
    for (const object of world.objects) {
      const { name } = object.metadata
      const { actions, reads } = reconcileOnce(onboarding, name, { ...world, models: onboardingModels })
      const steps = flatten(actions)
      const calls = steps.filter((action) => action.type === 'call')
      for (const { input } of calls) expect((input as { host?: string }).host ?? name).toBe(name)
      if (stateOf(object)?.status !== 'True') expect(calls).toEqual([])
      if (steps.some((one) => isCall(one, 'createServer'))) expect(actions.at(-1)?.type).toBe('requeueAfter')
      if (reads.some(({ type }) => type === 'ask'))
        expect(reads[1]).toMatchObject({ type: 'get', fresh: true })
    }
  })
  fc.assert(property, { seed: 1, numRuns: 100 })
})

describe('the scenario catches a controller that', () => {
  const without = (name: string) => (plan: Plan) => plan.filter((action) => !isCall(action, name))
  const mutants: [string, RegExp, (plan: Plan, observed: NonNullable<OnboardingObserved>) => Plan][] = [
    [
      'enables a host first',
      /inside the fence/,
      (plan, { step }) => (step === 'prepare' ? plan.toReversed() : plan),
    ],
    [
      'never lifts the fence',
      /out of the fence/,
      (plan, { step }) => (step === 'finish' ? without('removeHost')(plan) : plan),
    ],
    ['forgets HA', /instance HA/, without('enableHa')],
    [
      'deletes any server',
      /own servers/,
      (plan, { step }) =>
        step === 'test'
          ? [call(openStack, 'deleteServer', { id: 'cccccccc-0000-4000-8000-000000000001' }), ...plan]
          : plan,
    ],
    [
      'finishes without a test',
      /recorded pass/,
      (plan, observed) => {
        const none = { _tag: 'Right', right: [] } as const
        return observed.step === 'test'
          ? onboarding.reconcile({ ...observed, step: 'finish', servers: none, aggregates: none })
          : plan
      },
    ],
  ]

  test.each(mutants)('%s', async (_, law, mutate) => {
    const reconcile = (observed: OnboardingObserved) =>
      observed ? mutate(onboarding.reconcile(observed), observed) : []
    const scenario = { ...onboardingScenario, shrink: false, runs: 100, seed: 1 }
    await expect(check({ ...onboarding, reconcile }, scenario)).rejects.toMatchObject({
      law: expect.stringMatching(law),
    })
  })
})

describe('simulated', () => {
  const run = (openstack: CloudHints) =>
    simulate(onboarding, { objects: [host([])], models: onboardingModels, systems: { openstack }, now: NOW })
  const creations = (timeline: readonly string[]) =>
    timeline.filter((line) => line.includes('createServer {'))

  test('the sample needs no hints', async () => {
    const { settled, objects } = await simulate(onboarding, {
      objects: await loadSample('onboarding'),
      models: onboardingModels,
    })
    expect(settled).toBe(true)
    expect(objects.map((one) => stateOf(one)?.reason)).toEqual(['completed', 'completed', 'aborted'])
  })

  test('a lost answer to a create makes no second server', async () => {
    const { objects, timeline } = await run({ lostReplies: ['createServer', 'addHost', 'deleteServer'] })
    expect(objects.map((one) => stateOf(one)?.reason)).toEqual(['completed'])
    expect(creations(timeline)).toHaveLength(1)
  })

  test('servers that fail, stay silent or shut down are replaced until one boots', async () => {
    const { objects, timeline } = await run({
      hosts: { n1: { fates: ['fails', 'staysSilent', 'shutsDown'] } },
    })
    expect(objects.map((one) => stateOf(one)?.reason)).toEqual(['completed'])
    expect(creations(timeline)).toHaveLength(4)
  })

  test('a misspelt hint is refused', async () => {
    await expect(run({ buildSecond: 1 } as CloudHints)).rejects.toThrow(
      'systems.openstack: buildSecond: unknown key',
    )
  })
})
