// What the engine needs to carry out applies and to find children, for the adapter. Not public API.
export { DIGEST_PREFIX, withFieldsOf, withoutStringData, type FieldMask } from '../children/intent.js'
export { CONTROLLER_INDEX } from '../children/owned.js'
export { controllerOf } from '../kubernetes/owners.js'
export {
  appliedTo,
  elementsOf,
  withContainersMarked,
  type Applied,
  type FieldSet,
} from '../children/ownership.js'
export { markSensitive } from '../kubernetes/digest.js'
export { isGenerated } from '../model/generated.js'
