import type { Kind, Namespaces, Observation, System, Target, Use, Verb } from '@purekube/core'
import type { Cache } from '../cache/cache.js'
import { Topics, wakeAll, type Reader } from '../cache/dependencies.js'
import type { Informer } from '../cache/informer.js'
import type { Loop } from '../loop.js'
import { NOT_SYNCED, Refusal } from './interruptions.js'

type KindUse = Extract<Use, { type: 'kind' }>
export type NamespaceFinder = () => Observation<readonly string[]>

/** One entry of `uses`, with the namespaces that it covers at present. */
interface Coverage {
  readonly use: KindUse
  readonly source: Namespaces | undefined
  /** How to stop watching each one. `undefined` stands for all namespaces. */
  readonly namespaces: Map<string | undefined, () => void>
  known: boolean
}

/** Where a read goes: an informer, and the namespace to take from it. */
export interface Source {
  readonly informer: Informer
  readonly namespace: string | undefined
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
  private readonly topics = new Topics()

  constructor(
    private readonly loop: Loop,
    private readonly cache: Cache,
    fallback: readonly string[] | undefined,
  ) {
    this.coverages = loop.uses
      .filter((use) => use.type === 'kind')
      .map((use) => ({ use, source: namespacesOf(use, fallback), namespaces: new Map(), known: false }))
    for (const one of this.coverages)
      this.byKind.set(one.use.kind, [...(this.byKind.get(one.use.kind) ?? []), one])
  }

  /** Starts the watches whose namespaces are fixed, and returns the finders of the others. */
  open(): NamespaceFinder[] {
    for (const one of this.coverages)
      if (typeof one.source !== 'function') this.cover(one, one.source ?? [undefined])
    return [
      ...new Set(this.coverages.map(({ source }) => source).filter((source) => typeof source === 'function')),
    ]
  }

  /** Moves the watches to the namespaces that a finder has found, and says whether any moved. */
  follow(finder: NamespaceFinder, found: readonly string[]): boolean {
    const moved = this.coverages.filter(
      (one) => one.source === finder && this.cover(one, found.filter(Boolean)),
    )
    if (moved.length > 0)
      wakeAll(this.topics.collect(new Set(), 'moved'), 'the watched namespaces changed', false)
    return moved.length > 0
  }

  /** Whether every entry knows its namespaces. */
  get settled(): boolean {
    return this.coverages.every((one) => one.known)
  }

  covers(kind: Kind, namespace: string | undefined): boolean {
    return this.byKind.get(kind)?.some((one) => reaches(one, namespace)) ?? false
  }

  /** Everything of a kind that is watched for this controller, synced or not. */
  watched(kind: Kind): Source[] {
    const namespaces = new Set(this.byKind.get(kind)?.flatMap((one) => [...one.namespaces.keys()]))
    return (namespaces.has(undefined) ? [undefined] : [...namespaces]).map((namespace) =>
      this.source(kind, namespace),
    )
  }

  /** Where to read a namespace of a kind, or all that are watched. Throws unless that is allowed and synced. */
  sources(kind: Kind, namespace: string | undefined, reader: Reader): Source[] {
    const entries = this.byKind.get(kind)
    if (entries === undefined)
      throw new Refusal(
        `${this.loop.id} read ${kind.kind}, which is outside its uses: add reads(${kind.kind})`,
      )
    const covered = this.covers(kind, namespace)
    if (!covered) {
      this.topics.subscribe(reader, 'moved')
      if (!entries.every((one) => one.known)) throw NOT_SYNCED
      if (namespace !== undefined) {
        const fix = `add reads(${kind.kind}, { namespaces: ['${namespace}'] })`
        throw new Refusal(
          `${this.loop.id} read ${kind.kind} in namespace ${namespace}, which is outside its uses: ${fix}`,
        )
      }
    }
    const sources = covered ? [this.source(kind, namespace)] : this.watched(kind)
    const pending = sources.find(({ informer }) => !informer.synced)
    if (pending === undefined) return sources
    pending.informer.wakeAfterList(reader)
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
    const kind = allowing.find((one) => reaches(one, target.namespace))?.use.kind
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

  private source(kind: Kind, namespace: string | undefined): Source {
    const informer = this.cache.informer(kind, namespace)
    if (informer === undefined) throw new Error(`${kind.kind} is covered but not watched`)
    return { informer, namespace }
  }

  private cover(coverage: Coverage, wanted: readonly (string | undefined)[]): boolean {
    const { namespaces, use, known } = coverage
    const keep = new Set(wanted)
    const added = [...keep].filter((namespace) => !namespaces.has(namespace))
    const dropped = [...namespaces].filter(([namespace]) => !keep.has(namespace))
    coverage.known = true
    for (const namespace of added) namespaces.set(namespace, this.cache.retain(use.kind, namespace))
    for (const [namespace, release] of dropped) {
      namespaces.delete(namespace)
      release()
    }
    return !known || added.length > 0 || dropped.length > 0
  }
}

const reaches = ({ namespaces }: Coverage, namespace: string | undefined): boolean =>
  namespaces.has(undefined) || namespaces.has(namespace)
