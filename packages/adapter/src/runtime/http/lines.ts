const NEWLINE = 0x0a

/** Cuts a stream into lines. It cuts bytes, so a character that spans two chunks stays whole. */
export class LineSplitter {
  private unfinished: Buffer[] = []

  constructor(private readonly onLine: (line: string) => void) {}

  push(chunk: Buffer): void {
    let start = 0
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      if (this.unfinished.length === 0) this.onLine(chunk.toString('utf8', start, end))
      else {
        this.unfinished.push(chunk.subarray(start, end))
        this.flush()
      }
      start = end + 1
    }
    if (start < chunk.length) this.unfinished.push(chunk.subarray(start))
  }

  /** Gives what has arrived since the last line as a line. */
  flush(): void {
    const line = Buffer.concat(this.unfinished).toString()
    this.unfinished = []
    this.onLine(line)
  }
}
