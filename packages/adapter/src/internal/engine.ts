// Running controllers on ports of one's own, for the test kit and the benchmarks. Not public API.
export { Engine } from '../engine/engine.js'
export { systemClock } from '../engine/ports/clock.js'
