import type * as t from 'io-ts'
import { Misuse } from '../model/misuse.js'
import { schemaCodec, schemaOf } from './from-schema.js'
import { mapLazily, type Schema } from './schema.js'

/** A `T` in which any field may be left out, at every depth. */
export type DeepPartial<T> = T extends readonly (infer Item)[]
  ? readonly DeepPartial<Item>[]
  : T extends object
    ? string extends keyof T
      ? T
      : { readonly [K in keyof T]?: DeepPartial<T[K]> }
    : T

/**
 * A generated codec for a value that names only what it overrides, such as a user's Pod template.
 * Nothing is required but the keys of list items, such as a container's name.
 */
export function deepPartial<A>(codec: t.Type<A>): t.Type<DeepPartial<A>> {
  const schema = schemaOf(codec)
  if (!schema) throw new Misuse('deepPartial takes a generated codec, such as PodTemplateSpec')
  const partial = loosen(schema, [])
  return schemaCodec(codec.name, () => partial)
}

type Properties = NonNullable<Schema['properties']>

// A schema that contains itself must meet the same properties again.
const loosened = new WeakMap<Properties, Properties>()

function loosen(schema: Schema, keys: readonly string[]): Schema {
  const { items, properties, required = [] } = schema
  if (items) return { ...schema, items: loosen(items, schema['x-kubernetes-list-map-keys'] ?? []) }
  if (!properties) return schema
  const partial = loosened.get(properties) ?? mapLazily(properties, (property) => loosen(property, []))
  loosened.set(properties, partial)
  return { ...schema, properties: partial, required: required.filter((name) => keys.includes(name)) }
}
