export { InputError } from './engine/errors.js'
export type { Logger } from './engine/ports/logger.js'
export { loadConfig } from './tools/files/load-config.js'
export { loadManifests, type LoadManifestsOptions, parseManifests } from './tools/files/load-manifests.js'
export type {
  ClusterCredentials,
  KubeConfigCluster,
  KubeConfigUser,
} from './runtime/credentials/cluster-credentials.js'
export { loadKubeConfig, type LoadKubeConfigOptions } from './runtime/credentials/kubeconfig.js'
export { crds, type CrdsOptions } from './tools/deploy/crds.js'
export { handle, type Handler, type HandlerOptions, type Implementation } from './runtime/handlers.js'
export type { HandlerContext } from './engine/ports/systems.js'
export type { ClusterConfigs, ConfigOptions, Runnables } from './runtime/options/common.js'
export { run, type Running } from './runtime/run.js'
export type { LeaderElectionOptions, RunOptions } from './runtime/options/run-options.js'
export { createLogger, type LoggerOptions } from './runtime/telemetry/logger.js'
export { plan } from './tools/plan/plan.js'
export type { KeyPlan, PlanOptions } from './tools/plan/types.js'
export { replay, type Replay, type ReplayDifference, type ReplayOptions } from './tools/replay/replay.js'
export type { ReplayedDecision, ReplayedEntry, ReplaySkip } from './tools/replay/replay.js'
export { manifests } from './tools/deploy/manifests.js'
export type { ManifestsOptions } from './tools/deploy/options.js'
export { kinds, type KindsOptions } from './tools/kinds/kinds.js'
