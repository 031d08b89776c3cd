import type { Json, JsonObject } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import { listAt, objectAt, objectsAt, received, textAt } from '../json.js'

/** One node of a CRD's structural schema, ready for look-ups. */
export interface Schema {
  /** The node as the CRD has it, for the simple keywords. */
  readonly keywords: JsonObject
  readonly properties: ReadonlyMap<string, Schema>
  /** The properties that have a default. */
  readonly defaulted: readonly (readonly [string, Schema])[]
  readonly required: readonly string[]
  readonly additional: Schema | undefined
  readonly items: Schema | undefined
  readonly default: Json | undefined
  readonly allOf: readonly Schema[]
  readonly anyOf: readonly Schema[]
  readonly oneOf: readonly Schema[]
  readonly not: Schema | undefined
  readonly listType: string
  readonly listKeys: readonly string[]
  readonly rules: readonly JsonObject[]
  /** Whether there are CEL rules here or further in. */
  readonly hasRules: boolean
  readonly keepsUnknown: boolean
  /** It is a whole object, whose apiVersion, kind and metadata are not the schema's to prune. */
  readonly isResource: boolean
}

export function compileSchema(keywords: JsonObject, isRoot = false): Schema {
  const child = (node: Json | undefined): Schema | undefined =>
    isRecord(node) ? compileSchema(objectAt(node)) : undefined
  const properties = Object.entries(objectAt(keywords.properties)).map(
    ([name, node]) => [name, compileSchema(objectAt(node))] as const,
  )
  const branches = (nodes: Json | undefined): Schema[] => objectsAt(nodes).map((node) => compileSchema(node))
  const [additional, items] = [child(keywords.additionalProperties), child(keywords.items)]
  const rules = objectsAt(keywords['x-kubernetes-validations'])
  const children = [additional, items, ...properties.map(([, schema]) => schema)]
  return {
    keywords,
    properties: new Map(properties),
    defaulted: properties.filter(([, schema]) => schema.default !== undefined),
    required: listAt(keywords.required).map(textAt),
    additional,
    items,
    default: received({ value: keywords.default }).value,
    allOf: branches(keywords.allOf),
    anyOf: branches(keywords.anyOf),
    oneOf: branches(keywords.oneOf),
    not: child(keywords.not),
    listType: textAt(keywords['x-kubernetes-list-type']),
    listKeys: listAt(keywords['x-kubernetes-list-map-keys']).map(textAt),
    rules,
    hasRules: rules.length > 0 || children.some((one) => one?.hasRules),
    keepsUnknown:
      keywords['x-kubernetes-preserve-unknown-fields'] === true || keywords.additionalProperties === true,
    isResource: isRoot || keywords['x-kubernetes-embedded-resource'] === true,
  }
}
