import { requeueAfter, type Action } from '@purekube/core'

/** Answers the questions about time in one turn of a neighbour, and so learns when the next turn is due. */
export class Timer {
  private due = Infinity

  constructor(readonly now: number) {}

  /** Whether some seconds have passed since a timestamp. Without either, they never do. */
  hasPassed(seconds: number | undefined, since: string | undefined): boolean {
    if (seconds === undefined || since === undefined) return false
    const due = Date.parse(since) + seconds * 1000
    if (due > this.now) this.due = Math.min(this.due, due)
    return due <= this.now
  }

  /** What the neighbour returns. */
  get requeue(): Action | undefined {
    return this.due === Infinity ? undefined : requeueAfter((this.due - this.now) / 1000)
  }
}
