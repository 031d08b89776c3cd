import { isList, isRecord, member, setMember } from '../json.js'
import { accepts, type Shape } from './shape.js'

/** A copy with only the declared fields, and without an optional field that is `null`. It validates nothing. */
export function project(shape: Shape, value: unknown): unknown {
  switch (shape.type) {
    case 'object': {
      if (!isRecord(value)) return value
      const keepsAll = shape.preserve || shape.keepsStrays
      const result: Record<string, unknown> = keepsAll ? { ...value } : {}
      for (const [name, field] of shape.fields) {
        const found = member(value, name)
        if (found !== undefined && (found !== null || field.required))
          result[name] = project(field.shape, found)
        else if (keepsAll) delete result[name]
      }
      return result
    }
    case 'map': {
      if (!isRecord(value)) return value
      const result: Record<string, unknown> = {}
      for (const name in value) setMember(result, name, project(shape.values, value[name]))
      return result
    }
    case 'list':
      return isList(value) ? value.map((item) => project(shape.items, item)) : value
    case 'union': {
      const fitting = memberFor(shape.members, value)
      return fitting ? project(fitting, value) : value
    }
    case 'recursive':
      return project(shape.unfold(), value)
    default:
      return value
  }
}

/** Of the members that accept a value, the one that keeps most of it. */
function memberFor(members: readonly Shape[], value: unknown): Shape | undefined {
  if (typeof value !== 'object') return members.find((one) => accepts(one, value))
  const fitting = members.filter((one) => accepts(one, project(one, value)))
  const kept = (one: Shape): number => JSON.stringify(project(one, value)).length
  return fitting.length > 1
    ? fitting.reduce((best, next) => (kept(next) > kept(best) ? next : best))
    : fitting[0]
}

/** The shape of one member or item of a value. It is `undefined` where the codec says nothing of it. */
export function shapeAt(shape: Shape | undefined, value: unknown, step: string | number): Shape | undefined {
  switch (shape?.type) {
    case 'object':
      return shape.fields.get(String(step))?.shape
    case 'map':
      return shape.values
    case 'list':
      return shape.items
    case 'union':
      return shapeAt(memberFor(shape.members, value), value, step)
    case 'recursive':
      return shapeAt(shape.unfold(), value, step)
    default:
      return undefined
  }
}

export type Path = readonly (string | number)[]

/** The first field of a value that {@link project} would drop for not being declared. */
export function findUndeclared(shape: Shape | undefined, value: unknown): Path | undefined {
  if (shape === undefined || typeof value !== 'object' || value === null) return undefined
  if (shape.type === 'union') return findUndeclared(memberFor(shape.members, value), value)
  const members = value as Readonly<Record<string | number, unknown>>
  for (const step of isList(value) ? value.keys() : Object.keys(value)) {
    if (members[step] === undefined) continue
    const inner = shapeAt(shape, value, step)
    if (inner === undefined && shape.type === 'object' && !shape.preserve && isRecord(value)) return [step]
    const found = findUndeclared(inner, members[step])
    if (found) return [step, ...found]
  }
  return undefined
}

/** Such as `spec.ports[0].name`. */
export const formatPath = (path: Path): string =>
  path.map((step, i) => (typeof step === 'number' ? `[${step}]` : i === 0 ? step : `.${step}`)).join('')
