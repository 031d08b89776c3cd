import { describe, expect, test } from '@jest/globals'
import * as fc from 'fast-check'
import { hostname } from 'node:os'
import { InputError } from '../../src/engine/errors.js'
import { type Trip, World } from './world.js'

async function leaderAndStandby() {
  const world = new World()
  const a = world.start('a')
  await world.run(100)
  const b = world.start('b', {}, 3_600_000)
  await world.run(4_900)
  return { world, a, b }
}

describe('the record', () => {
  test("is in client-go's format, and is renewed with one write every 2 s", async () => {
    const { world, a } = await leaderAndStandby()
    expect(world.lease).toMatchObject({ apiVersion: 'coordination.k8s.io/v1', kind: 'Lease' })
    expect(world.spec).toEqual({
      holderIdentity: 'a',
      leaseDurationSeconds: 15,
      acquireTime: '2030-01-01T00:00:00.010000Z',
      renewTime: '2030-01-01T00:00:04.010000Z',
      leaseTransitions: 0,
    })
    expect(a.verbs).toEqual(['get', 'create', 'update', 'update'])
    expect(a.calls).toEqual(['acquired'])
  })

  test('names the host and a uuid by default', async () => {
    const world = new World()
    world.start(undefined)
    await world.run(100)
    expect((world.spec.holderIdentity as string).replace(/_[\da-f-]{36}$/, '')).toBe(hostname())
  })

  test("of another program is honoured for that program's duration, however old its times are", async () => {
    const world = new World()
    const spec = { holderIdentity: 'go', leaseDurationSeconds: 60, renewTime: '2001-01-01T00:00:00.000000Z' }
    world.store({ metadata: { labels: { kept: 'yes' } }, spec: { ...spec, leaseTransitions: 7 } })
    const a = world.start('a')
    await world.run(60_000)
    expect(a.isLeader()).toBe(false)
    await world.run(100)
    expect(a.isLeader()).toBe(true)
    expect(world.lease).toMatchObject({
      metadata: { labels: { kept: 'yes' } },
      spec: { leaseTransitions: 8 },
    })
  })
})

describe('a standby', () => {
  test('writes nothing, logs once, and leaves at once', async () => {
    const { world, b } = await leaderAndStandby()
    await world.run(120_000)
    await b.release()
    expect(new Set(b.verbs)).toEqual(new Set(['get']))
    expect(b.logs.map((line) => line.message)).toEqual(['standing by'])
    expect(b.calls).toEqual([])
  })

  test('takes over within 2.5 s of a release', async () => {
    const { world, a, b } = await leaderAndStandby()
    const released = a.release()
    expect(a.isLeader()).toBe(false)
    await world.run(50)
    await released
    expect(world.spec).toMatchObject({ holderIdentity: '', leaseDurationSeconds: 1, leaseTransitions: 0 })
    await world.run(2_450)
    expect([b.isLeader(), world.spec.leaseTransitions, a.calls]).toEqual([true, 1, ['acquired']])
  })

  test('takes over 15 to 17.5 s after the last renewal of a killed leader', async () => {
    const { world, a, b } = await leaderAndStandby()
    a.frozenUntil = Infinity
    await world.run(14_000)
    expect(b.isLeader()).toBe(false)
    await world.run(2_500)
    expect(b.isLeader()).toBe(true)
  })

  test.each([
    [403, 'get', 'grant get, create and update on leases.coordination.k8s.io in namespace system'],
    [404, 'create', 'create namespace system, or choose another for the lease'],
  ])('names the fix for a %d once a minute, and goes on trying', async (code, verb, fix) => {
    const world = new World()
    const a = world.start('a')
    a.refuse = (request) => (request.verb === verb ? code : undefined)
    await world.run(100_000)
    expect(a.logs).toMatchObject([
      { level: 'warn', fix },
      { level: 'warn', fix },
    ])
    expect(a.verbs.length).toBeLessThan(100)
    a.refuse = () => undefined
    await world.run(2_500)
    expect(a.isLeader()).toBe(true)
  })
})

