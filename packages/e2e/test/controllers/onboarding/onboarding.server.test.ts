import { afterAll, beforeAll, expect, jest, test } from '@jest/globals'
import type { Handler } from '@purekube/adapter'
import { findCondition } from '@purekube/core'
import { Hypervisor, onboarding } from '@purekube/core/onboarding'
import { onboardingHandlers } from '@purekube/openstack'
import { eventually, startApiServer, type Model, type RealApiServer } from '@purekube/testkit'
import { cloudModel, instanceHaModel } from '@purekube/testkit/onboarding'
import { fakeCloud, PASSWORD } from '@purekube/e2e/fake-cloud'
import { describeWithCrds, loadSample, startController, writesBy } from '@purekube/e2e/cluster'

const settings = { waitSeconds: 0.1, instanceHaUrl: 'https://ha.{region}.test/{hostname}' }
const config = { onboarding: settings }
const HOSTS = ['node001-bb01', 'node002-bb01', 'node003-bb01']

const handlerOf = <State>(model: Model<State>, state: State): Handler => ({
  system: model.system,
  perform: async (name, input) => model.perform(state, name, input, { now: Date.now() }),
})

let server: RealApiServer
beforeAll(async () => void (server = await startApiServer({ audit: true })))
afterAll(() => server.stop())

const reference = (name: string) => ({
  apiVersion: Hypervisor.apiVersion,
  kind: Hypervisor.kind,
  metadata: { name },
})
const stored = async (name: string) => (await server.get(reference(name))) as unknown as Hypervisor
const stateOf = async (name: string) => findCondition((await stored(name)).status?.conditions, 'Onboarding')
const reasons = () => Promise.all(HOSTS.map(async (name) => (await stateOf(name))?.reason))

describeWithCrds(
  'onboarding',
  onboarding,
)(({ load }) => {
  beforeAll(async () => server.installCrds(await load()))
  afterAll(() => Promise.all(HOSTS.map((name) => server.delete(reference(name)))))

  test('the sample completes or aborts, through a failed guest and lost replies', async () => {
    const objects = await server.load(await loadSample('onboarding'))
    const openstack = {
      buildSeconds: 0.2,
      deletionSeconds: 0.2,
      hosts: { 'node001-bb01': { fates: ['fails'] } },
      lostReplies: ['createServer', 'deleteServer', 'deleteServer'],
    }
    const cloud = cloudModel.initial({ objects, settings, systems: { openstack } }, { now: Date.now() })
    const ha: string[] = []
    const handlers = [handlerOf(cloudModel, cloud), handlerOf(instanceHaModel, ha)]
    const controller = await startController(server, onboarding, { config, handlers })
    try {
      await eventually(async () => expect(await reasons()).toEqual(['completed', 'completed', 'aborted']))
    } finally {
      await controller.stop()
    }

    expect(Object.fromEntries(cloud.aggregates.map(({ name, hosts }) => [name, hosts.toSorted()]))).toEqual({
      tenant_filter_tests: ['node003-bb01'],
      'region-1a': ['node001-bb01', 'node002-bb01'],
      'region-1b': ['node003-bb01'],
    })
    expect(cloud.servers.map(({ goneAt }) => goneAt !== undefined)).toEqual([true, true, true])
    expect(ha.toSorted()).toEqual(HOSTS.slice(0, 2).map((name) => `https://ha.region-1.test/${name}`))
    expect((await stored('node001-bb01')).status).toMatchObject({
      internalIp: '192.0.2.11',
      serviceId: cloud.hosts[0]?.serviceId,
    })
    for (const write of await writesBy(server))
      expect(write).toMatchObject({ verb: 'patch', subresource: 'status' })
  })

  test('hosts at rest cause no request, not even for a token, and an outage loses nothing', async () => {
    const cloud = await fakeCloud()
    const handlers = await onboardingHandlers(settings, { env: cloud.env })
    const writes = (await writesBy(server)).length
    const reconcile = jest.fn(onboarding.reconcile)
    const controller = await startController(server, { ...onboarding, reconcile }, { config, handlers })
    try {
      await eventually(() => expect(reconcile).toHaveBeenCalledTimes(HOSTS.length))
      expect(cloud.requests).toEqual([])
      expect(await writesBy(server)).toHaveLength(writes)

      const hypervisors = [
        { id: 'h', hypervisor_hostname: 'node003-bb01', service: { id: 's', host: 'node003-bb01' } },
      ]
      cloud.replies.push(
        [503, { echo: `token-1 ${PASSWORD}`, message: 'Nova is away' }],
        [200, { hypervisors }],
      )
      await server.patch(reference('node003-bb01'), { spec: { lifecycleEnabled: true } })
      await eventually(async () => expect(await reasons()).toEqual(['completed', 'completed', 'initial']))
    } finally {
      await controller.stop()
    }
    expect(JSON.stringify(controller.logs)).toContain('Nova is away')
    expect(JSON.stringify(controller.logs)).not.toMatch(/hunter|token-1/)
  })
})
