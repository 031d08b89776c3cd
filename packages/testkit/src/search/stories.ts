// Short runs without faults: an install, two changes and a deletion.
import type { Manifest } from '@purekube/core'
import type { OutsideChange } from '../faults/outside-changes.js'
import type { Change } from '../faults/schedule.js'
import type { World } from '../scenario/world.js'
import { Trial } from '../trial.js'
import { Dice } from './dice.js'
import type { Drawn, Subject } from './subject.js'
import { DrawnWorld } from './worlds.js'

/** Its first episode is empty, and each other is one change. An edit is taken back or corrected, or an object goes and comes back. */
export function drawStory(subject: Subject, seed: number, number: number): Drawn {
  const { faults, scenario } = subject
  const dice = new Dice(seed, -1 - number)
  const world = new DrawnWorld(subject, dice, 6)
  const hasChanges = Object.keys(scenario.changes ?? {}).length > 0
  const change = (again: boolean): Change[] => {
    if (hasChanges && (!faults.edit || dice.chance(0.5)))
      return [{ type: 'change', pick: dice.below(24), seed: dice.seed() }]
    const object = faults.edit ? (world.nudge(again) ?? world.redraw()) : undefined
    return object ? [{ type: 'edit', object }] : []
  }
  const middle = (): Change[] => {
    const target = dice.pick(world.editable) as Manifest | undefined
    if (number % 3 === 1 && target && faults.deletion)
      return [
        { type: 'deletion', pick: 0, target },
        ...(faults.recreation && faults.edit ? [{ type: 'edit' as const, object: target }] : change(false)),
      ]
    const first = change(false)
    return [
      ...first,
      ...(first[0]?.type === 'edit' && number % 3 === 0 ? [{ type: 'revert' as const }] : change(true)),
    ]
  }
  const last: Change[] = faults.deletion ? [{ type: 'teardown' }] : []
  const episodes = [...middle(), ...last].map((fault) => [{ wait: 0, fault }])
  return { origin: world.origin, order: 0, episodes: [[], ...episodes] }
}

/** A world, and changes that are each to be made once all is at rest. */
export interface Story {
  readonly world: World
  readonly changes: readonly OutsideChange[]
}

/** A story with its choices made, so that it can be played elsewhere. */
export async function storyOf(subject: Subject, seed: number, number: number): Promise<Story> {
  const { origin, ...schedule } = drawStory(subject, seed, number)
  const trial = new Trial(subject.controller, subject.scenario, { ...schedule, world: origin.value })
  await trial.run()
  return { world: origin.value, changes: trial.injector.made.map(({ make }) => make) }
}
