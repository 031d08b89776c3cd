import { isRecord, jsonEqual, member } from '../json.js'

/** For each wanted item, the position of the seen one that it came from, if it is not new. */
export function originsOf(
  seen: readonly unknown[],
  wanted: readonly unknown[],
  keys: readonly string[],
): (number | undefined)[] {
  const origins: (number | undefined)[] = wanted.map(() => undefined)
  const free = new Set(seen.keys())
  const pair = (i: number, j: number): void => {
    if (origins[i] === undefined && free.delete(j)) origins[i] = j
  }
  for (const same of [Object.is, jsonEqual]) {
    for (const [i, item] of wanted.entries()) {
      for (const j of free) {
        if (origins[i] !== undefined) break
        if (same(seen[j], item)) pair(i, j)
      }
    }
  }
  // What remains was edited. The most alike pair up first, and a tie goes by order.
  const candidates = wanted.flatMap((item, i) =>
    origins[i] === undefined
      ? [...free].flatMap((j) => likeness(seen[j], item, keys).map((score) => ({ i, j, score })))
      : [],
  )
  for (const { i, j } of candidates.sort((a, b) => b.score - a.score)) pair(i, j)
  return origins
}

/** How many fields are unchanged. There is no figure for two that are different items. */
function likeness(before: unknown, after: unknown, keys: readonly string[]): number[] {
  if (!isRecord(before) || !isRecord(after)) return []
  const isUnchanged = (name: string): boolean => jsonEqual(member(before, name), member(after, name))
  const fields = Object.keys(before)
  const mayBeSame = keys.every(isUnchanged) || fields.every(isUnchanged)
  return mayBeSame ? [fields.filter(isUnchanged).length] : []
}
