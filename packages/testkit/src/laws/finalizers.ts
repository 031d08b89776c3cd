import type { Finished } from '@purekube/adapter/internal/ports'
import { flatten, formatKey, type Manifest } from '@purekube/core'
import { isList, isRecord } from '@purekube/core/internal/json'
import type { Ledger } from '../comparison/ledger.js'
import { find, remove, sample } from '../faults/outside-changes.js'
import { idOf } from '../scenario/fields.js'
import { asWrittenByOthers, isOf } from '../scenario/roles.js'
import type { Scenario } from '../scenario/scenario.js'
import { keyId } from '../simulation/keys.js'
import { settle } from '../simulation/settle.js'
import type { Simulation } from '../simulation/simulation.js'

/** How many drawn contents an object is tried with, to see whether its spec is what holds it. */
const CONTENTS = 12

/** The usual words for a field, label or annotation that tells a controller to keep off. */
const KEEP_OFF = /paus|suspend|protect|prevent|frozen|freeze|\bhold|\block|unmanaged|ignore|skip|maintenance/i

export interface Circumstances {
  readonly simulation: Simulation
  readonly ledger: Ledger
  readonly scenario: Scenario
  readonly maxPasses: number
  /** The objects that were there before their namespace was deleted, if it was. */
  readonly beforehand?: readonly Manifest[]
  /** Another simulation of this world, from other objects. */
  newSimulation(objects: readonly Manifest[]): Simulation
}

/**
 * A terminating object that only the controller's finalizers hold. It may be held on purpose, so it counts as stuck only
 * if a fresh copy of it goes, or if the controller lets none of its kind go and says nothing.
 */
export async function findStuck(circumstances: Circumstances): Promise<string | undefined> {
  const { simulation, ledger, scenario, beforehand } = circumstances
  if (ledger.finalizers.size === 0) return undefined
  const objects = simulation.outside.manifests()
  for (const object of objects) {
    const { deletionTimestamp, finalizers = [] } = object.metadata
    if (!deletionTimestamp || !finalizers.every((name) => ledger.finalizers.has(name))) continue
    const loop = simulation.loops.find(
      ({ definition }) => definition.for !== 'singleton' && isOf(definition.for, object),
    )
    const latest = loop && simulation.keys.latest.get(keyId({ loop, key: formatKey(object.metadata) }))
    if (!latest || isWaitingForChildren(object, circumstances) || isHeldBack(object, latest)) continue
    // Failures are for `emptyAtRest`, and a scenario's own change may have broken what a fresh copy would find whole.
    if (!beforehand && (latest.outcome.type !== 'success' || (scenario.changes && ledger.hasAsked))) continue
    const why =
      latest.outcome.type === 'failure' ? `, and its reconcile fails: ${latest.outcome.message}` : ''
    const stuck = `${idOf(object)} stays terminating for ever${why}`
    const fresh = await fateOf(object, inputsIn(beforehand ?? objects, circumstances), circumstances)
    // A copy that never gets the finalizer may have been marked as none of the controller's business.
    const mayBeMarked = scenario.changes !== undefined || hasOthersAnnotations(object, simulation)
    if (fresh === 'released' || (fresh === 'never held' && !mayBeMarked))
      return `${stuck}; ${beforehand ? 'it goes if it alone is deleted' : 'a fresh copy of it goes'}`
    const isSilent = flatten(latest.reconcile.actions ?? []).length === 0 && !hasSpokenOf(object, simulation)
    if (
      !beforehand &&
      fresh === 'stuck' &&
      isSilent &&
      !scenario.changes &&
      !(await anyGoes(object, circumstances))
    )
      return `${stuck}: nothing removes ${finalizers.join(', ')}`
  }
  return undefined
}

/** The changes that the controller has stored since an object's deletion. */
function writesSince(
  { metadata }: Manifest,
  { outside }: Simulation,
): readonly { before: Manifest | null; after: Manifest | null }[] {
  const start = outside.history.findIndex(
    ({ after }) => after?.metadata.uid === metadata.uid && after?.metadata.deletionTimestamp,
  )
  return outside.history.slice(start + 1).filter(({ actor }) => actor === 'controller')
}

function hasOthersAnnotations({ metadata }: Manifest, { outside }: Simulation): boolean {
  const ours = outside.history.flatMap(({ actor, before, after }) =>
    actor === 'controller'
      ? Object.keys(after?.metadata.annotations ?? {}).filter(
          (name) => before?.metadata.annotations?.[name] === undefined,
        )
      : [],
  )
  return Object.keys(metadata.annotations ?? {}).some((name) => !ours.includes(name))
}

const isHeldBack = (object: Manifest, { reconcile }: Finished): boolean =>
  [object, ...reconcile.reads.map(({ answer }) => answer)].some(saysKeepOff)

function saysKeepOff(value: unknown): boolean {
  if (typeof value === 'string') return /^(paused|suspended|unmanaged)$/i.test(value)
  if (isList(value)) return value.some(saysKeepOff)
  if (!isRecord(value)) return false
  return Object.entries(value).some(
    ([name, inner]) => (KEEP_OFF.test(name) && inner !== false && inner !== 'false') || saysKeepOff(inner),
  )
}

/** Such as a Job that cleans up, which nobody in the scenario may run. */
const isWaitingForChildren = (object: Manifest, { simulation }: Circumstances): boolean =>
  writesSince(object, simulation).some(
    ({ after }) =>
      after && after.metadata.uid !== object.metadata.uid && find(simulation, after) !== undefined,
  )

const hasSpokenOf = (object: Manifest, simulation: Simulation): boolean =>
  writesSince(object, simulation).some(({ after }) => after?.metadata.uid === object.metadata.uid)

/** What others have put there, as it would be put there anew. */
const inputsIn = (objects: readonly Manifest[], { simulation, ledger }: Circumstances): Manifest[] =>
  objects
    .filter(({ kind, metadata }) => kind !== 'Event' && !ledger.creators.has(metadata.uid ?? ''))
    .map((object) => {
      const fresh = asWrittenByOthers(simulation.loops, object)
      const finalizers = object.metadata.finalizers?.filter((name) => !ledger.finalizers.has(name))
      return {
        ...fresh,
        metadata: { ...fresh.metadata, uid: object.metadata.uid, ...(finalizers?.length && { finalizers }) },
      }
    })

/** What becomes of an object that is installed among some others, and then deleted. */
async function fateOf(
  object: Manifest,
  objects: readonly Manifest[],
  circumstances: Circumstances,
): Promise<'never held' | 'released' | 'stuck'> {
  const simulation = circumstances.newSimulation(objects)
  const rest = (): Promise<unknown> => settle(simulation, circumstances.maxPasses, () => false, false)
  simulation.start()
  await rest()
  remove(simulation, object)
  if (find(simulation, object) === undefined) return 'never held'
  await rest()
  return find(simulation, object) === undefined ? 'released' : 'stuck'
}

/** Whether an object of this kind goes with some drawn content, alone or in its own world. */
async function anyGoes(like: Manifest, circumstances: Circumstances): Promise<boolean> {
  const drawn = Array.from(
    { length: CONTENTS },
    (_, seed) => sample(circumstances.scenario.world, seed).objects,
  )
  const candidates = drawn.flatMap((world) =>
    world.filter((object) => isOf(like, object)).map((object) => ({ object, world })),
  )
  for (const { object, world } of candidates.slice(0, CONTENTS))
    for (const objects of [[object], world])
      if ((await fateOf(object, inputsIn(objects, circumstances), circumstances)) !== 'stuck') return true
  return candidates.length === 0
}
