// Runs onboarding on a local API server, with the test kit's model in the place of OpenStack.
// On a real cloud, the handlers are `await onboardingHandlers(settings)` from @purekube/openstack.
import assert from 'node:assert/strict'
import { loadManifests, type Handler } from '@purekube/adapter'
import { findCondition, type Condition } from '@purekube/core'
import { Hypervisor, onboarding } from '@purekube/core/onboarding'
import { eventually, type RealApiServer } from '@purekube/testkit'
import { onboardingModels, type CloudHints } from '@purekube/testkit/onboarding'
import { sample, withLocalCluster } from './local-cluster.js'

const settings = { waitSeconds: 0.5 }
const openstack: CloudHints = {
  buildSeconds: 1,
  deletionSeconds: 0.5,
  hosts: { 'node001-bb01': { fates: ['fails'] } },
}
const world = { objects: await loadManifests([sample('onboarding.yaml')]), settings, systems: { openstack } }

const handlers = onboardingModels.map((model): Handler => {
  const state = model.initial(world, { now: Date.now() })
  return {
    system: model.system,
    perform: async (name, input) => model.perform(state, name, input, { now: Date.now() }),
  }
})

const printed = new Map<string, string>()

/** Prints each host's progress, until the hosts are in these states. */
async function follow(server: RealApiServer, expected: string[]): Promise<void> {
  await eventually(async () => {
    const reasons = (await server.list(Hypervisor)).map(({ metadata: { name }, status }) => {
      const state = findCondition((status as { conditions?: Condition[] }).conditions, 'Onboarding')
      const line = `  ${name}  ${(state?.reason ?? 'new').padEnd(9)}  ${state?.message ?? ''}`
      if (printed.get(name) !== line) console.log(line)
      printed.set(name, line)
      return state?.reason
    })
    assert.deepEqual(reasons, expected)
  })
}

await withLocalCluster(onboarding, { config: { onboarding: settings }, handlers }, async (server) => {
  console.log("\nThree hosts: node001's first guest will fail, and node003 has lifecycle switched off.")
  await follow(server, ['completed', 'completed', 'aborted'])

  console.log('\nLifecycle is switched on again for node003, so it is tested anew.')
  const node003 = {
    apiVersion: Hypervisor.apiVersion,
    kind: Hypervisor.kind,
    metadata: { name: 'node003-bb01' },
  }
  await server.patch(node003, { spec: { lifecycleEnabled: true } })
  await follow(server, ['completed', 'completed', 'completed'])
})
