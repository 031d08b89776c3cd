import type { JsonObject } from '@purekube/core'
import { PersistentVolumeClaim, Pod } from '@purekube/core/kinds/core'
import { setTimeout as sleep } from 'node:timers/promises'
import { canStart, nextClaimStatus, nextPodStatus, NODE, STORAGE_CLASS } from '../neighbours/node.js'
import type { KubeletOptions, StoredClaim, StoredPod } from '../neighbours/node.js'
import { Timer } from '../neighbours/timer.js'
import { eventually } from './eventually.js'
import { ObjectClient } from './object-client.js'
import { bodyOf, type RestClient } from './rest-client.js'

const POLL_MILLISECONDS = 100

const pathOf = (plural: string, { metadata }: StoredPod | StoredClaim): string =>
  `/api/v1/namespaces/${metadata.namespace}/${plural}/${metadata.name}`

/** Stands in for a scheduler, a kubelet and a volume binder. It runs no container. */
export class Kubelet {
  private readonly client: ObjectClient
  private stopped = false
  private polling: Promise<void> = Promise.resolve()

  constructor(
    private readonly http: RestClient,
    private readonly options: KubeletOptions,
  ) {
    this.client = new ObjectClient(http)
  }

  async start(): Promise<void> {
    await this.client.create(STORAGE_CLASS)
    await eventually(() => this.expectDefaultClass())
    this.polling = this.poll()
    this.polling.catch(() => undefined)
  }

  /** Rejects with what `fails` threw, if it did. */
  async stop(): Promise<void> {
    this.stopped = true
    // The pause between polls does not keep the process alive.
    await Promise.all([this.polling, sleep(POLL_MILLISECONDS)]).finally(() => this.http.disconnect())
  }

  /** Admission learns of the class a moment after it is stored. */
  private async expectDefaultClass(): Promise<void> {
    const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1' } } }
    const path = '/api/v1/namespaces/default/persistentvolumeclaims?dryRun=All'
    const reply = await this.http.request('POST', path, { metadata: { name: 'purekube-probe' }, spec })
    const claim = bodyOf(reply, 'try a claim') as StoredClaim
    if (!claim.spec?.storageClassName) throw new Error('Claims do not get the default StorageClass')
  }

  private async poll(): Promise<void> {
    while (!this.stopped) {
      // While the server restarts there is nothing to see.
      const lists = [Pod, PersistentVolumeClaim].map((kind) => this.client.list(kind).catch(() => []))
      const [pods, claims] = (await Promise.all(lists)) as unknown as [StoredPod[], StoredClaim[]]
      // A write that fails is made again on the next round.
      await Promise.allSettled([
        ...pods.map((pod) => this.advancePod(pod, claims)),
        ...claims.map((claim) => this.advanceClaim(claim)),
      ])
      await sleep(POLL_MILLISECONDS, undefined, { ref: false })
    }
  }

  private advancePod(pod: StoredPod, claims: readonly StoredClaim[]): Promise<unknown> | undefined {
    const { name, uid, deletionTimestamp } = pod.metadata
    const path = pathOf('pods', pod)
    if (deletionTimestamp) {
      return this.http.request('DELETE', path, { gracePeriodSeconds: 0, preconditions: { uid } })
    }
    if (!canStart(pod, claims)) return undefined
    if (!pod.spec?.nodeName)
      return this.http.request('POST', `${path}/binding`, { metadata: { name, uid }, target: { name: NODE } })
    return this.patchStatus('pods', pod, nextPodStatus(pod, this.options, new Timer(Date.now())))
  }

  private advanceClaim(claim: StoredClaim): Promise<unknown> | undefined {
    const plural = 'persistentvolumeclaims'
    if (claim.spec?.volumeName) return this.patchStatus(plural, claim, nextClaimStatus(claim))
    const { uid } = claim.metadata
    const body = { metadata: { uid }, spec: { volumeName: `pvc-${uid}` } }
    return this.http.request('PATCH', pathOf(plural, claim), body)
  }

  private patchStatus(
    plural: string,
    object: StoredPod | StoredClaim,
    status: JsonObject | undefined,
  ): Promise<unknown> | undefined {
    const metadata = { resourceVersion: object.metadata.resourceVersion }
    return status && this.http.request('PATCH', `${pathOf(plural, object)}/status`, { metadata, status })
  }
}
