import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'
import { compareStrings, isRecord } from '../json.js'
import { Misuse } from '../model/misuse.js'

const sensitive = new WeakSet<object>()

/** Notes that an object of a sensitive kind, and each part of its content, must not be digested. */
export function markSensitive(object: Readonly<Record<string, unknown>>): void {
  sensitive.add(object)
  for (const name in object) if (name !== 'metadata' && isRecord(object[name])) sensitive.add(object[name])
}

/** The same for equal JSON, whatever the order of its members. It is stored on objects, so it must never change. */
export function hashOf(value: unknown, visit?: (object: object) => void): string {
  const canonical = (_name: string, item: unknown): unknown => {
    if (!isRecord(item)) return item
    visit?.(item)
    return Object.fromEntries(Object.entries(item).sort(([a], [b]) => compareStrings(a, b)))
  }
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(value ?? null, canonical)))).slice(0, 32)
}

/**
 * 32 hexadecimal digits that change when some JSON does. Put them in an annotation of a Pod template, and the Pods
 * roll when their config changes. A digest lets anyone test guesses, so mix a Secret's values with a secret salt.
 * It refuses a Secret or its `data`, but cannot recognize a copy or a single value.
 */
export const digest = (value: unknown): string =>
  hashOf(value, (object) => {
    if (sensitive.has(object))
      throw new Misuse(
        'a digest of a Secret would let others guess it: digest the values that you need together with a generated salt',
      )
  })
