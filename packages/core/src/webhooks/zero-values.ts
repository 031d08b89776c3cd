import type { Shape } from '../codec/shape.js'
import { isList, isRecord, member, setMember } from '../json.js'

/** A copy in which each required field that is absent has its zero value, as it would in Go. */
export function withZeroValues(shape: Shape, value: unknown): unknown {
  switch (shape.type) {
    case 'object': {
      const object = value ?? {}
      if (!isRecord(object)) return value
      const result = { ...object }
      for (const [name, field] of shape.fields) {
        const found = member(object, name)
        if (field.required || (found !== undefined && found !== null))
          setMember(result, name, withZeroValues(field.shape, found))
      }
      return result
    }
    case 'list':
      return isList(value) ? value.map((item) => withZeroValues(shape.items, item)) : (value ?? [])
    case 'map':
      if (!isRecord(value)) return value ?? {}
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, withZeroValues(shape.values, item)]),
      )
    case 'recursive':
      return withZeroValues(shape.unfold(), value)
    case 'union':
      return value === undefined && shape.members[0] ? withZeroValues(shape.members[0], value) : value
    case 'enum':
      return value ?? shape.values[0]
    case 'string':
      return value ?? ''
    case 'number':
    case 'integer':
      return value ?? 0
    case 'boolean':
      return value ?? false
    default:
      return value
  }
}
