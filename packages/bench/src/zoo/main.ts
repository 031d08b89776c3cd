// Runs each faulty controller and its mended twin on ten seeds. With a pattern's number, prints its report instead.
import { median } from '../statistics.js'
import { examine, PATTERNS } from './patterns.js'

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
const SECONDS_ALLOWED = 5
const RUNS = { faulty: 5000, mended: 500 }

async function tabulate(): Promise<void> {
  let [caught, falseAlarms] = [0, 0]
  const row = (...cells: (string | number)[]): void =>
    console.log(
      cells
        .map((cell, i) => String(cell).padEnd([3, 69, 7, 13, 15, 5][i] ?? 0))
        .join(' ')
        .trimEnd(),
    )
  row('#', 'pattern', 'caught', 'runs med/max', 'seconds med/max', 'twin', 'broken')
  for (const [i, pattern] of PATTERNS.entries()) {
    const catches: { runs: number; seconds: number; law: string }[] = []
    let alarms = 0
    for (const seed of SEEDS) {
      const started = performance.now()
      const failure = await examine(pattern, false, { seed, runs: RUNS.faulty })
      const seconds = (performance.now() - started) / 1000
      if (failure && seconds <= SECONDS_ALLOWED)
        catches.push({ runs: failure.runs, seconds, law: failure.law })
      const alarm = await examine(pattern, true, { seed, runs: RUNS.mended })
      if (alarm) console.error(`false alarm ${++alarms}: ${alarm.message}`)
    }
    const spread = (values: number[], digits: number): string =>
      values.length === 0 ? '-' : `${median(values).toFixed(digits)} / ${Math.max(...values).toFixed(digits)}`
    const [runs, seconds] = [catches.map((one) => one.runs), catches.map((one) => one.seconds)]
    const laws = [...new Set(catches.map((one) => one.law))].join(', ')
    row(
      i + 1,
      pattern.name,
      `${catches.length}/${SEEDS.length}`,
      spread(runs, 0),
      spread(seconds, 2),
      alarms ? 'FAILS' : 'ok',
      laws,
    )
    if (catches.length === SEEDS.length) caught++
    falseAlarms += alarms
  }
  console.log(`${caught}/${PATTERNS.length} caught, ${falseAlarms} false alarms`)
  if (caught < PATTERNS.length || falseAlarms > 0) process.exitCode = 1
}

const [number] = process.argv.slice(2)
const chosen = PATTERNS[Number(number) - 1]
if (number === undefined) await tabulate()
else if (chosen)
  console.log((await examine(chosen, false, { seed: 1, runs: RUNS.faulty }))?.message ?? 'not caught')
else throw new Error(`the patterns are numbered from 1 to ${PATTERNS.length}`)
