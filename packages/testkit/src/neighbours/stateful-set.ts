import { controllerReference, isControlledBy, isTerminating } from '@purekube/core'
import type { JsonObject, ObjectName, ObjectOf } from '@purekube/core'
import { StatefulSet, type StatefulSetSpec } from '@purekube/core/kinds/apps'
import { PersistentVolumeClaim, Pod } from '@purekube/core/kinds/core'
import type { Cluster } from '../scenario/scenario.js'
import { childMetadata, childrenOf, living, podCount, podFrom, report, unlessZero } from './children.js'
import type { Neighbour } from './neighbour.js'
import { hasEnded, isAvailable, isReady, type StoredPod } from './node.js'
import { revisionsOf, type Revision } from './revisions.js'
import { Timer } from './timer.js'

const REVISION = 'controller-revision-hash'

/**
 * The StatefulSet controller. It makes, removes and updates one Pod at a time, in order, and needs a kubelet.
 * Claims outlive their Pods unless the retention policy says otherwise.
 */
export function statefulSetController(): Neighbour {
  return (cluster) => {
    const timer = new Timer(cluster.now)
    for (const set of living(cluster, StatefulSet))
      if (set.spec) new Turn(cluster, set, set.spec, timer).take()
    return timer.requeue
  }
}

const isAt = (pod: StoredPod, { name }: Revision): boolean => pod.metadata.labels?.[REVISION] === name

/** One look at one StatefulSet. */
class Turn {
  /** The ordinals that should have a Pod, lowest first. */
  private readonly ordinals: readonly number[]
  private readonly pods: ReadonlyMap<number, StoredPod>
  private readonly revisions: { readonly current: Revision; readonly update: Revision }
  /** The lowest ordinal that an update reaches. */
  private readonly partition: number

  constructor(
    private readonly cluster: Cluster,
    private readonly set: ObjectOf<typeof StatefulSet>,
    private readonly spec: StatefulSetSpec,
    private readonly timer: Timer,
  ) {
    const start = spec.ordinals?.start ?? 0
    const ordinalOf = ({ metadata }: StoredPod): number => Number(metadata.name.split('-').at(-1))
    const isMember = (pod: StoredPod): boolean => pod.metadata.name === this.podName(ordinalOf(pod))
    const members = childrenOf(cluster, StatefulSet, set, Pod, isMember).filter(isMember)
    this.ordinals = Array.from({ length: podCount(StatefulSet, set, spec.replicas) }, (_, at) => start + at)
    this.pods = new Map(members.map((pod) => [ordinalOf(pod), pod]))
    this.revisions = revisionsOf(cluster, set, spec.template)
    this.partition = start + (spec.updateStrategy?.rollingUpdate?.partition ?? 0)
  }

  take(): void {
    report(this.cluster, StatefulSet, this.set, this.status())
    const isOrdered = this.spec.podManagementPolicy !== 'Parallel'
    for (const ordinal of this.ordinals) {
      const pod = this.pods.get(ordinal)
      const hasClaims = this.ensureClaims(ordinal)
      if (!pod && hasClaims) this.createPod(ordinal)
      if (pod && hasEnded(pod)) this.cluster.remove(Pod, pod.metadata)
      if (isOrdered && !this.isHealthy(pod)) return
    }
    const surplus = [...this.pods.keys()].filter((ordinal) => !this.ordinals.includes(ordinal))
    if (surplus.length > 0) this.scaleDown(Math.max(...surplus))
    else if (this.spec.updateStrategy?.type !== 'OnDelete') this.roll()
  }

  private status(): JsonObject {
    const pods = [...this.pods.values()]
    const countAt = (revision: Revision): number =>
      pods.filter((pod) => isAt(pod, revision) && !isTerminating(pod)).length
    const { update } = this.revisions
    const ready = pods.filter(isReady).length
    const isRolledOut =
      this.spec.updateStrategy?.type !== 'OnDelete' &&
      [pods.length, ready, countAt(update)].every((count) => count === this.ordinals.length)
    const current = isRolledOut ? update : this.revisions.current
    return {
      observedGeneration: this.set.metadata.generation,
      replicas: pods.length,
      readyReplicas: unlessZero(ready),
      availableReplicas: pods.filter((pod) => isAvailable(pod, this.spec.minReadySeconds, this.timer)).length,
      currentReplicas: unlessZero(countAt(current)),
      updatedReplicas: unlessZero(countAt(update)),
      currentRevision: current.name,
      updateRevision: update.name,
      collisionCount: 0,
    }
  }

