// The schemas of the built-in kinds, with their merge markers, for the other purekube packages. Not public API.
export { builtInKind, builtInKinds, type BuiltInKind } from '../schema/built-in.js'
export { schemaOf, type StoredSchema } from '../schema/from-schema.js'
export type { Schema } from '../schema/schema.js'
