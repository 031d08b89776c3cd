export { InputError } from './input-error.js'
export type { Logger } from './ports/logger.js'
