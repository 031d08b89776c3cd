// Showing plans to people, for the command and the test kit. Not public API.
export { isWrite, targetId } from '../engine/reconcile/decide.js'
export { isSensitive } from '../engine/reconcile/redact.js'
export { nearMisses, staticServer } from '../tools/plan/offline.js'
export { preview } from '../tools/plan/preview.js'
export type { Preview } from '../tools/plan/result.js'
