import { LIMITS, PAST_LIMIT } from '../text/limits.js'

const NEWLINE = 0x0a

/** Gathers the bytes of one JSON text from several chunks. */
export class Pieces {
  private pieces: Buffer[] = []
  private size = 0

  add(piece: Buffer): void {
    if (piece.length === 0) return
    this.size += piece.length
    if (this.size > LIMITS.bytes) throw new Error(PAST_LIMIT.bytes)
    this.pieces.push(piece)
  }

  /** The text so far, and the last piece of it. The string is a copy, and so keeps no chunk alive. */
  take(chunk: Buffer = Buffer.alloc(0), start = 0, end = 0): string {
    if (this.size === 0) return chunk.toString('utf8', start, end)
    const whole = Buffer.concat([...this.pieces, chunk.subarray(start, end)])
    this.pieces = []
    this.size = 0
    return whole.toString()
  }
}

/** Cuts a body into lines. */
export class LineReader {
  private readonly unfinished = new Pieces()

  constructor(private readonly onLine: (line: string) => void) {}

  read(chunk: Buffer): void {
    let start = 0
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      this.onLine(this.unfinished.take(chunk, start, end))
      start = end + 1
    }
    if (start < chunk.length) this.unfinished.add(chunk.subarray(start))
  }

  end(): void {
    this.onLine(this.unfinished.take())
  }
}
