// endpoint-slices at scale on a real API server, beside a bare script and a controller on client-node's informer.
import { parseArgs } from 'node:util'
import { median, percentile } from '../statistics.js'
import { fleet } from './fleet.js'
import { converge, react, type Convergence, type Fleet, type Reactions } from './measure.js'
import type { ProgramName } from './program.js'
import { Stage } from './stage.js'

const { values } = parseArgs({
  options: { machines: { type: 'string', default: '5000' }, rounds: { type: 'string', default: '3' } },
})
const large: Fleet = { namespace: 'large', machines: Number(values.machines) }
const small: Fleet = { namespace: 'small', machines: Math.ceil(large.machines / 10) }

const rounds = Number(values.rounds)
const runs: (Convergence & { name: ProgramName; on: Fleet })[] = []
const reactions = new Map<Fleet, Reactions>()

// Each run has a server of its own, because one that has been used is slower.
async function measure(name: ProgramName, on: Fleet, andReactions = false): Promise<void> {
  const stage = await Stage.open(fleet(on.namespace, on.machines))
  try {
    const run = await converge(stage, name, on)
    console.error(
      `${name} on ${on.machines}: ${run.seconds.toFixed(1)} s, ${run.cpuSeconds.toFixed(1)} CPU s, ${run.peakMiB.toFixed(0)} MiB`,
    )
    if (runs.some((other) => other.on === on && other.digest !== run.digest))
      throw new Error(`${name} wrote other slices than the rest`)
    runs.push({ ...run, name, on })
    if (andReactions) reactions.set(on, await react(stage, on))
  } finally {
    await stage.close()
  }
}

function medians(
  name: ProgramName,
  on = large,
): Record<'seconds' | 'cpuSeconds' | 'peakMiB' | 'writes', number> {
  const of = (figure: keyof ReturnType<typeof medians>): number =>
    median(runs.filter((run) => run.name === name && run.on === on).map((run) => run[figure]))
  return {
    seconds: of('seconds'),
    cpuSeconds: of('cpuSeconds'),
    peakMiB: of('peakMiB'),
    writes: of('writes'),
  }
}

const row = (title: string, ...cells: string[]): void =>
  console.log(title.padEnd(52) + cells.map((cell) => cell.padStart(10)).join(''))

const verdict = (title: string, value: number, limit: number, digits = 2): void =>
  row(title, value.toFixed(digits), limit.toFixed(digits), value <= limit ? 'met' : 'MISSED')

await measure('informer', large)
for (let round = 1; round <= rounds; round++) {
  await measure('floor', large)
  await measure('purekube', large, round === rounds)
  await measure('purekube', small, round === rounds)
}
const [atSmall, atLarge] = [reactions.get(small), reactions.get(large)] as [Reactions, Reactions]
const [ours, floor, informer, tenth] = [
  medians('purekube'),
  medians('floor'),
  medians('informer'),
  medians('purekube', small),
]

row(`${large.machines} Machines, medians`, 'seconds', 'CPU s', 'peak MiB', 'writes')
for (const [title, one] of Object.entries({
  purekube: ours,
  floor,
  informer,
  [`purekube on ${small.machines}`]: tenth,
})) {
  row(title, one.seconds.toFixed(1), one.cpuSeconds.toFixed(1), one.peakMiB.toFixed(0), `${one.writes}`)
}
const [fast, slow] = [median(atSmall.quiet), median(atLarge.quiet)]
console.log(
  `\nFrom a change to its slice, median: ${fast.toFixed(1)} ms at ${small.machines}, ${slow.toFixed(1)} ms at ${large.machines}`,
)
console.log(`The mass wake was sampled ${atLarge.duringMassWake.length} times\n`)
row('', 'measured', 'at most', '')
verdict("time, to the floor's", ours.seconds / floor.seconds, 1.15)
verdict("CPU, to the floor's", ours.cpuSeconds / floor.cpuSeconds, 1.75)
verdict("CPU, to the informer's", ours.cpuSeconds / informer.cpuSeconds, 0.2)
verdict("peak memory, to the floor's", ours.peakMiB / floor.peakMiB, 1.25)
verdict('writes', ours.writes, 2 * large.machines, 0)
verdict('writes after a restart', atLarge.writesAfterRestart, 0, 0)
verdict(`median latency, to that at ${small.machines}`, slow / fast, 1.2)
verdict('p99 latency during a mass wake, ms', percentile(atLarge.duringMassWake, 0.99), 1000, 0)
verdict(`CPU, to that at ${small.machines}`, ours.cpuSeconds / tenth.cpuSeconds, 10)
verdict(`peak memory, to that at ${small.machines}`, ours.peakMiB / tenth.peakMiB, 10)
