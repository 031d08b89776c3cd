import { isTerminating, type ObjectOf } from '@purekube/core'
import { ReplicaSet } from '@purekube/core/kinds/apps'
import { Pod } from '@purekube/core/kinds/core'
import type { Cluster } from '../scenario/scenario.js'
import { childMetadata, childrenOf, freeNames, podCount, podFrom, report, unlessZero } from './children.js'
import { hasEnded, isAvailable, isReady } from './node.js'
import type { Timer } from './timer.js'

export type StoredReplicaSet = ObjectOf<typeof ReplicaSet>

/** Reports the Pods that there are, and then makes up their number. */
export function syncReplicaSet(cluster: Cluster, set: StoredReplicaSet, timer: Timer): void {
  const { metadata, spec } = set
  if (!spec?.template) return
  const wanted = podCount(ReplicaSet, set, spec.replicas)
  const pods = childrenOf(cluster, ReplicaSet, set, Pod).filter(
    (pod) => !isTerminating(pod) && !hasEnded(pod),
  )
  const ready = pods.filter(isReady)
  const available = ready.filter((pod) => isAvailable(pod, spec.minReadySeconds, timer))
  report(cluster, ReplicaSet, set, {
    observedGeneration: metadata.generation,
    replicas: pods.length,
    fullyLabeledReplicas: unlessZero(pods.length),
    readyReplicas: unlessZero(ready.length),
    availableReplicas: unlessZero(available.length),
  })

  for (const name of freeNames(metadata.name, cluster.list(Pod), wanted - pods.length))
    cluster.create(podFrom(spec.template, childMetadata(ReplicaSet, set, name)))
  const surplus = [...new Set([...available, ...ready, ...pods])].slice(wanted)
  for (const pod of surplus) cluster.remove(Pod, pod.metadata)
}
