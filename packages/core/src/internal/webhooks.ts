// The pure answer to one admission or conversion, for the other purekube packages. Not public API.
export { versionsOf } from '../model/conversion.js'
export { admissionId, webhooksIn, type Webhooks } from '../model/webhooks.js'
export { mutateObject, validateObject, type Denial, type Review, type Verdict } from '../webhooks/admit.js'
export { convertObject } from '../webhooks/convert.js'
export { REMAINDER_ANNOTATION, remaindersIn, type Remainder } from '../webhooks/remainder.js'
