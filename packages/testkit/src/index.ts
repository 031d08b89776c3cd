export type { ApiServerOptions, RealApiServer } from './real/api-server.js'
export type { AuditedRequest } from './real/audit-log.js'
export { eventually, type EventuallyOptions } from './real/eventually.js'
export type { RawReply } from './real/rest-client.js'
export type { ListFilter, ObjectId, TypeId } from './real/object-client.js'
export type { RealServerOptions, RealServerSummary } from './real/leg/options.js'
export { startApiServer } from './real/start-api-server.js'
export { deploymentController } from './neighbours/deployment.js'
export { jobController } from './neighbours/job.js'
export { kubelet } from './neighbours/kubelet.js'
export type { Neighbour } from './neighbours/neighbour.js'
export type { KubeletOptions } from './neighbours/node.js'
export { autoscaler, sidecarInjector } from './neighbours/other-writers.js'
export { statefulSetController } from './neighbours/stateful-set.js'
export { workloadNeighbours } from './neighbours/workloads.js'
export { reconcileOnce, type Reconciled, type Situation } from './reconcile-once.js'
export { model, type Behaviour, type Model, type ModelContext } from './scenario/model.js'
export type { Chance, Cluster, ClusterState, Faults, Laws, PlannedReconcile } from './scenario/scenario.js'
export type { Rules, Scenario, Step, StoredChange } from './scenario/scenario.js'
export type { World } from './scenario/world.js'
export { check, type CheckOptions } from './check.js'
export { checkModule, type CheckModuleOptions, type ModuleSummary } from './modules/check-module.js'
export { deriveScenario, type DeriveScenarioOptions } from './derived/derive-scenario.js'
export type { CheckSummary, SweepSummary } from './search/summary.js'
export { CheckFailure } from './report/failure.js'
export { simulate, type Simulated, type SimulateOptions } from './simulate.js'
export {
  arbitraryObjects,
  arbitraryOf,
  arbitraryValue,
  type ObjectConstraints,
} from './arbitraries/from-codec.js'
export {
  arbitraryConditions,
  arbitraryLabels,
  arbitraryMetadata,
  arbitrarySelector,
} from './arbitraries/kubernetes.js'
export type { MetadataConstraints } from './arbitraries/kubernetes.js'
export { replayEntry, type RerunEntry } from './journal-entry.js'
