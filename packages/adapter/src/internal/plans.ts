// Showing plans to people, for the command and the test kit. Not public API.
export { descriptionOf, isWrite } from '../engine/writes/descriptions.js'
export { isSensitive } from '../engine/loop.js'
export { refersOnly } from '../runtime/journal/secrecy.js'
export { nearMisses, staticServer } from '../tools/plan/offline.js'
export { preview } from '../tools/plan/plan.js'
export type { Preview } from '../tools/plan/result.js'
