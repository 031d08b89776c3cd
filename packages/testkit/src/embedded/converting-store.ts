import type { Collection, WatchEvent } from '@purekube/adapter/internal/ports'
import { apiGroup, type Conversion, type Manifest } from '@purekube/core'
import { deepFreeze } from '@purekube/core/internal/json'
import { convertObject } from '@purekube/core/internal/webhooks'
import { received } from './json.js'
import type { Registry } from './registry.js'
import type { TypeInfo } from './resource.js'
import { Store, type Commit } from './store.js'

/** A store that keeps a kind with a conversion in its hub's version, and shows it in whichever is asked for. */
export class ConvertingStore extends Store {
  private readonly views = new WeakMap<Manifest, Map<string, Manifest>>()

  constructor(
    now: () => number,
    uidPrefix: string,
    private readonly registry: Registry,
    private readonly conversions: readonly Conversion[],
  ) {
    super(now, uidPrefix)
  }

  override find(collection: Collection, namespace: string | undefined, name: string): Manifest | undefined {
    const found = super.find(this.stored(collection), namespace, name)
    return found && this.view(found, collection)
  }

  override all(collection: Collection, version?: number): Manifest[] {
    return super.all(this.stored(collection), version).map((object) => this.view(object, collection))
  }

  override commitsSince(collection: Collection, version: number): Commit[] {
    return super.commitsSince(this.stored(collection), version).map((commit) => ({
      ...commit,
      before: commit.before && this.view(commit.before, collection),
      after: commit.after && this.view(commit.after, collection),
      event: {
        ...commit.event,
        object: this.view(commit.event.object as Manifest, collection),
      } as WatchEvent,
    }))
  }

  override put(type: TypeInfo, object: Manifest, before: Manifest | undefined): Manifest {
    const hub = this.stored(type)
    const stored = super.put(hub, this.convert(object, hub), before && this.original(hub, before))
    return this.view(stored, type)
  }

  override remove(type: TypeInfo, before: Manifest): Manifest {
    const hub = this.stored(type)
    return this.view(super.remove(hub, this.original(hub, before)), type)
  }

  convert(object: Manifest, to: Collection): Manifest {
    const conversion = object.apiVersion === to.apiVersion ? undefined : this.conversionOf(to)
    if (!conversion) return object
    const result = convertObject(conversion, object, to.apiVersion)
    if (result._tag === 'Left') throw new Error(result.left)
    const converted = received(result.right)
    return (this.registry.ofCollection(to)?.strategy.normalize?.(converted) ?? converted) as Manifest
  }

  stored<T extends Collection>(collection: T): T {
    const apiVersion = this.conversionOf(collection)?.hub.apiVersion
    return apiVersion ? { ...collection, apiVersion } : collection
  }

  private conversionOf({ apiVersion, plural }: Collection): Conversion | undefined {
    return this.conversions.find(
      ({ hub }) => hub.plural === plural && apiGroup(hub.apiVersion) === apiGroup(apiVersion),
    )
  }

  private original(hub: TypeInfo, shown: Manifest): Manifest {
    return super.find(hub, shown.metadata.namespace, shown.metadata.name) ?? shown
  }

  /** The same object gives the same view, since much is remembered by identity. */
  private view(object: Manifest, to: Collection): Manifest {
    if (object.apiVersion === to.apiVersion) return object
    const views = this.views.get(object) ?? new Map<string, Manifest>()
    const view = views.get(to.apiVersion) ?? deepFreeze(this.convert(object, to))
    this.views.set(object, views.set(to.apiVersion, view))
    return view
  }
}
