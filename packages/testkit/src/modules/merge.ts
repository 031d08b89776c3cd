import type { Part } from '../check.js'

type Counts = Readonly<Record<string, number>>

function added<T extends Counts>(one: T, other: T): T {
  const names = Object.keys({ ...one, ...other })
  return Object.fromEntries(names.map((name) => [name, (one[name] ?? 0) + (other[name] ?? 0)])) as T
}

/** What two parts of a check have come to together. A `sometimes` rule is met if either met it. */
export const merge = (
  { seed, summary: one, unmet }: Part,
  { summary: other, unmet: alsoUnmet }: Part,
): Part => ({
  seed,
  summary: {
    runs: one.runs + other.runs,
    reconciles: one.reconciles + other.reconciles,
    writes: one.writes + other.writes,
    actions: added(one.actions, other.actions),
    faults: added(one.faults, other.faults),
    sweep: added({ ...one.sweep }, { ...other.sweep }),
  },
  unmet: unmet.filter((rule) => alsoUnmet.includes(rule)),
})
