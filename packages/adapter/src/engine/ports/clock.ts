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
  /** For generated values. In production they are fit for secrets. */
  randomBytes(count: number): Uint8Array
}

/** The same clock, with a way to cancel all its timers for good. */
export function stoppable(clock: Clock): Clock & { stop(): void } {
  const timers = new Set<Cancel>()
  let stopped = false
  return {
    now: () => clock.now(),
    elapsed: () => clock.elapsed(),
    random: () => clock.random(),
    randomBytes: (count) => clock.randomBytes(count),
    after(milliseconds, callback) {
      if (stopped) return () => undefined
      const cancel = clock.after(milliseconds, () => {
        timers.delete(cancel)
        callback()
      })
      timers.add(cancel)
      return () => timers.delete(cancel) && cancel()
    },
    stop() {
      stopped = true
      for (const cancel of timers) cancel()
    },
  }
}
