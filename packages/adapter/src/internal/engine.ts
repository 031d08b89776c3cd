// Running controllers on ports of one's own, for the test kit and the benchmarks. Not public API.
export { createEngine, type Engine, type LoopKey } from '../engine/engine.js'
export { viaHandlers } from '../runtime/handlers.js'
export { systemClock } from '../runtime/clock.js'
