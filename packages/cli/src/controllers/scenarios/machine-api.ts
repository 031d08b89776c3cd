export { machineApi } from '@purekube/core/machine-api'
export { machineApiScenario as scenario } from '@purekube/testkit/machine-api'
