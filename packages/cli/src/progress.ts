import { printable } from '@purekube/adapter/internal/text'

const MILLISECONDS = { terminal: 200, log: 10_000 }

const ERASE = '\r\x1b[K'

/** On a terminal, one line that is rewritten. In a log, a line now and then. */
export class Progress {
  private readonly isTerminal: boolean
  private shownAt: number
  private isShown = false

  constructor(
    private readonly stream: Pick<NodeJS.WriteStream, 'isTTY' | 'columns' | 'write'> = process.stderr,
    private readonly now = (): number => performance.now(),
    env: NodeJS.ProcessEnv = process.env,
  ) {
    this.isTerminal = stream.isTTY && env.TERM !== 'dumb'
    this.shownAt = now()
  }

  show(text: string): void {
    if (this.now() - this.shownAt < MILLISECONDS[this.isTerminal ? 'terminal' : 'log']) return
    this.shownAt = this.now()
    this.isShown = this.isTerminal
    // A line that wraps could not be erased.
    const width = (this.stream.columns || 80) - 1
    this.stream.write(this.isTerminal ? ERASE + printable(text).slice(0, width) : `${printable(text)}\n`)
  }

  /** Makes room for other output. */
  clear(): void {
    if (this.isShown) this.stream.write(ERASE)
    this.isShown = false
  }
}
