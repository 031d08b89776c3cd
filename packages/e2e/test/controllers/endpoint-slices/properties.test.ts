import { expect, test } from '@jest/globals'
import { applyMergePatch, formatKey, isTerminating, type Manifest } from '@purekube/core'
import { EndpointSlice, Machine, Service, VirtualMachine } from '@purekube/core/endpoint-slices'
import type { World } from '@purekube/testkit'
import { endpointSlicesWorld } from '@purekube/testkit/endpoint-slices'
import fc from 'fast-check'
import * as oracle from '../../../../testkit/src/controllers/endpoint-slices/expected.js'
import { actionsFor, MANAGER } from './fixtures.js'

/** A world, with the writes of all its keys and the slices before and after each. */
function planned({ objects, settings }: World) {
  const list = oracle.listerOf(objects)
  const writes = actionsFor(objects, { settings }).map((action) => {
    if (!('target' in action)) throw new Error(`a plan holds a ${action.type}`)
    const before = list(EndpointSlice).find(
      ({ metadata }) => formatKey(metadata) === formatKey(action.target),
    )
    const whole = { apiVersion: EndpointSlice.apiVersion, kind: EndpointSlice.kind, ...before }
    const stored =
      action.type === 'create'
        ? action.object
        : action.type === 'patch'
          ? applyMergePatch(whole, action.patch)
          : null
    return { ...action, before, after: oracle.listerOf(stored ? [stored as Manifest] : [])(EndpointSlice)[0] }
  })
  return { list, writes, served: oracle.served(list, settings), wanted: oracle.wantedSlices(list, settings) }
}

const always = (holds: (one: ReturnType<typeof planned>) => void) =>
  fc.assert(
    fc.property(endpointSlicesWorld, (world) => holds(planned(world))),
    { seed: 1, numRuns: 60 },
  )

test('only slices are written, in the infra cluster, in the infra namespace of a served cluster', () =>
  always(({ writes, served }) => {
    for (const { target } of writes) {
      expect(target).toMatchObject({ kind: 'EndpointSlice', cluster: 'infra' })
      expect(served.map(oracle.infraNamespace)).toContain(target.namespace)
    }
  }))

test("another's slice is never written, and an unmanaged one only under a wanted name", () =>
  always(({ writes, wanted, served, list }) => {
    for (const { before } of writes) {
      if (!before) continue
      expect(oracle.managerOf(before) ?? MANAGER).toBe(MANAGER)
      if (!oracle.isManaged(before))
        expect(wanted.map((one) => formatKey(one.metadata))).toContain(formatKey(before.metadata))
      const key = `${before.metadata.namespace}/${oracle.serviceOf(before)}`
      const service = list(Service).find(({ metadata }) => formatKey(metadata) === key)
      if (service) expect(served.some((hcp) => oracle.claims(hcp, service))).toBe(true)
    }
  }))

test('every create and patch gives a wanted slice, and a slice that is right is not written', () =>
  always(({ writes, wanted }) => {
    for (const { before, after } of writes) {
      if (before) expect(oracle.isRight(before, wanted)).toBe(false)
      if (after) expect(oracle.isRight(after, wanted)).toBe(true)
    }
  }))

test('a written slice belongs to a live VM, and is ready only if its Machine is running', () =>
  always(({ writes, list }) => {
    for (const after of writes.flatMap((write) => write.after ?? [])) {
      const vm = list(VirtualMachine).find(
        ({ metadata }) => metadata.uid === after.metadata.ownerReferences?.[0]?.uid,
      )
      expect(vm && !isTerminating(vm)).toBe(true)
      const phases = list(Machine)
        .filter(({ spec }) => spec?.infrastructureRef.name === vm?.metadata.name)
        .map(({ status }) => status?.phase)
      if (after.endpoints?.[0]?.conditions?.ready) expect(phases).toContain('Running')
    }
  }))

test('from no slices, there is one create for each wanted slice', () =>
  fc.assert(
    fc.property(endpointSlicesWorld, (world) => {
      const { writes, wanted } = planned({
        ...world,
        objects: world.objects.filter(({ kind }) => kind !== 'EndpointSlice'),
      })
      expect(writes.map(({ type, target }) => `${type} ${target.name}`).sort()).toEqual(
        wanted.map(({ metadata }) => `create ${metadata.name}`).sort(),
      )
    }),
    { seed: 1, numRuns: 60 },
  ))

test('plans do not depend on the order of objects', () =>
  fc.assert(
    fc.property(endpointSlicesWorld, ({ objects, settings }) => {
      expect(actionsFor(objects.toReversed(), { settings })).toEqual(actionsFor(objects, { settings }))
    }),
    { seed: 1, numRuns: 60 },
  ))
