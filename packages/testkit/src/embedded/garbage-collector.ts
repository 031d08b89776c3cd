import type { Manifest, OwnerReference } from '@purekube/core'
import { isRight } from 'fp-ts/lib/Either.js'
import type { Registry } from './registry.js'
import type { TypeInfo } from './resource.js'
import { keyOf, type Store } from './store.js'
import { patch, remove } from './writes.js'

interface Dependent {
  readonly type: TypeInfo
  readonly namespace: string | undefined
  readonly name: string
}

/** Background deletion, one write at a time. It follows the history, and looks only at what a change may affect. */
export class GarbageCollector {
  private readonly dependentsByOwner = new Map<string, Map<string, Dependent>>()
  private readonly suspects = new Map<string, Dependent>()
  private seenVersion = 0
  private seenKinds = 0

  constructor(
    private readonly store: Store,
    private readonly registry: Registry,
  ) {}

  step(): boolean {
    this.catchUp()
    for (const [id, suspect] of this.suspects) {
      this.suspects.delete(id)
      if (this.collect(suspect)) return true
    }
    return false
  }

  private catchUp(): void {
    if (this.seenKinds !== this.registry.size)
      for (const uid of this.dependentsByOwner.keys()) this.suspect(uid)
    this.seenKinds = this.registry.size
    for (const { type, before, after } of this.store.history.slice(this.seenVersion)) {
      if (!after) this.suspect(before?.metadata.uid ?? '')
      else if (after.metadata.ownerReferences !== before?.metadata.ownerReferences) this.track(type, after)
    }
    this.seenVersion = this.store.version
  }

  private track(type: TypeInfo, object: Manifest): void {
    const { namespace, name, ownerReferences = [] } = object.metadata
    const [id, dependent] = [`${type.apiVersion}/${type.plural}/${keyOf(object)}`, { type, namespace, name }]
    for (const { uid } of ownerReferences) {
      const dependents = this.dependentsByOwner.get(uid) ?? new Map<string, Dependent>()
      this.dependentsByOwner.set(uid, dependents.set(id, dependent))
      this.suspects.set(id, dependent)
    }
  }

  private suspect(ownerUid: string): void {
    for (const [id, dependent] of this.dependentsByOwner.get(ownerUid) ?? []) this.suspects.set(id, dependent)
  }

  /** Deletes an object whose owners are all gone, or drops the references to those that are. */
  private collect({ type, namespace, name }: Dependent): boolean {
    const resource = this.registry.ofCollection(type)
    const metadata = this.store.find(type, namespace, name)?.metadata
    if (!resource || !metadata?.ownerReferences || metadata.deletionTimestamp) return false
    const presence = metadata.ownerReferences.map((owner) => this.isPresent(owner, namespace))
    // The real collector gives up on an object at the first owner that it cannot look for.
    if (presence.includes(undefined) || !presence.includes(false)) return false

    const address = { ...resource, store: this.store, namespace, manager: 'kube-controller-manager' }
    const ownerReferences = metadata.ownerReferences.filter((_, at) => presence[at])
    if (ownerReferences.length === 0) return isRight(remove(address, name))
    return isRight(patch(address, name, { metadata: { ownerReferences } }, false))
  }

  /** `undefined` for an unknown kind, and for a namespaced owner of a cluster-scoped object. */
  private isPresent(owner: OwnerReference, namespace: string | undefined): boolean | undefined {
    const type = this.registry.ofKind(owner.apiVersion, owner.kind)?.type
    if (!type || (type.scope === 'Namespaced' && !namespace)) return undefined
    const isIn = (version: TypeInfo): boolean =>
      this.store.find(version, type.scope === 'Namespaced' ? namespace : undefined, owner.name)?.metadata
        .uid === owner.uid
    return isIn(type) || this.registry.versionsOf(type).some(isIn)
  }
}
