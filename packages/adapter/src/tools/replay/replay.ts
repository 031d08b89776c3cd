import { jsonEqual, type Plan, type Runnable } from '@purekube/core'
import { checkRunnable, expects, vital } from '@purekube/core/internal/model'
import { messageOf } from '../../engine/errors.js'
import { printable } from '../../runtime/text/printable.js'
import { configured, type Runnables } from '../../runtime/options/common.js'
import { asInput, optionWarnings, PATH, SCOPE_ADVICE, vetArgument } from '../../runtime/options/signature.js'
import type { JournalEntry } from '../../runtime/journal/format.js'
import { WithheldValue } from '../../runtime/journal/masked.js'
import { readJournal } from './read-journal.js'
import { loopFor, rerun, UnrecordedRead } from './rerun.js'

/** Options of {@link replay}. */
export interface ReplayOptions {
  /** Settings by the name of a controller or group, to try in place of the recorded config. Default: none. */
  readonly config?: Readonly<Record<string, unknown>>
}

const REPLAY = { known: { config: vital(expects.object) }, refused: { settings: SCOPE_ADVICE.settings } }

/** Which entry of a journal is meant. */
export interface ReplayedEntry {
  /** Its line in the file, from 1. */
  readonly line: number
  /** When the reconcile ended, in RFC 3339. */
  readonly time: string
  /** The name of the controller, or of its group. */
  readonly controller: string
  /** Its own name within a group. */
  readonly member?: string
  /** `namespace/name`, or the name alone. */
  readonly key: string
}

/** A plan, or why there is none. */
export type ReplayedDecision = { readonly actions: Plan } | { readonly error: string }

/** An entry for which today's code decides otherwise. */
export interface ReplayDifference extends ReplayedEntry {
  /** What the journal has. */
  readonly recorded: ReplayedDecision
  /** What today's code gives. A read that was not recorded is an `error`. */
  readonly replayed: ReplayedDecision
}

/** An entry that could not be compared. */
export interface ReplaySkip extends ReplayedEntry {
  /** It may depend on sensitive values, it ended at a read that failed, or its controller was not given. */
  readonly reason: 'redacted' | 'read-failed' | 'other-controller'
}

/** What {@link replay} found. */
export interface Replay {
  /** How many entries gave what was recorded. */
  readonly same: number
  /** In the order of the file. */
  readonly differences: readonly ReplayDifference[]
  /** In the order of the file. */
  readonly skipped: readonly ReplaySkip[]
  /** Such as a torn last line. */
  readonly warnings: readonly string[]
}

/**
 * Runs today's `observe` and `reconcile` on the answers and the config in a journal, and compares the actions.
 * It needs no cluster, and carries nothing out.
 *
 * @throws {@link InputError} as `file:line: cause`, for damage or a later version of the format.
 */
export async function replay(
  journal: string,
  controllers: Runnables,
  options: ReplayOptions = {},
): Promise<Replay> {
  vetArgument('replay', 'the journal', journal, PATH)
  const warnings = optionWarnings('replay', options, REPLAY)
  const config = options.config ?? {}
  const runnables = [controllers].flat()
  for (const runnable of runnables) asInput(() => checkRunnable(runnable))
  const overridden = configured(
    runnables.filter(({ name }) => Object.hasOwn(config, name)),
    { config },
  )
  const differences: ReplayDifference[] = []
  const skipped: ReplaySkip[] = []
  const torn = (line: number): void =>
    void warnings.push(printable(`${journal}:${line}: skipped a torn last line`))
  let same = 0
  for await (const { line, entry } of readJournal(journal, torn)) {
    const { time, controller, member, key } = entry
    const which = { line, time, controller, ...(member === undefined ? {} : { member }), key }
    const runnable = runnables.find(({ name }) => name === controller)
    const override = overridden.find((loop) => loop.controller === controller)
    const replayed = runnable ? decideAgain(runnable, entry, (override ?? entry).config) : 'other-controller'
    const recorded = entry.actions
      ? { actions: entry.actions as Plan }
      : { error: entry.outcome.message ?? '' }
    if (typeof replayed === 'string') skipped.push({ ...which, reason: replayed })
    else if (jsonEqual(recorded, replayed)) same++
    else differences.push({ ...which, recorded, replayed })
  }
  return { same, differences, skipped, warnings }
}

function decideAgain(
  runnable: Runnable,
  entry: JournalEntry,
  config: unknown,
): ReplayedDecision | ReplaySkip['reason'] {
  if (entry.redacted && !entry.replayable) return 'redacted'
  try {
    return { actions: rerun(loopFor(runnable, entry.member, config), entry).actions }
  } catch (thrown) {
    if (thrown instanceof WithheldValue) return 'redacted'
    const threw = entry.fault === 'threw'
    if (thrown instanceof UnrecordedRead)
      return entry.actions === undefined && !threw ? 'read-failed' : { error: thrown.message }
    // Where the message was withheld, all that can be compared is that both throw.
    return { error: entry.redacted && threw ? (entry.outcome.message ?? '') : messageOf(thrown) }
  }
}
