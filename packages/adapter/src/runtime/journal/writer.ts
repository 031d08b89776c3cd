import { messageOf } from '../../engine/errors.js'
import type { Listener } from '../../engine/ports/reports.js'
import { printable } from '../text/printable.js'
import type { Logger } from '../../engine/ports/logger.js'
import { JournalFile } from './file.js'
import { toJournalEntry } from './record.js'

const MIB = 1024 * 1024

/** A file is rotated before it passes `fileBytes`. Past `queueBytes` of unwritten entries, new ones are dropped. */
const LIMITS = { fileBytes: 64 * MIB, queueBytes: 16 * MIB }

export interface Journal {
  readonly listener: Listener
  /** Writes what is queued. It never rejects. */
  close(): Promise<void>
}

/** Appends a line for each finished reconcile. Once it is open, a failure of the file never reaches the controller. */
export function openJournal(path: string, logger: Logger | undefined, limits = LIMITS): Journal {
  const file = new JournalFile(path, limits.fileBytes)
  const warnedOf = new Set<string>()
  let queue: Buffer[] = []
  let queuedBytes = 0
  let writing: Promise<void> | undefined
  let lost = 0
  let closed = false

  function lose(entries: number, error: string): void {
    lost += entries
    if (!warnedOf.has(error))
      logger?.warn({ journal: path, error }, 'cannot write the journal; entries are lost')
    warnedOf.add(error)
  }

  async function writeQueue(): Promise<void> {
    while (queue.length > 0) {
      const lines = queue
      const bytes = Buffer.concat(lines)
      queue = []
      await file.append(bytes).catch((error: unknown) => lose(lines.length, messageOf(error)))
      queuedBytes -= bytes.length
    }
    writing = undefined
  }

  const listener: Listener = (report) => {
    if (closed || report.type !== 'finished' || report.outcome.type === 'waiting') return
    if (queuedBytes >= limits.queueBytes) return lose(1, 'the disk does not keep up')
    try {
      const line = Buffer.from(
        `${printable(JSON.stringify(toJournalEntry(report.reconcile, report, new Date())))}\n`,
      )
      queue.push(line)
      queuedBytes += line.length
      writing ??= writeQueue()
    } catch {
      lose(1, `the config, an answer or an action of ${report.reconcile.loop.id} is not JSON`)
    }
  }

  async function close(): Promise<void> {
    closed = true
    await writing
    try {
      file.close()
    } catch (error) {
      lose(0, messageOf(error))
    }
    if (lost > 0) logger?.info({ journal: path, lost }, 'closed an incomplete journal')
  }

  return { listener, close }
}
