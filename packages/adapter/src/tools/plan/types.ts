import type { Manifest, Plan, SystemRequest } from '@purekube/core'
import type { Handler } from '../../runtime/handlers.js'
import type { ClusterConfigs, ConfigOptions } from '../../runtime/options/common.js'

/** Options of {@link plan}. Give either `objects` or `clusters`. */
export interface PlanOptions extends ConfigOptions {
  /** Plans offline, from these. A missing uid, resourceVersion or namespace is filled in. */
  readonly objects?: readonly Manifest[]
  /** The optional kinds that the cluster of `objects` lacks, such as `ServiceMonitor`. Default: none. */
  readonly unserved?: readonly string[]
  /** Plans from live clusters, with get and list requests alone. */
  readonly clusters?: ClusterConfigs
  /** They answer the queries of a live plan. No command is ever called. Default: none. */
  readonly handlers?: readonly Handler[]
  /** What to look at, for the entries of `uses` that name no namespaces of their own. Default: all. */
  readonly namespaces?: readonly string[]
  /** The time that controllers see, in RFC 3339. Default: the present. */
  readonly now?: string
  /** Hears of ignored input that looks meant, failed queries and the server's warnings. Default: no one does. */
  readonly onWarning?: (message: string) => void
}

/** What a controller would do for one key. Exactly one of `actions`, `needs` and `error` is set. */
export interface KeyPlan {
  /** The name of the controller, or of its group. */
  readonly controller: string
  /** Its own name within a group. */
  readonly member?: string
  /** `namespace/name`, or the name alone. */
  readonly key: string
  /** The plan, with sensitive kinds redacted. */
  readonly actions?: Plan
  /** The query that it reached, and that no handler was there to answer. */
  readonly needs?: SystemRequest
  /** Why there is no plan: an object did not decode, or the controller threw or went outside its `uses`. */
  readonly error?: string
}
