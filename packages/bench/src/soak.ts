// A long check of the shipped controllers and the example operators, on every core:
// soak [NAME...] [--runs N] [--seed N] [--jobs N] [--replay LINE]
import { parseArgs } from 'node:util'
import { CheckFailure, checkModule } from '@purekube/testkit'
import { SHIPPED } from './shipped.js'

const MODULES = new Map([
  ...SHIPPED.map(
    ({ controller: { name } }) => [name, `../../cli/dist/controllers/scenarios/${name}.js`] as const,
  ),
  ...['site-operator', 'kv-store'].map(
    (name) => [name, `../../../examples/dist/${name}/scenario.js`] as const,
  ),
])

const { positionals: names, values } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '10000' },
    seed: { type: 'string' },
    jobs: { type: 'string' },
    replay: { type: 'string' },
  },
})
const unknown = names.find((name) => !MODULES.has(name))
if (unknown !== undefined)
  throw new Error(`there is no "${unknown}" (known: ${[...MODULES.keys()].join(', ')})`)
const seed = Number(values.seed ?? Date.now() % 2 ** 31)
const jobs = values.jobs === undefined ? undefined : Number(values.jobs)

for (const [name, path] of MODULES) {
  if (names.length > 0 && !names.includes(name)) continue
  const started = performance.now()
  try {
    const options = { seed, jobs, runs: Number(values.runs), replay: values.replay }
    const { runs, reconciles, writes } = await checkModule(new URL(path, import.meta.url), options)
    const seconds = ((performance.now() - started) / 1000).toFixed(0)
    console.log(
      `${name}: ${runs} schedules passed with seed ${seed} (${reconciles} reconciles, ${writes} writes, ${seconds} s)`,
    )
  } catch (error) {
    if (!(error instanceof CheckFailure)) throw error
    console.error(error.message)
    process.exitCode = 1
  }
}
