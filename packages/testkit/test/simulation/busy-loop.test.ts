import { expect, test } from '@jest/globals'
import { loopsOf } from '@purekube/adapter/internal/config'
import { endpointSlices, VirtualMachine } from '@purekube/core/endpoint-slices'
import { resourceId } from '../../src/simulation/replica.js'
import { DEFAULT_MAX_PASSES, settle } from '../../src/simulation/settle.js'
import { Simulation } from '../../src/simulation/simulation.js'
import { loadSample } from '@purekube/e2e/cluster'

test('a loop with the garbage collector does not starve the relist that ends it', async () => {
  const world = { objects: await loadSample('endpoint-slices') }
  const simulation = new Simulation({ world, loops: loopsOf(endpointSlices, {}) })
  simulation.start()
  while (await simulation.step());

  // The cache still has the VMs, so their slices are created again as fast as they are collected.
  simulation.replicas[0]?.expire(resourceId(VirtualMachine))
  simulation.act('someone', (cluster) =>
    cluster.list(VirtualMachine).forEach(({ metadata }) => cluster.remove(VirtualMachine, metadata)),
  )
  expect(await settle(simulation, DEFAULT_MAX_PASSES, () => false)).toBeUndefined()
})
