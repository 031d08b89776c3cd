import type { Clock } from '../ports/clock.js'

// After so many starts or so much time, I/O gets a turn. The lease and the probes depend on that.
const STARTS_PER_TURN = 64
const MILLISECONDS_PER_TURN = 20

/** Keeps up to so many jobs running, and lets the event loop go round between batches of them. */
export class Slots {
  private inUse = 0
  private startsThisTurn = 0
  private turnBegan = 0
  private turnIsDue = false

  /** `startNext` starts a job if one is waiting. The job holds its slot until its promise resolves. */
  constructor(
    readonly size: number,
    private readonly clock: Clock,
    private readonly startNext: () => Promise<void> | undefined,
  ) {}

  /** Fills the free slots once pending I/O has been handled, so that a burst of changes is seen as a whole. */
  fillSoon(): void {
    if (this.turnIsDue) return
    this.turnIsDue = true
    this.clock.after(0, () => {
      this.turnIsDue = false
      this.startsThisTurn = 0
      this.fill()
    })
  }

  private fill(): void {
    while (this.inUse < this.size) {
      const now = this.clock.elapsed()
      if (this.startsThisTurn === 0) this.turnBegan = now
      if (this.startsThisTurn >= STARTS_PER_TURN || now - this.turnBegan > MILLISECONDS_PER_TURN)
        return this.fillSoon()
      const job = this.startNext()
      if (job === undefined) return
      this.startsThisTurn++
      this.inUse++
      void job.then(this.release)
    }
  }

  private readonly release = (): void => {
    this.inUse--
    this.fill()
  }
}
