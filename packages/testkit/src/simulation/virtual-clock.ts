import type { Cancel, Clock } from '@purekube/adapter/internal/ports'
import { seededRandom } from './random.js'

interface Timer {
  readonly due: number
  readonly callback: () => void
}

/** Time that passes only when told to. Timers fire one at a time, in order of their due time and then of creation. */
export class VirtualClock implements Clock {
  readonly random = seededRandom(1)
  // A stream of its own, so that generated values do not depend on how often jitter was drawn.
  private readonly randomByte: () => number
  private passed = 0
  // Latest first, so that the next one is taken from the end.
  private readonly timers: Timer[] = []

  constructor(
    private readonly start: number,
    salt = 0,
  ) {
    this.randomByte = seededRandom(2 + salt)
  }

  randomBytes(count: number): Uint8Array {
    return Uint8Array.from({ length: count }, () => this.randomByte() * 256)
  }

  now(): number {
    return this.start + this.passed
  }

  elapsed(): number {
    return this.passed
  }

  after(milliseconds: number, callback: () => void): Cancel {
    const timer = { due: this.passed + Math.ceil(Math.max(milliseconds, 0)), callback }
    this.timers.splice(this.timers.findLastIndex(({ due }) => due > timer.due) + 1, 0, timer)
    return () => {
      const position = this.timers.lastIndexOf(timer)
      if (position >= 0) this.timers.splice(position, 1)
    }
  }

  /** Milliseconds until the next timer: 0 or less if one is due, and `Infinity` if there is none. */
  untilNext(): number {
    return (this.timers.at(-1)?.due ?? Infinity) - this.passed
  }

  /** Moves time on. The timers that become due wait for {@link fireNext}. */
  advance(milliseconds: number): void {
    this.passed += milliseconds
  }

  fireNext(): void {
    this.timers.pop()?.callback()
  }
}
