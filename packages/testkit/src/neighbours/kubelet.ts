import { hasFinalizer, isTerminating } from '@purekube/core'
import { PersistentVolumeClaim, Pod } from '@purekube/core/kinds/core'
import { StorageClass } from '@purekube/core/kinds/storage'
import { vetOptions } from '../scenario/options.js'
import type { Cluster } from '../scenario/scenario.js'
import { living } from './children.js'
import type { Neighbour } from './neighbour.js'
import { canStart, claimNamesOf, KUBELET_OPTIONS, nextClaimStatus, nextPodStatus } from './node.js'
import { IS_DEFAULT_CLASS, STORAGE_CLASS } from './node.js'
import type { KubeletOptions, StoredClaim } from './node.js'
import { Timer } from './timer.js'

const PROTECTION = 'kubernetes.io/pvc-protection'

/**
 * A kubelet and a volume binder. Pods become Running and then Ready, or end if they are a Job's.
 * Claims become Bound, grow when they ask for more, and cannot go while a Pod uses them.
 */
export function kubelet(options: KubeletOptions = {}): Neighbour {
  vetOptions('kubelet', options, KUBELET_OPTIONS)
  return (cluster) => {
    const timer = new Timer(cluster.now)
    const claims = cluster.list(PersistentVolumeClaim)
    for (const pod of living(cluster, Pod)) {
      const status = canStart(pod, claims) && nextPodStatus(pod, options, timer)
      if (status) cluster.patchStatus(Pod, pod.metadata, status)
    }
    for (const claim of claims) {
      if (isTerminating(claim)) release(cluster, claim)
      else bind(cluster, claim)
    }
    return timer.requeue
  }
}

function bind(cluster: Cluster, claim: StoredClaim): void {
  const { metadata, spec } = claim
  const status = nextClaimStatus(claim)
  const storageClassName = spec?.storageClassName ?? (spec?.volumeName ? undefined : defaultClass(cluster))
  if (storageClassName === STORAGE_CLASS.metadata.name) ensureStandardClass(cluster)
  if (!status) return
  cluster.patch(PersistentVolumeClaim, metadata, {
    metadata: { finalizers: [...new Set([...(metadata.finalizers ?? []), PROTECTION])] },
    spec: { storageClassName, volumeName: spec?.volumeName ?? `pvc-${metadata.uid}` },
  })
  cluster.patchStatus(PersistentVolumeClaim, metadata, status)
}

const defaultClass = (cluster: Cluster): string =>
  (
    cluster.list(StorageClass).find(({ metadata }) => metadata.annotations?.[IS_DEFAULT_CLASS] === 'true') ??
    STORAGE_CLASS
  ).metadata.name

/** Only a class that allows it lets a claim grow. This one appears when it is needed, so other worlds stay small. */
function ensureStandardClass(cluster: Cluster): void {
  if (cluster.get(StorageClass, STORAGE_CLASS.metadata)) return
  const { name } = STORAGE_CLASS.metadata
  cluster.create(defaultClass(cluster) === name ? STORAGE_CLASS : { ...STORAGE_CLASS, metadata: { name } })
}

function release(cluster: Cluster, claim: StoredClaim): void {
  const { name, namespace, finalizers = [] } = claim.metadata
  const isUsed = cluster
    .list(Pod)
    .some((pod) => pod.metadata.namespace === namespace && claimNamesOf(pod).includes(name))
  if (isUsed || !hasFinalizer(claim, PROTECTION)) return
  const metadata = { finalizers: finalizers.filter((one) => one !== PROTECTION) }
  cluster.patch(PersistentVolumeClaim, claim.metadata, { metadata })
}
