// What it takes to interpret a controller's reads and actions, for the other purekube packages. Not public API.
export { formatSelector } from '../kubernetes/selectors.js'
export { targetId, type Effect, type Write } from '../model/actions.js'
export { membersOf } from '../model/controller.js'
export { parseKey } from '../model/key.js'
export { Misuse } from '../model/misuse.js'
export { readsMadeSoFar } from '../model/reads.js'
export { fillQuotations } from '../model/text.js'
