import { findUndeclared, formatPath, shapeAt } from '../codec/project.js'
import type { Shape } from '../codec/shape.js'
import { isList, isRecord, jsonEqual, member, type JsonObject } from '../json.js'
import { fulfils } from '../kubernetes/ensure.js'
import { parseQuantity } from '../kubernetes/quantity.js'
import { isGenerated } from '../model/generated.js'
import type { Kind } from '../model/kind.js'
import { Misuse } from '../model/misuse.js'
import { elementsOf, identifies, type FieldSet } from './ownership.js'

/** Whether the fields that a manager owns are all still in an intent. */
export function ownsOnly(fields: FieldSet | undefined, intent: unknown): boolean {
  return elementsOf(fields ?? {}).every((element) => {
    const part = partOf(intent, element)
    return part !== undefined && ownsOnly(fields?.[element], part)
  })
}

/**
 * Whether the owned fields of an intent have its values. This serves where no digest can be kept:
 * in a status, which cannot set an annotation, and in a Secret, whose digest would give it away.
 * `asStored` says how the server spells a value.
 */
export function holdsValues(
  fields: FieldSet | undefined,
  intent: unknown,
  found: unknown,
  shape: Shape | undefined,
  asStored: typeof asBuiltIn,
): boolean {
  if (intent === undefined || isGenerated(intent)) return true
  const elements = elementsOf(fields ?? {})
  if (elements.length === 0) return fulfils(shape, found, asStored(intent, found))
  return elements.every((element) => {
    const inner = shapeAt(shape, found, isList(intent) ? 0 : element.slice(2))
    return holdsValues(fields?.[element], partOf(intent, element), partOf(found, element), inner, asStored)
  })
}

function partOf(value: unknown, element: string): unknown {
  if (isList(value)) return value.find(identifies(element))
  return isRecord(value) ? member(value, element.slice(2)) : undefined
}

const ZEROS = [false, 0, '', {}]
const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/

/** A built-in kind drops most zero values, and respells quantities and times. */
export function asBuiltIn(intent: unknown, found: unknown): unknown {
  if (found === undefined) return ZEROS.some((zero) => jsonEqual(zero, intent)) ? undefined : intent
  if (isList(intent) && isList(found)) return intent.map((item, i) => asBuiltIn(item, found[i]))
  if (isRecord(intent) && isRecord(found))
    return Object.fromEntries(
      Object.keys(intent).map((name) => [name, asBuiltIn(intent[name], member(found, name))]),
    )
  return typeof found === 'string' && meaningOf(intent) === meaningOf(found) ? found : intent
}

function meaningOf(value: unknown): unknown {
  if (typeof value === 'string' && TIME.test(value)) return Math.floor(Date.parse(value) / 1000)
  return parseQuantity(value)?.nanos ?? value
}

/** Of other values only an empty one can go missing. */
export const asGiven = (intent: unknown, found: unknown): unknown =>
  found === undefined ? asBuiltIn(intent, found) : intent

// A field that the cache drops would look missing for ever.
export function refuseUndeclared(kind: Kind, shape: Shape, value: JsonObject): void {
  const path = findUndeclared(shape, value)
  if (path)
    throw new Misuse(
      `cannot apply ${formatPath(path)}: it is compared by value, so ${kind.kind} must be read with it`,
    )
}
