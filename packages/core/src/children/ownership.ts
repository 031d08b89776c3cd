import { isList, isRecord, jsonEqual, member, type Json, type JsonObject } from '../json.js'
import { isGenerated } from '../model/generated.js'
import type { KubeObject } from '../model/kind.js'
import type { Schema } from '../schema/schema.js'

/** The fields that one manager owns, in the server's `fieldsV1` form. */
export interface FieldSet {
  readonly [element: string]: FieldSet
}

/** What the server has on record of a controller's applies to one object. */
export interface Applied {
  readonly fields?: FieldSet
  /** Of the intent that was last applied. */
  readonly digest?: string
  readonly statusFields?: FieldSet
}

/** The runtime puts it in the metadata of an object that this controller has applied. */
export const appliedTo = ({ metadata }: KubeObject): Applied =>
  (metadata as { applied?: Applied }).applied ?? {}

/** The elements below a field. There are none for a value that is owned whole. */
export const elementsOf = (fields: FieldSet): string[] =>
  Object.keys(fields).filter((element) => element !== '.')

/** Whether an element such as `k:{"name":"a"}` or `v:"a"` stands for an item. A key that it lacks has been defaulted. */
export function identifies(element: string): (item: unknown) => boolean {
  if (!/^[kv]:/.test(element)) return () => false
  const key: unknown = JSON.parse(element.slice(2))
  if (element.startsWith('v') || !isRecord(key)) return (item) => jsonEqual(item, key)
  return (item) =>
    isRecord(item) && Object.entries(key).every(([name, value]) => (item[name] ?? value) === value)
}

/**
 * Whether a manager still owns every field of an intent. When someone else changes or removes one, the server takes it
 * from the manager's set. So this notices foreign edits without comparing values, which servers and webhooks respell.
 */
export function ownsAll(
  fields: FieldSet | undefined,
  intent: Json | undefined,
  schema: Schema | undefined,
): boolean {
  // An empty list of keyed items has nothing to own.
  if (fields === undefined) return isList(intent) && intent.length === 0 && !isAtomicList(schema)
  const elements = elementsOf(fields)
  // A value that is owned whole has no elements, not even the '.' that stands for a container itself.
  if (Object.keys(fields).length === 0 || isGenerated(intent)) return true
  if (isList(intent)) {
    const items = elements.map((element) => ({ is: identifies(element), fields: fields[element] }))
    const isOwned = (item: Json): boolean =>
      items.some((one) => one.is(item) && ownsAll(one.fields, item, schema?.items))
    return intent.length <= items.length && intent.every(isOwned)
  }
  return (
    isRecord(intent) &&
    Object.entries(intent).every(([name, value]) =>
      ownsAll(
        member(fields, `f:${name}`),
        value,
        member(schema?.properties, name) ?? schema?.additionalProperties,
      ),
    )
  )
}

const isAtomicList = (schema: Schema | undefined): boolean =>
  schema?.type === 'array' && (schema['x-kubernetes-list-type'] ?? 'atomic') === 'atomic'

/**
 * An intent without the empty objects in which the manager owns fields at present. For a custom resource the server
 * would turn those into `null`, and refuse that. Once the old fields have gone, the next apply adds the empty objects.
 */
export function withoutEmptied(fields: FieldSet | undefined, intent: Json | undefined): Json | undefined {
  const elements = fields ? elementsOf(fields) : []
  if (fields === undefined || elements.length === 0) return intent
  const fieldsOf = (item: Json): FieldSet | undefined =>
    fields[elements.find((element) => identifies(element)(item)) ?? '']
  if (isList(intent)) return intent.map((item) => withoutEmptied(fieldsOf(item), item) ?? item)
  if (!isRecord(intent)) return intent
  const members = Object.entries(intent).map(([name, value]) => [
    name,
    withoutEmptied(member(fields, `f:${name}`), value),
  ])
  const kept = members.filter(([, value]) => value !== undefined)
  return kept.length > 0 ? (Object.fromEntries(kept) as JsonObject) : undefined
}

/**
 * An entry of a custom resource's map stays in its manager's set when its last field is taken, and then looks like a
 * value that is owned whole. This marks it as a container again, where others have fields in it or it is empty.
 */
export function withContainersMarked(
  fields: FieldSet,
  others: readonly FieldSet[],
  value: unknown,
): FieldSet {
  const elements = elementsOf(fields)
  if (elements.length === 0) {
    const isContainer = jsonEqual(value, {}) || others.some((one) => elementsOf(one).length > 0)
    return isRecord(value) && isContainer ? { '.': {} } : fields
  }
  const inner = (element: string): [string, FieldSet] => {
    const part = isList(value)
      ? value.find(identifies(element))
      : isRecord(value)
        ? member(value, element.slice(2))
        : undefined
    return [
      element,
      withContainersMarked(
        fields[element] ?? {},
        others.flatMap((one) => member(one, element) ?? []),
        part,
      ),
    ]
  }
  return { ...fields, ...Object.fromEntries(elements.map(inner)) }
}
