import { formatKey, jsonEqual, type Manifest } from '@purekube/core'
import { isList, isRecord, member } from '@purekube/core/internal/json'

export type Path = readonly string[]

export const idOf = ({ kind, metadata }: Manifest): string => `${kind} ${formatKey(metadata)}`

/** The fields in which two values differ. A list, and a member that only one has, each count as one field. */
export function differingFields(one: unknown, other: unknown): Path[] {
  if (jsonEqual(one, other)) return []
  if (!isRecord(one) || !isRecord(other)) return [[]]
  return Object.keys({ ...one, ...other }).flatMap((name) =>
    differingFields(member(one, name), member(other, name)).map((path) => [name, ...path]),
  )
}

/** `target`, with one field as `source` has it or lacks it. */
export function copyField<T>(target: T, source: unknown, [name, ...rest]: Path): T {
  if (name === undefined) return source as T
  const members = isRecord(target) ? target : {}
  const value = copyField(member(members, name), isRecord(source) ? member(source, name) : undefined, rest)
  return Object.fromEntries(
    Object.entries({ ...members, [name]: value }).filter(([, kept]) => kept !== undefined),
  ) as T
}

/** Replaces each string in a value. `replace` also gets the names of the members that lead to it, the nearest first. */
export function mapStrings<T>(value: T, replace: (text: string, names: Path) => string, names: Path = []): T {
  if (typeof value === 'string') return replace(value, names) as T
  if (isList(value)) return value.map((item) => mapStrings(item, replace, names)) as T
  if (!isRecord(value)) return value
  return Object.fromEntries(
    Object.entries(value).map(([name, inner]) => [name, mapStrings(inner, replace, [name, ...names])]),
  ) as T
}
