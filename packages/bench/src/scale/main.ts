// endpoint-slices at scale on a real API server, beside its release and a bare script.
import { parseArgs } from 'node:util'
import { median, percentile } from '../statistics.js'
import { RELEASE, releaseBuild } from './builds.js'
import { fleet } from './fleet.js'
import { converge, react, type Convergence, type Fleet, type Reactions } from './measure.js'
import { peer, purekube, purekubeIn, type Contender } from './program.js'
import { Stage } from './stage.js'
import { row } from './table.js'

const { values } = parseArgs({
  options: {
    machines: { type: 'string', default: '5000' },
    rounds: { type: 'string', default: '1' },
    release: { type: 'string' },
    informer: { type: 'boolean', default: false },
  },
})
const others: Record<string, Contender> = {
  [RELEASE]: purekubeIn(releaseBuild(values.release)),
  floor: peer('floor'),
  ...(values.informer && { informer: peer('informer') }),
}
const large: Fleet = { namespace: 'large', machines: Number(values.machines) }
const small: Fleet = { namespace: 'small', machines: Math.ceil(large.machines / 10) }

const rounds = Number(values.rounds)
const runs: (Convergence & { name: string; on: Fleet })[] = []
const reactions = new Map<Fleet, Reactions>()

// Each run has a server of its own, because one that has been used is slower.
async function measure(name: string, on: Fleet, andReactions = false): Promise<void> {
  const stage = await Stage.open(fleet(on.namespace, on.machines))
  try {
    const run = await converge(stage, others[name] ?? purekube, on)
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

const FIGURES = ['seconds', 'cpuSeconds', 'peakMiB', 'writes'] as const

const medians = (name: string, on = large): number[] =>
  FIGURES.map((figure) =>
    median(runs.filter((run) => run.name === name && run.on === on).map((run) => run[figure])),
  )

const figures = (title: string, cells: readonly number[]): void =>
  row(title, ...cells.map((value, i) => value.toFixed(i < 2 ? 1 : 0)))

const ratios = (title: string, base: readonly number[]): void =>
  row(title, ...medians('purekube').map((value, i) => (value / (base[i] ?? NaN)).toFixed(2)))

for (let round = 1; round <= rounds; round++) {
  for (const name of Object.keys(others)) await measure(name, large)
  await measure('purekube', large, round === rounds)
  await measure('purekube', small, round === rounds)
}

row(`${large.machines} Machines, medians of ${rounds}`, 'seconds', 'CPU s', 'peak MiB', 'writes')
for (const name of ['purekube', ...Object.keys(others)]) figures(name, medians(name))
figures(`purekube on ${small.machines}`, medians('purekube', small))
console.log()
for (const name of Object.keys(others)) ratios(`purekube, to ${name}`, medians(name))
ratios(`purekube, to itself on ${small.machines}`, medians('purekube', small))
console.log()

const [atSmall, atLarge] = [reactions.get(small), reactions.get(large)] as [Reactions, Reactions]
const { writesAfterRestart, quiet, duringMassWake } = atLarge
row('writes after a restart', `${writesAfterRestart}`)
row('ms from a change to its slice, median', median(quiet).toFixed(1))
row(`the same on ${small.machines}`, median(atSmall.quiet).toFixed(1))
row(`the same in a mass wake, p99 of ${duringMassWake.length}`, percentile(duringMassWake, 0.99).toFixed(0))
