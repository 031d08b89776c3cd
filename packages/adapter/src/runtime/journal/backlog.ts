import { sizeOf } from './file.js'

type Line = readonly Buffer[]

/** Lines that share their long lists take little memory. Past this many times the limit, they would be rotated away anyhow. */
const MOST_SHARING = 8

/** The lines that are yet to be written, and the memory that they hold. */
export class Backlog {
  /** Waiting, or being written. */
  lines = 0
  private readonly waiting: Line[] = []
  private readonly uses = new Map<Buffer, number>()
  private heldBytes = 0
  private bytes = 0

  constructor(private readonly limit: number) {}

  get isFull(): boolean {
    return this.heldBytes >= this.limit || this.bytes >= MOST_SHARING * this.limit
  }

  add(line: Line): void {
    this.waiting.push(line)
    this.count(line, 1)
  }

  /** The oldest lines, up to about the limit. They count until they are `done`. */
  take(): Line[] {
    let bytes = 0
    const last = this.waiting.findIndex((line) => (bytes += sizeOf(line)) >= this.limit)
    return this.waiting.splice(0, last < 0 ? Infinity : last + 1)
  }

  done(lines: readonly Line[]): void {
    for (const line of lines) this.count(line, -1)
  }

  private count(line: Line, change: 1 | -1): void {
    this.lines += change
    this.bytes += change * sizeOf(line)
    for (const piece of line) {
      const before = this.uses.get(piece) ?? 0
      const after = before + change
      if (after > 0) this.uses.set(piece, after)
      else this.uses.delete(piece)
      if (before === 0 || after === 0) this.heldBytes += change * piece.length
    }
  }
}
