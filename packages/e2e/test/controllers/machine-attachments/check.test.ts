import { describe, expect, test } from '@jest/globals'
import { get, type Controller, type Observation, type Plan, type Read } from '@purekube/core'
import {
  Machine,
  machineAttachments,
  type MachineAttachmentsObserved,
} from '@purekube/core/machine-attachments'
import { check } from '@purekube/testkit'
import { machineAttachmentsScenario, machineAttachmentsWorld } from '@purekube/testkit/machine-attachments'
import * as fc from 'fast-check'
import { pass, patched } from './support.js'

test('the invariants hold under faults', async () => {
  const { writes } = await check(machineAttachments, { ...machineAttachmentsScenario, runs: 80, seed: 1 })
  expect(writes).toBeGreaterThan(500)
})

test('an invalid entry changes the outcome of no other', () => {
  const property = fc.property(machineAttachmentsWorld, ({ objects: [machine, ...others] }) => {
    const { networkInterfaces } = machine!.spec as { networkInterfaces: [] }
    const spoilt = patched(machine!, { spec: { networkInterfaces: [{ name: 'bad' }, ...networkInterfaces] } })
    const [before, after] = [machine!, spoilt].map((one) => pass([one, ...others], undefined, 'default/a'))
    const { networkInterfaces: interfaces, volumes } =
      before!.status ?? (machine!.status as Record<string, []>)
    expect([after!.created, after!.deleted]).toEqual([before!.created, before!.deleted])
    expect(after!.status?.networkInterfaces?.slice(1)).toEqual(interfaces ?? [])
    expect(after!.status?.volumes ?? []).toEqual(volumes ?? [])
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

describe('the test kit notices a controller', () => {
  type Mutation = Partial<Controller<MachineAttachmentsObserved | null>>
  const lawBrokenBy = (mutation: Mutation) =>
    check({ ...machineAttachments, ...mutation } as Controller, {
      ...machineAttachmentsScenario,
      runs: 3000,
      shrink: false,
      seed: 1,
    }).then(
      () => 'none',
      (error) => error.law ?? Promise.reject(error),
    )

  const fromCache = (affects: (read: Read & { type: 'get' }) => boolean): Mutation => ({
    *observe(key): Observation<MachineAttachmentsObserved | null> {
      const reads = machineAttachments.observe(key, {})
      for (let step = reads.next(); ;) {
        if (step.done) return step.value
        const read = step.value
        step = reads.next(yield read.type === 'get' && affects(read) ? { ...read, fresh: false } : read)
      }
    },
  })

  test('without the fresh read before a prune', async () => {
    expect(await lawBrokenBy(fromCache(({ kind }) => kind === Machine))).toBe(
      'a deleted child was made for a Machine that no longer named it',
    )
  })

  test('without the fresh read before an entry stops being Bound', async () => {
    expect(await lawBrokenBy(fromCache(({ kind }) => kind !== Machine))).toBe(
      'an entry stops being Bound only when the stored child warrants it',
    )
  })

  // The runtime sends no patch without a guard, so the nearest thing is one that is always up to date.
  test('without the guard on the status patch', async () => {
    const law = await lawBrokenBy({
      *observe(key) {
        const observed = yield* machineAttachments.observe(key, {})
        const latest = yield* get(Machine, key, { fresh: true })
        if (observed === null || latest === null) return null
        const { resourceVersion } = latest.metadata
        return {
          ...observed,
          machine: { ...observed.machine, metadata: { ...observed.machine.metadata, resourceVersion } },
        }
      },
    })
    expect(law).toBe('a status write keeps what the node daemon wrote')
  })

  test('that deletes a child whether or not it has changed', async () => {
    const reconcile = (observed: MachineAttachmentsObserved | null): Plan =>
      JSON.parse(JSON.stringify(machineAttachments.reconcile(observed)), (_, value) =>
        value?.type === 'delete' ? { ...value, guard: { uid: value.guard.uid } } : value,
      )
    expect(await lawBrokenBy({ reconcile })).toBe(
      'a deleted child was made for a Machine that no longer named it',
    )
  })
})
