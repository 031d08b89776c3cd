import type { JsonObject, NewMetadata } from '../../../index.js'
import type { DaemonSet, Deployment, MutatingWebhookConfiguration } from '../kinds.js'
import type { ValidatingWebhookConfiguration } from '../kinds.js'

/** The operands as they are in the cluster. */
export interface ObservedOperands {
  /** `null` when it is absent. */
  readonly deployment: Deployment | null
  /** `null` when it is absent. */
  readonly daemonSet: DaemonSet | null
  /** Those that the platform wants and that exist. */
  readonly validating: readonly ValidatingWebhookConfiguration[]
  /** Those that the platform wants and that exist. */
  readonly mutating: readonly MutatingWebhookConfiguration[]
}

/** One operand as it should be. A workload has a `spec`, and a webhook configuration has `webhooks`. */
export type Operand = {
  readonly metadata: NewMetadata
  readonly spec?: JsonObject
  readonly webhooks?: readonly JsonObject[]
}
