import type { JsonObject, NewMetadata, ObjectOf } from '../../../index.js'
import type { DaemonSet, Deployment, MutatingWebhookConfiguration } from '../kinds.js'
import type { ValidatingWebhookConfiguration } from '../kinds.js'

/** The operands as they are in the cluster. */
export interface ObservedOperands {
  /** `null` when it is absent. */
  readonly deployment: ObjectOf<typeof Deployment> | null
  /** `null` when it is absent. */
  readonly daemonSet: ObjectOf<typeof DaemonSet> | null
  /** Those that the platform wants and that exist. */
  readonly validating: readonly ObjectOf<typeof ValidatingWebhookConfiguration>[]
  /** Those that the platform wants and that exist. */
  readonly mutating: readonly ObjectOf<typeof MutatingWebhookConfiguration>[]
}

/** One operand as it should be. A workload has a `spec`, and a webhook configuration has `webhooks`. */
export type Operand = {
  readonly metadata: NewMetadata
  readonly spec?: JsonObject
  readonly webhooks?: readonly JsonObject[]
}

export interface DesiredOperands {
  readonly deployment: Operand
  /** `null` on a platform without interruptible instances. */
  readonly daemonSet: Operand | null
  readonly validating: readonly Operand[]
  readonly mutating: readonly Operand[]
}
