import { constraintsOf } from '../codec/constraints.js'
import type { Path } from '../codec/project.js'
import { alternatives, type Shape } from '../codec/shape.js'
import { isList, isRecord, jsonEqual, member, setMember } from '../json.js'
import { originsOf } from './origins.js'

/** Where in an object a value is. */
export interface Place {
  readonly path: Path
  /** There is none for an undeclared field. */
  readonly shape: Shape | undefined
}

export function inside({ path, shape }: Place, step: string | number): Place {
  const stepInto = (outer: Shape): Shape | undefined => {
    if (outer.type === 'recursive') return stepInto(outer.unfold())
    if (outer.type === 'object') return outer.fields.get(String(step))?.shape
    return outer.type === 'map' ? outer.values : outer.type === 'list' ? outer.items : undefined
  }
  return { path: [...path, step], shape: shape && alternatives(shape).map(stepInto).find(Boolean) }
}

const keysOf = ({ shape }: Place): readonly string[] =>
  (shape ? [shape, ...alternatives(shape)] : [])
    .map((one) => constraintsOf(one).listMapKeys)
    .find(Boolean) ?? ['name']

/**
 * Makes in `whole` the changes that lead from `seen`, a partial view of it, to `wanted`. All else stays.
 * `onReplace` hears of each value that gives way whole.
 */
export function overlay(
  whole: unknown,
  seen: unknown,
  wanted: unknown,
  place: Place,
  onReplace?: (whole: unknown, seen: unknown, place: Place) => void,
): unknown {
  if (jsonEqual(seen, wanted)) return whole
  if (isList(whole) && isList(seen) && isList(wanted)) {
    const origins = originsOf(seen, wanted, keysOf(place))
    return wanted.map((item, i) => {
      const origin = origins[i]
      if (origin === undefined) return item
      return overlay(whole[origin], seen[origin], item, inside(place, i), onReplace) ?? item
    })
  }
  if (!isRecord(whole) || !isRecord(wanted)) {
    onReplace?.(whole, seen, place)
    return wanted
  }
  const before = isRecord(seen) ? seen : {}
  const result = { ...whole }
  for (const name of new Set([...Object.keys(before), ...Object.keys(wanted)])) {
    const [stored, old] = [member(whole, name), member(before, name)]
    const value = overlay(stored, old, member(wanted, name), inside(place, name), onReplace)
    if (value === undefined) delete result[name]
    else setMember(result, name, value)
  }
  return result
}