describe('a leader', () => {
  test('stops 10 s after the start of its last renewal, before any timer fires', async () => {
    const { world, a } = await leaderAndStandby()
    a.trip = () => [5, 1_500]
    await world.run(2_900)
    a.frozenUntil = 30_000
    await world.run(16_009 - world.time)
    expect(a.isLeader()).toBe(true)
    await world.run(1)
    expect([a.isLeader(), a.calls]).toEqual([false, ['acquired']])
    await world.run(20_000)
    expect(a.calls).toEqual(['acquired', 'lost'])
  })

  test('is not revived by a reply that waited out a freeze', async () => {
    const { world, a } = await leaderAndStandby()
    await world.run(1_012)
    a.frozenUntil = 15_000
    await world.run(10_000)
    expect([a.isLeader(), a.calls]).toEqual([false, ['acquired', 'lost']])
  })

  test.each<Trip>([
    [Infinity, 0],
    [5, Infinity],
  ])('survives a renewal that takes %d + %d ms', async (...trip) => {
    const { world, a } = await leaderAndStandby()
    const trips = [trip]
    a.trip = () => trips.pop() ?? [5, 5]
    await world.run(30_000)
    expect([a.isLeader(), a.calls]).toEqual([true, ['acquired']])
  })

  test('stops at its next renewal when the lease names someone else', async () => {
    const { world, a } = await leaderAndStandby()
    world.store({ spec: { ...world.spec, holderIdentity: 'other' } })
    await world.run(1_100)
    await a.release()
    expect([a.calls, world.spec.holderIdentity]).toEqual([['acquired', 'lost'], 'other'])
  })

  test('writes a deleted lease anew', async () => {
    const { world, a } = await leaderAndStandby()
    world.lease = undefined
    await world.run(1_100)
    expect([a.isLeader(), world.spec.holderIdentity]).toEqual([true, 'a'])
  })
})

describe('release', () => {
  test('gives up a lease whose acquisition is still under way, and leaves no timer', async () => {
    const world = new World()
    const a = world.start('a')
    await world.run(12)
    void a.release()
    await world.run(100)
    expect([world.spec.holderIdentity, a.calls, world.idle]).toEqual(['', [], true])
  })

  test('ends within 5 s when the server is silent', async () => {
    const { world, a } = await leaderAndStandby()
    a.trip = () => [Infinity, 0]
    const released = a.release()
    await world.run(5_000)
    await released
    expect(a.logs.at(-1)?.message).toBe('could not release the lease, so it will expire')
  })
})

test.each([{ renewSeconds: 15 }, { retrySeconds: 9 }, { retrySeconds: 0 }, { leaseSeconds: NaN }])(
  'timings that cannot be safe are refused: %j',
  (timings) => expect(() => new World().start('a', timings)).toThrow(InputError),
)

test('there are never two leaders, and there is one when the faults stop', async () => {
  const leg = fc.oneof({ weight: 4, arbitrary: fc.nat(300) }, fc.nat(20_000), fc.constant(Infinity))
  const fault = fc.record({
    who: fc.nat(2),
    what: fc.constantFrom('freeze', 'restart', 'network', 'heal'),
    freeze: fc.nat(40_000),
    trips: fc.array(fc.tuple(leg, leg), { minLength: 1, maxLength: 5 }),
    then: fc.nat(20_000),
  })
  let takeovers = 0
  const property = fc.asyncProperty(fc.array(fault, { minLength: 5, maxLength: 25 }), async (faults) => {
    const world = new World()
    const all: ReturnType<World['start']>[] = []
    const start = () => all[all.push(world.start(`p${all.length}`, {}, all.length * 777_777)) - 1]!
    const live = [start(), start(), start()]
    const leaders = () => all.filter((process) => process.isLeader()).length
    let most = 0
    world.afterEachTask = () => (most = Math.max(most, leaders()))

    for (const { who, what, freeze, trips, then } of faults) {
      const process = live[who]!
      let sent = 0
      if (what === 'freeze') process.frozenUntil = world.time + freeze
      if (what === 'network') process.trip = () => trips[sent++ % trips.length]!
      if (what === 'heal') process.trip = () => [5, 5]
      if (what === 'restart') {
        void process.release()
        live[who] = start()
      }
      await world.run(then)
    }
    for (const process of all) process.trip = () => [5, 5]
    start()
    await world.run(60_000)
    start()
    await world.run(20_000)
    expect([most, leaders()]).toEqual([1, 1])
    takeovers += all.filter((process) => process.calls.includes('lost')).length
  })
  await fc.assert(property, { seed: 7, numRuns: 200 })
  expect(takeovers).toBeGreaterThan(100)
})
