// How the cost of planning grows from 500 to 5,000 machines: observe and reconcile for every key,
// through the engine and its synced cache. Nothing is carried out.
import assert from 'node:assert/strict'
import { createEngine, systemClock } from '@purekube/adapter/internal/engine'
import { loopsOf } from '@purekube/adapter/internal/config'
import { staticServer } from '@purekube/adapter/internal/plans'
import { flatten, type Manifest, type Runnable } from '@purekube/core'
import { machineAttachments } from '@purekube/core/machine-attachments'
import { perInventory, providerId } from '@purekube/core/provider-id'
import { attachedMachines, hostedMachines } from './planning-fleets.js'
import { median } from './statistics.js'

const SMALL = 500
const FACTOR = 10
const LARGE = SMALL * FACTOR
const WARM_UP_ROUNDS = 3
const ROUNDS = 15

interface Case {
  readonly name: string
  readonly controller: Runnable
  readonly objects: (machines: number) => Manifest[]
  /** How many actions all the plans must hold, so that a case cannot get cheap by doing nothing. */
  readonly actions: (machines: number) => number
}

const CASES: readonly Case[] = [
  {
    name: 'provider-id binding, all waiting',
    controller: perInventory,
    objects: (n) => hostedMachines(n, 'waiting'),
    actions: (n) => n + 1,
  },
  {
    name: 'provider-id binding, at rest',
    controller: perInventory,
    objects: (n) => hostedMachines(n, 'bound'),
    actions: () => 0,
  },
  {
    name: 'provider-id, both loops, all new',
    controller: providerId,
    objects: (n) => hostedMachines(n, 'new'),
    actions: (n) => n + 1,
  },
  // A status patch, and two creates with a fallback of two actions each.
  {
    name: 'machine-attachments, all new',
    controller: machineAttachments,
    objects: (n) => attachedMachines(n, 'new'),
    actions: (n) => 7 * n,
  },
  {
    name: 'machine-attachments, at rest',
    controller: machineAttachments,
    objects: (n) => attachedMachines(n, 'bound'),
    actions: () => 0,
  },
]

type Pass = () => Promise<void>

/** Fills a cache, and gives a function that plans every key once. */
async function prepare({ controller, objects, actions }: Case, machines: number): Promise<Pass> {
  const loops = loopsOf(controller, {})
  const clusters = { main: staticServer(objects(machines), loops) }
  const engine = createEngine({ loops, clusters, clock: systemClock })
  engine.watch()
  await engine.until(() => engine.unsynced().length === 0)
  engine.halt()
  const keys = engine.presentKeys()
  assert(keys.length > 0)
  return async () => {
    let planned = 0
    for (const key of keys) {
      const { reconcile, verdict } = await engine.preview(key)
      assert.equal(verdict.outcome.type, 'success')
      planned += flatten(reconcile.actions ?? []).length
    }
    assert.equal(planned, actions(machines))
  }
}

/** The mean CPU milliseconds of some passes, garbage collection included. */
async function measure(passes: readonly Pass[]): Promise<number> {
  const start = process.cpuUsage()
  for (const pass of passes) await pass()
  const { user, system } = process.cpuUsage(start)
  return (user + system) / 1000 / passes.length
}

const rounded = (values: readonly number[]): number => Number(median(values).toFixed(1))

const rows: Record<string, object> = {}
for (const one of CASES) {
  const largeFleet = await prepare(one, LARGE)
  const smallFleets = await Promise.all(Array.from({ length: FACTOR }, () => prepare(one, SMALL)))
  const samples: { small: number; hot: number; large: number }[] = []
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    samples.push({
      small: await measure(smallFleets),
      hot: await measure(smallFleets.flatMap(() => smallFleets.slice(0, 1))),
      large: await measure([largeFleet]),
    })
  }
  const warm = samples.slice(WARM_UP_ROUNDS)
  rows[one.name] = {
    [`${SMALL} (ms)`]: rounded(warm.map(({ small }) => small)),
    [`${LARGE} (ms)`]: rounded(warm.map(({ large }) => large)),
    ratio: rounded(warm.map(({ small, large }) => large / small)),
    'hot ratio': rounded(warm.map(({ hot, large }) => large / hot)),
  }
}
console.table(rows)
console.log(`CPU time to plan every key once, as medians of ${ROUNDS} rounds. Linear growth is a ratio of ${FACTOR}.
ratio:     against ${FACTOR} fleets of ${SMALL} machines in turn, so that both sizes go through as much memory.
hot ratio: against one fleet of ${SMALL} again and again, which can stay in the processor's caches.`)
