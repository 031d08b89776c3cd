export type { CloudState, ModelAggregate, ModelHost, ModelServer } from './cloud-state.js'
export type { CloudHints, Fate, HostHints } from './hints.js'
export { cloudModel, instanceHaModel, onboardingModels } from './models.js'
