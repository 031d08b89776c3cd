// From settings to loops and what they use, for the other purekube packages. Not public API.
export { configure, kindUses, loopsOf, resolveConfig, webhooksOf, type Loop } from '../engine/loop.js'
export { unservedKinds } from '../engine/loop.js'
export { writesStatus } from '../engine/writes/descriptions.js'
export { configured, readFromProcess } from '../runtime/options/common.js'
export { Warnings } from '../engine/warnings.js'
export { usesSensitiveKind } from '../runtime/options/common.js'
export { vetOptions } from '../runtime/options/signature.js'
