// A long check of the shipped controllers: soak [CONTROLLER...] [--runs N] [--seed N] [--replay LINE]
import { parseArgs } from 'node:util'
import { check, CheckFailure } from '@purekube/testkit'
import { SHIPPED } from './shipped.js'

const { positionals: names, values } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '10000' },
    seed: { type: 'string' },
    replay: { type: 'string' },
  },
})
const unknown = names.find((name) => !SHIPPED.some(({ controller }) => controller.name === name))
if (unknown !== undefined) throw new Error(`there is no controller "${unknown}"`)
const seed = Number(values.seed ?? Date.now() % 2 ** 31)

for (const { controller, scenario } of SHIPPED) {
  if (names.length > 0 && !names.includes(controller.name)) continue
  const started = performance.now()
  try {
    const options = { ...scenario, seed, runs: Number(values.runs), replay: values.replay }
    const { runs, reconciles, writes } = await check(controller, options)
    const seconds = ((performance.now() - started) / 1000).toFixed(0)
    console.log(
      `${controller.name}: ${runs} schedules passed with seed ${seed} (${reconciles} reconciles, ${writes} writes, ${seconds} s)`,
    )
  } catch (error) {
    if (!(error instanceof CheckFailure)) throw error
    console.error(error.message)
    process.exitCode = 1
  }
}
