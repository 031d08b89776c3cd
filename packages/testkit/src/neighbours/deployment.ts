import { applyMergePatch, jsonEqual, setCondition } from '@purekube/core'
import type { IntOrString, Json, JsonObject, ObjectOf } from '@purekube/core'
import { Deployment, ReplicaSet, type DeploymentSpec } from '@purekube/core/kinds/apps'
import type { Cluster } from '../scenario/scenario.js'
import { childMetadata, childrenOf, hashOf, living, podCount, report, unlessZero } from './children.js'
import type { Neighbour } from './neighbour.js'
import { withProgress } from './progress.js'
import { syncReplicaSet, type StoredReplicaSet } from './replica-set.js'
import { Timer } from './timer.js'

const HASH = 'pod-template-hash'

interface Rollout {
  readonly deployment: ObjectOf<typeof Deployment>
  readonly spec: DeploymentSpec
  readonly wanted: number
  readonly sets: readonly StoredReplicaSet[]
  /** The one that has the Deployment's template. */
  readonly updated: StoredReplicaSet | undefined
}

/** The Deployment and ReplicaSet controllers. They roll Pods as the strategy says, and need a kubelet. */
export function deploymentController(): Neighbour {
  return (cluster) => {
    const timer = new Timer(cluster.now)
    for (const deployment of living(cluster, Deployment)) {
      const { spec } = deployment
      if (!spec) continue
      const sets = childrenOf(cluster, Deployment, deployment, ReplicaSet)
      const updated = sets.find((set) => jsonEqual(unhashed(set.spec?.template), unhashed(spec.template)))
      const wanted = podCount(Deployment, deployment, spec.replicas)
      const rollout = { deployment, spec, wanted, sets, updated }
      report(cluster, Deployment, deployment, statusOf(rollout, timer))
      if (!updated && !spec.paused) createReplicaSet(cluster, rollout)
      const { minReadySeconds = null } = spec
      if (updated && (updated.spec?.minReadySeconds ?? null) !== minReadySeconds)
        cluster.patch(ReplicaSet, updated.metadata, { spec: { minReadySeconds } })
      const [set, replicas] = nextScaling(rollout) ?? []
      if (set) cluster.patch(ReplicaSet, set.metadata, { spec: { replicas } })
    }
    for (const set of living(cluster, ReplicaSet)) syncReplicaSet(cluster, set, timer)
    return timer.requeue
  }
}

const unhashed = (template: JsonObject = {}): Json | undefined =>
  applyMergePatch(template, { metadata: { labels: { [HASH]: null } } })

const sizeOf = (set: StoredReplicaSet): number => set.spec?.replicas ?? 1
const podsOf = (set: StoredReplicaSet): number => set.status?.replicas ?? 0
const readyOf = (set: StoredReplicaSet): number => Math.min(set.status?.readyReplicas ?? 0, sizeOf(set))
const availableOf = (set: StoredReplicaSet): number =>
  Math.min(set.status?.availableReplicas ?? 0, sizeOf(set))

const total = (sets: readonly StoredReplicaSet[], count: (set: StoredReplicaSet) => number): number =>
  sets.reduce((sum, set) => sum + count(set), 0)

function createReplicaSet(
  cluster: Cluster,
  { deployment, spec: { selector, template, minReadySeconds } }: Rollout,
): void {
  const hash = { [HASH]: hashOf(template) }
  const labels = { ...template.metadata?.labels, ...hash }
  const name = `${deployment.metadata.name.slice(0, 242)}-${hash[HASH]}`
  cluster.create({
    apiVersion: 'apps/v1',
    kind: 'ReplicaSet',
    metadata: { ...childMetadata(Deployment, deployment, name), labels },
    spec: {
      replicas: 0,
      minReadySeconds,
      selector: { ...selector, matchLabels: { ...selector.matchLabels, ...hash } },
      template: { ...template, metadata: { ...template.metadata, labels } },
    },
  })
}

/** The most Pods that there may be during a rollout, and the fewest that must be available. */
function boundsOf({ spec: { strategy }, wanted }: Rollout): { most: number; fewest: number } {
  if (strategy?.type === 'Recreate') return { most: wanted, fewest: wanted }
  const share = (value: IntOrString = '25%'): number =>
    typeof value === 'number' ? value : (parseInt(value) * wanted) / 100
  const surge = Math.ceil(share(strategy?.rollingUpdate?.maxSurge))
  const unavailable = Math.floor(share(strategy?.rollingUpdate?.maxUnavailable)) || (surge > 0 ? 0 : 1)
  return { most: wanted + surge, fewest: Math.max(wanted - unavailable, 0) }
}

/** One ReplicaSet, and the size that it should have next. */
function nextScaling(rollout: Rollout): [StoredReplicaSet, number] | undefined {
  const { spec, wanted, sets, updated } = rollout
  const active = sets.filter((set) => sizeOf(set) > 0)
  if (spec.paused) {
    const only = active.length > 1 ? undefined : (active[0] ?? updated)
    return only && [only, wanted]
  }
  if (!updated) return undefined
  const old = active.filter((set) => set !== updated)
  if (spec.strategy?.type === 'Recreate') {
    if (old[0]) return [old[0], 0]
    return sets.some((set) => set !== updated && podsOf(set) > 0) ? undefined : [updated, wanted]
  }

  const { most, fewest } = boundsOf(rollout)
  const size = Math.min(wanted, sizeOf(updated) + Math.max(most - total(sets, sizeOf), 0))
  if (size !== sizeOf(updated)) return [updated, size]
  // Pods that are not available go first, since their loss costs nothing.
  const ailing = old.find((set) => availableOf(set) < sizeOf(set))
  const spare = total(old, sizeOf) + availableOf(updated) - fewest
  const set = ailing ?? old[0]
  if (!set || spare <= 0) return undefined
  return [set, Math.max(sizeOf(set) - spare, ailing ? availableOf(set) : 0)]
}

function statusOf(rollout: Rollout, timer: Timer): JsonObject {
  const { deployment, wanted, sets, updated } = rollout
  const counts = {
    replicas: total(sets, podsOf),
    updatedReplicas: updated ? podsOf(updated) : 0,
    readyReplicas: total(sets, readyOf),
    availableReplicas: total(sets, availableOf),
  }
  const availability =
    counts.availableReplicas >= boundsOf(rollout).fewest
      ? ({ status: 'True', reason: 'MinimumReplicasAvailable' } as const)
      : ({ status: 'False', reason: 'MinimumReplicasUnavailable' } as const)
  const conditions = setCondition(
    deployment.status?.conditions,
    { type: 'Available', ...availability },
    timer.now,
  )
  return {
    observedGeneration: deployment.metadata.generation,
    ...Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, unlessZero(count)])),
    unavailableReplicas: unlessZero(total(sets, sizeOf) - counts.availableReplicas),
    conditions: withProgress(
      conditions,
      { deployment, wanted, hasSet: updated !== undefined, counts },
      timer,
    ),
  }
}
