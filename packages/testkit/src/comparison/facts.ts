// An ending as small statements, so that each can be compared, or set aside, by itself.
import type { Manifest } from '@purekube/core'
import { DIGEST_PREFIX } from '@purekube/core/internal/children'
import { isList, isRecord } from '@purekube/core/internal/json'
import { timeless } from '../simulation/timeless.js'
import type { Ending } from './ledger.js'

/** How much of each object counts: that it exists, all but its status, that with its phase and conditions, or all. */
export type Depth = 'existence' | 'content' | 'outline' | 'whole'

export interface Difference {
  readonly kind: string
  /** Absent for the number of objects of the kind. */
  readonly id?: string
  /** Absent for whether the object exists. */
  readonly field?: string
  readonly expected: string | undefined
  readonly found: string | undefined
}

/** The members of a status that say how far things are. */
const OUTLINE = /^status\.(phase|state|conditions\[[^\]]*\]\.status)$/

function flatten(value: unknown, path: string, facts: Map<string, string>): Map<string, string> {
  if (isRecord(value)) {
    for (const name in value)
      if (!name.startsWith(DIGEST_PREFIX)) flatten(value[name], path ? `${path}.${name}` : name, facts)
  } else if (isList(value)) {
    const label = ['type', 'name'].find((name) =>
      value.every((item) => isRecord(item) && typeof item[name] === 'string'),
    )
    const labels = label ? value.map((item) => (item as Record<string, string>)[label]) : []
    // The order of a list may follow the order of events.
    if (new Set(labels).size === value.length)
      value.forEach((item, i) => flatten(item, `${path}[${labels[i]}]`, facts))
    else
      facts.set(
        path,
        `[${value
          .map((item) => JSON.stringify(item))
          .sort()
          .join()}]`,
      )
  } else facts.set(path, JSON.stringify(value))
  return facts
}

const known = new WeakMap<Manifest, ReadonlyMap<string, string>>()

function fieldsOf(object: Manifest, { uids }: Ending): ReadonlyMap<string, string> {
  if (!known.has(object)) known.set(object, flatten(timeless(object, uids), '', new Map()))
  return known.get(object) as ReadonlyMap<string, string>
}

/** How two endings differ in the objects that the controller has written. */
export function differences(expected: Ending, found: Ending, depth: Depth): Difference[] {
  const all: Difference[] = []
  const counts = new Map<string, [number, number]>()
  for (const id of new Set([...expected.written, ...found.written])) {
    const [one, other] = [expected.objects.get(id), found.objects.get(id)]
    const kind = (one ?? other)?.kind
    if (kind === undefined) continue
    const [ones, others] = counts.get(kind) ?? [0, 0]
    counts.set(kind, [ones + Number(one !== undefined), others + Number(other !== undefined)])
    if (!one || !other) all.push({ kind, id, expected: one && 'there', found: other && 'there' })
    else if (depth !== 'existence' || one.status) {
      const [ours, theirs] = [fieldsOf(one, expected), fieldsOf(other, found)]
      for (const field of new Set([...ours.keys(), ...theirs.keys()])) {
        const values = { expected: ours.get(field), found: theirs.get(field) }
        if (values.expected !== values.found && matters(field, values, depth))
          all.push({ kind, id, field, ...values })
      }
    }
  }
  for (const [kind, [ones, others]] of counts)
    if (ones !== others) all.push({ kind, expected: String(ones), found: String(others) })
  return all
}

function matters(field: string, values: Pick<Difference, 'expected' | 'found'>, depth: Depth): boolean {
  if (depth === 'whole') return true
  if (!field.startsWith('status')) return depth !== 'existence'
  // A condition may rightly appear only once there was something to say.
  return (
    depth !== 'content' && OUTLINE.test(field) && values.expected !== undefined && values.found !== undefined
  )
}

/** The differences on which two runs without faults agree. Where a kind's names vary, only its count can be judged. */
export function beyond(all: readonly Difference[], disagreements: readonly Difference[]): Difference[] {
  const explains = (noise: Difference, { kind, id, field }: Difference): boolean => {
    if (noise.kind !== kind) return false
    if (id === undefined) return noise.id === undefined
    return noise.id !== undefined && (noise.field === undefined || noise.field === field)
  }
  return all.filter((difference) => !disagreements.some((noise) => explains(noise, difference)))
}

const TROUBLE = /fail|error|unknown|degrad|abort|interrupt|cancel|time.?out|timed|lost/i

/** Whether a status speaks of trouble that the other ending lacks. */
export const reportsTrouble = (expected: Ending, found: Ending): boolean =>
  differences(expected, found, 'whole').some(
    ({ field = '', found: value = '' }) =>
      /^status.*(phase|state|reason)$/.test(field) && TROUBLE.test(value),
  )

/** `hidden` keeps the values out. */
export function describeDifference(
  { kind, id, field, expected, found }: Difference,
  other: string,
  hidden: boolean,
): string {
  if (id === undefined) return `there are ${found} of ${kind} at the end, but ${expected} ${other}`
  if (field === undefined)
    return found
      ? `${id} exists at the end, but not ${other}`
      : `${id} is missing at the end, but exists ${other}`
  if (hidden) return `${field} of ${id} ends otherwise than ${other}`
  return `${field} of ${id} ends ${found ?? 'absent'}, but ${expected ?? 'absent'} ${other}`
}
