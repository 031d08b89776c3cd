export { providerId } from '@purekube/core/provider-id'
export { providerIdScenario as scenario } from '@purekube/testkit/provider-id'
