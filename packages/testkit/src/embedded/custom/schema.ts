import type { Json, JsonObject } from '@purekube/core'
import { isRecord } from '@purekube/core/internal/json'
import { listAt, objectAt, received, textAt } from '../json.js'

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
  readonly pattern: RegExp | undefined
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
  return {
    keywords,
    properties: new Map(properties),
    defaulted: properties.filter(([, schema]) => schema.default !== undefined),
    required: listAt(keywords.required).map(textAt),
    additional: child(keywords.additionalProperties),
    items: child(keywords.items),
    default: received({ value: keywords.default }).value,
    pattern: compilePattern(keywords.pattern),
    keepsUnknown:
      keywords['x-kubernetes-preserve-unknown-fields'] === true || keywords.additionalProperties === true,
    isResource: isRoot || keywords['x-kubernetes-embedded-resource'] === true,
  }
}

/** A pattern in a syntax that only Go has is not checked. */
function compilePattern(pattern: Json | undefined): RegExp | undefined {
  if (typeof pattern !== 'string' || /\[\[:|\\[pPAzQ]/.test(pattern)) return undefined
  try {
    return new RegExp(pattern)
  } catch {
    return undefined
  }
}
