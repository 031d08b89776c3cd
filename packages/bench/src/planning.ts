// How the cost of planning grows from 500 to 5,000 machines: observe and reconcile for every key of a loop,
// through the engine and its synced cache. Nothing is carried out.
import assert from 'node:assert/strict'
import { Engine, loopsOf, staticServer, systemClock } from '@purekube/adapter/internal'
import { flatten, type Controller, type Manifest } from '@purekube/core'
import { machineAttachments } from '@purekube/core/machine-attachments'
import { bindingLoop, machineLoop } from '@purekube/core/provider-id'
import { attachedMachines, hostedMachines } from './planning-fleets.js'
import { median } from './statistics.js'

const SMALL = 500
const LARGE = 5000
const WARM_UP_ROUNDS = 3
const ROUNDS = 15

interface Case {
  readonly name: string
  readonly controller: Controller
  readonly objects: (machines: number) => Manifest[]
  /** How many actions all the plans must hold, so that a case cannot get cheap by doing nothing. */
  readonly actions: (machines: number) => number
}

const CASES: readonly Case[] = [
  {
    name: 'provider-id binding, all waiting',
    controller: bindingLoop,
    objects: (n) => hostedMachines(n, 'waiting'),
    actions: (n) => n + 1,
  },
  {
    name: 'provider-id binding, at rest',
    controller: bindingLoop,
    objects: (n) => hostedMachines(n, 'bound'),
    actions: () => 0,
  },
  {
    name: 'provider-id machines, all new',
    controller: machineLoop,
    objects: (n) => hostedMachines(n, 'new'),
    actions: (n) => n,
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

/** Fills a cache, and gives a function that measures the CPU milliseconds of planning every key once. */
async function prepare(
  { controller, objects, actions }: Case,
  machines: number,
): Promise<() => Promise<number>> {
  const loops = loopsOf(controller, {})
  const engine = new Engine({
    loops,
    clusters: { main: staticServer(objects(machines), loops) },
    clock: systemClock,
  })
  engine.watch()
  await engine.until(() => engine.unsynced().length === 0)
  engine.halt()
  const keys = engine.workers.flatMap((worker) => worker.keys().map((key) => ({ loop: worker.loop, key })))
  assert(keys.length > 0)
  // Both sizes plan for as many machines in a sample, so that each pays its share of garbage collection.
  const repeats = (2 * LARGE) / machines
  return async () => {
    let planned = 0
    const start = process.cpuUsage()
    for (let i = 0; i < repeats; i++) {
      for (const { loop, key } of keys)
        planned += flatten(
          await engine.preview({ loop, key, cause: 'it is measured', reads: [], results: [] }),
        ).length
    }
    const { user, system } = process.cpuUsage(start)
    assert.equal(planned, repeats * actions(machines))
    return (user + system) / 1000 / repeats
  }
}

const rounded = (values: readonly number[]): number => Number(median(values).toFixed(1))

const rows: Record<string, object> = {}
for (const one of CASES) {
  const [planSmall, planLarge] = [await prepare(one, SMALL), await prepare(one, LARGE)]
  const samples: { small: number; large: number }[] = []
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++)
    samples.push({ small: await planSmall(), large: await planLarge() })
  const warm = samples.slice(WARM_UP_ROUNDS)
  rows[one.name] = {
    [`${SMALL} machines (ms)`]: rounded(warm.map(({ small }) => small)),
    [`${LARGE} machines (ms)`]: rounded(warm.map(({ large }) => large)),
    ratio: rounded(warm.map(({ small, large }) => large / small)),
  }
}
console.log(
  `CPU time to plan every key once: medians of ${ROUNDS} rounds. Linear growth is a ratio of ${LARGE / SMALL}.`,
)
console.table(rows)
