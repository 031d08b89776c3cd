// An API server in memory. It does not model:
// - authentication, authorization, quotas, or request sizes;
// - admission, but for the `admissions` given. They see a field manager as the user, and nothing that the
//   garbage collector or the controller of namespaces does;
// - managedFields in lists, events and the replies to writes, unless the object has an Apply entry: only a
//   `get` always shows them. Old updaters are not folded into one, and kubectl's annotation means nothing.
//   A write whose changes are all reset, such as metadata sent to a status, may get a new version on a real server;
// - any controller but the garbage collector and that of namespaces, so a deleted Pod goes at once. A terminating
//   namespace gets no conditions, and keeps its `spec.finalizers` to the end;
// - missing namespaces: each exists unless its Namespace object is terminating or has gone;
// - compaction or bookmarks;
// - conversion, but for the `conversions` given: each version of any other kind has its own objects. Managed
//   fields are not converted, and deleting a CRD changes nothing;
// - the cost limits of CEL, or the functions that custom/cel/ lacks: a rule that needs one passes, with a warning;
// - the validation of a CRD itself, or the real server's slip of taking a list for a string with a format;
// - any default, check or admission plugin of a built-in kind that is not in built-in/, or feature gates.
//   Items in the lists of built-in kinds keep apiVersion and kind, which the real server leaves out.

import {
  DEFAULT_FIELD_MANAGER,
  selectedBy,
  type ApiError,
  type ApiRequest,
  type Collection,
  type PatchType,
  type WatchEvent,
} from '@purekube/adapter/internal/ports'
import type { Conversion, JsonObject, Manifest } from '@purekube/core'
import { isRight, right, type Either } from 'fp-ts/lib/Either.js'
import { releaseClaim } from './built-in/claim.js'
import type { Admissions } from './address.js'
import { ConvertingStore } from './converting-store.js'
import { noSuchResource, notFound, refusal } from './errors.js'
import { GarbageCollector } from './garbage-collector.js'
import { received } from './json.js'
import { list, listReply } from './list.js'
import { load, type Scrutiny } from './load.js'
import { apply } from './managed-fields/apply.js'
import { showingManagers } from './managed-fields/ledger.js'
import { emptyNamespace } from './namespace-controller.js'
import { Registry } from './registry.js'
import { policyOf, remove } from './remove.js'
import type { TypeInfo, Warn } from './resource.js'
import { eventsOf } from './selection.js'
import { Store, type Commit } from './store.js'
import { create, patch, update, type Address } from './writes.js'

export type { Commit, TypeInfo }

const PATCHES: Readonly<Record<PatchType, typeof apply>> = {
  'application/merge-patch+json': patch,
  'application/apply-patch+yaml': apply,
}

export interface EmbeddedClusterOptions {
  /** Milliseconds since the epoch. */
  readonly now: () => number
  /** Custom kinds without a schema. */
  readonly types?: readonly TypeInfo[]
  readonly crds?: readonly Manifest[]
  /** Clusters with different prefixes give out different uids. */
  readonly uidPrefix?: string
  readonly warn?: Warn
  readonly admissions?: Admissions
  readonly conversions?: readonly Conversion[]
  /**
   * Without this, a terminating namespace stays as it is, and the finalizers `orphan` and `foregroundDeletion` are
   * like any other unless a delete request's policy put them there. Default: `true`.
   */
  readonly finishDeletions?: boolean
}

/** Synchronous and deterministic. Every object that it gives out is frozen and shared. */
export class EmbeddedCluster {
  private readonly registry = new Registry()
  private readonly store: Store
  private readonly collector: GarbageCollector
  private readonly hooks: Pick<Address, 'warn' | 'admissions'>
  private readonly finishesDeletions: boolean
  private readonly unserved = new Set<string>()

  constructor({
    now,
    types = [],
    crds = [],
    uidPrefix = '',
    finishDeletions = true,
    warn,
    admissions,
    conversions = [],
  }: EmbeddedClusterOptions) {
    this.hooks = { warn, admissions }
    this.store =
      conversions.length > 0
        ? new ConvertingStore(now, uidPrefix, this.registry, conversions)
        : new Store(now, uidPrefix)
    this.finishesDeletions = finishDeletions
    this.collector = new GarbageCollector(this.store, this.registry, finishDeletions)
    for (const type of types) this.registry.declare(type)
    for (const crd of crds) this.registry.learnFrom(crd)
  }

  /** The latest resourceVersion, which is the length of the history. */
  get version(): number {
    return this.store.version
  }

  get history(): readonly Commit[] {
    return this.store.history
  }

  /** Stores objects as given, with fresh versions and defaults, and fills in the metadata that is missing. */
  load(manifests: readonly Manifest[], scrutiny?: Scrutiny): void {
    load(this.store, this.registry, manifests, scrutiny && { ...scrutiny, ...this.hooks })
  }

