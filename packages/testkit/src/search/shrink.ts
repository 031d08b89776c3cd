import type { Manifest } from '@purekube/core'
import { received } from '../embedded/json.js'
import { mapObjects, UNTIL_IDLE, type Entry, type Episode, type Fault } from '../faults/schedule.js'
import { differingFields, idOf } from '../scenario/fields.js'
import { asWrittenByOthers, editableContent } from '../scenario/roles.js'
import type { Case } from '../trial.js'
import type { Drawn, Subject } from './subject.js'

/** Shrinking stops after this many runs. */
const MOST_RUNS = 1500

export function caseOf({ origin, folded = [], ...rest }: Drawn): Case {
  const { objects } = origin.value
  const kept = objects.filter((object) => !folded.some((one) => idOf(one) === idOf(object)))
  return { ...rest, world: { ...origin.value, objects: [...kept, ...folded] } }
}

/** The smallest case that still `fails`, and the position in {@link simpler} of each step toward it. */
export async function shrink(
  subject: Subject,
  start: Drawn,
  fails: (drawn: Drawn) => Promise<boolean>,
): Promise<{ drawn: Drawn; path: number[] }> {
  const path: number[] = []
  let [drawn, from, runs] = [start, 0, 0]
  while (runs < MOST_RUNS) {
    let [position, found] = [-1, false]
    for (const candidate of simpler(subject, drawn)) {
      if (++position < from) continue
      found = ++runs <= MOST_RUNS && (await fails(candidate))
      if (found) drawn = candidate
      if (found || runs > MOST_RUNS) break
    }
    if (!found && from === 0) break
    if (found) path.push(position)
    // What failed to help just now is tried again only at the end.
    from = found ? position : 0
  }
  return { drawn, path }
}

/** Cases that are one step simpler. They depend on the case alone, so a replay line outlives the bug. */
export function* simpler(subject: Subject, drawn: Drawn): Generator<Drawn> {
  const { episodes, origin, folded = [] } = drawn
  if (drawn.twist) yield { ...drawn, twist: undefined }
  if (drawn.namespaceDeletion !== undefined) yield { ...drawn, namespaceDeletion: undefined }
  for (let i = episodes.length - 1; i >= 0; i--) {
    if (episodes.length > 1) yield { ...drawn, episodes: episodes.toSpliced(i, 1) }
    if (i === 0 && (episodes[0]?.length ?? 0) > 1) yield { ...drawn, episodes: episodes.with(0, []) }
  }
  yield* eachEntry(drawn, () => [undefined])
  if (drawn.order !== 0) yield { ...drawn, order: 0 }
  yield* folding(subject, drawn)
  yield* eachEntry(drawn, ({ wait, fault }) => simplerFaults(fault).map((fault) => ({ wait, fault })))
  yield* narrowing(subject, drawn)
  for (const i of folded.keys()) yield { ...drawn, folded: folded.toSpliced(i, 1) }
  for (const [i, { metadata, ...rest }] of folded.entries()) {
    const { labels, ...plain } = metadata
    if (labels) yield { ...drawn, folded: folded.with(i, { ...rest, metadata: plain }) }
  }
  for (const smaller of subject.scenario.world.shrink(origin.value, origin.context))
    yield moveTo(drawn, smaller)
  yield* eachEntry(drawn, ({ wait, fault }) =>
    wait === 0 || wait === UNTIL_IDLE ? [] : [UNTIL_IDLE, 0].map((wait) => ({ wait, fault })),
  )
}

/** A smaller world may rename an object, and then the changes that aim at it must follow. */
function moveTo(drawn: Drawn, origin: Drawn['origin']): Drawn {
  const [before, after] = [drawn.origin.value.objects, origin.value.objects]
  const follow = (object: Manifest): Manifest => {
    const heir =
      before.length === after.length && after[before.findIndex((one) => idOf(one) === idOf(object))]
    return heir && heir.kind === object.kind
      ? { ...object, metadata: { ...object.metadata, name: heir.metadata.name } }
      : object
  }
  return { ...drawn, origin, episodes: mapObjects(drawn.episodes, follow) }
}

/** Replaces one entry at a time. `undefined` drops it. */
function* eachEntry(
  drawn: Drawn,
  others: (entry: Entry) => readonly (Entry | undefined)[],
): Generator<Drawn> {
  for (const [i, episode] of drawn.episodes.entries()) {
    for (const [j, entry] of episode.entries()) {
      for (const other of others(entry)) {
        const changed: Episode = other ? episode.with(j, other) : episode.toSpliced(j, 1)
        yield { ...drawn, episodes: drawn.episodes.with(i, changed) }
      }
    }
  }
}

function simplerFaults(fault: Fault): Fault[] {
  const simpler: Fault[] = []
  if (fault.type === 'recreation') simpler.push({ ...fault, type: 'deletion' })
  if (fault.type === 'crash' && fault.staysDown) simpler.push({ ...fault, staysDown: false })
  if (fault.type === 'lag' && fault.expires) simpler.push({ ...fault, expires: false })
  if (fault.type === 'jump') simpler.push({ ...fault, type: 'pause' })
  if ('seconds' in fault && fault.seconds > 1)
    simpler.push({ ...fault, seconds: Math.floor(fault.seconds / 4) })
  if ('skip' in fault)
    for (let skip = 0; skip < Math.min(fault.skip, 4); skip++) simpler.push({ ...fault, skip })
  if ((fault.type === 'deletion' || fault.type === 'recreation') && !fault.target)
    for (let pick = 0; pick < Math.min(fault.pick, 4); pick++) simpler.push({ ...fault, pick })
  return simpler
}

/** Moves an object's first edit into the world. */
function* folding({ loops }: Subject, drawn: Drawn): Generator<Drawn> {
  const seen = new Set<string>()
  for (const [i, episode] of drawn.episodes.entries()) {
    for (const [j, { fault }] of episode.entries()) {
      if (fault.type !== 'edit' || seen.has(idOf(fault.object))) continue
      seen.add(idOf(fault.object))
      if (fault.fields) continue
      const object = received(asWrittenByOthers(loops, fault.object))
      const folded = [...(drawn.folded ?? []).filter((one) => idOf(one) !== idOf(object)), object]
      const episodes = drawn.episodes.with(i, episode.toSpliced(j, 1))
      yield { ...drawn, folded, episodes }
      // The faults that met the creation can meet the start instead.
      if (i > 0) yield { ...drawn, folded, episodes: episodes.slice(i) }
    }
  }
}

/** Limits an edit to the fields that it changes, and then to one fewer. */
function narrowing({ loops }: Subject, drawn: Drawn): Generator<Drawn> {
  const latest = new Map(caseOf(drawn).world.objects.map((object) => [idOf(object), object]))
  return eachEntry(drawn, ({ wait, fault }) => {
    if (fault.type !== 'edit') return []
    const before = latest.get(idOf(fault.object))
    latest.set(idOf(fault.object), fault.object)
    if (fault.fields)
      return fault.fields.map((_, i) => ({
        wait,
        fault: { ...fault, fields: fault.fields?.toSpliced(i, 1) },
      }))
    const fields =
      before && differingFields(editableContent(loops, before), editableContent(loops, fault.object))
    return fields ? [{ wait, fault: { ...fault, fields } }] : []
  })
}
