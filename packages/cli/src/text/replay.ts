import type { Replay, ReplayDifference, ReplaySkip } from '@purekube/adapter'
import { diffLines } from './diff.js'
import { counted, indented, titleOf, type Line } from './paint.js'

const REASONS: Readonly<Record<ReplaySkip['reason'], string>> = {
  redacted: 'not replayable (a sensitive kind was left out)',
  'read-failed': 'not replayable (a read had failed)',
  'other-controller': 'of other controllers',
}

/** `-` marks what was recorded, and `+` what today's code gives. */
export const differenceLines = (journal: string, difference: ReplayDifference): Line[] => [
  { text: `${journal}:${difference.line}: ${titleOf(difference)} at ${difference.time}`, style: 'bold' },
  ...indented(diffLines(difference.recorded, difference.replayed)),
  { text: '' },
]

export function replaySummary({ same, differences, skipped }: Replay): Line {
  const passedOver = Object.entries(REASONS).flatMap(([reason, words]) => {
    const count = skipped.filter((one) => one.reason === reason).length
    return count > 0 ? `${count} ${words}` : []
  })
  const total = counted(same + differences.length + skipped.length, 'entry', 'entries')
  const parts = [`${same} the same`, `${differences.length} different`, ...passedOver]
  return { text: `Replay of ${total}: ${parts.join(', ')}.`, style: 'bold' }
}
