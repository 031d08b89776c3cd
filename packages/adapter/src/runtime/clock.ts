import { randomBytes } from 'node:crypto'
import type { Clock } from '../engine/ports/clock.js'

// Node fires a longer timeout at once.
const LONGEST_TIMEOUT = 2 ** 31 - 1

export const systemClock: Clock = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  random: () => Math.random(),
  randomBytes: (count) => randomBytes(count),
  after(milliseconds, callback) {
    if (milliseconds <= 0) {
      const immediate = setImmediate(callback)
      return () => clearImmediate(immediate)
    }
    const timeout = setTimeout(callback, Math.min(milliseconds, LONGEST_TIMEOUT))
    return () => clearTimeout(timeout)
  },
}
