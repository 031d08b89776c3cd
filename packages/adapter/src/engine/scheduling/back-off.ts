import type { Verdict } from '../ports/reports.js'

const FIRST_DELAY = { failure: 5, conflict: 1_000 }
export const LONGEST_DELAY = 1_000_000

/** Reconciles in a row with the same bad outcome. */
export interface Streak {
  readonly outcome: 'failure' | 'conflict'
  readonly count: number
}

export function extend(streak: Streak | undefined, { type }: Verdict['outcome']): Streak | undefined {
  if (type === 'success') return undefined
  if (type !== 'failure' && type !== 'conflict') return streak
  return { outcome: type, count: streak?.outcome === type ? streak.count + 1 : 1 }
}

/** Milliseconds until the next try, or `undefined` when the retries are used up. A wake then grants new ones. */
export function delayAfter({ outcome, count }: Streak, maxRetries = Infinity): number | undefined {
  const retries = (count - 1) % (maxRetries + 1)
  if (outcome === 'failure' && retries === maxRetries) return undefined
  return Math.min(FIRST_DELAY[outcome] * 2 ** retries, LONGEST_DELAY)
}
