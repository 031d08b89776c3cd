export { endpointSlices } from '@purekube/core/endpoint-slices'
export { endpointSlicesScenario as scenario } from '@purekube/testkit/endpoint-slices'
