import { jsonEqual, type Plan, type Read, type Runnable } from '@purekube/core'
import { deepFreeze } from '@purekube/core/internal/json'
import { checkRead } from '../../engine/reconcile/answer.js'
import { checkSelection } from '../../engine/reconcile/check-selection.js'
import { loopsOf, type Loop } from '../../engine/loop.js'
import { newReconcile } from '../../engine/ports/reports.js'
import { decide } from '../../engine/reconcile/decide.js'
import type { JournalEntry, RecordedRead } from '../../runtime/journal/format.js'
import { StandIns } from '../../runtime/journal/masked.js'
import { describeRead, restoreAnswer } from '../../runtime/journal/reads.js'

/** Today's code asks for something that the journal has no answer to. */
export class UnrecordedRead extends Error {}

/** A controller, or a member of a group, with a config that is resolved already. */
export function loopFor(runnable: Runnable, member: string | undefined, config: unknown): Loop {
  const loop = loopsOf(runnable, deepFreeze(config)).find((one) => one.member === member)
  if (loop) return loop
  throw new Error(
    `${runnable.name} ${member === undefined ? 'has become a group' : `has no member ${member}`}`,
  )
}

/** Runs today's `observe` and `reconcile` on the answers of an entry. It throws what they throw, or a `WithheldValue`. */
export function rerun(loop: Loop, entry: JournalEntry): { observed: unknown; actions: Plan } {
  const standIns = new StandIns()
  const unused = new Set(entry.reads)
  // The same query can have had two answers. They are given in order, and the last one repeats.
  const recordOf = (wanted: RecordedRead['read']): RecordedRead | undefined => {
    for (const one of unused) if (jsonEqual(one.read, wanted) && unused.delete(one)) return one
    return entry.reads.findLast((one) => jsonEqual(one.read, wanted))
  }
  const answer = (read: Read): unknown => {
    if (read.type === 'get' || read.type === 'list') {
      checkRead(read)
      checkSelection(loop, read)
    }
    const wanted = JSON.stringify(describeRead(read))
    const recorded = recordOf(JSON.parse(wanted) as RecordedRead['read'])
    if (recorded === undefined) throw new UnrecordedRead(`it makes a read that was not recorded: ${wanted}`)
    return restoreAnswer(loop, read, recorded, standIns)
  }
  const reconcile = newReconcile(loop, entry.key)
  let actions: string
  try {
    actions = JSON.stringify(decide(reconcile, answer))
  } catch (thrown) {
    throw standIns.needed ?? thrown
  }
  if (standIns.needed) throw standIns.needed
  return { observed: reconcile.observed, actions: JSON.parse(actions) as Plan }
}
