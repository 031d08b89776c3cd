import type { Replay, ReplayDifference, ReplaySkip } from '@purekube/adapter'
import { diffLines } from './diff.js'
import { counted, indented, titleOf, type Line } from './paint.js'

/** For each reason to pass over an entry: the cause, and then what to do. */
const REASONS: Readonly<Record<ReplaySkip['reason'], readonly [string, ...string[]]>> = {
  redacted: [
    'may depend on values of a Secret or another sensitive kind, which no journal holds',
    "Code replays if it fetches none of a Secret's values or annotations, and writes only generated() values.",
    "Test for a key with 'password' in (secret.data ?? {}), since secret.data?.password fetches the value.",
    'Hand a value to an outside system with secretKeyRef. Then record a new journal.',
    'A query that answers with text also counts, if a Secret is missing or the controller may create one.',
  ],
  'read-failed': [
    'ended at a read that failed, so nothing was decided',
    'The "outcome" of such an entry has the cause. tryGet and tryList go on past an object that does not decode.',
  ],
  'other-controller': ['came from other controllers', 'Name those too, to replay their entries.'],
}

/** `-` marks what was recorded, and `+` what today's code gives. */
export const differenceLines = (journal: string, difference: ReplayDifference): Line[] => [
  { text: `${journal}:${difference.line}: ${titleOf(difference)} at ${difference.time}`, style: 'bold' },
  ...indented(diffLines(difference.recorded, difference.replayed)),
  { text: '' },
]

export function replaySummary({ same, differences, skipped }: Replay, strict: boolean): Line[] {
  const compared = same + differences.length
  const total = counted(compared + skipped.length, 'entry', 'entries')
  const counts = `${same} the same, ${differences.length} different`
  if (compared + skipped.length === 0)
    return [{ text: 'Nothing was compared: the journal has no entries.', style: 'bold' }]
  if (skipped.length === 0) return [{ text: `Replay of ${total}: ${counts}.`, style: 'bold' }]
  const rest = compared === 0 ? 'Nothing was compared.' : `Of the rest: ${counts}.`
  return [
    { text: `Incomplete replay: passed over ${skipped.length} of ${total}. ${rest}`, style: 'bold' },
    ...indented(reasonLines(skipped)),
    { text: strict ? 'With --strict, this is a failure.' : 'Give --strict to make this a failure.' },
  ]
}

const reasonLines = (skipped: readonly ReplaySkip[]): Line[] =>
  Object.entries(REASONS).flatMap(([reason, [cause, ...advice]]) => {
    const those = skipped.filter((one) => one.reason === reason)
    if (those[0] === undefined) return []
    const text = `${those.length} ${cause} (first on line ${those[0].line}).`
    return [{ text }, ...indented(advice.map((text) => ({ text })))]
  })
