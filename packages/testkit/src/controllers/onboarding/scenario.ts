import { setCondition, type JsonObject } from '@purekube/core'
import { Hypervisor } from '@purekube/core/onboarding'
import type { Chance, Cluster, Scenario } from '../../scenario/scenario.js'
import { enrol, ZONE_LABEL } from './cloud-state.js'
import { cloudOf, conditionOf } from './facts.js'
import { onboardingModels } from './models.js'
import { atRest, invariants, plans } from './rules.js'
import { onboardingWorld, zoneOf } from './world.js'

const toOneHost =
  (change: (host: Hypervisor, cluster: Cluster) => unknown) =>
  (cluster: Cluster, chance: Chance): unknown => {
    const host = chance.pick(cluster.list(Hypervisor))
    return host && change(host, cluster)
  }

const edit = (patchOf: (host: Hypervisor) => JsonObject): ReturnType<typeof toOneHost> =>
  toOneHost((host, cluster) => cluster.patch(Hypervisor, host.metadata, patchOf(host)))

function setForeign(
  cluster: Cluster,
  host: Hypervisor,
  type: string,
  status: 'True' | 'False',
  reason: string,
): void {
  const conditions = setCondition(host.status?.conditions, { type, status, reason, message: '' }, cluster.now)
  cluster.patchStatus(Hypervisor, host.metadata, { conditions })
}

/** The operator's other controllers keep off a host until its onboarding has ended. */
const released = (cluster: Cluster): Hypervisor[] =>
  cluster.list(Hypervisor).filter((host) => conditionOf(host)?.status === 'False')

/** Hosts are switched, relabelled, terminated and replaced in mid-onboarding, beside two sibling controllers. */
export const onboardingScenario: Scenario = {
  world: onboardingWorld,
  models: onboardingModels,
  changes: {
    'lifecycle is switched': edit(({ spec }) => ({ spec: { lifecycleEnabled: !spec?.lifecycleEnabled } })),
    'skipTests is switched': edit(({ spec }) => ({ spec: { skipTests: !spec?.skipTests } })),
    'maintenance starts or ends': edit(({ spec }) => ({
      spec: { maintenance: spec?.maintenance ? '' : 'auto' },
    })),
    'the zone label is lost or restored': edit(({ metadata: { name, labels } }) => ({
      metadata: { labels: { [ZONE_LABEL]: labels?.[ZONE_LABEL] ? null : zoneOf(name) } },
    })),
    'termination starts or is called off': toOneHost((host, cluster) => {
      const status = conditionOf(host, 'Terminating')?.status === 'True' ? 'False' : 'True'
      setForeign(cluster, host, 'Terminating', status, 'terminating')
    }),
  },
  neighbours: {
    'the maintenance controller'(cluster) {
      for (const host of released(cluster)) {
        if (host.spec?.maintenance) setForeign(cluster, host, 'Ready', 'False', 'maintenance')
      }
    },
    'the aggregates controller'(cluster) {
      for (const { metadata, status } of released(cluster)) {
        if (status?.aggregates) continue
        enrol(cloudOf(cluster), { name: 'general-purpose' }, [metadata.name])
        cluster.patchStatus(Hypervisor, metadata, { aggregates: ['general-purpose'] })
      }
    },
  },
  invariants,
  plans,
  atRest,
  allowedAtRest: (action) =>
    action.type === 'fail' && typeof action.message === 'string' && action.message.includes(ZONE_LABEL),
}
