import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, jest, test } from '@jest/globals'
import { crds, type Handler } from '@purekube/adapter'
import { findCondition } from '@purekube/core'
import { onboarding, type Hypervisor, type Registration } from '@purekube/core/onboarding'
import { onboardingHandlers } from '@purekube/openstack'
import { eventually, startApiServer } from '@purekube/testkit'
import { cloudModel } from '@purekube/testkit/onboarding'
import { mockServer } from '@purekube/e2e/loopback'
import { host as hypervisor, ZONE as ZONE_LABEL } from '../controllers/onboarding/support.js'
import { spawnCli } from '@purekube/e2e/cluster'
import { aggregatesOf, breakGuests, credentials, env, FENCE, hosts, PATIENCE, repairGuests } from './cloud.js'
import { serviceOf, settings, signal, testServers, withNewHosts, ZONE } from './cloud.js'
import { converse } from './conversation.js'

jest.setTimeout(3_600_000)

const [good, bad] = hosts
const [handler] = (await onboardingHandlers(settings, { env })) as [Handler]
const perform = (name: string, input: unknown) => handler.perform(name, input, { signal })
// Settings that the cloud refuses end the run here. The controller would retry them for as long as the test waits.
await perform('aggregates', {})

const folder = mkdtempSync(join(tmpdir(), 'purekube-openstack-'))
afterAll(() => rmSync(folder, { recursive: true }))

test('the model and the cloud give the same answers', () =>
  withNewHosts(async () => {
    const real = await converse({
      perform,
      breakGuests,
      until: (assertion) => eventually(assertion, PATIENCE),
    })

    const hints: Record<string, object> = {}
    for (const name of hosts) {
      const found = (await perform('hypervisors', { pattern: name })) as Registration[]
      hints[name] = {
        forcedDown: true,
        hypervisorHostname: found.find(({ host }) => host === name)?.hostname,
      }
    }
    const clock = { now: Date.now() }
    const state = cloudModel.initial(
      { objects: [], settings, systems: { openstack: { hosts: hints } } },
      clock,
    )
    const modelled = await converse({
      perform: async (name, input) => cloudModel.perform(state, name, input, clock),
      breakGuests: (name) => state.hosts.find(({ host }) => host === name)?.fates.push('fails'),
      until: (assertion) => ((clock.now += 60_000), assertion()),
    })

    expect(modelled).toEqual(real)
    console.log(`${real.length} answers were compared.`)
  }))

test('a good host completes, and a broken one stays fenced until it is repaired, across a SIGKILL', () =>
  withNewHosts(async () => {
    const ha = await mockServer(undefined, 'http')
    const config = { onboarding: { ...settings, instanceHaUrl: `http://${ha.host}/{hostname}` } }
    writeFileSync(join(folder, 'config.json'), JSON.stringify(config))
    const server = await startApiServer({ crds: crds(onboarding) })
    const args = ['run', 'onboarding', '--kubeconfig', server.kubeconfig, '--config', 'config.json']
    const start = () => spawnCli(args, { env, cwd: folder })
    const statusOf = async (name: string) =>
      ((await server.get(hypervisor([], { name }))) as Hypervisor).status
    const reaches = (name: string, state: Record<string, unknown>) =>
      eventually(async () => {
        expect(findCondition((await statusOf(name))?.conditions, 'Onboarding')).toMatchObject(state)
      }, PATIENCE)

    let controller = start()
    try {
      breakGuests(bad)
      await server.load(hosts.map((name) => hypervisor([], { name, labels: { [ZONE_LABEL]: ZONE } })))
      await reaches(good, { status: 'False', reason: 'completed' })
      await reaches(bad, {
        reason: 'testing',
        message: expect.stringMatching(/^Server ended up in error state: \S/),
      })
      console.log(findCondition((await statusOf(bad))?.conditions, 'Onboarding')?.message)
      expect(await aggregatesOf(bad)).toEqual([FENCE, ZONE])
      expect(ha.requests.map(({ url }) => url)).toEqual([`/${good}`])

      await eventually(async () => expect(await testServers()).not.toEqual([]), PATIENCE)
      const { stderr } = await controller.kill('SIGKILL')
      repairGuests(bad)
      controller = start()
      await reaches(bad, { status: 'False', reason: 'completed' })

      for (const name of hosts) {
        const service = await serviceOf(name)
        expect(service).toMatchObject({ status: 'enabled', forced_down: false })
        expect(await statusOf(name)).toMatchObject({ serviceId: service.id })
        expect(findCondition((await statusOf(name))?.conditions, 'Ready')).toMatchObject({ status: 'True' })
        expect(await aggregatesOf(name)).toEqual([ZONE])
      }
      expect(ha.requests.map(({ url }) => url)).toEqual([`/${good}`, `/${bad}`])
      await eventually(async () => expect(await testServers()).toEqual([]), PATIENCE)
      expect((stderr + controller.output.stderr).includes(credentials.secret)).toBe(false)
    } finally {
      await controller.kill()
      await server.stop()
    }
  }))
