import type { LoopKey } from '@purekube/adapter/internal/engine'
import type { Reconcile } from '@purekube/adapter/internal/ports'
import { formatKey, type KubeObject, type Manifest } from '@purekube/core'
import { parseKey } from '@purekube/core/internal/model'
import { isRecord } from '@purekube/core/internal/json'
import { describeSight } from '../report/sight.js'
import { idOf } from '../scenario/fields.js'
import type { Model } from '../scenario/model.js'
import type { StoredChange } from '../scenario/scenario.js'
import { keyId } from '../simulation/keys.js'
import type { Simulation } from '../simulation/simulation.js'
import type { TraceEvent } from '../simulation/trace.js'

const BUILT_IN_FINALIZER = /^(kubernetes\.io\/|orphan$|foregroundDeletion$)/

const HOLDS_DATA = new Set(['Namespace', 'PersistentVolume', 'StatefulSet'])

export interface Deletion {
  readonly object: Manifest
  /** Whether it was a claim, or something else that the controller cannot just make again and deleted when misled. */
  readonly isSuspect: boolean
}

/** How a run stands at rest, for comparing it with another. Objects go by {@link idOf}. */
export interface Ending {
  readonly objects: ReadonlyMap<string, Manifest>
  /** What each uid belongs to. */
  readonly uids: ReadonlyMap<string, string>
  /** The objects that the controller has written. */
  readonly written: ReadonlySet<string>
  /** The controller's deletions, but for those whose owner had gone. */
  readonly deletions: readonly Deletion[]
  /** The live objects whose creator's own object has gone, each with that key. */
  readonly orphans: ReadonlyMap<string, string>
  readonly hasCreated: boolean
  /** `key kind` for each object that a key made, and that the controller or the garbage collector deleted. */
  readonly cleanUps: ReadonlySet<string>
  /** The size of each collection in the models' states: at the start, at its greatest at rest, and now. */
  readonly collections: ReadonlyMap<string, { first: number; most: number; last: number }>
}

/** Keeps account of what the controller does in a simulation. */
export class Ledger {
  /** Whether the outcome may depend on which key came first. */
  isContended = false
  /** Whether the controller has asked an outside system anything. */
  hasAsked = false
  /** Whether a fallback has run. The controller then knows of the failure, and has chosen what follows. */
  hasFallenBack = false
  /** The finalizers that the controller has added to anything. */
  readonly finalizers = new Set<string>()
  /** Who created each object, by uid. */
  readonly creators = new Map<string, LoopKey>()
  readonly deletions: Deletion[] = []
  /** The key that wrote each object last. */
  private readonly writers = new Map<string, string>()
  private readonly writingKeys = new Set<string>()
  private readonly askers = new Set<string>()
  private readonly cleanUps = new Set<string>()
  private readonly uids = new Map<string, string>()
  private collections: Ending['collections'] = new Map()

  constructor(
    private readonly simulation: Simulation,
    private readonly models: readonly Model[] = [],
  ) {
    for (const object of simulation.outside.manifests()) this.uids.set(uidOf(object), idOf(object))
    this.measure()
    simulation.observers.push((event) => this.observe(event))
  }

  ending(): Ending {
    const objects = this.simulation.outside.manifests().filter(({ kind }) => kind !== 'Event')
    const orphans = objects.flatMap((object) => {
      const creator = this.creators.get(uidOf(object))
      const isOrphan = creator && !object.metadata.deletionTimestamp && this.hasGone(creator)
      return isOrphan ? [[idOf(object), keyId(creator)] as const] : []
    })
    return {
      objects: new Map(objects.map((object) => [idOf(object), object])),
      uids: new Map(this.uids),
      written: new Set(this.writers.keys()),
      deletions: [...this.deletions],
      orphans: new Map(orphans),
      hasCreated: this.creators.size > 0,
      cleanUps: new Set(this.cleanUps),
      collections: this.measure(),
    }
  }

  countMade(): number {
    return this.simulation.outside.manifests().filter((object) => this.creators.has(uidOf(object))).length
  }

  measure(): Ending['collections'] {
    const sizes = this.models.flatMap((model) =>
      sizesIn(this.simulation.outside.stateOf(model), model.system.name),
    )
    this.collections = new Map(
      sizes.map(([name, last]) => {
        const { first = last, most = last } = this.collections.get(name) ?? {}
        return [name, { first, most: Math.max(most, last), last }]
      }),
    )
    return this.collections
  }

