// Random cases. Each uses a few kinds of fault and change, and aims them at few objects and at work in flight.
import { kindUses } from '@purekube/adapter/internal/config'
import { jsonEqual, type Manifest } from '@purekube/core'
import {
  THROUGHOUT,
  UNTIL_IDLE,
  type Entry,
  type Episode,
  type Fault,
  type Wait,
} from '../faults/schedule.js'
import { nameLengths, respell, type Twist } from '../faults/twists.js'
import { mapStrings } from '../scenario/fields.js'
import { isPrimary, primaryKinds } from '../scenario/roles.js'
import { Dice } from './dice.js'
import { storms } from './storm.js'
import type { Drawn, Subject } from './subject.js'
import { Tape } from './tape.js'
import { DrawnWorld } from './worlds.js'

const [HOUR, DAY] = [3_600, 86_400]
const PAUSES = [10, 100, 1000, 2 * HOUR, 26 * HOUR, 8 * DAY, 100 * DAY, 400 * DAY]

const TROUBLES = [
  'crash',
  'downtime',
  'failure',
  'lostReply',
  'lag',
  'relist',
  'staleRestart',
  'twoReplicas',
] as const
type Trouble = (typeof TROUBLES)[number]
type Event = 'nudge' | 'redraw' | 'deletion' | 'recreation' | 'change' | 'crd' | 'time'

export function drawCase(subject: Subject, seed: number, number: number): Drawn {
  const dice = new Dice(seed, number)
  const isStorm = number % 6 === 5
  const isTwisted = number % 4 === 2
  const world = new DrawnWorld(
    subject,
    dice,
    isStorm ? 1 : dice.pick([1, 3, 3, 4]),
    isTwisted || dice.chance(0.2) ? 2 : 1,
  )
  if (isStorm) return { origin: world.origin, ...new Tape(dice.seed()).generate(storms(subject)).value }
  const twists = isTwisted ? twistsFor(subject, world) : []
  const twist = twists[Math.floor(number / 4) % twists.length]
  // What a twist brings out seldom needs a long story.
  const episodes = new Swarm(subject, world, dice).episodes().slice(0, twist ? 2 : undefined)
  const namespaceDeletion = subject.faults.namespaceDeletion && dice.chance(0.3) ? dice.seed() : undefined
  return {
    origin: world.origin,
    order: dice.chance(0.2) ? 0 : dice.seed(),
    episodes,
    twist,
    namespaceDeletion,
  }
}

function twistsFor({ faults, loops }: Subject, { origin }: DrawnWorld): Twist[] {
  const kinds = primaryKinds(loops)
  const { objects } = origin.value
  const [short, long] = nameLengths(kinds)
  const menu: readonly [offered: boolean, Twist][] = [
    [faults.longNames && kinds.length > 0, { type: 'longNames', length: long }],
    [faults.namesakes && kinds.some(({ scope }) => scope === 'Namespaced'), { type: 'namesakes', first: 0 }],
    [faults.respelling && !jsonEqual(mapStrings(objects, respell), objects), { type: 'respelling' }],
    [faults.longNames && kinds.length > 0, { type: 'longNames', length: short }],
    [faults.namesakes && kinds.some(({ scope }) => scope === 'Namespaced'), { type: 'namesakes', first: 1 }],
  ]
  return menu.flatMap(([offered, twist]) => (offered ? [twist] : []))
}

class Swarm {
  private readonly troubles: readonly Trouble[]
  private readonly events: readonly Event[]
  /** The object that was last touched, or will be first. */
  private focus: Manifest | undefined
  /** What has just been deleted, and may be put back. */
  private gone: Manifest | undefined

  constructor(
    private readonly subject: Subject,
    private readonly world: DrawnWorld,
    private readonly dice: Dice,
  ) {
    const { faults, scenario, loops } = subject
    const hasChanges = Object.keys(scenario.changes ?? {}).length > 0
    const menu: readonly [offered: boolean, weight: number, Event][] = [
      [faults.edit, 4, 'nudge'],
      [faults.edit, 2, 'redraw'],
      [faults.deletion, 2, 'deletion'],
      [faults.recreation, 1, 'recreation'],
      [hasChanges, 6, 'change'],
      [faults.crd && kindUses(loops).some(({ optional }) => optional), 3, 'crd'],
      [faults.time, 1, 'time'],
    ]
    this.events = dice.some(
      menu.flatMap(([offered, weight, event]) => (offered ? Array<Event>(weight).fill(event) : [])),
      0.3,
    )
    this.troubles = dice.some(
      TROUBLES.filter((trouble) => faults[trouble]),
      0.3,
    )
    const primary = world.editable.filter((object) => isPrimary(loops, object))
    this.focus = dice.pick(primary.length > 0 && dice.chance(0.75) ? primary : world.editable)
  }

