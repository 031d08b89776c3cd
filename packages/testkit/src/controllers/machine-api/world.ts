import type { Manifest } from '@purekube/core'
import * as fc from 'fast-check'
import type { World } from '../../scenario/world.js'
import { inputsIn, PROVIDERS, RELEASE, usually } from './inputs.js'
import { leftoversIn } from './leftovers.js'

const IMAGES_FILE = 'images.json'

const imagesTagged = (tag: string): Record<string, string> =>
  Object.fromEntries(
    ['machineAPIOperator', 'kubeRBACProxy', ...PROVIDERS.map((type) => `clusterAPIController${type}`)].map(
      (key) => [key, `images.example/${key.toLowerCase()}:${tag}`],
    ),
  )

function workersIn(namespace: string): fc.Arbitrary<Manifest[]> {
  const apiVersion = 'machine.openshift.io/v1beta1'
  const labels = { role: 'worker' }
  const phases = fc.array(usually('Running', 'Provisioning'), { maxLength: 3 })
  return fc.tuple(phases, usually(0, 1)).map(([all, lacking]) => [
    {
      apiVersion,
      kind: 'MachineSet',
      metadata: { name: 'workers', namespace },
      spec: { replicas: all.length + lacking, selector: { matchLabels: labels } },
    },
    ...all.map((phase, i) => ({
      apiVersion,
      kind: 'Machine',
      metadata: { name: `worker-${i}`, namespace, labels },
      status: { phase },
    })),
  ])
}

function worldIn(namespace: string): fc.Arbitrary<World> {
  const parts = fc.record({
    objects: fc.tuple(inputsIn(namespace), leftoversIn(namespace), workersIn(namespace)),
    release: usually(RELEASE, ''),
    enablePprof: fc.boolean(),
    tag: usually('1', 'latest'),
  })
  return parts.map(({ objects, release, enablePprof, tag }) => ({
    objects: objects.flat(),
    settings: { namespace, imagesFile: IMAGES_FILE, enablePprof },
    files: { [IMAGES_FILE]: JSON.stringify(imagesTagged(tag)) },
    env: { RELEASE_VERSION: release },
  }))
}

/**
 * Clusters on any platform, with any gates, TLS profile, proxy and CA bundle: new, half upgraded, or short of workers.
 * Now and then an input is missing or unusable, or a leftover workload cannot be repaired.
 */
export const machineApiWorld: fc.Arbitrary<World> = fc.oneof(
  { withCrossShrink: true },
  { weight: 5, arbitrary: worldIn('openshift-machine-api') },
  { weight: 1, arbitrary: worldIn('machines') },
)
