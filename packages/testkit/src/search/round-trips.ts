import { loopsOf } from '@purekube/adapter/internal/config'
import type { Conversion, Runnable } from '@purekube/core'
import * as fc from 'fast-check'
import { lawsOf } from '../laws/laws.js'
import { lossOn, trips } from '../laws/round-trip.js'
import { failureOf } from '../report/failure.js'
import type { Scenario } from '../scenario/scenario.js'
import { configOf } from '../scenario/world.js'
import { definitionsOf } from '../simulation/definitions.js'

/** Marks the replay line of a failed round trip. */
export const TRIP = 'roundTrip/'

/** Under the settings of a few worlds. A world that is broken is left to the runs. */
function conversionsIn(controller: Runnable, { world }: Scenario): readonly Conversion[] {
  const all = [0, 1, 2].flatMap((seed) => {
    try {
      const worlds = fc.sample(world, { seed, numRuns: 1 })
      return worlds.map((one) => definitionsOf(loopsOf(controller, configOf(controller, one))).conversions)
    } catch {
      return []
    }
  })
  return all.find((conversions) => conversions.length > 0) ?? []
}

/** Gives the number of trips that it made. */
export function checkRoundTrips(
  controller: Runnable,
  scenario: Scenario,
  parameters: Pick<fc.Parameters, 'seed' | 'path' | 'numRuns' | 'endOnFailure'>,
): number {
  const conversions = lawsOf(scenario).roundTrip ? conversionsIn(controller, scenario) : []
  if (conversions.length === 0) return 0
  const details = fc.check(
    fc.property(trips(conversions), (trip) => lossOn(trip) === undefined),
    parameters,
  )
  if (details.counterexample === null) return details.numRuns
  const [trip] = details.counterexample
  throw failureOf({
    controller: controller.name,
    law: 'roundTrip',
    message: lossOn(trip) ?? 'a conversion gives different results for the same object',
    runs: details.numRuns,
    replay: `${TRIP}${details.seed}/${details.counterexamplePath}`,
    world: { objects: [trip.object] },
    lines: [],
  })
}
