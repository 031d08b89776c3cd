import type { Kind, Manifest, Namespaces, Observation, System, Target, Verb } from '@purekube/core'
import { formatKey } from '@purekube/core'
import type { Cache, Subscription } from '../cache/cache.js'
import { Topics, wakeAll, type Reader } from '../cache/dependencies.js'
import type { Informer } from '../cache/informer.js'
import { Span } from '../cache/span.js'
import { isNarrowed, selectionOf } from '../cache/selection.js'
import { kindUses, type KindUse, type Loop } from '../loop.js'
import type { Reconcile } from '../ports/reports.js'
import type { Shard } from '../ports/turns.js'
import { describeEntry, missesLabels } from './check-selection.js'
import { NOT_SYNCED, Refusal } from './interruptions.js'

export type NamespaceFinder = () => Observation<readonly string[]>

/** One entry of `uses`, with the namespaces that it covers at present. */
interface Coverage {
  readonly use: KindUse
  readonly wanted: Namespaces | undefined
  /** `undefined` stands for all namespaces. Each has one subscription, or one for each of `watchNames`. */
  readonly namespaces: Map<string | undefined, readonly Subscription[]>
  known: boolean
}

/** Where a read goes: a source, and the namespace to take from it. */
export interface Location {
  readonly source: Subscription
  readonly namespace: string | undefined
}

/** What a read is answered from: the cache in `watches`, or if it is fresh the servers of `locations`. */
export interface Located {
  readonly watches: readonly (Informer | Span)[]
  readonly locations: readonly Location[]
}

/** An entry that covers some object, and its source for that. */
export interface Outlook {
  readonly use: KindUse
  readonly source: Subscription
}

/** An entry's own namespaces, or else those of the process. `undefined` is all of them. */
export const namespacesOf = (
  use: KindUse,
  fallback: readonly string[] | undefined,
): Namespaces | undefined => (use.kind.scope === 'Cluster' ? undefined : (use.namespaces ?? fallback))

/** What one controller may read and write. It keeps that watched, and refuses the rest. */
export class Access {
  /** Hears that the keys now come from other informers. */
  onWidened: ((reconcile?: Reconcile) => void) | undefined
  private readonly byKind = new Map<Kind, Coverage[]>()
  private readonly coverages: readonly Coverage[]
  private readonly spans = new Map<Kind, Located & { readonly watches: readonly [Span] }>()
  private readonly topics = new Topics()
  /** Whether the controller has read nothing of its own kind but each key's object. */
  private keepsToShard = true

  constructor(
    readonly loop: Loop,
    private readonly cache: Cache,
    fallback: readonly string[] | undefined,
    readonly shard?: Shard,
  ) {
    this.coverages = kindUses([loop]).map((use) => ({
      use,
      wanted: namespacesOf(use, fallback),
      namespaces: new Map(),
      known: false,
    }))
    for (const one of this.coverages)
      this.byKind.set(one.use.kind, [...(this.byKind.get(one.use.kind) ?? []), one])
  }

  /** Starts the watches whose namespaces are fixed, and returns the finders of the others. */
  open(): NamespaceFinder[] {
    const finders = new Set<NamespaceFinder>()
    for (const one of this.coverages) {
      if (typeof one.wanted === 'function') finders.add(one.wanted)
      else this.cover(one, one.wanted ?? [undefined])
    }
    return [...finders]
  }

  /** Moves the watches to the namespaces that a finder has found, and says whether any moved. */
  follow(finder: NamespaceFinder, found: readonly string[]): boolean {
    const moved = this.coverages.filter(
      (one) => one.wanted === finder && this.cover(one, found.filter(Boolean)),
    )
    if (moved.length > 0)
      wakeAll(this.topics.collect(new Set(), 'moved'), {
        cause: 'the watched namespaces changed',
        urgent: false,
      })
    return moved.length > 0
  }

  /** Whether every entry knows its namespaces. */
  get settled(): boolean {
    return this.coverages.every((one) => one.known)
  }

  /**
   * Watches the other shards' objects of the controller's own kind too, from now on. A shard decides which keys
   * run, and never what a read finds. Everyone who has read from the narrower watches is woken.
   */
  widen(reconcile?: Reconcile): void {
    this.keepsToShard = false
    const narrow: Subscription[] = []
    for (const { use, namespaces } of this.coverages) {
      for (const [namespace, sources] of namespaces) {
        if (!sources.some(({ sharded }) => sharded)) continue
        const whole = this.subscribe(use, namespace)
        // One that another controller has started may be behind this one's writes.
        for (const { informer } of whole) if (informer?.synced) informer.resync()
        namespaces.set(namespace, whole)
        this.closeSpan(use.kind)
        narrow.push(...sources)
      }
    }
    for (const { release } of narrow) release()
    this.onWidened?.(reconcile)
  }

