// What can be derived from a codec, for the other purekube packages. Not public API.
export { decodeStrictly } from '../codec/decode.js'
export { findUndeclared, formatPath, project, shapeAt } from '../codec/project.js'
export { accepts, shapeOf, type Shape } from '../codec/shape.js'
export { schemaOf } from '../schema/from-schema.js'
export { deriveCrds, isBuiltIn } from '../kubernetes/crd.js'
export { constraintsOf } from '../codec/constraints.js'
export { hasFormat, matchesPattern } from '../codec/formats.js'
export {
  broken,
  counterpart,
  identityOf,
  immutableChanges,
  stored,
  violations,
  violationsOf,
  type Violation,
} from '../codec/violations.js'
export { writtenShape } from '../codec/written.js'
