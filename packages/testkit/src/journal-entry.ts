import { decodeEntry, loopFor, rerun } from '@purekube/adapter/internal/decide'
import type { Controller, Group, Plan } from '@purekube/core'
import * as E from 'fp-ts/lib/Either.js'

/** What today's code makes of one entry of a journal. */
export interface RerunEntry<Observed> {
  /** What `observe` returns for the recorded answers. */
  readonly observed: Observed
  /** What `reconcile` returns for that, as JSON. */
  readonly actions: Plan
  /** The actions in the entry, or `undefined` if that reconcile threw. */
  readonly recorded: Plan | undefined
}

/**
 * Runs today's `observe` and `reconcile` on one line of a journal, given as text or parsed, for a regression test.
 * It throws what the controller throws, for a read that was not recorded, and where sensitive values are needed.
 */
export function replayEntry<Observed>(
  controller: Controller<Observed> | Group,
  line: string | object,
): RerunEntry<Observed> {
  const decoded = decodeEntry(typeof line === 'string' ? JSON.parse(line) : structuredClone(line))
  if (E.isLeft(decoded)) throw new TypeError(decoded.left)
  const entry = decoded.right
  // A member of a group may be given alone.
  const alone = !('members' in controller) && controller.name === entry.member
  if (!alone && controller.name !== entry.controller)
    throw new TypeError(`the entry is of ${entry.controller}, not of ${controller.name}`)
  if (entry.redacted && !entry.replayable)
    throw new TypeError('the entry cannot be replayed: a sensitive kind was left out of it')
  const { observed, actions } = rerun(
    loopFor(controller, alone ? undefined : entry.member, entry.config),
    entry,
  )
  return { observed: observed as Observed, actions, recorded: entry.actions as Plan | undefined }
}
