import { writeSync } from 'node:fs'
import { codeOf } from '../text/messages.js'

const MOST_BYTES = 4 * 1024 * 1024
const RETRY_MILLISECONDS = 10
const LAST_WAIT_MILLISECONDS = 1000

const countLines = (bytes: Buffer): number => bytes.toString('latin1').split('\n').length - 1

const lossLine = (count: number): string =>
  `${JSON.stringify({ level: 'warn', ts: new Date().toISOString(), count, msg: 'lost log lines' })}\n`

/** Holds what a reader is not ready for, up to a limit. It never waits, throws, or keeps the process alive. */
export class Backlog {
  private readonly chunks: Buffer[] = []
  private bytes = 0
  private lost = 0
  private retry: NodeJS.Timeout | undefined

  constructor(
    /** Gives the number of bytes taken, or throws, as `writeSync` does. */
    private readonly send: (bytes: Buffer) => number,
    private readonly mostBytes = MOST_BYTES,
  ) {}

  write(text: string): void {
    const chunk = Buffer.from(text)
    if (this.bytes >= this.mostBytes) this.lost += countLines(chunk)
    else this.hold(chunk)
    if (this.retry === undefined) this.drain()
  }

  /** For the end of the process, when no timer will fire: gives a slow reader a last second. */
  finish(): void {
    const until = performance.now() + LAST_WAIT_MILLISECONDS
    const nothing = new Int32Array(new SharedArrayBuffer(4))
    while (!this.drain() && performance.now() < until) Atomics.wait(nothing, 0, 0, 1)
  }

  private hold(chunk: Buffer): void {
    this.chunks.push(chunk)
    this.bytes += chunk.length
  }

  /** Whether there is nothing left to wait for. */
  private drain(): boolean {
    clearTimeout(this.retry)
    this.retry = undefined
    try {
      for (let chunk = this.chunks[0]; chunk !== undefined; chunk = this.chunks[0]) {
        const taken = this.send(chunk)
        this.bytes -= taken
        if (taken < chunk.length) this.chunks[0] = chunk.subarray(taken)
        else this.chunks.shift()
        if (this.chunks.length > 0 || this.lost === 0) continue
        this.hold(Buffer.from(lossLine(this.lost)))
        this.lost = 0
      }
    } catch (error) {
      if (codeOf(error) === 'EAGAIN') this.retry = setTimeout(() => this.drain(), RETRY_MILLISECONDS).unref()
      else this.dropAll()
    }
    return this.retry === undefined
  }

  /** The reader has gone, or the disk is full. */
  private dropAll(): void {
    for (const chunk of this.chunks.splice(0)) this.lost += countLines(chunk)
    this.bytes = 0
  }
}

/** One for the process, as standard error is. Two would mix the halves of their lines. */
let backlog: Backlog | undefined

/** `process.stderr` would queue without limit, keep the process alive, and end it when the reader leaves. */
export function writeStderr(text: string): void {
  if (backlog === undefined) {
    // Node makes a pipe non-blocking when `process.stderr` is first used.
    const descriptor = process.stderr.fd ?? 2
    backlog = new Backlog((bytes) => writeSync(descriptor, bytes))
    process.on('exit', finishStderr)
  }
  backlog.write(text)
}

export const finishStderr = (): void => backlog?.finish()
