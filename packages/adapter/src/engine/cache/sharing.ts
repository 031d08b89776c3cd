import type { Kind, Namespaces } from '@purekube/core'
import type { KindUse } from '../loop.js'
import { needsOnlyMetadata } from './metadata-only.js'

/** An entry of some controller's `uses`. */
export interface Need extends KindUse {
  /** The id of the controller's loop. */
  readonly loop: string
  /** Its own, or else those of the process. `undefined` is all of them. */
  readonly namespaces?: Namespaces
  /** The controller is `for` this kind. */
  readonly givesKeys: boolean
}

/** One controller's reading of one kind, through however many entries. */
type Reading = Pick<Need, 'loop' | 'kind'>

/** A kind that an informer decodes. Without `namespaces` it is kept for every object of the watch. */
export interface Kept {
  readonly kind: Kind
  readonly namespaces?: readonly string[]
}

/** A watch, and what is kept of it. The first kind is kept for every object. */
export interface Sharing {
  readonly namespace: string | undefined
  readonly metadataOnly: boolean
  readonly kept: readonly Kept[]
}

const isFixed = (need: Need): need is Need & { readonly namespaces: readonly string[] } =>
  typeof need.namespaces === 'object'

const kindsOf = (needs: readonly Need[]): Kind[] => [...new Set(needs.map(({ kind }) => kind))]

/**
 * The widest watch that can serve a reading in a namespace, among needs that differ only in namespaces and codecs.
 * No need makes a watch fetch or keep anything for the objects outside its namespaces.
 *
 * The answer does not depend on who subscribes first, on where generators are at present, or on which entry asks.
 * So a reading never moves to another informer, which could be behind the first.
 */
export function sharingFor(needs: readonly Need[], reading: Reading, namespace: string | undefined): Sharing {
  const entriesOf = ({ loop, kind }: Reading): Need[] =>
    needs.filter((need) => need.loop === loop && need.kind === kind)
  const metadataWillDo = (one: Reading, where: string | undefined): boolean =>
    entriesOf(one)
      .filter((need) => where === undefined || !isFixed(need) || need.namespaces.includes(where))
      .every(needsOnlyMetadata)
  const watchFor = (members: readonly Need[], where: string | undefined): Sharing => ({
    namespace: where,
    metadataOnly: members.every((need) => metadataWillDo(need, where)),
    kept: kindsOf(members).map((kind) => ({ kind })),
  })

  const everywhere = watchFor(
    needs.filter((need) => need.namespaces === undefined),
    undefined,
  )
  const guests = needs.filter((need) => !everywhere.metadataOnly || metadataWillDo(need, undefined))
  const clusterWide = withGuests(everywhere, guests)
  if (namespace === undefined) return clusterWide

  const serves = ({ metadataOnly, kept }: Sharing, one: Reading): boolean =>
    kept.some(({ kind, namespaces }) => kind === one.kind && (namespaces?.includes(namespace) ?? true)) &&
    (!metadataOnly || metadataWillDo(one, namespace))
  if (serves(clusterWide, reading)) return clusterWide

  const rest = needs.filter((need) => !serves(clusterWide, need))
  const local = watchFor(
    rest.filter((need) => isFixed(need) && need.namespaces.includes(namespace)),
    namespace,
  )
  if (serves(local, reading)) return local

  // Only the kinds that one controller has under the same generators come and go together.
  const generatorsOf = (one: Reading): Set<unknown> =>
    new Set(entriesOf(one).flatMap((need) => (isFixed(need) ? [] : [need.namespaces])))
  const own = generatorsOf(reading)
  const movesAlong = (need: Need): boolean => {
    const generators = generatorsOf(need)
    return generators.size === own.size && [...own].every((generator) => generators.has(generator))
  }
  return watchFor(
    rest.filter((need) => need.loop === reading.loop && !serves(local, need) && movesAlong(need)),
    namespace,
  )
}

/** A generator's kind is no guest, since a namespace that it gains could be filled in only by listing all anew. */
function withGuests(watch: Sharing, needs: readonly Need[]): Sharing {
  if (watch.kept.length === 0) return watch
  const guests = needs.filter(isFixed).filter((need) => watch.kept.every(({ kind }) => kind !== need.kind))
  const kept = kindsOf(guests).map((kind) => ({
    kind,
    namespaces: guests.flatMap((need) => (need.kind === kind ? need.namespaces : [])),
  }))
  return { ...watch, kept: [...watch.kept, ...kept] }
}
