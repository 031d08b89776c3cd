import type { Kind, Manifest } from '@purekube/core'
import { isList, isRecord, member } from '@purekube/core/internal/json'
import { constraintsOf, counterpart, immutableChanges, shapeAt } from '@purekube/core/internal/shapes'
import { violationsOf, writtenShape, type Shape } from '@purekube/core/internal/shapes'

/** The object that an edit aims at, with the immutable fields of the one that is there. */
export const keepImmutable = (kind: Kind, wanted: Manifest, current: Manifest): Manifest =>
  keep(writtenShape(kind), wanted, current) as Manifest

function keep(shape: Shape | undefined, value: unknown, old: unknown): unknown {
  if (shape === undefined || immutableChanges(shape, value, old).length === 0) return value
  const mended = keepInside(shape, value, old)
  return mended !== undefined && violationsOf(shape, mended, old).length === 0 ? mended : old
}

function keepInside(shape: Shape, value: unknown, old: unknown): unknown {
  const inner = (step: string | number, now: unknown, before: unknown): unknown =>
    keep(shapeAt(shape, value, step), now, before)
  if (isList(value)) {
    return value.map((item, i) => {
      const before = counterpart(constraintsOf(shape), item, old)
      return before === undefined ? item : inner(i, item, before)
    })
  }
  if (!isRecord(value)) return undefined
  const before = isRecord(old) ? old : {}
  const members = Object.keys({ ...before, ...value }).map((name) => {
    const [now, was] = [member(value, name), member(before, name)]
    const mayComeAndGo = shape.type === 'map' || (shape.type === 'object' && shape.fields.get(name)?.setLater)
    return [
      name,
      mayComeAndGo && (now === undefined || was === undefined) ? now : inner(name, now, was),
    ] as const
  })
  return Object.fromEntries(members.filter(([, kept]) => kept !== undefined))
}
