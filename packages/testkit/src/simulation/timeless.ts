import { isList, isRecord } from '@purekube/core/internal/json'

const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/
const BOOKKEEPING = new Set(['resourceVersion', 'generation', 'observedGeneration', 'managedFields'])

/** A value without what depends on timing alone: versions, times and managers. `aliases` replace other strings. */
export function timeless(value: unknown, aliases?: ReadonlyMap<string, string>): unknown {
  if (typeof value === 'string') return TIME.test(value) ? 'a time' : (aliases?.get(value) ?? value)
  if (isList(value)) return value.map((item) => timeless(item, aliases))
  if (!isRecord(value)) return value
  const members = Object.entries(value).filter(
    ([name, member]) => member !== undefined && !BOOKKEEPING.has(name),
  )
  return Object.fromEntries(members.map(([name, member]) => [name, timeless(member, aliases)]))
}
