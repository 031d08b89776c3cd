import type { OperatorConfig } from '../config/operator-config.js'
import { traitsOf } from '../config/platforms.js'
import { daemonSet } from './daemon-set.js'
import { deployment } from './deployment.js'
import type { DesiredOperands, ObservedOperands } from './types.js'
import { webhookConfigurations } from './webhooks.js'

/** What should run. Of what does, only the injected CA bundles carry over. */
export const desiredOperands = (config: OperatorConfig, observed: ObservedOperands): DesiredOperands => ({
  deployment: deployment(config),
  daemonSet: traitsOf(config.platform).terminationHandler ? daemonSet(config) : null,
  validating: webhookConfigurations(config, 'validating', observed),
  mutating: webhookConfigurations(config, 'mutating', observed),
})
