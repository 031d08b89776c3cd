import { jsonEqual, timestamp } from '../../index.js'
import type { Attachment } from './attachments.js'
import type { Verdict } from './judge.js'
import type { Machine } from './kinds.js'

/** An entry of either status list. It also holds the node daemon's fields, which are not declared. */
export type StatusEntry = NonNullable<NonNullable<Machine['status']>['networkInterfaces']>[number]

const statusOf = ({ list }: Attachment, { status }: Machine): readonly StatusEntry[] => status?.[list] ?? []

/** The first status entry of each name, in their order. */
export function statusByName(attachment: Attachment, machine: Machine): Map<string, StatusEntry> {
  const entries = new Map<string, StatusEntry>()
  for (const entry of statusOf(attachment, machine))
    if (!entries.has(entry.name ?? '')) entries.set(entry.name ?? '', entry)
  return entries
}

export function desiredStatus(
  attachment: Attachment,
  machine: Machine,
  verdicts: readonly Verdict[],
  now: number,
): StatusEntry[] {
  const observed = statusByName(attachment, machine)
  const declared = new Set(verdicts.map(({ entry }) => entry.name))
  const current = verdicts
    .filter(({ entry }) => !entry.repeat)
    .map((verdict) => {
      const { name } = verdict.entry
      return updated(attachment, observed.get(name) ?? { name }, verdict, now)
    })
  // These have left the spec but are still in use. If they were dropped, the node daemon would add them again.
  const detaching = [...observed]
    .filter(([name, { state }]) => !declared.has(name) && (state === 'Attached' || state === 'Pending'))
    .map(([, entry]) => without(entry, ['phase', 'lastPhaseTransitionTime', ...attachment.addresses]))
  return [...current, ...detaching]
}

function updated({ addresses }: Attachment, entry: StatusEntry, verdict: Verdict, now: number): StatusEntry {
  if (verdict.phase === undefined && entry.phase !== undefined) return entry
  const { phase = 'Pending', bound } = verdict
  const copied = addresses
    .map((field) => [field, bound?.status?.[field]] as const)
    .filter(([, value]) => value?.length)
  return {
    ...without(entry, addresses),
    ...(entry.phase === phase ? {} : { phase, lastPhaseTransitionTime: timestamp(now) }),
    ...Object.fromEntries(copied),
  }
}

const without = (entry: StatusEntry, fields: readonly string[]): StatusEntry =>
  Object.fromEntries(Object.entries(entry).filter(([field]) => !fields.includes(field)))

export function statusDiffers(attachment: Attachment, machine: Machine, desired: StatusEntry[]): boolean {
  const normal = (entry: StatusEntry): StatusEntry =>
    entry.ips?.length === 0 ? without(entry, ['ips']) : entry
  return !jsonEqual(statusOf(attachment, machine).map(normal), desired.map(normal))
}
