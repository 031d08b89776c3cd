// The ways in which one field of a manifest could be otherwise.
import type { Json, Kind, Manifest } from '@purekube/core'
import { isList, isRecord, member } from '@purekube/core/internal/json'
import { constraintsOf, isBuiltIn, shapeAt, shapeOf, type Shape } from '@purekube/core/internal/shapes'

type Path = readonly (string | number)[]

export interface Variation {
  readonly path: Path
  /** `undefined` drops the field or the item. */
  readonly value: Json | undefined
}

interface Field {
  readonly path: Path
  readonly shape: Shape
  readonly value: unknown
}

/** The fields and items that a codec declares, outer ones first. Those of an object count even if they are absent. */
function fieldsIn(shape: Shape, value: unknown, path: Path): Field[] {
  if (!isList(value) && !isRecord(value)) return []
  const declared = shape.type === 'object' ? [...shape.fields.keys()] : []
  const steps = isList(value) ? [...value.keys()] : [...new Set([...Object.keys(value), ...declared])]
  return steps.flatMap((step) => {
    const inner = shapeAt(shape, value, step)
    const field = inner && { path: [...path, step], shape: inner, value: valueAt(value, step) }
    return field ? [field, ...fieldsIn(field.shape, field.value, field.path)] : []
  })
}

const valueAt = (value: unknown, step: string | number): unknown =>
  isList(value) ? value[Number(step)] : isRecord(value) ? member(value, String(step)) : undefined

const fieldsOf = (kind: Kind, object: Manifest): Field[] =>
  fieldsIn(shapeOf(kind.codec), object, []).filter(({ path: [first, second] }) =>
    first === 'metadata' ? second === 'labels' : first !== 'apiVersion' && first !== 'kind',
  )

/** The items of a list share one. */
const placeOf = (path: Path): string =>
  JSON.stringify(path.map((step) => (typeof step === 'number' ? 0 : step)))

function choicesOf(shape: Shape): readonly unknown[] {
  if (shape.type === 'union') return shape.members.flatMap(choicesOf)
  if (shape.type === 'boolean') return [true, false]
  return shape.type === 'enum' ? shape.values : (constraintsOf(shape).enum ?? [])
}

/** Values of the same form, so that an image stays an image and a size a size. */
function near(value: unknown, kind: Kind): readonly unknown[] {
  if (typeof value === 'number') return value > 0 ? [value + 1, value - 1] : [value + 1]
  if (typeof value !== 'string' || value.length > 200) return []
  if (/\d/.test(value))
    return [value.replace(/\d(?=\D*$)/, (digit) => (digit === '9' ? '8' : String(Number(digit) + 1)))]
  // Such a word may be one of a few that the kind's real schema allows.
  const mayBeConstant = !kind.crd && /^[A-Z]\w*$/.test(value)
  return /^[\w ,.!/-]*[a-z!.]$/i.test(value) && !mayBeConstant ? [`${value}s`] : []
}

/** For each of some objects of one kind, its variations. They may still break the kind's rules. */
export function variationsOf(kind: Kind, objects: readonly Manifest[]): Variation[][] {
  const fields = objects.map((object) => fieldsOf(kind, object))
  const seen = new Map<string, Set<unknown>>()
  for (const { path, value } of fields.flat()) {
    if (value === undefined || isList(value) || isRecord(value)) continue
    seen.set(placeOf(path), (seen.get(placeOf(path)) ?? new Set()).add(value))
  }
  const valuesFor = ({ path, shape, value }: Field): unknown[] => {
    // A built-in kind has hundreds of switches that a manifest leaves alone.
    const choices = value === undefined && isBuiltIn(kind) ? [] : choicesOf(shape)
    const elsewhere = [...(seen.get(placeOf(path)) ?? [])].slice(0, 5)
    return [...new Set([undefined, ...choices, ...elsewhere, ...near(value, kind)])]
  }
  return fields.map((ofOne) =>
    ofOne.flatMap((field) =>
      valuesFor(field)
        .filter((value) => value !== field.value)
        .map((value) => ({ path: field.path, value: value as Json | undefined })),
    ),
  )
}

export function varied<T>(whole: T, { path: [step, ...path], value }: Variation): T {
  if (step === undefined) return value as T
  const inner = varied(valueAt(whole, step), { path, value })
  if (isList(whole)) return whole.with(Number(step), inner).filter((item) => item !== undefined) as T
  const members = Object.entries({ ...whole, [step]: inner })
  return Object.fromEntries(members.filter(([, kept]) => kept !== undefined)) as T
}