  /** A scenario's own writes are spared the checks that an object drawn from a narrow codec would fail. */
  handle(request: ApiRequest, from?: 'scenario'): Either<ApiError, JsonObject> {
    const resource = this.registry.ofCollection(request)
    const namespace = request.namespace || undefined
    if (!resource || !this.serves(request) || (namespace && resource.type.scope === 'Cluster'))
      return noSuchResource()
    const { type } = resource
    const strategy = (from && resource.strategy.forScenario) ?? resource.strategy
    if (request.verb === 'list') return list(this.store, resource, request)
    if (!namespace && type.scope === 'Namespaced') {
      if (request.verb !== 'create') return noSuchResource()
      return refusal(
        405,
        'MethodNotAllowed',
        'the server does not allow this method on the requested resource',
      )
    }
    const manager = ('fieldManager' in request && request.fieldManager) || DEFAULT_FIELD_MANAGER
    const address = { type, strategy, namespace, manager, store: this.store, ...this.hooks }
    if (request.verb === 'delete') return this.remove(address, request)
    if (request.verb !== 'get') return this.write(address, request)
    const found = this.store.find(type, namespace, request.name)
    return found ? right(showingManagers(found)) : notFound(type, request.name)
  }

  serves({ apiVersion, plural }: Collection): boolean {
    return !this.unserved.has(`${apiVersion}/${plural}`)
  }

  /** Installs or uninstalls a kind that it knows. The objects go with it, whatever their finalizers. */
  setServed(collection: Collection, served: boolean): void {
    const type = this.registry.ofCollection(collection)?.type
    if (!type) throw new Error(`The cluster has no ${collection.plural} in ${collection.apiVersion}`)
    const id = `${type.apiVersion}/${type.plural}`
    if (served) return void this.unserved.delete(id)
    this.unserved.add(id)
    for (const object of this.store.all(type)) this.store.remove(type, object)
  }

  eventsSince(collection: Collection, version: number): readonly WatchEvent[] {
    return eventsOf(this.store.commitsSince(collection, version), collection)
  }

  /** The reply that a list would have had at an older version. */
  listAt(collection: Collection, version: number): JsonObject {
    const type = this.registry.ofCollection(collection)?.type
    if (!type) throw new Error(`The cluster has no ${collection.plural} in ${collection.apiVersion}`)
    return listReply(type, this.store.all(collection, version).filter(selectedBy(collection)), version)
  }

  /** Every object, by apiVersion, plural, namespace and name. */
  objects(): Manifest[] {
    return this.store.everything()
  }

  find(collection: Collection, name: string): Manifest | undefined {
    return this.store.find(collection, collection.namespace, name)
  }

  all(collection: Collection): Manifest[] {
    return this.store.all(collection)
  }

  typeOf(apiVersion: string, kind: string): TypeInfo | undefined {
    return this.registry.ofKind(apiVersion, kind)?.type
  }

  /** Makes one of the writes that the controllers of garbage, claims and namespaces owe, and says whether there was one. */
  collectGarbage(): boolean {
    return (
      this.collector.step() ||
      releaseClaim(this.store, this.finishesDeletions) ||
      (this.finishesDeletions && emptyNamespace(this.store, this.registry))
    )
  }

  private remove(
    address: Address,
    request: Extract<ApiRequest, { verb: 'delete' }>,
  ): Either<ApiError, JsonObject> {
    const { name, preconditions, propagationPolicy } = request
    const found = this.store.find(address.type, address.namespace, name)
    const isInBackground = !propagationPolicy || propagationPolicy === 'Background'
    // Naming the policy would take off a finalizer that is to be like any other.
    const spares = isInBackground && !this.finishesDeletions && found && policyOf(found)
    const reply = remove(address, name, {
      preconditions,
      propagationPolicy: spares ? undefined : propagationPolicy,
    })
    if (found && !isInBackground && isRight(reply)) this.collector.expect(found)
    return reply
  }

  private write(
    address: Address,
    request: Extract<ApiRequest, { body: JsonObject }>,
  ): Either<ApiError, Manifest> {
    const toStatus = request.verb !== 'create' && request.subresource === 'status'
    if (toStatus && !address.type.statusSubresource) {
      return address.strategy.builtIn ? noSuchResource() : notFound(address.type, request.name)
    }
    const body = received(request.body)
    const reply =
      request.verb === 'create'
        ? create(address, body)
        : request.verb === 'update'
          ? update(address, request.name, body, toStatus)
          : PATCHES[request.patchType](address, request.name, body, toStatus, request.force)
    if (isRight(reply)) this.registry.learnFrom(reply.right)
    return reply
  }
}
