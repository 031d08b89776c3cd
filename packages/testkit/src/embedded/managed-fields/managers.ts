import { jsonEqual, timestamp, type JsonObject } from '@purekube/core'
import type { Schema } from '@purekube/core/internal/schemas'
import { objectAt } from '../json.js'
import type { Resource } from '../resource.js'
import { compare, fieldsOf, type Comparison } from './compare.js'
import { isSameOwner, type Entry, type Owner } from './entries.js'
import { isWithin, pathTo, union, where, type FieldSet, type Path } from './field-set.js'
import { merge, prune } from './merge.js'
import { schemaFor } from './structure.js'

/** Who writes to what, and when. */
export interface Writer extends Resource {
  readonly manager: string
  readonly toStatus: boolean
  readonly now: number
}

const NEVER_OWNED = new Set([
  ...['apiVersion', 'kind', 'metadata'].map((name) => pathTo(name)),
  ...['name', 'namespace', 'uid', 'resourceVersion', 'generation', 'creationTimestamp', 'selfLink'].map(
    (name) => pathTo('metadata', name),
  ),
])

/** What the server resets after such a write, so that it changes no hands. */
function ignoredBy({ type, toStatus }: Writer): Path[] {
  if (!toStatus) return type.statusSubresource ? [pathTo('status')] : []
  return type.kind === 'Deployment' ? [pathTo('spec'), pathTo('metadata', 'labels')] : [pathTo('spec')]
}

function ownable(writer: Writer, set: FieldSet): FieldSet {
  const ignored = ignoredBy(writer)
  return where(set, (path) => !NEVER_OWNED.has(path) && !ignored.some((root) => isWithin(path, root)))
}

function changesOf(writer: Writer, live: JsonObject, written: JsonObject): Comparison {
  const { changed, removed } = compare(schemaFor(writer), live, written)
  return { changed: ownable(writer, changed), removed: ownable(writer, removed) }
}

/** Fields that Go holds by value, so that even an empty object has them. */
const BY_VALUE = new Set(
  'metadata spec status template jobTemplate strategy updateStrategy resources loadBalancer source'.split(
    ' ',
  ),
)

function zeroOf({ properties = {}, required = [] }: Schema): JsonObject {
  const structs = Object.keys(properties).filter((name) => BY_VALUE.has(name) && properties[name]?.properties)
  return {
    ...Object.fromEntries(required.map((name) => [name, null])),
    ...Object.fromEntries(structs.map((name) => [name, zeroOf(properties[name] ?? {})])),
  }
}

/** What a new object is compared with. */
const emptyObject = (resource: Resource): JsonObject =>
  resource.strategy.builtIn ? zeroOf(schemaFor(resource)) : {}

const ownerOf = ({ manager, type, toStatus }: Writer, operation: Owner['operation']): Owner => ({
  manager,
  operation,
  apiVersion: type.apiVersion,
  subresource: toStatus ? 'status' : undefined,
})

function losing(entry: Entry, { changed, removed }: Comparison): Entry {
  if (![...changed, ...removed].some((path) => entry.fields.has(path))) return entry
  return { ...entry, fields: where(entry.fields, (path) => !changed.has(path) && !removed.has(path)) }
}

const ownsAny = ({ fields }: Entry): boolean => fields.size > 0

/** A create, an update or a merge patch takes whatever it changes. */
export function afterUpdate(
  writer: Writer,
  entries: readonly Entry[],
  live: JsonObject | undefined,
  written: JsonObject,
): readonly Entry[] {
  // An object that has no managers gets none until it is applied.
  if (live && entries.length === 0) return entries
  const changes = changesOf(writer, live ?? emptyObject(writer), written)
  const rest = entries.map((entry) => losing(entry, changes)).filter(ownsAny)
  if (changes.changed.size === 0) return rest
  const owner = ownerOf(writer, 'Update')
  const own = rest.find((entry) => isSameOwner(entry, owner))
  const fields = union(own?.fields ?? new Set(), changes.changed)
  return [...rest.filter((entry) => entry !== own), { ...owner, time: timestamp(writer.now), fields }]
}

export interface Applied {
  readonly object: JsonObject
  readonly entries: readonly Entry[]
  /** What the apply takes from others, which it may only by force. */
  readonly conflicts: readonly Entry[]
}

export function afterApply(
  writer: Writer,
  recorded: readonly Entry[],
  live: JsonObject | undefined,
  body: JsonObject,
): Applied {
  const [schema, owner] = [schemaFor(writer), ownerOf(writer, 'Apply')]
  const entries =
    live && recorded.length === 0
      ? afterUpdate({ ...writer, manager: 'before-first-apply' }, [], undefined, live)
      : recorded
  const last = entries.find((entry) => isSameOwner(entry, owner))
  const others = entries.filter((entry) => entry !== last)

  const fields = ownable(writer, fieldsOf(schema, body))
  // The name keeps the metadata in use, though nobody owns it.
  const owned = union(fields, NEVER_OWNED, ...others.map((entry) => entry.fields))
  const merged = merge(schema, live, body)
  const object = objectAt(last ? prune(schema, merged, last.fields, owned) : merged)

  const changes = changesOf(writer, live ?? {}, object)
  const time = jsonEqual(object, live) ? last?.time : timestamp(writer.now)
  return {
    object,
    entries: [{ ...owner, time, fields }, ...others.map((entry) => losing(entry, changes))].filter(ownsAny),
    conflicts: others
      .map((entry) => ({ ...entry, fields: where(entry.fields, (path) => changes.changed.has(path)) }))
      .filter(ownsAny),
  }
}