  /** Whether an object of a kind can be out of the controller's sight, by its labels, its fields or its version. */
  selective(kind: Kind): boolean {
    return this.byKind.get(kind)?.some(({ use }) => use.optional || isNarrowed(selectionOf(use))) ?? false
  }

  /** Where an object of a kind would come from, if the controller has its namespace and name covered. */
  source(kind: Kind, namespace: string | undefined, name: string): Subscription | undefined {
    return this.sources(kind, namespace)?.find((one) => isFor(one, name))
  }

  /** Every way in which the controller could see an object. Two kinds for one resource may select differently. */
  outlooks(target: Target): Outlook[] {
    const outlooks: Outlook[] = []
    for (const one of this.coverages) {
      if (!isOf(one.use.kind, target)) continue
      const source = sourcesIn(one, target.namespace)?.find((each) => isFor(each, target.name))
      if (source) outlooks.push({ use: one.use, source })
    }
    return outlooks
  }

  /** Everything of a kind that is watched for this controller, synced or not. */
  watched(kind: Kind): Location[] {
    const all = new Map(this.byKind.get(kind)?.flatMap((one) => [...one.namespaces]))
    return [...all]
      .filter(([namespace]) => namespace === undefined || !all.has(undefined))
      .flatMap(([namespace, sources]) => sources.map((source) => ({ source, namespace })))
  }

  /** Where to read a name, a namespace or all that is watched of a kind. Throws unless that is allowed and synced. */
  locate(kind: Kind, namespace: string | undefined, reader: Reader, name?: string): Located {
    const entries = this.byKind.get(kind)
    if (entries === undefined) {
      const hasTwin = this.coverages.some(({ use }) => isOf(use.kind, kind))
      const twin = `; its entry for ${kind.kind} has another kind value, and each call of kind() or only() makes a new one`
      throw new Refusal(
        `${this.loop.id} read ${kind.kind}, which is outside its uses: add reads(${kind.kind})${hasTwin ? twin : ''}`,
      )
    }
    const sources = this.sources(kind, namespace)
    if (sources === undefined) {
      this.topics.subscribe(reader, 'moved')
      if (!entries.every((one) => one.known)) throw NOT_SYNCED
      if (namespace !== undefined) {
        const fix = `add reads(${kind.kind}, { namespaces: ['${namespace}'] })`
        throw new Refusal(
          `${this.loop.id} read ${kind.kind} in namespace ${namespace}, which is outside its uses: ${fix}`,
        )
      }
    }
    const located = sources ? locatedIn(sources, namespace, name) : this.spanOf(kind)
    const pending = located.watches.find(({ synced }) => !synced)
    if (pending === undefined) return located
    pending.wakeAfterList(reader)
    throw NOT_SYNCED
  }

  /** The kind under which an action is allowed, given the object if it makes one. Throws if there is none. */
  permit(verb: Verb, target: Target, reader: Reader, made?: Manifest): Kind {
    const allowing = this.coverages.filter(
      ({ use: { kind, verbs, names, watchNames } }) =>
        isOf(kind, target) &&
        verbs.includes(verb) &&
        (names?.includes(target.name) ?? true) &&
        (watchNames?.includes(target.name) ?? true),
    )
    const covering = allowing.filter((one) => sourcesIn(one, target.namespace)).map(({ use }) => use)
    if (made && covering[0] && covering.every((use) => missesLabels(use, made))) {
      throw new Refusal(
        `${this.loop.id} planned to create ${target.kind} ${formatKey(target)}, which it would never see: ` +
          `give it labels that meet the selection ${describeEntry(covering[0])}`,
      )
    }
    const kind = covering[0]?.kind
    if (kind?.scope === 'Namespaced' && !target.namespace)
      throw new Refusal(`${verb} of ${target.kind} ${target.name} needs a namespace`)
    if (kind) return kind
    this.topics.subscribe(reader, 'moved')
    if (!allowing.every((one) => one.known)) throw NOT_SYNCED
    const where = allowing.length > 0 ? `, { namespaces: ['${target.namespace}'] }` : ''
    const unnamed = this.coverages.some(
      ({ use }) => isOf(use.kind, target) && use.watchNames?.includes(target.name) === false,
    )
    const fix = unnamed && !where ? 'add it to watchNames' : `add writes(${target.kind}, ['${verb}']${where})`
    throw new Refusal(
      `${this.loop.id} planned ${verb} of ${target.kind} ${target.name}, which is outside its uses: ${fix}`,
    )
  }

