import { loopsOf, type Loop } from '@purekube/adapter/internal/config'
import type { Runnable } from '@purekube/core'
import { checkOptions } from '@purekube/core/internal/model'
import type * as fc from 'fast-check'
import { sample } from '../faults/outside-changes.js'
import { faultsOf } from '../faults/schedule.js'
import { WORLD } from '../scenario/options.js'
import type { Faults, Scenario } from '../scenario/scenario.js'
import { configOf, type World } from '../scenario/world.js'
import type { Case } from '../trial.js'

/** What is being checked. */
export interface Subject {
  readonly controller: Runnable
  readonly scenario: Scenario
  readonly faults: Required<Faults>
  /** Under the settings of one world. They guide the draws, and each run has its own. */
  readonly loops: readonly Loop[]
}

/** A case, with what it takes to shrink it. */
export interface Drawn extends Omit<Case, 'world'> {
  readonly origin: fc.Value<World>
  /** Objects that edits would have made early, and that are in the world instead. */
  readonly folded?: World['objects']
}

export function subjectOf(controller: Runnable, scenario: Scenario): Subject {
  const world = sample(scenario.world, 0)
  checkOptions('a world', world, WORLD)
  return {
    controller,
    scenario,
    faults: faultsOf(scenario),
    loops: loopsOf(controller, configOf(controller, world)),
  }
}
