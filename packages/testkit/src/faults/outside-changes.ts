import { kindUses, writesStatus } from '@purekube/adapter/internal/config'
import { diff, type JsonObject, type Manifest } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import * as fc from 'fast-check'
import { keepImmutable } from '../arbitraries/immutable.js'
import type { TypeInfo } from '../embedded/cluster.js'
import type { Chance, Scenario } from '../scenario/scenario.js'
import { seededRandom } from '../simulation/random.js'
import type { Simulation } from '../simulation/simulation.js'
import type { Fault } from './schedule.js'

/** A change by someone else, with its choices made. It can be made again in another simulation. */
export type OutsideChange = (simulation: Simulation) => void

export const nth = <T>(items: readonly T[], pick: number): T | undefined => items[pick % items.length]

const sample = <T>(arbitrary: fc.Arbitrary<T>, seed: number): T =>
  fc.sample(arbitrary, { seed, numRuns: 1, unbiased: true })[0] as T

function chanceFrom(seed: number): Chance {
  const random = seededRandom(seed)
  return {
    pick: (items) => items[Math.floor(random() * items.length)],
    draw: (arbitrary) => sample(arbitrary, Math.floor(random() * 2 ** 31)),
  }
}

const SOMEONE = 'someone'

// What a change does to a terminating object depends on timing, so a run without faults could not repeat it.
const isLive = (object: Manifest | undefined): boolean => object?.metadata.deletionTimestamp === undefined

/** Turns the outside changes of a schedule into definite ones, as the cluster stands when each is due. */
export class OutsideChanges {
  private readonly beforeEdits: Manifest[] = []

  constructor(
    private readonly simulation: Simulation,
    private readonly scenario: Scenario,
  ) {}

  choose(fault: Fault): OutsideChange | undefined {
    switch (fault.type) {
      case 'change': {
        const [name, change] = nth(Object.entries(this.scenario.changes ?? {}), fault.pick) ?? []
        if (name === undefined || change === undefined) return undefined
        return (simulation) => {
          if (!simulation.act(name, (cluster) => change(cluster, chanceFrom(fault.seed))))
            simulation.note(name, 'stores nothing')
        }
      }
      case 'edit': {
        const model = nth(this.editable(sample(this.scenario.world, fault.seed).objects), fault.pick)
        const current = model && find(this.simulation, model)
        if (current) this.beforeEdits.push(current)
        return this.edit(model)
      }
      case 'revert':
        return this.edit(this.beforeEdits.pop())
      case 'deletion':
      case 'recreation': {
        const victim = nth(this.editable(this.simulation.outside.manifests()).filter(isLive), fault.pick)
        return victim && ((simulation) => remove(simulation, victim, fault.type === 'recreation'))
      }
      default:
        return undefined
    }
  }

  private edit(model: Manifest | undefined): OutsideChange | undefined {
    return model && isLive(find(this.simulation, model))
      ? (simulation) => makeLike(simulation, model)
      : undefined
  }

  private editable(objects: readonly Manifest[]): Manifest[] {
    const { editable } = this.scenario
    return objects.filter(({ apiVersion, kind }) =>
      editable
        ? editable.some((one) => one.apiVersion === apiVersion && one.kind === kind)
        : kind !== 'Event',
    )
  }
}

const typeOf = ({ outside }: Simulation, { apiVersion, kind }: Manifest): TypeInfo | undefined =>
  outside.store.typeOf(apiVersion, kind)

function find(simulation: Simulation, like: Manifest): Manifest | undefined {
  const type = typeOf(simulation, like)
  return type && simulation.outside.find(type, like.metadata)
}

/** An object as others write it: without the status that the controller writes, or what the server assigns. */
function asWrittenByOthers({ loops }: Simulation, { metadata, status, ...content }: Manifest): Manifest {
  const { name, namespace, labels, annotations, ownerReferences } = metadata
  const statusIsOurs = kindUses(loops).some((use) => use.kind.kind === content.kind && writesStatus(use))
  const theirs = {
    ...content,
    metadata: { name, namespace, labels, annotations, ownerReferences },
  } as Manifest
  // On another object, or at another time, such a status would speak of a generation that never was.
  const namesGeneration = isRecord(status) && 'observedGeneration' in status
  return statusIsOurs || namesGeneration ? theirs : { ...theirs, status }
}

/** Nobody can change an immutable field, so an edit that tried to would be lost whole. */
const editOf = (simulation: Simulation, current: Manifest, wanted: Manifest): Manifest =>
  kindUses(simulation.loops)
    .filter(({ kind }) => kind.apiVersion === wanted.apiVersion && kind.kind === wanted.kind)
    .reduce((edit, { kind }) => keepImmutable(kind, edit, asWrittenByOthers(simulation, current)), wanted)

function makeLike(simulation: Simulation, model: Manifest): void {
  const [type, current] = [typeOf(simulation, model), find(simulation, model)]
  const wanted = asWrittenByOthers(simulation, model)
  simulation.act(SOMEONE, (cluster) => {
    if (type === undefined || current === undefined) return cluster.create(wanted)
    const content = ({ metadata, ...rest }: Manifest): JsonObject => ({
      ...rest,
      metadata: { labels: metadata.labels },
    })
    const { status, ...rest } = (diff<object>(
      content(asWrittenByOthers(simulation, current)),
      content(editOf(simulation, current, wanted)),
    ) ?? {}) as JsonObject
    cluster.patch(type, current.metadata, rest)
    return status === undefined || cluster.patchStatus(type, current.metadata, status as JsonObject | null)
  })
}

function remove(simulation: Simulation, victim: Manifest, recreate: boolean): void {
  const type = typeOf(simulation, victim)
  if (type) simulation.act(SOMEONE, (cluster) => cluster.remove(type, victim.metadata))
  if (!recreate) return
  // Finalizers may hold the name for a while.
  const createOnceFree = (): boolean => {
    const holder = find(simulation, victim)
    if (holder === undefined)
      simulation.act(SOMEONE, (cluster) => cluster.create(asWrittenByOthers(simulation, victim)))
    return isLive(holder)
  }
  if (!createOnceFree()) simulation.deferred.add(createOnceFree)
}
