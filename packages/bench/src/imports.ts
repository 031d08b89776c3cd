// What importing the apps and core kinds adds to importing core, in new processes.
import { execFileSync } from 'node:child_process'
import { median } from './statistics.js'

interface Cost {
  readonly milliseconds: number
  readonly heap: number
  readonly resident: number
}

const ROUNDS = 15
const MIB = 2 ** 20

const PROGRAM = `
async function cost(...specifiers) {
  gc()
  const before = process.memoryUsage()
  const start = performance.now()
  for (const specifier of specifiers) await import(specifier)
  const milliseconds = performance.now() - start
  gc()
  const after = process.memoryUsage()
  return { milliseconds, heap: after.heapUsed - before.heapUsed, resident: after.rss - before.rss }
}
const core = await cost('@purekube/core')
const kinds = await cost('@purekube/core/kinds/apps', '@purekube/core/kinds/core')
console.log(JSON.stringify({ core, kinds }))
`

const rounds = Array.from({ length: ROUNDS }, () => {
  const output = execFileSync(process.execPath, ['--expose-gc', '--input-type=module', '--eval', PROGRAM])
  return JSON.parse(output.toString()) as { core: Cost; kinds: Cost }
})

function row(figure: keyof Cost, unit: number): Record<string, number> {
  const rounded = (values: number[]): number => Number(median(values).toFixed(2))
  return {
    core: rounded(rounds.map(({ core }) => core[figure] / unit)),
    'the kinds add': rounded(rounds.map(({ kinds }) => kinds[figure] / unit)),
    ratio: rounded(rounds.map(({ core, kinds }) => kinds[figure] / core[figure])),
  }
}

console.table({
  milliseconds: row('milliseconds', 1),
  'heap, MiB': row('heap', MIB),
  'resident, MiB': row('resident', MIB),
})
