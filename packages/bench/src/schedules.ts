// How many schedules the test kit gets through in a second, with every default law and fault, drawing included.
import type { Runnable } from '@purekube/core'
import { check, type Scenario, type World } from '@purekube/testkit'
import * as fc from 'fast-check'
import { SHIPPED } from './shipped.js'
import { median } from './statistics.js'

const RUNS = 300
const ROUNDS = 3

const isAboutTwenty = ({ objects }: World): boolean => objects.length >= 17 && objects.length <= 23

/** Up to 200 of a scenario's own worlds: those of about 20 objects, or all where it has too few such. */
function worldsOf({ world }: Scenario): World[] {
  const drawn = fc.sample(world, { seed: 1, numRuns: 2000, unbiased: true })
  const fitting = drawn.filter(isAboutTwenty)
  return (fitting.length >= 20 ? fitting : drawn).slice(0, 200)
}

async function measure(controller: Runnable, scenario: Scenario): Promise<string> {
  const worlds = worldsOf(scenario)
  // Each run still pays for drawing a world, though it starts from one of the right size.
  const world = fc.tuple(scenario.world, fc.noBias(fc.constantFrom(...worlds))).map(([, chosen]) => chosen)
  await check(controller, { ...scenario, world, seed: 0, runs: RUNS })
  const rounds: { perSecond: number; reconciles: number }[] = []
  for (let seed = 1; seed <= ROUNDS; seed++) {
    const started = performance.now()
    const { reconciles } = await check(controller, { ...scenario, world, seed, runs: RUNS })
    rounds.push({ perSecond: RUNS / ((performance.now() - started) / 1000), reconciles: reconciles / RUNS })
  }
  const objects = median(worlds.map((one) => one.objects.length))
  const cells = [
    objects,
    median(rounds.map((one) => one.reconciles)),
    median(rounds.map((one) => one.perSecond)),
  ]
  return controller.name.padEnd(20) + cells.map((cell) => cell.toFixed(0).padStart(13)).join('')
}

const names = process.argv.slice(2)
console.log(
  `${'controller'.padEnd(20)}${['objects', 'reconciles', 'schedules/s'].map((title) => title.padStart(13)).join('')}`,
)
for (const { controller, scenario } of SHIPPED) {
  if (names.length === 0 || names.includes(controller.name)) console.log(await measure(controller, scenario))
}
