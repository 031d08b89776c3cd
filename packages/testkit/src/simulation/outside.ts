import { InputError } from '@purekube/adapter'
import { toEntry } from '@purekube/adapter/internal/decide'
import type { ApiRequest, Clock, Collection } from '@purekube/adapter/internal/ports'
import { kindUses, unservedKinds, writesStatus, type Loop } from '@purekube/adapter/internal/config'
import type { JsonObject, Kind, KubeObject, Manifest, ObjectName, SystemRequest } from '@purekube/core'
import { EmbeddedCluster, type TypeInfo } from '../embedded/cluster.js'
import type { Warn } from '../embedded/resource.js'
import type { Model } from '../scenario/model.js'
import type { Cluster, StoredChange } from '../scenario/scenario.js'
import type { World } from '../scenario/world.js'
import { definitionsOf } from './definitions.js'
import { servedVersions, type AsServed } from './served-versions.js'

export interface Setting {
  readonly loops: readonly Loop[]
  readonly world: World
  readonly models?: readonly Model[]
  readonly crds?: readonly Manifest[]
  readonly warn?: Warn
  /** Leaves out a first object that an admission denies, as suits a drawn world. Default: that is an error. */
  readonly skipsDenied?: boolean
  readonly finishDeletions?: boolean
  /** Kinds whose first objects must fit their CRD, beside the controller's own. */
  readonly validated?: readonly Kind[]
  /** Varies what nobody chooses: uids, versions, allocated addresses, generated values and the time. */
  readonly salt?: number
}

type Type = Pick<TypeInfo, 'apiVersion' | 'kind' | 'plural' | 'scope'>

const collectionOf = (
  { apiVersion, plural, scope }: Type,
  { namespace = 'default' }: ObjectName,
): Collection => ({
  apiVersion,
  plural,
  namespace: scope === 'Namespaced' ? namespace : undefined,
})

/** They use up versions. No law looks at Events. */
const FILLERS = Array.from({ length: 37 }, (_, i) => ({
  apiVersion: 'v1',
  kind: 'Event',
  metadata: { name: `filler-${i}`, namespace: 'kube-system' },
}))

// Invariants read the same unchanged objects after every step.
const decoded = new WeakMap<Kind, WeakMap<Manifest, KubeObject | null>>()

function through<T extends KubeObject>(kind: Kind<T>, manifest: Manifest): T | null {
  const known = decoded.get(kind) ?? new WeakMap<Manifest, KubeObject | null>()
  decoded.set(kind, known)
  if (!known.has(manifest)) known.set(manifest, toEntry(kind, manifest).object ?? null)
  return known.get(manifest) as T | null
}

/** Everything outside the controller's process: the API server and the models of other systems. */
export class Outside implements Cluster {
  readonly world: World
  store: EmbeddedCluster
  readonly history: StoredChange[] = []
  readonly asServed: AsServed
  /** Who is acting, and so manages the fields that are written. */
  actor = 'someone'
  /** Hears of each admission function that fails after the first objects are in. */
  onAdmissionFailure?: (message: string) => void
  private readonly states = new Map<Model, unknown>()

