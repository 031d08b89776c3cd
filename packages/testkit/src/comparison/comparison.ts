import type { FaultInjector, Made } from '../faults/play.js'
import { isSecret } from '../report/describe.js'
import { idOf } from '../scenario/fields.js'
import { isPrimary } from '../scenario/roles.js'
import type { Simulation } from '../simulation/simulation.js'
import { oneAtATime, type Controls, type Step } from './controls.js'
import {
  beyond,
  describeDifference,
  differences,
  reportsTrouble,
  type Depth,
  type Difference,
} from './facts.js'
import type { Ending, Ledger } from './ledger.js'

/** With more changes in mid-flight than this, there are too many timings to try. */
const MOST_RACES = 4

const VARIANTS = [1, 2, 3]

/** A longer pause lets timers fire that no control run sees. */
const SHORT_PAUSE = 30

/**
 * The laws that compare a run at rest with runs that have the same outside changes and no faults.
 * Each gives a message where it is broken. Where those runs disagree among themselves, nothing is claimed.
 */
export class Comparison {
  /** Once timing has rightly led this run elsewhere, later differences prove nothing. */
  private hasDiverged = false
  private disturbances = 0

  constructor(
    private readonly simulation: Simulation,
    private readonly ledger: Ledger,
    private readonly injector: Pick<FaultInjector, 'made' | 'struck'>,
    private readonly controls: Controls,
  ) {}

  async recovers(found: Ending): Promise<string | undefined> {
    const timings = this.wasDisturbed() && this.isPlain() && this.timings()
    const expected = timings && (await this.expected())
    if (!expected) return undefined
    const depth = this.ledger.hasAsked ? 'existence' : 'outline'
    const stable = await this.withoutNoise(expected, found, depth, oneAtATime(this.made))
    if (stable.length === 0) return undefined
    const agreed = await this.agreed(
      stable,
      expected,
      timings.map((script) => [script, 0]),
    )
    const [difference] = timings.length > 0 ? await this.stillWanted(agreed, expected) : agreed
    this.hasDiverged = difference === undefined || reportsTrouble(expected, found)
    return difference && !this.hasDiverged ? this.describe(difference, 'without faults') : undefined
  }

  async noNeedlessDeletion(found: Ending): Promise<string | undefined> {
    const suspects = found.deletions.filter(({ isSuspect }) => isSuspect)
    const timings = suspects.length > 0 && this.isPlain() && this.timings()
    const expected = timings && (await this.expected())
    if (!expected) return undefined
    for (const id of new Set(suspects.map(({ object }) => idOf(object)))) {
      const isKept = (control: Ending | undefined): boolean =>
        control !== undefined && control.objects.has(id) && deletionsOf(control, id) < deletionsOf(found, id)
      let isNeedless = isKept(expected)
      for (const script of timings) isNeedless &&= isKept(await this.controls.after(script))
      for (const variant of VARIANTS)
        isNeedless &&= isKept(await this.controls.after(oneAtATime(this.made), variant))
      if (isNeedless) return describeDeletions(id, expected, found)
    }
    return undefined
  }

  async nothingLeftBehind(found: Ending): Promise<string | undefined> {
    const hasGrown = [...found.collections.values()].some(({ first, last }) => last > first)
    const hasLost = this.made.some(
      ({ type }) => type === 'deletion' || type === 'teardown' || type === 'recreation',
    )
    // Cleaning up may need an input, and someone who takes that away at the same time loses the race.
    const isFair = this.made.every(
      ({ atRest, objects }) => atRest || objects?.every((one) => isPrimary(this.simulation.loops, one)),
    )
    if (!hasLost || !isFair || this.ledger.hasFallenBack || (found.orphans.size === 0 && !hasGrown))
      return undefined
    const expected = await this.expected()
    const leak = expected && leakIn(found, expected)
    if (!leak) return undefined
    // An edit that nobody saw may have been the one that asked for the clean-up.
    const unedited = this.made.filter(({ type }) => type !== 'edit' && type !== 'revert')
    const other = await this.controls.after(oneAtATime(unedited))
    return other && !leakIn(other, expected) ? leak : undefined
  }

  async sameAsFaultFree(found: Ending): Promise<string | undefined> {
    const expected = this.simulation.paused <= SHORT_PAUSE && (await this.expected())
    if (!expected) return undefined
    const [difference] = await this.withoutNoise(expected, found, 'whole', oneAtATime(this.made))
    if (difference) return this.describe(difference, 'without faults')
    const id = found.deletions
      .map(({ object }) => idOf(object))
      .find((id) => expected.written.has(id) && deletionsOf(found, id) > deletionsOf(expected, id))
    return id && describeDeletions(id, expected, found)
  }

