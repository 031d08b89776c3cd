import type { Json } from '../json.js'

/**
 * A structural OpenAPI schema, as a CRD has one, with every reference resolved.
 * `properties` are resolved when they are read, and may lead back to a schema above them.
 */
export interface Schema {
  /** The name of a named type, such as `Container`. */
  readonly title?: string
  /** Absent for a quantity, an int-or-string, and any JSON. */
  readonly type?: 'object' | 'array' | 'string' | 'integer' | 'number' | 'boolean'
  /** OpenAPI's formats, and `quantity` and `micro-time`. */
  readonly format?: string
  readonly enum?: readonly (string | number | boolean)[]
  readonly default?: Json
  readonly nullable?: boolean
  readonly required?: readonly string[]
  readonly properties?: Readonly<Record<string, Schema>>
  readonly additionalProperties?: Schema
  readonly items?: Schema
  readonly 'x-kubernetes-int-or-string'?: boolean
  readonly 'x-kubernetes-preserve-unknown-fields'?: boolean
  readonly 'x-kubernetes-list-type'?: 'atomic' | 'map' | 'set'
  readonly 'x-kubernetes-list-map-keys'?: readonly string[]
  readonly 'x-kubernetes-map-type'?: 'atomic' | 'granular'
}

/** A function that works its result out when it is first called. */
export function once<T extends object>(compute: () => T): () => T {
  let result: T | undefined
  return () => (result ??= compute())
}

/** Maps each property when it is first read, so that a schema which contains itself stays finite. */
export function mapLazily<A>(
  properties: Readonly<Record<string, A>>,
  change: (property: A) => Schema,
): Readonly<Record<string, Schema>> {
  const result = {}
  for (const [name, property] of Object.entries(properties)) {
    Object.defineProperty(result, name, { enumerable: true, get: once(() => change(property)) })
  }
  return result
}