  /** The outside system of a name. Throws if the controller does not declare it. */
  system(name: string): System {
    for (const use of this.loop.uses) if (use.type === 'system' && use.system.name === name) return use.system
    throw new Refusal(
      `${this.loop.id} used the system ${name}, which is outside its uses: add talksTo() for it`,
    )
  }

  private spanOf(kind: Kind): Located {
    let span = this.spans.get(kind)
    if (span === undefined) {
      const locations = this.watched(kind)
      const cached = locations.flatMap(({ source: { informer }, namespace }) =>
        informer ? [{ informer, namespace }] : [],
      )
      span = { locations, watches: [new Span(kind, cached)] }
      this.spans.set(kind, span)
    }
    return span
  }

  private closeSpan(kind: Kind): void {
    this.spans.get(kind)?.watches[0].close()
    this.spans.delete(kind)
  }

  private sources(kind: Kind, namespace: string | undefined): readonly Subscription[] | undefined {
    const coverage = this.byKind.get(kind)?.find((one) => sourcesIn(one, namespace))
    return coverage && sourcesIn(coverage, namespace)
  }

  private subscribe(use: KindUse, namespace: string | undefined): Subscription[] {
    const shard =
      this.keepsToShard && use.kind === this.loop.definition.for ? this.shard?.selector : undefined
    const names = use.watchNames ? [...new Set(use.watchNames)] : [undefined]
    return names.map((name) => this.cache.subscribe(this.loop.id, use, { namespace, name, shard }))
  }

  /** A running informer that an entry joins may be behind what this controller has written through another. */
  private catchUp(
    { use: { kind }, wanted }: Coverage,
    namespace: string | undefined,
    source: Subscription,
  ): void {
    const mayHaveWritten = (other: Coverage): boolean =>
      isOf(other.use.kind, kind) &&
      other.use.verbs.some((verb) => verb !== 'event') &&
      other.wanted !== wanted &&
      (sourcesIn(other, namespace)?.every(({ informer }) => informer !== source.informer) ??
        typeof other.wanted === 'function')
    if (source.joined && this.coverages.some(mayHaveWritten)) source.informer?.resync()
  }

  private cover(coverage: Coverage, wanted: readonly (string | undefined)[]): boolean {
    const { namespaces, use, known } = coverage
    const keep = new Set(wanted)
    const added = [...keep].filter((namespace) => !namespaces.has(namespace))
    const dropped = [...namespaces].filter(([namespace]) => !keep.has(namespace))
    coverage.known = true
    if (added.length > 0 || dropped.length > 0) this.closeSpan(use.kind)
    for (const namespace of added) {
      const sources = this.subscribe(use, namespace)
      namespaces.set(namespace, sources)
      if (typeof coverage.wanted === 'function')
        for (const source of sources) this.catchUp(coverage, namespace, source)
    }
    for (const [namespace, sources] of dropped) {
      namespaces.delete(namespace)
      for (const { release } of sources) release()
    }
    return !known || added.length > 0 || dropped.length > 0
  }
}

const sourcesIn = (
  { namespaces }: Coverage,
  namespace: string | undefined,
): readonly Subscription[] | undefined => namespaces.get(undefined) ?? namespaces.get(namespace)

function locatedIn(
  all: readonly Subscription[],
  namespace: string | undefined,
  name: string | undefined,
): Located {
  const sources = name === undefined ? all : all.filter((source) => isFor(source, name))
  return {
    watches: sources.map(({ informer }) => informer).filter((informer) => informer !== undefined),
    locations: sources.map((source) => ({ source, namespace })),
  }
}

const isFor = (source: Subscription, name: string): boolean =>
  source.name === undefined || source.name === name

const isOf = (kind: Kind, target: Pick<Target, 'apiVersion' | 'kind' | 'cluster'>): boolean =>
  kind.kind === target.kind && kind.apiVersion === target.apiVersion && kind.cluster === target.cluster
