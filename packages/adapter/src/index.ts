export { InputError } from './input-error.js'
export type { Logger } from './ports/logger.js'
export { loadConfig } from './files/load-config.js'
export { loadManifests, type LoadManifestsOptions, parseManifests } from './files/load-manifests.js'
