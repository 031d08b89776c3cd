import { isList, isRecord, jsonEqual, member, setMember } from '../json.js'

/** Makes in `whole` the changes that lead from `seen`, a partial view of it, to `wanted`. All else stays. */
export function overlay(whole: unknown, seen: unknown, wanted: unknown): unknown {
  if (jsonEqual(seen, wanted)) return whole
  if (isList(whole) && isList(seen) && isList(wanted)) {
    const origins = originsOf(seen, wanted)
    return wanted.map((item, i) => {
      const origin = origins[i]
      return origin === undefined ? item : (overlay(whole[origin], seen[origin], item) ?? item)
    })
  }
  if (!isRecord(whole) || !isRecord(wanted)) return wanted
  const before = isRecord(seen) ? seen : {}
  const result = { ...whole }
  for (const name of new Set([...Object.keys(before), ...Object.keys(wanted)])) {
    const value = overlay(member(whole, name), member(before, name), member(wanted, name))
    if (value === undefined) delete result[name]
    else setMember(result, name, value)
  }
  return result
}

const nameOf = (item: unknown): unknown => (isRecord(item) ? item.name : undefined)

/** Items with different names are different items. */
const mayBeSame = (a: unknown, b: unknown): boolean => isRecord(a) && isRecord(b) && nameOf(a) === nameOf(b)

const extendsItem = (a: unknown, b: unknown): boolean =>
  isRecord(a) && isRecord(b) && Object.keys(a).every((name) => jsonEqual(a[name], member(b, name)))

/** For each wanted item, the position of the seen one that it came from, if it is not new. */
function originsOf(seen: readonly unknown[], wanted: readonly unknown[]): (number | undefined)[] {
  const origins: (number | undefined)[] = wanted.map(() => undefined)
  const free = new Set(seen.keys())
  const pair = (fits: (before: unknown, after: unknown) => boolean): void => {
    for (const [i, item] of wanted.entries()) {
      if (origins[i] !== undefined) continue
      for (const j of free) {
        if (!fits(seen[j], item)) continue
        origins[i] = j
        free.delete(j)
        break
      }
    }
  }
  pair(Object.is)
  pair(jsonEqual)
  pair((before, after) => mayBeSame(before, after) && nameOf(before) !== undefined)
  pair(extendsItem)
  // What remains was edited where it stood.
  pair(mayBeSame)
  return origins
}