  episodes(): Episode[] {
    const { dice } = this
    const episodes = [dice.chance(0.5) ? this.episode([]) : []]
    for (let more = dice.pick([1, 1, 1, 1, 2, 2]); more > 0; more--) episodes.push(this.episode(this.event()))
    if (this.subject.faults.deletion && dice.chance(0.25))
      episodes.push(this.episode([{ type: 'teardown' }], 0))
    return episodes
  }

  /** A trouble, then something that makes work, and then perhaps more changes while that work is half done. */
  private episode(first: readonly Fault[], sequels = this.dice.pick([0, 0, 1, 1, 1, 2])): Episode {
    const { dice } = this
    const troubles =
      this.troubles.length === 0
        ? []
        : Array.from({ length: dice.pick([0, 1, 1, 1, 1, 2]) }, () => this.trouble())
    const entries: Entry[] = [...troubles, ...first].map((fault) => ({ wait: 0, fault }))
    let isArmed = troubles.some((fault) => 'skip' in fault)
    for (let left = sequels; left > 0; left--) {
      const wait: Wait = isArmed
        ? 'struck'
        : dice.pick<Wait>([
            0,
            dice.below(8),
            { writes: 1 },
            { writes: 1 + dice.below(4) },
            UNTIL_IDLE,
            UNTIL_IDLE,
          ])
      isArmed = false
      entries.push(
        ...this.sequel(entries.at(-1)?.fault).map((fault, i) => ({ wait: i === 0 ? wait : 0, fault })),
      )
    }
    const isDown = troubles.some(
      (fault) => fault.type === 'downtime' || (fault.type === 'crash' && fault.staysDown),
    )
    if (isDown && this.subject.faults.time && dice.chance(0.25))
      entries.push({ wait: UNTIL_IDLE, fault: { type: 'pause', seconds: dice.pick(PAUSES) } })
    return entries
  }

  private trouble(): Fault {
    const { dice } = this
    // Most changes make few writes, and a fault that waits for a later one is wasted.
    const writers = this.subject.loops
      .flatMap(({ uses }) => uses)
      .filter((use) => use.type === 'system' || (use.type === 'kind' && use.verbs.length > 0))
    const skip = dice.below(Math.ceil(writers.length * dice.pick([0.5, 1, 1, 1.5, 3])))
    const pick = dice.below(24)
    switch (dice.pick(this.troubles)) {
      case 'crash':
        return { type: 'crash', skip, lands: dice.chance(0.75) }
      case 'downtime':
        return dice.chance(0.3) ? { type: 'downtime' } : { type: 'crash', skip, lands: true, staysDown: true }
      case 'failure':
        return { type: 'failure', skip }
      case 'lostReply':
        return { type: 'lostReply', skip }
      case 'lag':
        return { type: 'lag', pick, span: THROUGHOUT, expires: false }
      case 'relist':
        return this.subject.faults.lag
          ? { type: 'lag', pick, span: THROUGHOUT, expires: true }
          : { type: 'relist', pick }
      case 'staleRestart':
        return { type: 'staleRestart', pick, span: THROUGHOUT, back: 1 + dice.below(4) }
      case 'twoReplicas':
        return { type: 'twoReplicas' }
    }
  }

  /** People take an edit back, or correct it. */
  private sequel(last: Fault | undefined): Fault[] {
    if (last?.type !== 'edit' || this.dice.chance(0.35)) return this.event()
    return this.dice.chance(0.5) ? [{ type: 'revert' }] : this.edit(this.world.nudge(true))
  }

  private event(): Fault[] {
    const { dice, world } = this
    const { gone } = this
    this.gone = undefined
    if (gone && this.subject.faults.edit && dice.chance(0.5)) return this.edit(gone)
    const event = dice.pick(this.events) as Event | undefined
    switch (event) {
      case 'nudge':
        return this.edit(world.nudge() ?? world.redraw(this.focus))
      case 'redraw':
        return this.edit(world.redraw(dice.chance(0.5) ? this.focus : undefined))
      case 'deletion':
      case 'recreation': {
        const target = dice.chance(0.5) ? this.focus : undefined
        if (event === 'deletion') this.gone = target
        return [{ type: event, pick: dice.below(24), target }]
      }
      case 'change':
        return [{ type: 'change', pick: dice.below(24), seed: dice.seed() }]
      case 'crd':
        return [{ type: 'crd', pick: dice.below(24) }]
      case 'time':
        return [{ type: dice.chance(0.7) ? 'pause' : 'jump', seconds: dice.pick(PAUSES) }]
      case undefined:
        return []
    }
  }

  private edit(object: Manifest | undefined): Fault[] {
    this.focus = object ?? this.focus
    return object ? [{ type: 'edit', object }] : []
  }
}
