import { compareStrings, type Json, type JsonObject } from '@purekube/core'
import { isList, isRecord, member } from '@purekube/core/internal/json'
import { builtInKind, type Schema } from '@purekube/core/internal/schemas'
import { listAt, objectAt } from '../json.js'
import type { Resource } from '../resource.js'

/** What can be owned apart from the value that holds it: a field, an item of a keyed list, or one of a set. */
export interface Part {
  /** As fieldsV1 spells it: `f:name`, `k:{"name":"a"}` or `v:"a"`. */
  readonly step: string
  readonly schema: Schema
  readonly value: Json
  /** It is among the `properties` of its parent's schema. */
  readonly declared: boolean
}

type Marked = Schema & { readonly 'x-kubernetes-embedded-resource'?: boolean }

/** Any JSON: its objects merge by field, and its lists are atomic. */
const ANY: Schema = { 'x-kubernetes-preserve-unknown-fields': true }
const ATOMIC: Schema = { 'x-kubernetes-map-type': 'atomic' }

export const schemaFor = ({ type, strategy }: Resource): Marked =>
  (strategy.schema ? undefined : builtInKind(type.apiVersion, type.kind)?.schema) ?? {
    ...(strategy.schema ?? ANY),
    'x-kubernetes-embedded-resource': true,
  }

function declaredField(schema: Marked, name: string): Schema | undefined {
  if (schema['x-kubernetes-embedded-resource'] && ['apiVersion', 'kind', 'metadata'].includes(name))
    return builtInKind('v1', 'ConfigMap')?.schema.properties?.[name]
  const { properties = {} } = schema
  return Object.hasOwn(properties, name) ? properties[name] : undefined
}

/** Go's encoder also escapes what HTML would mind. */
const goJson = (value: Json): string =>
  JSON.stringify(value).replace(
    /[<>&\u2028\u2029]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )

export const keyStep = (key: JsonObject): string =>
  `k:${goJson(Object.fromEntries(Object.entries(key).sort(([a], [b]) => compareStrings(a, b))))}`

export const valueStep = (value: Json): string => `v:${goJson(value)}`

function itemStep(list: Schema, item: Json): string {
  if (list['x-kubernetes-list-type'] === 'set') return valueStep(item)
  const key = (list['x-kubernetes-list-map-keys'] ?? []).map((name) => {
    const given = member(objectAt(item), name)
    return [name, given === undefined ? list.items?.properties?.[name]?.default : given] as const
  })
  return keyStep(Object.fromEntries(key))
}

/** `undefined` for a value that is owned as a whole. */
export function partsOf(schema: Schema, value: Json | undefined): Part[] | undefined {
  if (isList(value)) {
    if ((schema['x-kubernetes-list-type'] ?? 'atomic') === 'atomic') return undefined
    const items = schema.items ?? ANY
    return listAt(value).map((item) => ({
      step: itemStep(schema, item),
      schema: items,
      value: item,
      declared: false,
    }))
  }
  if (!isRecord(value) || schema['x-kubernetes-map-type'] === 'atomic') return undefined
  return fieldParts(schema, objectAt(value))
}

/** The fields of an object, even of an atomic one. */
export function fieldParts(schema: Schema, object: JsonObject): Part[] {
  const parts: Part[] = []
  for (const name of Object.keys(object)) {
    const [value, declared] = [object[name], declaredField(schema, name)]
    const child = declared ?? (isRecord(schema.additionalProperties) ? schema.additionalProperties : ANY)
    if (value !== undefined) parts.push({ step: `f:${name}`, schema: child, value, declared: !!declared })
  }
  return parts
}

/** Items that share a key, which only an update can write, count as one atomic part. */
export function byStep(parts: readonly Part[] = []): Map<string, Part> {
  const found = new Map<string, Part>()
  for (const part of parts) {
    const twin = found.get(part.step)
    found.set(part.step, twin ? { ...part, schema: ATOMIC, value: [twin.value, part.value] } : part)
  }
  return found
}

/** The inverse of `partsOf`: a list or an object, as `like` is. */
export const assemble = (like: Json, parts: readonly Part[]): Json =>
  isList(like)
    ? parts.map(({ value }) => value)
    : Object.fromEntries(parts.map(({ step, value }) => [step.slice(2), value]))

/** A step as the server's messages spell it. */
export function describeStep(step: string): string {
  const text = step.slice(2)
  if (step.startsWith('f:')) return `.${text}`
  const value = JSON.parse(text) as Json
  if (step.startsWith('v:')) return `[=${JSON.stringify(value)}]`
  const fields = Object.entries(objectAt(value)).map(([name, one]) => `${name}=${JSON.stringify(one)}`)
  return `[${fields.join(',')}]`
}
