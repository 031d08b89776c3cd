import { createReadStream } from 'node:fs'
import * as E from 'fp-ts/lib/Either.js'
import * as J from 'fp-ts/lib/Json.js'
import { refusal } from '../../runtime/text/refusal.js'
import { LIMITS, PAST_LIMIT } from '../../runtime/text/limits.js'
import { reading } from '../../runtime/text/read.js'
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
    const parsed = J.parse(text)
    if (E.isRight(parsed)) {
      const entry = decodeEntry(parsed.right)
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
  const stream = createReadStream(path, 'utf8')
  const chunks = stream[Symbol.asyncIterator]() as AsyncIterator<string, undefined>
  let rest = ''
  try {
    for (;;) {
      const { value } = await reading(path, () => chunks.next())
      if (value === undefined) break
      if (rest.length > LIMITS.bytes) throw refusal(path, PAST_LIMIT.bytes)
      const lines = value.split('\n')
      lines[0] = rest + (lines[0] ?? '')
      rest = lines.pop() ?? ''
      yield* lines
    }
    yield rest
  } finally {
    stream.destroy()
  }
}
