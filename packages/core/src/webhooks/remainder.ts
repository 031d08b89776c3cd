import { isRecord, jsonEqual, member, setMember } from '../json.js'
import type { ManifestMetadata } from '../kubernetes/manifest.js'

/** Holds, by version, what an object would lose on its way back to that version. Stored objects carry it. */
export const REMAINDER_ANNOTATION = 'purekube/unconverted'

/** The fields in which a round trip differs from the original. */
export interface Remainder {
  readonly original: unknown
  readonly returned: unknown
}

export function remainderOf(original: unknown, returned: unknown): Remainder | undefined {
  if (jsonEqual(original, returned)) return undefined
  if (!isRecord(original) || !isRecord(returned)) return { original, returned }
  const remainder = { original: {}, returned: {} }
  for (const name of [...new Set([...Object.keys(original), ...Object.keys(returned)])].sort()) {
    const inner = remainderOf(member(original, name), member(returned, name))
    if (inner === undefined) continue
    setMember(remainder.original, name, inner.original)
    setMember(remainder.returned, name, inner.returned)
  }
  return remainder
}

export type Remainders = Readonly<Record<string, Remainder | undefined>>

const renamed = (value: unknown, rename: (name: string) => string): unknown =>
  isRecord(value)
    ? Object.fromEntries(Object.entries(value).map(([name, item]) => [rename(name), item]))
    : value

// A user's key that starts with `$` gets one more, so that it is never taken for a large integer.
const spell = (_: string, value: unknown): unknown =>
  typeof value === 'bigint'
    ? { $integer: String(value) }
    : renamed(value, (name) => (name.startsWith('$') ? `$${name}` : name))

const revive = (_: string, value: unknown): unknown =>
  isRecord(value) && typeof value.$integer === 'string'
    ? BigInt(value.$integer)
    : renamed(value, (name) => name.replace(/^\$/, ''))

/** Anyone may edit an annotation, and a spoilt one must not make the whole kind unreadable. */
export function remaindersIn({ annotations }: ManifestMetadata): Remainders {
  try {
    const parsed: unknown = JSON.parse(annotations?.[REMAINDER_ANNOTATION] ?? '{}', revive)
    return isRecord(parsed) ? (parsed as Remainders) : {}
  } catch {
    return {}
  }
}

export function withRemainders(metadata: ManifestMetadata, remainders: Remainders): ManifestMetadata {
  const text = JSON.stringify(remainders, spell)
  const { annotations: before, ...rest } = metadata
  const annotations = { ...before, [REMAINDER_ANNOTATION]: text } as Record<string, string>
  if (text === '{}') delete annotations[REMAINDER_ANNOTATION]
  return Object.keys(annotations).length > 0 ? { ...rest, annotations } : rest
}
