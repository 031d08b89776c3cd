import { formatLines, type Line } from './line.js'

/** How many printed rows are kept: of a whole timeline, or else at its start, from each cause on, and at its end. */
const ROWS = { whole: 80, start: 20, cause: 8, end: 30 }

const MOST_CAUSES = 8

/** Of a long timeline, keeps the start, the end, and each fault or outside change with what came just after. */
export function abridge(lines: readonly Line[], changes: readonly string[]): readonly Line[] {
  if (formatLines(lines).length <= ROWS.whole) return lines
  const causers = new Set(['fault', 'someone', ...changes])
  const causes = lines.flatMap(({ actor }, at) => (causers.has(actor) ? [at] : [])).slice(-MOST_CAUSES)
  const kept = new Set([
    ...fitting(lines, ROWS.start),
    ...causes.flatMap((at) => fitting(lines.slice(at), ROWS.cause)),
    ...fitting(lines.toReversed(), ROWS.end),
  ])
  return lines.flatMap((line, at) => {
    if (kept.has(line)) return [line]
    if (!kept.has(lines[at - 1] as Line)) return []
    const steps = lines.slice(at).findIndex((later) => kept.has(later))
    return steps === 1 ? [line] : [gap(line.seconds, steps)]
  })
}

/** The first lines that fit in so many rows, and at least one. */
function fitting(lines: readonly Line[], rows: number): readonly Line[] {
  let count = 1
  while (count < lines.length && formatLines(lines.slice(0, count + 1)).length <= rows) count++
  return lines.slice(0, count)
}

const gap = (seconds: number, steps: number): Line => ({
  seconds,
  actor: '...',
  text: `${steps} more steps`,
  details: [],
  direction: { type: 'aside' },
  repeats: 1,
})
