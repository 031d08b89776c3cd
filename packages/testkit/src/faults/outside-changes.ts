import { kindUses } from '@purekube/adapter/internal/config'
import { diff, type JsonObject, type Manifest } from '@purekube/core'
import * as fc from 'fast-check'
import { keepImmutable } from '../arbitraries/immutable.js'
import type { TypeInfo } from '../embedded/cluster.js'
import { copyField, idOf, type Path } from '../scenario/fields.js'
import { asWrittenByOthers, editableContent, isEditable, isOf, isPrimary } from '../scenario/roles.js'
import type { Chance, Scenario } from '../scenario/scenario.js'
import { seededRandom } from '../simulation/random.js'
import type { Simulation } from '../simulation/simulation.js'
import type { Change } from './schedule.js'

/** A change by someone else, with its choices made. It can be made again in another simulation. */
export type OutsideChange = (simulation: Simulation) => void

export interface Chosen {
  readonly make: OutsideChange
  /** Equal for changes that do the same. */
  readonly id: string
  /** What it acts on. Nobody knows that of a scenario's own change. */
  readonly objects?: readonly Manifest[]
}

export const nth = <T>(items: readonly T[], pick: number): T | undefined => items[pick % items.length]

export const sample = <T>(arbitrary: fc.Arbitrary<T>, seed: number): T =>
  fc.sample(arbitrary, { seed, numRuns: 1, unbiased: true })[0] as T

function chanceFrom(seed: number): Chance {
  const random = seededRandom(seed)
  return {
    pick: (items) => items[Math.floor(random() * items.length)],
    draw: (arbitrary) => sample(arbitrary, Math.floor(random() * 2 ** 31)),
  }
}

export const SOMEONE = 'someone'

// What a change does to a terminating object depends on timing, so a run without faults could not repeat it.
export const isLive = (object: Manifest | undefined): boolean =>
  object?.metadata.deletionTimestamp === undefined

/** Turns the outside changes of a schedule into definite ones, as the cluster stands when each is due. */
export class OutsideChanges {
  private readonly beforeEdits: Manifest[] = []

  constructor(
    private readonly simulation: Simulation,
    private readonly scenario: Scenario,
  ) {}

  choose(change: Change): Chosen | undefined {
    const { simulation } = this
    switch (change.type) {
      case 'change': {
        const [name, act] = nth(Object.entries(this.scenario.changes ?? {}), change.pick) ?? []
        if (name === undefined || act === undefined) return undefined
        const make: OutsideChange = (simulation) => {
          if (!simulation.act(name, (cluster) => act(cluster, chanceFrom(change.seed))))
            simulation.note(name, 'changes no object in the cluster')
        }
        return { make, id: `${name} ${change.seed}` }
      }
      case 'edit': {
        const current = find(simulation, change.object)
        if (current) this.beforeEdits.push(current)
        return this.edit(change.object, change.fields)
      }
      case 'revert':
        return this.edit(this.beforeEdits.pop())
      case 'deletion':
      case 'recreation': {
        const victim = change.target ? find(simulation, change.target) : nth(this.victims(), change.pick)
        return victim && isLive(victim) ? this.removal([victim], change.type === 'recreation') : undefined
      }
      case 'crd':
        return this.toggleCrd(change.pick)
      case 'teardown':
        return this.removal(this.victims().filter((object) => isPrimary(simulation.loops, object)))
    }
  }

  private edit(model: Manifest | undefined, fields?: readonly Path[]): Chosen | undefined {
    if (model === undefined || !isLive(find(this.simulation, model))) return undefined
    const id = JSON.stringify([asWrittenByOthers(this.simulation.loops, model), fields])
    return { make: (simulation) => makeLike(simulation, model, fields), id, objects: [model] }
  }

  private removal(objects: readonly Manifest[], recreate = false): Chosen {
    const id = recreate
      ? `recreate ${JSON.stringify(objects.map((object) => asWrittenByOthers(this.simulation.loops, object)))}`
      : `delete ${objects.map(idOf).join()}`
    return {
      make: (simulation) => objects.forEach((object) => remove(simulation, object, recreate)),
      id,
      objects,
    }
  }

  private toggleCrd(pick: number): Chosen | undefined {
    const { loops, outside } = this.simulation
    const kind = nth(
      kindUses(loops).filter(({ optional }) => optional),
      pick,
    )?.kind
    // A real CRD stays until the finalizers of its objects are done.
    if (!kind || outside.manifests(kind).some(({ metadata }) => metadata.finalizers?.length)) return undefined
    const served = !outside.store.serves(outside.asServed(kind))
    return { make: (simulation) => simulation.setServed(kind, served), id: `serve ${kind.kind} ${served}` }
  }

  private victims(): Manifest[] {
    return this.simulation.outside
      .manifests()
      .filter((object) => isEditable(this.scenario, object) && isLive(object))
  }
}

const typeOf = ({ outside }: Simulation, { apiVersion, kind }: Manifest): TypeInfo | undefined =>
  outside.store.typeOf(apiVersion, kind)

export function find(simulation: Simulation, like: Manifest): Manifest | undefined {
  const type = typeOf(simulation, like)
  return type && simulation.outside.find(type, like.metadata)
}

function makeLike(simulation: Simulation, model: Manifest, fields: readonly Path[] | undefined): void {
  const { loops } = simulation
  const [type, found] = [typeOf(simulation, model), find(simulation, model)]
  simulation.act(SOMEONE, (cluster) => {
    const whole = asWrittenByOthers(loops, model)
    if (type === undefined || found === undefined) return cluster.create(whole)
    const current = asWrittenByOthers(loops, found)
    const wanted = fields?.reduce((edit, path) => copyField(edit, whole, path), current) ?? whole
    // Nobody can change an immutable field, so an edit that tried to would be lost whole.
    const allowed = kindUses(loops)
      .filter(({ kind }) => isOf(kind, wanted))
      .reduce((edit, { kind }) => keepImmutable(kind, edit, current), wanted)
    const patch = diff<object>(editableContent(loops, current), editableContent(loops, allowed))
    const { status, ...rest } = (patch ?? {}) as JsonObject
    cluster.patch(type, current.metadata, rest)
    return status === undefined || cluster.patchStatus(type, current.metadata, status as JsonObject | null)
  })
}

export function remove(simulation: Simulation, victim: Manifest, recreate = false, actor = SOMEONE): void {
  const type = typeOf(simulation, victim)
  if (type) simulation.act(actor, (cluster) => cluster.remove(type, victim.metadata))
  if (!recreate) return
  // Finalizers may hold the name for a while.
  const createOnceFree = (): boolean => {
    const holder = find(simulation, victim)
    if (holder === undefined)
      simulation.act(actor, (cluster) => cluster.create(asWrittenByOthers(simulation.loops, victim)))
    return isLive(holder)
  }
  if (!createOnceFree()) simulation.deferred.add(createOnceFree)
}
