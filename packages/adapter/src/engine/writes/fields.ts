import { isRecord } from '@purekube/core/internal/json'

/** Such as `spec.replicas`, for each value that an object or a patch sets. A list counts as one value. */
export function fieldPaths(content: object, prefix = ''): string[] {
  return Object.entries(content).flatMap(([name, value]: [string, unknown]) => {
    if (value === undefined) return []
    const inner = isRecord(value) ? fieldPaths(value, `${prefix}${name}.`) : []
    return inner.length > 0 ? inner : [prefix + name]
  })
}
