import * as fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { messageOf } from '../../engine/errors.js'
import { codeOf, parseJson } from '../text/messages.js'
import { refusal } from '../text/refusal.js'
import { LINE_START } from './format.js'

const OWNER_ONLY = 0o600
const CHUNK = 64 * 1024

const { O_APPEND, O_CREAT, O_NONBLOCK, O_RDWR } = fs.constants
// A write that waits for a pipe's reader would hold a thread, and the process cannot exit before its threads.
const FLAGS = O_RDWR | O_APPEND | O_CREAT | O_NONBLOCK
const RETRY_MILLISECONDS = 10

export const sizeOf = (pieces: readonly Buffer[]): number =>
  pieces.reduce((sum, { length }) => sum + length, 0)

/** A file that only ever grows by whole lines, and moves to `<path>.1` when it is full. Only opening it blocks. */
export class JournalFile {
  private descriptor: number | undefined
  private readonly path: string
  /** Where to cut the file, after a write that failed and may have left half a line. */
  private tornAt: number | undefined

  constructor(
    path: string,
    private readonly maxBytes: number,
  ) {
    try {
      this.descriptor = open(path)
      // Rotation must move the file, and not a link to it.
      this.path = fs.fstatSync(this.descriptor).isFile() ? fs.realpathSync(path) : path
    } catch (error) {
      throw refusal(path, `cannot be opened as a journal: ${messageOf(error)}`)
    }
  }

  /** One call at a time. It waits for the reader of a pipe until `signal` is aborted. */
  async append(lines: readonly Buffer[], signal: AbortSignal): Promise<void> {
    this.descriptor ??= await promisify(fs.open)(this.path, FLAGS, OWNER_ONLY)
    if (this.tornAt !== undefined) await promisify(fs.ftruncate)(this.descriptor, this.tornAt)
    this.tornAt = undefined
    const stats = await promisify(fs.fstat)(this.descriptor)
    if (stats.isFile() && stats.size > 0 && stats.size + sizeOf(lines) > this.maxBytes) {
      await fs.promises.rename(this.path, `${this.path}.1`).catch(unless('ENOENT'))
      await this.close()
      return this.append(lines, signal)
    }
    if (stats.isFile()) this.tornAt = stats.size
    await writeAll(this.descriptor, lines, signal)
    this.tornAt = undefined
  }

  async close(): Promise<void> {
    const { descriptor } = this
    this.descriptor = undefined
    if (descriptor !== undefined) await promisify(fs.close)(descriptor)
  }
}

const unless =
  (code: string) =>
  (error: unknown): undefined => {
    if (codeOf(error) !== code) throw error
  }

async function writeAll(descriptor: number, pieces: readonly Buffer[], signal: AbortSignal): Promise<void> {
  for (let left = pieces; left.length > 0;) {
    const result = await promisify(fs.writev)(descriptor, left).catch(unless('EAGAIN'))
    if (result) left = after(result.bytesWritten, left)
    else await sleep(RETRY_MILLISECONDS, undefined, { signal })
  }
}

/** What is left of some pieces after their first bytes. */
function after(bytes: number, pieces: readonly Buffer[]): Buffer[] {
  let skip = bytes
  for (const [at, piece] of pieces.entries()) {
    if (skip < piece.length) return [piece.subarray(skip), ...pieces.slice(at + 1)]
    skip -= piece.length
  }
  return []
}

function open(path: string): number {
  const descriptor = fs.openSync(path, FLAGS, OWNER_ONLY)
  try {
    const stats = fs.fstatSync(descriptor)
    if (!stats.isFile()) return descriptor
    // A mistyped path must not get some other file cut short or rotated away.
    if (!LINE_START.startsWith(readAt(descriptor, 0, LINE_START.length).toString()))
      throw new Error('it exists, and is not a journal')
    if ((stats.mode & 0o777) !== OWNER_ONLY) fs.fchmodSync(descriptor, OWNER_ONLY)
    mendLastLine(descriptor, stats.size)
    return descriptor
  } catch (error) {
    fs.closeSync(descriptor)
    throw error
  }
}

/** Ends or drops an unfinished last line. Appending to it would leave damage in the middle of the file. */
function mendLastLine(descriptor: number, size: number): void {
  let start = size
  for (let found = -1; start > 0 && found === -1;) {
    const from = Math.max(start - CHUNK, 0)
    found = readAt(descriptor, from, start - from).lastIndexOf('\n')
    start = from + found + 1
  }
  if (start === size) return
  if (parseJson(readAt(descriptor, start, size - start).toString()) !== undefined)
    fs.writeSync(descriptor, '\n')
  else fs.ftruncateSync(descriptor, start)
}

function readAt(descriptor: number, position: number, length: number): Buffer {
  const buffer = Buffer.alloc(length)
  return buffer.subarray(0, fs.readSync(descriptor, buffer, 0, length, position))
}
