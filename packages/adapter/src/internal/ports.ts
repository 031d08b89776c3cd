// What the engine needs of the world, and what it tells it, for the test kit. Not public API.
export type {
  ApiError,
  ApiRequest,
  ApiServer,
  Collection,
  Preconditions,
} from '../engine/ports/api-server.js'
export type { PatchType, WatchEvent, WatchSink } from '../engine/ports/api-server.js'
export { DEFAULT_FIELD_MANAGER, type PropagationPolicy } from '../engine/ports/api-server.js'
export type { Cancel, Clock } from '../engine/ports/clock.js'
export type { Finished, Listener, Purpose, Reconcile, Report } from '../engine/ports/reports.js'
export type { Systems } from '../engine/ports/systems.js'
export type { Shard, Turns } from '../engine/ports/turns.js'
export { isNarrowed, selectedBy } from '../engine/cache/selection.js'
