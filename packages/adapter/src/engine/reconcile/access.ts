import type { Kind, Namespaces, Observation, System, Target, Verb } from '@purekube/core'
import type { Cache, Subscription } from '../cache/cache.js'
import { Topics, wakeAll, type Reader } from '../cache/dependencies.js'
import type { Informer } from '../cache/informer.js'
import { Span, type Location } from '../cache/span.js'
import { kindUses, type KindUse, type Loop } from '../loop.js'
import { NOT_SYNCED, Refusal } from './interruptions.js'

export type NamespaceFinder = () => Observation<readonly string[]>

/** One entry of `uses`, with the namespaces that it covers at present. */
interface Coverage {
  readonly use: KindUse
  readonly wanted: Namespaces | undefined
  /** `undefined` stands for all namespaces. */
  readonly namespaces: Map<string | undefined, Subscription>
  known: boolean
}

/** What a read is answered from: the cache in `watch`, or if it is fresh the servers of `locations`. */
export interface Source {
  readonly watch: Informer | Span
  readonly locations: readonly Location[]
}

/** An entry's own namespaces, or else those of the process. `undefined` is all of them. */
export const namespacesOf = (
  use: KindUse,
  fallback: readonly string[] | undefined,
): Namespaces | undefined => (use.kind.scope === 'Cluster' ? undefined : (use.namespaces ?? fallback))

/** What one controller may read and write. It keeps that watched, and refuses the rest. */
export class Access {
  private readonly byKind = new Map<Kind, Coverage[]>()
  private readonly coverages: readonly Coverage[]
  private readonly spans = new Map<Kind, Span>()
  private readonly topics = new Topics()

  constructor(
    readonly loop: Loop,
    private readonly cache: Cache,
    fallback: readonly string[] | undefined,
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

  /** The informer of a namespace of a kind, or of all of them, if the controller has that watched. */
  informer(kind: Kind, namespace: string | undefined): Informer | undefined {
    const coverage = this.byKind.get(kind)?.find((one) => informerIn(one, namespace))
    return coverage && informerIn(coverage, namespace)
  }

  /** Everything of a kind that is watched for this controller, synced or not. */
  watched(kind: Kind): Location[] {
    const all = new Map(this.byKind.get(kind)?.flatMap((one) => [...one.namespaces]))
    const locations = [...all].map(([namespace, { informer }]) => ({ informer, namespace }))
    return all.has(undefined) ? locations.filter(({ namespace }) => namespace === undefined) : locations
  }

  /** Where to read a namespace of a kind, or all that are watched. Throws unless that is allowed and synced. */
  locate(kind: Kind, namespace: string | undefined, reader: Reader): Source {
    const entries = this.byKind.get(kind)
    if (entries === undefined)
      throw new Refusal(
        `${this.loop.id} read ${kind.kind}, which is outside its uses: add reads(${kind.kind})`,
      )
    const informer = this.informer(kind, namespace)
    if (informer === undefined) {
      this.topics.subscribe(reader, 'moved')
      if (!entries.every((one) => one.known)) throw NOT_SYNCED
      if (namespace !== undefined) {
        const fix = `add reads(${kind.kind}, { namespaces: ['${namespace}'] })`
        throw new Refusal(
          `${this.loop.id} read ${kind.kind} in namespace ${namespace}, which is outside its uses: ${fix}`,
        )
      }
    }
    const watch = informer ?? this.spanOf(kind)
    if (watch.synced)
      return { watch, locations: watch instanceof Span ? watch.locations : [{ informer: watch, namespace }] }
    watch.wakeAfterList(reader)
    throw NOT_SYNCED
  }

  /** The kind under which an action is allowed. Throws if there is none. */
  permit(verb: Verb, target: Target, reader: Reader): Kind {
    const allowing = this.coverages.filter(
      ({ use: { kind, verbs, names } }) =>
        kind.kind === target.kind &&
        kind.apiVersion === target.apiVersion &&
        kind.cluster === target.cluster &&
        verbs.includes(verb) &&
        (names?.includes(target.name) ?? true),
    )
    const kind = allowing.find((one) => informerIn(one, target.namespace))?.use.kind
    if (kind?.scope === 'Namespaced' && !target.namespace)
      throw new Refusal(`${verb} of ${target.kind} ${target.name} needs a namespace`)
    if (kind) return kind
    this.topics.subscribe(reader, 'moved')
    if (!allowing.every((one) => one.known)) throw NOT_SYNCED
    const where = allowing.length > 0 ? `, { namespaces: ['${target.namespace}'] }` : ''
    const fix = `add writes(${target.kind}, ['${verb}']${where})`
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

  private spanOf(kind: Kind): Span {
    const span = this.spans.get(kind) ?? new Span(kind, this.watched(kind))
    this.spans.set(kind, span)
    return span
  }

  private cover(coverage: Coverage, wanted: readonly (string | undefined)[]): boolean {
    const { namespaces, use, known } = coverage
    const keep = new Set(wanted)
    const added = [...keep].filter((namespace) => !namespaces.has(namespace))
    const dropped = [...namespaces].filter(([namespace]) => !keep.has(namespace))
    coverage.known = true
    if (added.length > 0 || dropped.length > 0) {
      this.spans.get(use.kind)?.close()
      this.spans.delete(use.kind)
    }
    for (const namespace of added) namespaces.set(namespace, this.cache.subscribe(use.kind, namespace))
    for (const [namespace, { release }] of dropped) {
      namespaces.delete(namespace)
      release()
    }
    return !known || added.length > 0 || dropped.length > 0
  }
}

const informerIn = ({ namespaces }: Coverage, namespace: string | undefined): Informer | undefined =>
  (namespaces.get(undefined) ?? namespaces.get(namespace))?.informer
