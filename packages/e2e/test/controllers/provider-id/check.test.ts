import { describe, expect, test } from '@jest/globals'
import { get, group, type Action, type Controller, type Plan } from '@purekube/core'
import {
  perInventory,
  Inventory,
  perMachine,
  providerId,
  type InventoryObserved,
} from '@purekube/core/provider-id'
import { check, type Scenario } from '@purekube/testkit'
import { providerIdScenario, providerIdWorld } from '@purekube/testkit/provider-id'
import * as fc from 'fast-check'
import { bindOnce, edit, PAUSED, world } from './support.js'

test('the invariants hold under faults', async () => {
  const { writes } = await check(providerId, { ...providerIdScenario, runs: 100, seed: 1 })
  expect(writes).toBeGreaterThan(500)
})

test('the order of objects and entries does not affect the plan', () => {
  const property = fc.property(providerIdWorld, ({ objects }) => {
    const { observed, actions } = bindOnce([...objects])
    const { inventory, users, gone } = observed!
    const hostMachineMapping = Object.fromEntries(
      Object.entries(inventory.status!.hostMachineMapping!).reverse(),
    )
    const reversed = perInventory.reconcile({
      ...observed!,
      inventory: { ...inventory, status: { hostMachineMapping } },
      users: users.map((user) => ({ ...user, machines: [...user.machines].reverse() })).reverse(),
      gone: [...gone].reverse(),
    })
    expect(JSON.stringify(reversed)).toBe(JSON.stringify(actions))
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

describe('the test kit notices a binding loop', () => {
  const lawBrokenBy = (
    mutation: Partial<Controller<InventoryObserved | null>>,
    scenario: Partial<Scenario> = {},
    runs = 1000,
  ) =>
    check(group('mutant', [perMachine, { ...perInventory, ...mutation } as Controller]), {
      ...providerIdScenario,
      ...scenario,
      runs,
      shrink: false,
      seed: 1,
    }).then(
      () => 'none',
      (error) => error.law ?? Promise.reject(error),
    )

  const rearranged = (arrange: (record: Action, rest: Plan) => Plan) => ({
    reconcile(observed: InventoryObserved | null) {
      const [record, ...rest] = perInventory.reconcile(observed)
      return record ? arrange(record, rest) : []
    },
  })

  const UNRECORDED = 'a member that carries a host is named by its entry'

  test('that publishes without the Inventory patch', async () => {
    // Without the rules for the end state, which would find the missing records first.
    expect(
      await lawBrokenBy(
        rearranged((_, rest) => rest),
        { atRest: {} },
      ),
    ).toBe(UNRECORDED)
  })

  test('that sends the Inventory patch after publishing', async () => {
    expect(await lawBrokenBy(rearranged((record, rest) => [...rest, record]))).toBe(UNRECORDED)
  })

  describe('that goes by a stale mapping', () => {
    const REVOKED = 'a claim that is not yet published is revoked'
    // The whole scenario seldom has a claim waiting at the right moment.
    const waitingClaim: Partial<Scenario> = {
      world: fc.constant({
        objects: edit(world('h1:a', 'a'), { KKMachine: { metadata: { annotations: { [PAUSED]: '' } } } }),
      }),
      changes: { [REVOKED]: providerIdScenario.changes![REVOKED]! },
    }

    test('and finds no fault with the real one in the same world', async () => {
      expect(await lawBrokenBy({}, waitingClaim, 100)).toBe('none')
    })

    test('since it leaves out the Inventory patch when that is empty', async () => {
      const mutation = rearranged((record, rest) =>
        'patch' in record && record.patch.status ? [record, ...rest] : rest,
      )
      expect(await lawBrokenBy(mutation, waitingClaim)).toBe(UNRECORDED)
    })

    // The runtime sends no patch without a guard, so the nearest thing is one that is always up to date.
    test('since the Inventory patch has no guard', async () => {
      const mutation: Partial<Controller<InventoryObserved | null>> = {
        *observe(key) {
          const observed = yield* perInventory.observe(key, {})
          const latest = yield* get(Inventory, key, { fresh: true })
          return (
            observed &&
            latest && { ...observed, inventory: { ...observed.inventory, metadata: latest.metadata } }
          )
        },
      }
      expect(await lawBrokenBy(mutation, waitingClaim)).toBe(UNRECORDED)
    })
  })
})
