import { controller, manages, reads, writes, type Controller, type Use } from '../../index.js'
import { resolve, settings, type MachineApiConfig, type MachineApiSettings } from './config/settings.js'
import * as kinds from './kinds.js'
import * as names from './names.js'
import { observe, type MachineApiObserved } from './observe.js'
import { reconcile } from './reconcile.js'

export type { Inputs } from './config/inputs.js'
export { operatorConfig, type OperatorConfig } from './config/operator-config.js'
export type { Images, MachineApiConfig, MachineApiSettings } from './config/settings.js'
export type { TlsProfile } from './config/tls.js'
export * from './kinds.js'
export type { MachineApiObserved } from './observe.js'
export type { ObservedOperands } from './operands/types.js'
export type { Workers } from './status/workers.js'

function uses({ namespace, releaseVersion }: MachineApiConfig): Use[] {
  const namespaces = [namespace]
  const webhooks = { names: [names.MACHINE_WEBHOOKS, names.METAL3_WEBHOOKS] }
  return [
    reads(kinds.Infrastructure),
    reads(kinds.Proxy),
    reads(kinds.APIServer),
    reads(kinds.FeatureGate),
    ...(releaseVersion === names.SNAPSHOT ? [reads(kinds.ClusterVersion)] : []),
    reads(kinds.ConfigMap, { namespaces }),
    reads(kinds.MachineSet, { namespaces }),
    reads(kinds.Machine, { namespaces }),
    writes(kinds.Deployment, ['create', 'patch'], { namespaces, names: [names.DEPLOYMENT] }),
    manages(kinds.DaemonSet, { namespaces, names: [names.DAEMON_SET] }),
    writes(kinds.ValidatingWebhookConfiguration, ['create', 'patch'], webhooks),
    writes(kinds.MutatingWebhookConfiguration, ['create', 'patch'], webhooks),
    writes(kinds.ClusterOperator, ['create', 'patchStatus', 'event'], { names: [names.CLUSTER_OPERATOR] }),
  ]
}

/**
 * A singleton that deploys OpenShift's Machine API as the cluster's configuration demands.
 * The ClusterOperator `machine-api` shows how far it has come.
 */
export const machineApi: Controller<MachineApiObserved, MachineApiSettings, MachineApiConfig> = controller({
  name: 'machine-api',
  for: 'singleton',
  config: settings,
  resolve,
  uses,
  observe,
  reconcile,
})
