// Runs each of the five controllers on its sample, on the embedded cluster and a virtual clock.
import { loadManifests } from '@purekube/adapter'
import type { Runnable } from '@purekube/core'
import { endpointSlices } from '@purekube/core/endpoint-slices'
import { machineApi } from '@purekube/core/machine-api'
import { machineAttachments } from '@purekube/core/machine-attachments'
import { onboarding } from '@purekube/core/onboarding'
import { providerId } from '@purekube/core/provider-id'
import { simulate, type SimulateOptions } from '@purekube/testkit'
import { machineApiScenario } from '@purekube/testkit/machine-api'
import { onboardingModels } from '@purekube/testkit/onboarding'
import { sample } from './local-cluster.js'

async function show(
  controller: Runnable,
  job: string,
  options: Partial<SimulateOptions> = {},
): Promise<void> {
  const objects = await loadManifests([sample(`${controller.name}.yaml`)])
  const { settled, timeline, repeating } = await simulate(controller, { objects, ...options })
  console.log(
    [
      `\n${controller.name}: ${job}`,
      ...timeline,
      ...repeating,
      settled ? 'Settled.' : 'It did not settle.',
    ].join('\n'),
  )
  if (!settled) process.exitCode = 1
}

await show(endpointSlices, 'an EndpointSlice for each Service, Machine and IP family')
await show(machineAttachments, "a Machine's network interfaces and volumes, and their status")
await show(providerId, 'a host for each machine, and never one host for two')
await show(machineApi, 'the operands for a platform and its feature gates, and their rollout', {
  config: { 'machine-api': { imagesFile: sample('../config/images.json'), releaseVersion: '4.22.0' } },
  neighbours: machineApiScenario.neighbours,
})
await show(onboarding, 'a new hypervisor is fenced, tested and opened, on a model of OpenStack', {
  models: onboardingModels,
})
