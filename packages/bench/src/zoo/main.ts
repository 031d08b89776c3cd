// Checks each faulty controller and its mended twin. With a pattern's number, prints its report instead.
// `--seeds 3` tries fewer seeds than ten, and `--only 4,17` fewer patterns than all.
import { once } from 'node:events'
import { availableParallelism } from 'node:os'
import { parseArgs } from 'node:util'
import { Worker } from 'node:worker_threads'
import { median } from '../statistics.js'
import { examine } from './examine.js'
import { patternNumbered, PATTERNS } from './patterns.js'
import type { Verdict } from './verdict.js'

const WIDTHS = [2, Math.max(...PATTERNS.map(({ name }) => name.length)), 6, 12, 7, 5]

/** A run's garbage dies young, so more room for it saves collections. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 192 }

const printRow = (...cells: string[]): void =>
  console.log(
    cells
      .map((cell, i) => cell.padEnd(WIDTHS[i] ?? 0))
      .join('  ')
      .trimEnd(),
  )

function printVerdict(number: number, seeds: number, { catches, needsNoRule, alarms }: Verdict): void {
  const runs = catches.map((one) => one.runs)
  printRow(
    String(number),
    patternNumbered(number).name,
    `${catches.length}/${seeds}`,
    runs.length === 0 ? '-' : `${median(runs).toFixed(0)} / ${Math.max(...runs)}`,
    needsNoRule ? 'yes' : 'no',
    alarms.length === 0 ? 'ok' : 'FAILS',
    [...new Set(catches.map((one) => one.law))].join('; '),
  )
  for (const alarm of alarms) console.error(alarm)
}

/** Judges the patterns on every core, and prints each row once those above it are known. */
async function judgeAll(numbers: readonly number[], seeds: number): Promise<Verdict[]> {
  const verdicts: Verdict[] = []
  const waiting = numbers.entries()
  let printed = 0
  async function work(): Promise<void> {
    const worker = new Worker(new URL('worker.js', import.meta.url), {
      workerData: seeds,
      resourceLimits: RESOURCE_LIMITS,
    })
    for (const [place, number] of waiting) {
      worker.postMessage(number)
      const [verdict] = (await once(worker, 'message')) as [Verdict]
      verdicts[place] = verdict
      for (; printed in verdicts; printed++)
        printVerdict(numbers[printed] as number, seeds, verdicts[printed] as Verdict)
    }
    await worker.terminate()
  }
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), numbers.length) }, work))
  return verdicts
}

async function tabulate(numbers: readonly number[], seeds: number): Promise<void> {
  printRow('#', 'pattern', 'caught', 'runs med/max', 'no rule', 'twin', 'broken')
  const verdicts = await judgeAll(numbers, seeds)
  const caught = verdicts.filter(({ catches }) => catches.length === seeds).length
  const falseAlarms = verdicts.flatMap(({ alarms }) => alarms).length
  console.log(
    `${verdicts.filter(({ needsNoRule }) => needsNoRule).length}/${numbers.length} caught with no rule`,
  )
  console.log(`${caught}/${numbers.length} caught, ${falseAlarms} false alarms`)
  if (caught < numbers.length || falseAlarms > 0) process.exitCode = 1
}

const { values, positionals } = parseArgs({
  options: { seeds: { type: 'string', default: '10' }, only: { type: 'string' } },
  allowPositionals: true,
})
const seeds = Number(values.seeds)
if (!Number.isInteger(seeds) || seeds < 1) throw new Error('--seeds takes a whole number from 1 up')
const numbers = values.only?.split(',').map(Number) ?? PATTERNS.map((_, i) => i + 1)
// A wrong number is refused before any work starts.
numbers.forEach(patternNumbered)

if (positionals.length === 0) await tabulate(numbers, seeds)
else {
  const failure = await examine(patternNumbered(Number(positionals[0])), 'faulty', { seed: 1 })
  console.log(failure?.message ?? 'not caught')
}
