// What generated code needs. All of it is public too, for the code that `purekube kinds` prints.
export type { Json, JsonObject } from '../json.js'
export type { NewMetadata } from '../model/actions.js'
export { generatedCodec, generatedKind, type GeneratedCodec } from './from-schema.js'
export type { IntOrString, Quantity, SecretValue, WholeObject, WrittenStatus } from './types.js'
