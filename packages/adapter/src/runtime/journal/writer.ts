import pTimeout from 'p-timeout'
import { messageOf } from '../../engine/errors.js'
import type { Listener } from '../../engine/ports/reports.js'
import type { Logger } from '../../engine/ports/logger.js'
import { Backlog } from './backlog.js'
import { JournalFile } from './file.js'
import { ListSpeller } from './lists.js'
import { toLine } from './record.js'

const MIB = 1024 * 1024

/** A file is rotated before it passes `fileBytes`. Past `queueBytes` of unwritten entries, new ones are dropped. */
const LIMITS = { fileBytes: 64 * MIB, queueBytes: 16 * MIB }

const CLOSE_MILLISECONDS = 2000
const TOO_SLOW = 'the disk does not keep up'

export interface Journal {
  readonly listener: Listener
  /** Resolves when all that was queued has been written or lost. */
  settled(): Promise<void>
  /** Writes what is queued, for two seconds at most. It never rejects. */
  close(): Promise<void>
}

/** Appends a line for each finished reconcile. Once it is open, a failure of the file never reaches the controller. */
export function openJournal(path: string, logger: Logger | undefined, limits = LIMITS): Journal {
  const file = new JournalFile(path, limits.fileBytes)
  const lists = new ListSpeller()
  const warnedOf = new Set<string>()
  const givenUp = new AbortController()
  const backlog = new Backlog(limits.queueBytes)
  let writing: Promise<void> | undefined
  let lost = 0
  let closed = false

  function lose(entries: number, error: string): void {
    if (givenUp.signal.aborted) return
    lost += entries
    if (!warnedOf.has(error))
      logger?.warn({ journal: path, error }, 'cannot write the journal; entries are lost')
    warnedOf.add(error)
  }

  async function writeQueue(): Promise<void> {
    for (let lines = backlog.take(); lines.length > 0 && !givenUp.signal.aborted; lines = backlog.take()) {
      await file
        .append(lines.flat(), givenUp.signal)
        .catch((error: unknown) => lose(lines.length, messageOf(error)))
      backlog.done(lines)
    }
    writing = undefined
  }

  const listener: Listener = (report) => {
    if (closed || report.type !== 'finished' || report.outcome.type === 'waiting') return
    if (backlog.isFull) return lose(1, TOO_SLOW)
    try {
      backlog.add(toLine(report.reconcile, report, new Date(), lists))
      writing ??= writeQueue()
    } catch {
      lose(1, `the config, an answer or an action of ${report.reconcile.loop.id} is not JSON`)
    }
  }

  const settled = async (): Promise<void> => await writing

  function giveUp(): void {
    lose(backlog.lines, TOO_SLOW)
    givenUp.abort()
  }

  async function close(): Promise<void> {
    closed = true
    const closing = settled()
      .then(() => file.close())
      .catch((error: unknown) => lose(0, messageOf(error)))
    await pTimeout(closing, { milliseconds: CLOSE_MILLISECONDS, fallback: giveUp })
    if (lost > 0) logger?.info({ journal: path, lost }, 'closed an incomplete journal')
  }

  return { listener, settled, close }
}