  private hasGone({ loop, key }: LoopKey): boolean {
    const kind = loop.definition.for
    return kind !== 'singleton' && this.simulation.outside.find(kind, parseKey(key)) === undefined
  }

  private observe(event: TraceEvent): void {
    if (event.type === 'report' && event.report.type === 'planned') this.noteReads(event.report.reconcile)
    if (event.type === 'report' && event.report.type === 'caught') this.hasFallenBack = true
    if (event.type !== 'stored') return
    const { actor, before, after } = event.change
    const beginsToGo =
      before && !before.metadata.deletionTimestamp && (!after || after.metadata.deletionTimestamp)
    const creator = beginsToGo && actor !== 'outside' && this.creators.get(uidOf(before))
    if (creator) this.cleanUps.add(`${keyId(creator)} ${before.kind}`)
    if (after && !before) this.uids.set(uidOf(after), idOf(after))
    if (typeof event.by !== 'string')
      this.noteWrite(event.change, event.by.reconcile, event.by.effect?.type === 'delete')
  }

  private noteReads(reconcile: Reconcile): void {
    if (this.isContended) return
    const key = keyId(reconcile)
    for (const { read, answer } of reconcile.reads) {
      if (read.type === 'ask') {
        this.hasAsked = true
        this.isContended ||= this.askers.add(key).size > 1
      }
      if ((read.type !== 'get' && read.type !== 'list') || !this.hasOtherWriters(key)) continue
      for (const found of [answer ?? []].flat() as (KubeObject | { right?: KubeObject })[]) {
        const object = 'metadata' in found ? found : found.right
        const writer = object && this.writers.get(`${read.kind.kind} ${formatKey(object.metadata)}`)
        if (writer && writer !== key) this.isContended = true
      }
    }
  }

  private hasOtherWriters(key: string): boolean {
    return this.writingKeys.size > Number(this.writingKeys.has(key))
  }

  private noteWrite({ before, after }: StoredChange, reconcile: Reconcile, isDeletion: boolean): void {
    const [object, key] = [(after ?? before) as Manifest, keyId(reconcile)]
    this.isContended ||= (this.writers.get(idOf(object)) ?? key) !== key
    this.writers.set(idOf(object), key)
    this.writingKeys.add(key)
    for (const name of after?.metadata.finalizers ?? [])
      if (!before?.metadata.finalizers?.includes(name) && !BUILT_IN_FINALIZER.test(name))
        this.finalizers.add(name)
    if (before === null) this.creators.set(uidOf(object), { loop: reconcile.loop, key: reconcile.key })
    if (!isDeletion || !this.hasLiveOwners(object)) return
    const hasFailed = reconcile.reads.some(({ answer }) => isRecord(answer) && answer._tag === 'Left')
    const isReplaceable = this.creators.has(uidOf(object)) && !HOLDS_DATA.has(object.kind)
    const isSuspect =
      object.kind === 'PersistentVolumeClaim' ||
      (!isReplaceable && (hasFailed || this.wasStale(reconcile, object)))
    this.deletions.push({ object, isSuspect })
  }

  private hasLiveOwners({ metadata }: Manifest): boolean {
    const live = this.simulation.outside.manifests().filter((one) => !one.metadata.deletionTimestamp)
    return (metadata.ownerReferences ?? []).every(({ uid }) => live.some((one) => one.metadata.uid === uid))
  }

  /** By the state just before the deletion. */
  private wasStale(reconcile: Reconcile, deleted: Manifest): boolean {
    const reads = reconcile.reads.filter(({ read }) => 'kind' in read && read.kind.kind !== deleted.kind)
    return describeSight({ ...reconcile, reads }, this.simulation.outside).stale
  }
}

const uidOf = ({ metadata }: Manifest): string => metadata.uid ?? ''

/** The maps, sets, lists and records in a model's state: the state itself, and its members. */
function sizesIn(state: unknown, name: string, depth = 0): [string, number][] {
  if (typeof state !== 'object' || state === null) return []
  if ('size' in state && typeof state.size === 'number' && Symbol.iterator in state)
    return [[name, state.size]]
  if (Array.isArray(state)) return [[name, state.length]]
  const members = Object.entries(state)
  const inner = depth > 0 ? [] : members.flatMap(([member, value]) => sizesIn(value, `${name}.${member}`, 1))
  return [[name, members.length], ...inner]
}