  private isHealthy(pod: StoredPod | undefined): boolean {
    return !!pod && isAvailable(pod, this.spec.minReadySeconds, this.timer) && !isTerminating(pod)
  }

  private podName(ordinal: number): string {
    return `${this.set.metadata.name}-${ordinal}`
  }

  private claimOf(template: { readonly metadata?: { readonly name?: string } }, ordinal: number): ObjectName {
    return {
      namespace: this.set.metadata.namespace,
      name: `${template.metadata?.name}-${this.podName(ordinal)}`,
    }
  }

  /** Says whether a Pod could use them, which it cannot while one is being deleted. */
  private ensureClaims(ordinal: number): boolean {
    const { cluster, set, spec } = this
    const isOwned = spec.persistentVolumeClaimRetentionPolicy?.whenDeleted === 'Delete'
    const usable = (spec.volumeClaimTemplates ?? []).map((template) => {
      const name = this.claimOf(template, ordinal)
      const claim = cluster.get(PersistentVolumeClaim, name)
      const others = claim?.metadata.ownerReferences?.filter(({ uid }) => uid !== set.metadata.uid) ?? []
      const ownerReferences = isOwned ? [...others, controllerReference(StatefulSet, set)] : others
      if (!claim) {
        const labels = { ...template.metadata?.labels, ...spec.selector.matchLabels }
        const metadata = { ...name, labels, annotations: template.metadata?.annotations, ownerReferences }
        return cluster.create({
          apiVersion: 'v1',
          kind: 'PersistentVolumeClaim',
          metadata,
          spec: template.spec,
        })
      }
      if (isControlledBy(claim, set) !== isOwned)
        cluster.patch(PersistentVolumeClaim, name, { metadata: { ownerReferences } })
      return !isTerminating(claim)
    })
    return usable.every(Boolean)
  }

  private createPod(ordinal: number): void {
    const name = this.podName(ordinal)
    const { name: revision, template } = this.revisions[ordinal < this.partition ? 'current' : 'update']
    const claimed = (this.spec.volumeClaimTemplates ?? []).map((claim) => ({
      name: claim.metadata?.name,
      persistentVolumeClaim: { claimName: this.claimOf(claim, ordinal).name },
    }))
    const others = template.spec?.volumes?.filter(
      (volume) => !claimed.some((one) => one.name === volume.name),
    )
    const labels = {
      [REVISION]: revision,
      'statefulset.kubernetes.io/pod-name': name,
      'apps.kubernetes.io/pod-index': String(ordinal),
    }
    const spec = {
      hostname: name,
      subdomain: this.spec.serviceName,
      volumes: [...claimed, ...(others ?? [])],
    }
    this.cluster.create(podFrom(template, childMetadata(StatefulSet, this.set, name), labels, spec))
  }

  private scaleDown(ordinal: number): void {
    this.cluster.remove(Pod, { namespace: this.set.metadata.namespace, name: this.podName(ordinal) })
    if (this.spec.persistentVolumeClaimRetentionPolicy?.whenScaled !== 'Delete') return
    for (const template of this.spec.volumeClaimTemplates ?? [])
      this.cluster.remove(PersistentVolumeClaim, this.claimOf(template, ordinal))
  }

  /** Removes the highest Pod that is out of date, once those above it are back. */
  private roll(): void {
    for (const ordinal of this.ordinals.filter((one) => one >= this.partition).reverse()) {
      const pod = this.pods.get(ordinal)
      if (pod && !isAt(pod, this.revisions.update)) return void this.cluster.remove(Pod, pod.metadata)
      if (!this.isHealthy(pod)) return
    }
  }
}
