import { afterAll, beforeAll, expect, test } from '@jest/globals'
import { crds } from '@purekube/adapter'
import { group, type Controller } from '@purekube/core'
import { endpointSlices } from '@purekube/core/endpoint-slices'
import { eventually, startApiServer, type RealApiServer } from '@purekube/testkit'
import { startController, writesBy } from '@purekube/e2e/cluster'
import { at, DUAL_STACK, endpoint, hcp, machine, named, on, service, slice, vm } from './fixtures.js'

const MACHINES = 1000
let server: RealApiServer

beforeAll(async () => {
  server = await startApiServer({ crds: crds(endpointSlices), audit: true })
  const workers = Array.from({ length: MACHINES }, (_, i) => [
    machine(named(`m${i}`), on(`vm${i}`), at(`10.1.${i >> 8}.${i & 255}`, `fd00::1:${i}`)),
    vm(named(`vm${i}`)),
  ])
  await server.load([hcp(), service(DUAL_STACK), ...workers.flat()])
}, 300_000)
afterAll(() => server?.stop())

/** Runs the controller until every key has been observed to the end, and from then on notes each key that runs. */
async function startAndSettle() {
  const started: string[] = []
  const observed = new Set<string>()
  const counting = (member: Controller): Controller => ({
    ...member,
    *observe(key, config) {
      started.push(key.name)
      const result = yield* member.observe(key, config)
      if (member.reconcile(result).length === 0) observed.add(key.name)
      return result
    },
  })
  const running = await startController(
    server,
    group(endpointSlices.name, endpointSlices.members.map(counting)),
  )
  try {
    await eventually(() => expect(observed.size).toBe(3 * MACHINES), { timeoutSeconds: 240 })
  } catch (error) {
    await running.stop()
    throw error
  }
  started.length = 0
  return { ...running, started }
}

test('a thousand Machines take one write per slice, a restart none, and one change only its own keys', async () => {
  await (await startAndSettle()).stop()
  await eventually(async () => expect(await writesBy(server)).toHaveLength(2 * MACHINES))

  const { started, stop } = await startAndSettle()
  try {
    expect(await writesBy(server)).toHaveLength(2 * MACHINES)
    await server.patchStatus(machine(named('m7')), at('10.2.0.7', 'fd00::1:7'))
    await eventually(async () =>
      expect(await server.get(slice(named('lb-m7-ipv4')))).toMatchObject({
        endpoints: [endpoint('10.2.0.7')],
      }),
    )
    // The Machine's key runs a second time when it sees its own write.
    await eventually(() => expect(started.filter((name) => name === 'm7').length).toBeGreaterThan(1))
  } finally {
    await stop()
  }
  expect(new Set(started)).toEqual(new Set(['m7', 'lb-m7-ipv4', 'lb-m7-ipv6']))

  await eventually(async () => {
    const requests = (await server.requests()).filter(
      ({ user, verb, resource }) => user === 'controller' && resource && verb !== 'list' && verb !== 'watch',
    )
    expect(requests.map(({ verb, code }) => `${verb} ${code}`)).toEqual([
      ...Array<string>(2 * MACHINES).fill('create 201'),
      'patch 200',
    ])
  })
}, 600_000)
