import type * as t from 'io-ts'
import type { Codec } from '../codec/struct.js'
import { kind, type Kind, type KindOptions, type KubeObject, type Scope } from '../model/kind.js'
import { lazyCodec } from './codec.js'
import { mapLazily, once, type Schema } from './schema.js'

/** A schema as generated code stores it. A `$ref` is a position in the list of its references. */
export interface StoredSchema extends Omit<Schema, 'properties' | 'additionalProperties' | 'items'> {
  readonly $ref?: number
  readonly properties?: Readonly<Record<string, StoredSchema>>
  readonly additionalProperties?: StoredSchema
  readonly items?: StoredSchema
}

const schemas = new WeakMap<Codec, () => Schema>()

/** The schema behind a generated codec or kind. It is `undefined` for any other. */
export const schemaOf = (source: Codec | Kind): Schema | undefined =>
  schemas.get('codec' in source ? source.codec : source)?.()

function resolve(stored: StoredSchema, references: readonly (Codec | Kind)[]): Schema {
  const { $ref, properties, additionalProperties, items, ...own } = stored
  const inner = (child: StoredSchema): Schema => resolve(child, references)
  const target = $ref === undefined ? undefined : references[$ref]
  if (target) {
    const schema = schemaOf(target) ?? {}
    return Object.keys(own).length === 0 ? schema : { ...schema, ...own }
  }
  return {
    ...own,
    ...(properties && { properties: mapLazily(properties, inner) }),
    ...(additionalProperties && { additionalProperties: inner(additionalProperties) }),
    ...(items && { items: inner(items) }),
  }
}

const parsed = (json: string, references: () => readonly object[]): (() => Schema) =>
  once(() => resolve(JSON.parse(json) as StoredSchema, references() as (Codec | Kind)[]))

/** A codec that remembers its schema. */
export function schemaCodec<A>(name: string, schema: () => Schema): t.Type<A> {
  const codec = lazyCodec(name, schema)
  schemas.set(codec, schema)
  return codec as t.Type<A>
}

/** A generated codec. With this name, the declarations of generated code need not import io-ts. */
export type GeneratedCodec<A> = t.Type<A>

/** What generated code calls to make the codec of a named type. It is not meant to be called by hand. */
export const generatedCodec = <A>(
  name: string,
  schema: string,
  references: () => readonly object[] = () => [],
): GeneratedCodec<A> => schemaCodec(name, parsed(schema, references))

/** The metadata that a generated kind reads besides the standard one. */
const METADATA: Schema = {
  type: 'object',
  properties: {
    annotations: { type: 'object', additionalProperties: { type: 'string' } },
    generation: { type: 'integer' },
  },
}

/** The part of a kind's schema that is read. */
export function readable(schema: Schema): Schema {
  const { apiVersion: _apiVersion, kind: _kind, ...fields } = schema.properties ?? {}
  return { ...schema, properties: { ...fields, metadata: METADATA } }
}

/** A kind that reads what `read` says, and remembers its whole schema. */
export function schemaKind(
  options: Omit<KindOptions<unknown, Scope, string>, 'codec'>,
  whole: () => Schema,
  read: () => Schema,
): Kind {
  const codec: Codec = lazyCodec(options.kind, read)
  const result = kind({ ...options, codec })
  schemas.set(result.codec, whole)
  return result
}

/** What generated code calls to make a kind. It is not meant to be called by hand. */
export function generatedKind<T extends KubeObject, W>(
  names: Pick<Kind, 'apiVersion' | 'kind' | 'plural' | 'scope'>,
  schema: string,
  references: () => readonly object[] = () => [],
): Kind<T, never, W> {
  const whole = parsed(schema, references)
  return schemaKind(names, whole, () => readable(whole())) as Kind<T, never, W>
}
