import { shapeAt } from '../codec/project.js'
import type { Shape } from '../codec/shape.js'
import { isList, isRecord, jsonEqual, member } from '../json.js'
import { fulfils } from '../kubernetes/ensure.js'
import { isGenerated } from '../model/generated.js'
import { elementsOf, identifies, type FieldSet } from './ownership.js'

/**
 * Whether the fields that a manager owns are just those of an intent, with its values. This serves where no digest
 * can be kept: in a status, which cannot set an annotation, and in a Secret, whose digest would give it away.
 */
export function holdsValues(
  fields: FieldSet | undefined,
  intent: unknown,
  found: unknown,
  shape: Shape | undefined,
): boolean {
  if (isGenerated(intent)) return found !== undefined
  const elements = fields ? elementsOf(fields) : []
  if (fields === undefined || elements.length === 0)
    return fulfils(shape, found, withoutDropped(intent, found))
  if (isList(intent)) {
    const items = isList(found) ? found : []
    return (
      elements.length === intent.length &&
      intent.every((item) => {
        const same = elements.filter((element) => identifies(element)(item))
        return same.some((element) =>
          holdsValues(fields[element], item, items.find(identifies(element)), shapeAt(shape, items, 0)),
        )
      })
    )
  }
  if (!isRecord(intent)) return false
  const inner = (name: string): unknown => (isRecord(found) ? member(found, name) : undefined)
  return (
    elements.every((element) => Object.hasOwn(intent, element.slice(2))) &&
    Object.keys(intent).every((name) =>
      holdsValues(member(fields, `f:${name}`), intent[name], inner(name), shapeAt(shape, found, name)),
    )
  )
}

const ZEROS = [false, 0, '', {}]

/** A built-in kind drops most zero values. Since they are still owned, no one else has removed them. */
function withoutDropped(intent: unknown, found: unknown): unknown {
  if (found === undefined) return ZEROS.some((zero) => jsonEqual(zero, intent)) ? undefined : intent
  if (isList(intent) && isList(found)) return intent.map((item, i) => withoutDropped(item, found[i]))
  if (!isRecord(intent) || !isRecord(found)) return intent
  return Object.fromEntries(
    Object.keys(intent).map((name) => [name, withoutDropped(intent[name], member(found, name))]),
  )
}
