// One reconcile without an engine, answered from manifests or a journal, for the test kit. Not public API.
export { toEntry } from '../engine/cache/entry.js'
export { satisfies } from '../engine/cache/query.js'
export { checkRead, present, type ObjectRead } from '../engine/reconcile/answer.js'
export { checkOptional, checkSelection, isWithinReach } from '../engine/reconcile/check-selection.js'
export { newReconcile } from '../engine/ports/reports.js'
export { decide } from '../engine/reconcile/decide.js'
export { decodeEntry } from '../runtime/journal/format.js'
export { loopFor, rerun } from '../tools/replay/rerun.js'
