import type { Json, JsonObject } from '../json.js'

/** A schema as a CRD has it. */
export type OpenApi = JsonObject & {
  readonly type?: string
  readonly enum?: readonly Json[]
  readonly required?: readonly string[]
  readonly properties?: Readonly<Record<string, OpenApi>>
  readonly additionalProperties?: OpenApi
  readonly items?: OpenApi
  readonly 'x-kubernetes-validations'?: readonly JsonObject[]
}

export const ANYTHING: OpenApi = { 'x-kubernetes-preserve-unknown-fields': true }

/** Where in a kind a schema is being derived. */
export interface Place {
  /** Such as `spec.ports[*].name`. */
  readonly path: string
  /** The kind is the operator's own, so unknown fields are pruned. */
  readonly own: boolean
  /** It lies in a list whose old and new items cannot be paired. */
  readonly unpaired?: boolean
  /** A rule further up already keeps the immutable fields here from being added or removed. */
  readonly guarded?: boolean
  readonly warn: (path: string, problem: string) => void
  readonly refuse: (path: string, problem: string) => never
}

/** An object without its members that are `undefined`, or empty lists. */
export const compact = (members: object): JsonObject =>
  Object.fromEntries(
    Object.entries(members).filter(
      ([, value]) => value !== undefined && value !== null && !(Array.isArray(value) && value.length === 0),
    ),
  )

export function withRules(schema: OpenApi, rules: readonly object[]): OpenApi {
  const all = [...(schema['x-kubernetes-validations'] ?? []), ...rules.map(compact)]
  return all.length > 0 ? { ...schema, 'x-kubernetes-validations': all } : schema
}