  async sameAsFreshInstall(found: Ending): Promise<string | undefined> {
    const onlyEdits = this.made.every(({ type }) => type === 'edit' || type === 'revert')
    const applies = this.made.length > 0 && onlyEdits && this.simulation.paused <= SHORT_PAUSE
    const expected = applies && (await this.controls.after(this.made))
    if (!expected) return undefined
    const [difference] = await this.withoutNoise(expected, found, 'content', this.made)
    return difference && this.describe(difference, 'after a fresh install')
  }

  private get made(): readonly Made[] {
    return this.injector.made
  }

  /** Whether anything but orderly changes has happened since this was last asked. What a teardown leaves is a leak. */
  private wasDisturbed(): boolean {
    const { struck } = this.injector
    const faults = struck.length - this.made.length
    const races = this.made.filter(({ atRest }) => !atRest).length
    const isNew = faults + races > this.disturbances
    this.disturbances = faults + races
    return isNew && this.made.at(-1)?.type !== 'teardown'
  }

  private isPlain(): boolean {
    const { isContended, hasFallenBack } = this.ledger
    return !this.hasDiverged && !isContended && !hasFallenBack && this.simulation.paused <= SHORT_PAUSE
  }

  /** The ending with rest after each change, if the changes would mean the same there. */
  private async expected(): Promise<Ending | undefined> {
    const isRepeatable = ({ type, atRest, objects = [] }: Made): boolean => {
      if (type === 'change' || type === 'crd') return atRest
      return (
        type === 'deletion' ||
        type === 'teardown' ||
        objects.every(
          ({ metadata }) => !metadata.ownerReferences && !this.ledger.creators.has(metadata.uid ?? ''),
        )
      )
    }
    if (this.simulation.hasPeriodicWork || !this.made.every(isRepeatable)) return undefined
    return this.controls.after(oneAtATime(this.made))
  }

  /** Each other way in which the changes that came in mid-flight could have been seen: apart, or together. */
  private timings(): Step[][] | undefined {
    if (this.made.filter(({ atRest }) => !atRest).length > MOST_RACES) return undefined
    let scripts: Step[][] = [[]]
    for (const change of this.made)
      scripts = scripts.flatMap(
        (script) =>
          [[...script, 'rest', change], ...(change.atRest ? [] : [[...script, change]])] as Step[][],
      )
    return scripts.slice(1).reverse()
  }

  /** The differences that other uids, addresses, times and interleavings do not explain. */
  private withoutNoise(
    expected: Ending,
    found: Ending,
    depth: Depth,
    script: readonly Step[],
  ): Promise<Difference[]> {
    return this.agreed(
      differences(expected, found, depth),
      expected,
      VARIANTS.map((variant) => [script, variant]),
    )
  }

  private async agreed(
    all: Difference[],
    expected: Ending,
    runs: readonly (readonly [readonly Step[], number])[],
  ): Promise<Difference[]> {
    let left = all
    for (const [script, variant] of runs) {
      if (left.length === 0) break
      const other = await this.controls.after(script, variant)
      left = other ? beyond(left, differences(expected, other, 'whole')) : []
    }
    return left
  }

  /**
   * A change in mid-flight may tell the controller to stop, as a pause or a missing input does. Then work rightly stays
   * half done. So a difference counts only where a fresh install of the last inputs would be at work.
   */
  private async stillWanted(all: Difference[], expected: Ending): Promise<Difference[]> {
    const fresh = all.length > 0 && (await this.controls.after(this.made))
    const isFailing = [...this.simulation.keys.latest.values()].some(
      ({ outcome }) => outcome.type === 'failure',
    )
    if (!fresh || isFailing || !fresh.hasCreated) return []
    return beyond(all, differences(expected, fresh, 'whole')).filter(
      ({ id }) => id === undefined || !expected.objects.has(id) || fresh.written.has(id),
    )
  }

  private describe(difference: Difference, other: string): string {
    const isHidden = this.simulation.outside
      .manifests()
      .some((one) => one.kind === difference.kind && isSecret(one, this.simulation.loops))
    return describeDifference(difference, other, isHidden)
  }
}

const deletionsOf = ({ deletions }: Ending, id: string): number =>
  deletions.filter(({ object }) => idOf(object) === id).length

const describeDeletions = (id: string, expected: Ending, found: Ending): string =>
  `the controller deletes ${id} ${deletionsOf(found, id)} time(s), but ${deletionsOf(expected, id)} without faults`

/** Something that is left here, and that the other run made and then cleaned up. */
function leakIn(found: Ending, expected: Ending): string | undefined {
  for (const [id, key] of found.orphans) {
    const isCleanedUp = expected.cleanUps.has(`${key} ${found.objects.get(id)?.kind}`)
    if (isCleanedUp && !expected.objects.has(id) && ![...expected.orphans.values()].includes(key))
      return `${id} outlives ${key}, which made it; without faults it is cleaned up`
  }
  for (const [name, { first, most, last }] of expected.collections) {
    const left = (found.collections.get(name)?.last ?? first) - first
    if (most > first && last === first && left > 0)
      return `${name} is left with ${left} more than it began with; without faults it is cleaned up`
  }
  return undefined
}
