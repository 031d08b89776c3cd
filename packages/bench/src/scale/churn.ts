// Creates and deletes Machines under ever new names, and follows purekube's heap. The argument is minutes.
import { setTimeout as sleep } from 'node:timers/promises'
import { fleet, machine, virtualMachine } from './fleet.js'
import { purekube } from './program.js'
import { Stage } from './stage.js'

const NAMESPACE = 'churn'
const ALIVE = 500
const PER_SECOND = 15

const minutes = Number(process.argv[2] ?? 10)
const stage = await Stage.open(fleet(NAMESPACE, ALIVE))
const program = stage.start(purekube, NAMESPACE)
try {
  const heaps: number[] = []
  let replaced = 0
  for (let minute = 1; minute <= minutes; minute++) {
    for (const end = performance.now() + 60_000; performance.now() < end; replaced++) {
      const pace = sleep(1000 / PER_SECOND)
      for (const make of [virtualMachine, machine]) {
        await stage.server.create(make(NAMESPACE, ALIVE + replaced))
        await stage.server.delete(make(NAMESPACE, replaced))
      }
      await pace
    }
    await sleep(1000)
    heaps.push((await program.usage({ collect: true })).heapMiB)
    const slices = (await stage.slices(NAMESPACE)).length
    console.log(
      `minute ${minute}: ${replaced} Machines replaced, ${slices} slices, heap ${heaps.at(-1)?.toFixed(2)} MiB`,
    )
  }
  console.log(
    `heap at the end, to that after the first minute: ${((heaps.at(-1) ?? NaN) / (heaps[0] ?? NaN)).toFixed(2)}`,
  )
} finally {
  await program.stop()
  await stage.close()
}
