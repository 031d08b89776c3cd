import { formatDuration } from './duration.js'
import type { Line } from './line.js'

/** Of how many keys the empty plans are shown, and how many of each that came from a stale view. */
const IDLE_SHOWN = { keys: 5, stale: 2 }

/** A round of up to `lines` lines is folded once it comes this many `times` in a row. */
const ROUND = { lines: 40, times: 5 }

/** What a reader needs of all that happened. The `verdict` tells which keys matter most. */
export const condense = (lines: readonly Line[], verdict = ''): Line[] =>
  foldRounds(mergeRepeats(withoutFruitlessTests(withTellingIdles(lines, verdict))))

/** Keeps each key's last empty plan, and its last few from a stale view, for the keys that matter most. */
function withTellingIdles(lines: readonly Line[], verdict: string): Line[] {
  const latestFirst = lines.filter(({ idle }) => idle).reverse()
  const busy = new Set(lines.filter(({ idle }) => !idle).map(({ actor }) => actor))
  const misled = new Set(latestFirst.filter(({ idle }) => idle?.stale).map(({ actor }) => actor))
  const weight = (key: string): number =>
    4 * Number(verdict.includes(key)) + 2 * Number(misled.has(key)) + Number(busy.has(key))
  const keys = [...new Set(latestFirst.map(({ actor }) => actor))].sort((a, b) => weight(b) - weight(a))
  const telling = new Set(
    keys.slice(0, IDLE_SHOWN.keys).flatMap((key) => {
      const own = latestFirst.filter(({ actor }) => actor === key)
      return [own[0], ...own.filter(({ idle }) => idle?.stale).slice(0, IDLE_SHOWN.stale)]
    }),
  )
  return lines.flatMap((line): Line[] => {
    if (!line.idle) return [line]
    if (!telling.has(line)) return []
    return [
      { ...line, repeats: 1 },
      { ...line, text: line.idle.plan, direction: { type: 'alone' } },
    ]
  })
}

/** The test wakes every key at each rest. That is worth telling only where one then does something. */
const withoutFruitlessTests = (lines: readonly Line[]): Line[] =>
  lines.filter(
    ({ actor, direction }, i) => actor !== 'test' || direction.type !== 'aside' || lines[i + 1]?.byKey,
  )

function mergeRepeats(lines: readonly Line[]): Line[] {
  const merged: Line[] = []
  for (const line of lines) {
    const last = merged.at(-1)
    const same = last?.actor === line.actor && last.text === line.text
    if (same && last.details.length + line.details.length === 0) last.repeats += line.repeats
    else merged.push({ ...line })
  }
  return merged
}

/** Keeps the first and the last of many like rounds, with a word on those between. */
function foldRounds(lines: readonly Line[]): Line[] {
  const gists = lines.map(({ actor, text, gist = text }) => `${actor}\n${gist}`)
  const folded: Line[] = []
  for (let start = 0; start < lines.length;) {
    const { length, times } = longestRepetition(gists, start)
    folded.push(...lines.slice(start, start + length))
    const lastRound = start + length * (times - 1)
    if (times > 1) {
      const [second, last] = [lines[start + length], lines[lastRound]] as [Line, Line]
      folded.push(summaryOf(second, last, length, times - 2), ...lines.slice(lastRound, lastRound + length))
    }
    start = lastRound + length
  }
  return folded
}

function longestRepetition(gists: readonly string[], start: number): { length: number; times: number } {
  let best = { length: 1, times: 1 }
  for (let length = 1; length <= ROUND.lines; length++) {
    let end = start + length
    while (end < gists.length && gists[end] === gists[end - length]) end++
    const times = Math.floor((end - start) / length)
    if (times >= ROUND.times && length * times > best.length * best.times) best = { length, times }
  }
  return best
}

function summaryOf(second: Line, last: Line, length: number, times: number): Line {
  const span = last.seconds - second.seconds
  const what = length === 1 ? 'the last step comes' : `the last ${length} steps come`
  const text = `${what} ${times} more times${span >= 1 ? `, over ${formatDuration(span)}` : ''}`
  return {
    seconds: second.seconds,
    actor: '...',
    text,
    details: [],
    direction: { type: 'aside' },
    repeats: 1,
  }
}