  constructor(
    {
      loops,
      world,
      models = [],
      crds = [],
      warn,
      skipsDenied,
      finishDeletions = false,
      validated = [],
      salt,
    }: Setting,
    private readonly clock: Clock,
  ) {
    const uses = loops.flatMap((loop) => loop.uses)
    const kinds = kindUses(loops).map((use) => use.kind)
    const { admissions, conversions, reviewed, own, hasStatus, crds: derived } = definitionsOf(loops)
    this.asServed = servedVersions([...kinds, ...reviewed], world.objects, crds)
    const types = kindUses(loops).map((use) => {
      const { apiVersion, kind, plural, scope } = this.asServed(use.kind)
      return { apiVersion, kind, plural, scope, statusSubresource: writesStatus(use) }
    })
    for (const one of reviewed) {
      const { apiVersion, kind, plural, scope } = this.asServed(one)
      types.push({ apiVersion, kind, plural, scope, statusSubresource: hasStatus(one) })
    }
    this.world = world
    this.store = new EmbeddedCluster({
      now: () => clock.now(),
      types,
      crds: [...derived, ...crds],
      warn,
      finishDeletions,
      uidPrefix: salt ? String(salt) : '',
      conversions,
      admissions: { entries: admissions, onFailure: (message) => this.onAdmissionFailure?.(message) },
    })
    const onDenied = ({ kind }: Manifest): void =>
      warn?.(`the admission of ${kind} denies some objects of the worlds, which are left out`)
    if (salt) this.store.load(FILLERS)
    this.store.load(world.objects.map(this.asServed), {
      validated: [...own, ...validated],
      ...(skipsDenied && { onDenied }),
    })
    for (const kind of unservedKinds(loops, world.unserved)) this.store.setServed(this.asServed(kind), false)
    for (const model of models) this.states.set(model, model.initial(world, { now: clock.now() }))
    for (const { system } of uses.filter((use) => use.type === 'system')) {
      if (
        Object.keys(system.queries).length > 0 &&
        !models.some((model) => model.system.name === system.name)
      ) {
        throw new InputError(`the system ${system.name} has queries, so it needs a model to answer them`)
      }
    }
  }

  get now(): number {
    return this.clock.now()
  }

  get<T extends KubeObject>(kind: Kind<T>, name: ObjectName): T | null {
    const found = this.find(kind, name)
    return found ? through(kind, found) : null
  }

  list<T extends KubeObject>(kind: Kind<T>): T[] {
    return this.manifests(kind).flatMap((manifest) => through(kind, manifest) ?? [])
  }

  manifests(kind?: Kind): Manifest[] {
    return kind ? this.store.all(this.asServed(kind)) : this.store.objects()
  }

  find(type: Type, name: ObjectName): Manifest | undefined {
    return this.store.find(collectionOf(this.asServed(type), name), name.name)
  }

  stateOf<State>(model: Model<State>): State {
    if (!this.states.has(model))
      throw new Error(`this model of ${model.system.name} is not among the scenario's`)
    return this.states.get(model) as State
  }

  create(given: Manifest): boolean {
    const manifest = this.asServed(given)
    const type = this.store.typeOf(manifest.apiVersion, manifest.kind)
    const { uid: _uid, resourceVersion: _version, ...metadata } = manifest.metadata
    const body = { ...manifest, metadata }
    if (type === undefined) {
      this.store.load([body])
      return true
    }
    if (!this.send({ ...collectionOf(type, metadata), verb: 'create', body })) return false
    return (
      !manifest.status ||
      !type.statusSubresource ||
      this.patchStatus(type, metadata, manifest.status as JsonObject)
    )
  }

  patch(type: Type, name: ObjectName, body: JsonObject, subresource?: 'status'): boolean {
    const patchType = 'application/merge-patch+json'
    return this.send({
      ...collectionOf(this.asServed(type), name),
      verb: 'patch',
      patchType,
      name: name.name,
      subresource,
      body,
    })
  }

  patchStatus(type: Type, name: ObjectName, status: JsonObject | null): boolean {
    const separate = this.store.typeOf(this.asServed(type).apiVersion, type.kind)?.statusSubresource
    return this.patch(type, name, { status }, separate ? 'status' : undefined)
  }

  remove(type: Type, name: ObjectName): boolean {
    return this.send({
      ...collectionOf(this.asServed(type), name),
      verb: 'delete',
      name: name.name,
      propagationPolicy: 'Background',
    })
  }

  /** Hands a request to its system's model. The answer is a copy, as one from over the wire would be. */
  perform({ system, name, input }: SystemRequest): unknown {
    for (const [model, state] of this.states) {
      if (model.system.name !== system) continue
      const answer = model.perform(state, name, input, { now: this.now })
      return answer === undefined ? undefined : JSON.parse(JSON.stringify(answer))
    }
    return undefined
  }

  private send(request: Extract<ApiRequest, { verb: 'create' | 'patch' | 'delete' }>): boolean {
    const signed = request.verb === 'delete' ? request : { ...request, fieldManager: this.actor }
    return this.store.handle(signed, 'scenario')._tag === 'Right'
  }
}
