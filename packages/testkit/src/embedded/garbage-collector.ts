import type { JsonObject, Manifest, OwnerReference } from '@purekube/core'
import { isRight } from 'fp-ts/lib/Either.js'
import type { Registry } from './registry.js'
import { FINALIZERS, policyOf, remove } from './remove.js'
import type { TypeInfo } from './resource.js'
import type { Store } from './store.js'
import { patch, type Address } from './writes.js'

interface Place {
  readonly type: TypeInfo
  readonly namespace: string | undefined
  readonly name: string
}

interface Dependent {
  readonly place: Place
  readonly object: Manifest
  readonly reference: OwnerReference
}

const placeOf = (type: TypeInfo, { metadata: { namespace, name } }: Manifest): Place => ({
  type,
  namespace,
  name,
})

const idOf = ({ type, namespace = '', name }: Place): string =>
  `${type.apiVersion}/${type.plural}/${namespace}/${name}`

const blocks = (reference: OwnerReference): boolean => reference.blockOwnerDeletion === true

const unblocked = (reference: OwnerReference): OwnerReference =>
  blocks(reference) ? { ...reference, blockOwnerDeletion: false } : reference

/** Collects one write at a time. It follows the history, and looks only at what a change may affect. */
export class GarbageCollector {
  private readonly dependentsByOwner = new Map<string, Map<string, Place>>()
  private readonly suspects = new Map<string, Place>()
  /** Owners that a finalizer of the collector holds. */
  private readonly terminating = new Map<string, Place>()
  private readonly expected = new Set<string | undefined>()
  private seenVersion = 0
  private seenKinds = 0

  constructor(
    private readonly store: Store,
    private readonly registry: Registry,
    /** Whether to act on `orphan` and `foregroundDeletion` wherever they come from, or only as `expect` says. */
    private readonly finishesAll: boolean,
  ) {}

  /** Announces a foreground or orphaning deletion. */
  expect({ metadata }: Manifest): void {
    this.expected.add(metadata.uid)
  }

  step(): boolean {
    this.catchUp()
    for (const [id, suspect] of this.suspects) {
      this.suspects.delete(id)
      if (this.collect(suspect)) return true
    }
    return [...this.terminating.values()].some((place) => this.finish(place))
  }

  private catchUp(): void {
    if (this.seenKinds !== this.registry.size)
      for (const uid of this.dependentsByOwner.keys()) this.suspect(uid)
    this.seenKinds = this.registry.size
    for (const { type, before, after } of this.store.history.slice(this.seenVersion)) {
      if (!after) this.suspect(before?.metadata.uid ?? '')
      else if (after.metadata.ownerReferences !== before?.metadata.ownerReferences) this.track(type, after)
      if (after && this.policyAtWork(after)) {
        const place = placeOf(type, after)
        this.terminating.set(idOf(place), place)
        this.suspect(after.metadata.uid ?? '')
      }
    }
    this.seenVersion = this.store.version
  }

  private track(type: TypeInfo, object: Manifest): void {
    const dependent = placeOf(type, object)
    const [id, { ownerReferences = [] }] = [idOf(dependent), object.metadata]
    for (const { uid } of ownerReferences) {
      const dependents = this.dependentsByOwner.get(uid) ?? new Map<string, Place>()
      this.dependentsByOwner.set(uid, dependents.set(id, dependent))
      this.suspects.set(id, dependent)
    }
  }

  private suspect(ownerUid: string): void {
    for (const [id, dependent] of this.dependentsByOwner.get(ownerUid) ?? []) this.suspects.set(id, dependent)
  }

  /** Deletes an object whose owners are all gone or waiting for it, or drops the references to those that are. */
  private collect(place: Place): boolean {
    const object = this.objectAt(place)
    if (!object?.metadata.ownerReferences || object.metadata.deletionTimestamp) return false
    const references = object.metadata.ownerReferences
    const owners = references.map((reference) => this.ownerOf(reference, place.namespace))
    // The real collector gives up on an object at the first owner that it cannot look for.
    if (owners.includes(undefined)) return false
    const isWaiting = (owner?: Manifest | null): boolean =>
      !!owner && this.policyAtWork(owner) === 'Foreground'
    const ownerReferences = references.filter((_, at) => owners[at] && !isWaiting(owners[at]))
    if (ownerReferences.length === references.length) return false
    if (ownerReferences.length > 0) return this.edit(place, { ownerReferences })

    const dependents = owners.some(isWaiting) ? this.dependentsOf(object) : []
    // Owners that wait for each other would wait for ever.
    if (dependents.some((dependent) => isWaiting(dependent.object)) && references.some(blocks)) {
      this.suspects.set(idOf(place), place)
      return this.edit(place, { ownerReferences: references.map(unblocked) })
    }
    if (dependents.length > 0) this.expect(object)
    const propagationPolicy = dependents.length > 0 ? 'Foreground' : (policyOf(object) ?? 'Background')
    return isRight(remove(this.addressOf(place), place.name, { propagationPolicy }))
  }

  /** Sets one dependent free, or lets the owner go once none holds it. */
  private finish(place: Place): boolean {
    const object = this.objectAt(place)
    const policy = object && this.policyAtWork(object)
    if (!object || !policy) {
      this.terminating.delete(idOf(place))
      return false
    }
    const dependents = this.dependentsOf(object)
    const [first] = dependents
    if (policy === 'Orphan' && first) {
      const ownerReferences = first.object.metadata.ownerReferences?.filter((one) => one !== first.reference)
      return this.edit(first.place, { ownerReferences })
    }
    if (dependents.some(({ reference }) => blocks(reference))) return false
    return this.edit(place, {
      finalizers: object.metadata.finalizers?.filter((one) => one !== FINALIZERS[policy]),
    })
  }

  private policyAtWork(object: Manifest): keyof typeof FINALIZERS | undefined {
    const { deletionTimestamp, uid } = object.metadata
    return deletionTimestamp && (this.finishesAll || this.expected.has(uid)) ? policyOf(object) : undefined
  }

  private dependentsOf({ metadata: { uid = '' } }: Manifest): Dependent[] {
    return [...(this.dependentsByOwner.get(uid)?.values() ?? [])].flatMap((place) => {
      const object = this.objectAt(place)
      const reference = object?.metadata.ownerReferences?.find((one) => one.uid === uid)
      return object && reference ? { place, object, reference } : []
    })
  }

  /** `null` if it is gone. `undefined` for an unknown kind, and for a namespaced owner of a cluster-scoped object. */
  private ownerOf(owner: OwnerReference, namespace: string | undefined): Manifest | null | undefined {
    const type = this.registry.ofKind(owner.apiVersion, owner.kind)?.type
    if (!type || (type.scope === 'Namespaced' && !namespace)) return undefined
    const findIn = (version: TypeInfo): Manifest | undefined => {
      const found = this.store.find(version, type.scope === 'Namespaced' ? namespace : undefined, owner.name)
      return found?.metadata.uid === owner.uid ? found : undefined
    }
    return findIn(type) ?? this.registry.versionsOf(type).map(findIn).find(Boolean) ?? null
  }

  private objectAt({ type, namespace, name }: Place): Manifest | undefined {
    return this.store.find(type, namespace, name)
  }

  private addressOf({ type, namespace }: Place): Address {
    const resource = this.registry.ofCollection(type) ?? this.registry.declare(type)
    return { ...resource, store: this.store, namespace, manager: 'kube-controller-manager' }
  }

  private edit(place: Place, metadata: JsonObject): boolean {
    return isRight(patch(this.addressOf(place), place.name, { metadata }, false))
  }
}
