// From settings to loops, for the other purekube packages. Not public API.
export { configure, loopsOf, resolveConfig, type Loop } from '../engine/loop.js'
export { configured, processSurroundings } from '../runtime/options/common.js'
