import * as fs from 'node:fs'
import { promisify } from 'node:util'
import { messageOf } from '../../engine/errors.js'
import { parseJson } from '../text/messages.js'
import { refusal } from '../text/refusal.js'
import { LINE_START } from './format.js'

const OWNER_ONLY = 0o600
const CHUNK = 64 * 1024

/** A file that only ever grows by whole lines, and moves to `<path>.1` when it is full. */
export class JournalFile {
  private descriptor: number | undefined
  private readonly path: string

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

  /** One call at a time. After a failure, the next call drops whatever half a line that left. */
  async append(lines: Buffer): Promise<void> {
    try {
      this.descriptor ??= open(this.path)
      const stats = fs.fstatSync(this.descriptor)
      if (stats.isFile() && stats.size > 0 && stats.size + lines.length > this.maxBytes) {
        this.close()
        if (fs.existsSync(this.path)) fs.renameSync(this.path, `${this.path}.1`)
        this.descriptor = open(this.path)
      }
      await promisify(fs.writeFile)(this.descriptor, lines)
    } catch (error) {
      this.close()
      throw error
    }
  }

  close(): void {
    const { descriptor } = this
    this.descriptor = undefined
    if (descriptor !== undefined) fs.closeSync(descriptor)
  }
}

function open(path: string): number {
  const descriptor = fs.openSync(path, 'a+', OWNER_ONLY)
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
