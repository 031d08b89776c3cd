import * as E from 'fp-ts/lib/Either.js'
import { get, list, now, type Key, type Kind, type KubeObject, type Observation } from '../../index.js'
import type { Inputs } from './config/inputs.js'
import { operatorConfig, type OperatorConfig } from './config/operator-config.js'
import type { MachineApiConfig } from './config/settings.js'
import * as kinds from './kinds.js'
import { CLUSTER_OPERATOR, DAEMON_SET, DEPLOYMENT, SNAPSHOT, TRUSTED_CA } from './names.js'
import type { ObservedOperands } from './operands/types.js'
import { webhookFamilies } from './operands/webhooks.js'
import { rolloutOf } from './status/rollout.js'
import { isInitializing } from './status/status.js'
import type { Workers } from './status/workers.js'

/** What one reconcile sees. */
export interface MachineApiObserved {
  /** The resolved settings. */
  readonly config: MachineApiConfig
  /** The cluster's configuration. */
  readonly inputs: Inputs
  /** `null` when it is absent. */
  readonly clusterOperator: kinds.ClusterOperator | null
  /** On a no-op platform, and while an input is missing, they are not read and so look absent. */
  readonly operands: ObservedOperands
  /** They are read only during a first install, once the rollout is complete. Otherwise this is `null`. */
  readonly workers: Workers | null
  /** Milliseconds since the epoch. */
  readonly now: number
}

const CLUSTER = { name: 'cluster' }
const UNREAD: ObservedOperands = { deployment: null, daemonSet: null, validating: [], mutating: [] }

function* observeInputs({ namespace, releaseVersion }: MachineApiConfig): Observation<Inputs> {
  return {
    infrastructure: yield* get(kinds.Infrastructure, CLUSTER),
    proxy: yield* get(kinds.Proxy, CLUSTER),
    apiServer: yield* get(kinds.APIServer, CLUSTER),
    featureGate: yield* get(kinds.FeatureGate, CLUSTER),
    clusterVersion:
      releaseVersion === SNAPSHOT ? yield* get(kinds.ClusterVersion, { name: 'version' }) : null,
    trustedCa: yield* get(kinds.ConfigMap, { namespace, name: TRUSTED_CA }),
  }
}

function* observeWebhooks<T extends KubeObject>(kind: Kind<T>, config: OperatorConfig): Observation<T[]> {
  const found: (T | null)[] = []
  for (const { name } of webhookFamilies(config)) found.push(yield* get(kind, { name }))
  return found.filter((one) => one !== null)
}

function* observeOperands(config: OperatorConfig): Observation<ObservedOperands> {
  const { namespace } = config
  return {
    deployment: yield* get(kinds.Deployment, { namespace, name: DEPLOYMENT }),
    daemonSet: yield* get(kinds.DaemonSet, { namespace, name: DAEMON_SET }),
    validating: yield* observeWebhooks(kinds.ValidatingWebhookConfiguration, config),
    mutating: yield* observeWebhooks(kinds.MutatingWebhookConfiguration, config),
  }
}

function* observeWorkers({ namespace }: OperatorConfig): Observation<Workers> {
  return {
    machineSets: yield* list(kinds.MachineSet, { namespace }),
    machines: yield* list(kinds.Machine, { namespace }),
  }
}

/** Each stage is read only once it matters, so that the Machines of a running cluster wake nothing. */
export function* observe(_key: Key, config: MachineApiConfig): Observation<MachineApiObserved> {
  const inputs = yield* observeInputs(config)
  const clusterOperator = yield* get(kinds.ClusterOperator, { name: CLUSTER_OPERATOR })
  const seen = { config, inputs, clusterOperator, operands: UNREAD, workers: null, now: yield* now() }
  const operator = operatorConfig(inputs, config)
  if (E.isLeft(operator) || operator.right.noOp) return seen

  const operands = yield* observeOperands(operator.right)
  const awaitsWorkers =
    isInitializing(seen) && rolloutOf(operator.right, operands, seen.now).state === 'complete'
  return { ...seen, operands, workers: awaitsWorkers ? yield* observeWorkers(operator.right) : null }
}
