// core cannot print, so what it makes carries its warnings to whoever runs it.
// They lie beside the value, so that actions stay plain JSON.
const carried = new WeakMap<object, readonly string[]>()

export function withWarnings<T extends object>(value: T, warnings: readonly string[]): T {
  if (warnings.length > 0) carried.set(value, warnings)
  return value
}

/** The warnings about how a kind, a system, an entry of `uses`, a read or an action was made. */
export const warningsOf = (value: object): readonly string[] => carried.get(value) ?? []
