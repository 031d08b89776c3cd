import { createReadStream } from 'node:fs'
import * as E from 'fp-ts/lib/Either.js'
import { lineBatches } from '../../runtime/text/lines.js'
import { parseJson } from '../../runtime/text/messages.js'
import { unreadable } from '../../runtime/text/read.js'
import { refusal } from '../../runtime/text/refusal.js'
import { decodeEntry, type JournalEntry } from '../../runtime/journal/format.js'

/** The entries of a journal, one in memory at a time. Damage is an `InputError`, except for a torn last line. */
export async function* readJournal(
  path: string,
  onTornLine: (line: number) => void,
): AsyncGenerator<{ readonly line: number; readonly entry: JournalEntry }> {
  const notJson = (line: number): Error =>
    refusal(`${path}:${line}`, 'not a journal entry: the line is not JSON')
  let line = 0
  let torn: number | undefined
  for await (const untrimmed of linesOf(path)) {
    const text = untrimmed.trim()
    line++
    if (text === '') continue
    if (torn !== undefined) throw notJson(torn)
    const parsed = parseJson(text)
    if (parsed !== undefined) {
      const entry = decodeEntry(parsed)
      if (E.isLeft(entry)) throw refusal(`${path}:${line}`, entry.left)
      yield { line, entry: entry.right }
    } else if (/^(\{("|$)|\0)/.test(text)) {
      // After a power cut, the end of a file can read as zeros.
      torn = line
    } else {
      throw notJson(line)
    }
  }
  if (torn !== undefined) onTornLine(torn)
}

async function* linesOf(path: string): AsyncGenerator<string> {
  try {
    for await (const lines of lineBatches(createReadStream(path))) yield* lines
  } catch (error) {
    throw unreadable(path, error)
  }
}
