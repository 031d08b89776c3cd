export type Cancel = () => void

/** Time, scheduling and chance: real in production, virtual in the test kit. */
export interface Clock {
  /** Milliseconds since the epoch. It can jump. */
  now(): number
  /** Milliseconds since some fixed moment. It never jumps, so durations are measured on it. */
  elapsed(): number
  /** Calls back once. A delay of 0 only lets pending I/O go first. */
  after(milliseconds: number, callback: () => void): Cancel
  /** A number in [0, 1), for jitter. */
  random(): number
}

// Node fires a longer timeout at once.
const LONGEST_TIMEOUT = 2 ** 31 - 1

export const systemClock: Clock = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  random: () => Math.random(),
  after(milliseconds, callback) {
    if (milliseconds <= 0) {
      const immediate = setImmediate(callback)
      return () => clearImmediate(immediate)
    }
    const timeout = setTimeout(callback, Math.min(milliseconds, LONGEST_TIMEOUT))
    return () => clearTimeout(timeout)
  },
}
