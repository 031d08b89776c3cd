// A reviewed object may hold a bigint where a double would round an integer. Users' functions see numbers.
import { isList, isRecord } from '../json.js'

function mapLeaves(value: unknown, change: (leaf: unknown, name: string) => unknown, name = ''): unknown {
  if (isList(value)) return value.map((item) => mapLeaves(item, change, name))
  if (!isRecord(value)) return change(value, name)
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapLeaves(item, change, key)]))
}

function holdsBigint(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return typeof value === 'bigint'
  for (const name in value) if (holdsBigint((value as Record<string, unknown>)[name])) return true
  return false
}

export const rounded = (value: unknown): unknown =>
  holdsBigint(value) ? mapLeaves(value, (leaf) => (typeof leaf === 'bigint' ? Number(leaf) : leaf)) : value

/**
 * Gives each number that was rounded from an integer of `source` its digits again.
 * Among integers that round alike, it goes by the field's name and then by order.
 */
export function unrounded(value: unknown, source: unknown): unknown {
  if (!holdsBigint(source)) return value
  const originals = new Map<unknown, { name: string; digits: bigint }[]>()
  mapLeaves(source, (digits, name) => {
    if (typeof digits !== 'bigint') return
    const rivals = originals.get(Number(digits)) ?? []
    rivals.push({ name, digits })
    originals.set(Number(digits), rivals)
  })
  return mapLeaves(value, (leaf, name) => {
    const rivals = originals.get(leaf) ?? []
    const namesake = rivals.findIndex((one) => one.name === name)
    const [original] = rivals.length > 1 ? rivals.splice(Math.max(namesake, 0), 1) : rivals
    return original?.digits ?? leaf
  })
}
