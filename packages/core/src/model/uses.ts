import type { Action, Target } from './actions.js'
import type { Kind, Scope } from './kind.js'
import type { Observation } from './reads.js'
import type { System } from './system.js'

/** An action that is about an object. */
export type Verb = Extract<Action, { target: Target }>['type']

/** Namespaces by name, or a description of cached reads that finds them. Watches follow its result. */
export type Namespaces = readonly string[] | (() => Observation<readonly string[]>)

/** Narrows an entry of `uses`. */
export interface UseOptions {
  /** Default: all that the process is told to watch. */
  readonly namespaces?: Namespaces
}

/** Narrows an entry of `uses` that writes. */
export interface WriteOptions extends UseOptions {
  /** The only objects that may be written. Reading is not narrowed. Default: any. */
  readonly names?: readonly string[]
}

/** Says where the rule of a grant applies. */
export interface GrantOptions extends UseOptions {
  /** The name of a second cluster. Default: the main one. */
  readonly cluster?: string
  /** `Cluster` puts the rule in a ClusterRole, whatever is watched. Default: as `uses` shows, else `Namespaced`. */
  readonly scope?: Scope
}

/** A rule of a Role, as Kubernetes writes it. */
export interface PolicyRule {
  /** `""` is the core group. */
  readonly apiGroups: readonly string[]
  /** Plurals, with a `/subresource` where one is meant. */
  readonly resources: readonly string[]
  /** Such as `create`. */
  readonly verbs: readonly string[]
  /** Default: any. */
  readonly resourceNames?: readonly string[]
}

/** One entry of a controller's `uses`. Later releases may add types. */
export type Use =
  | ({ readonly type: 'kind'; readonly kind: Kind; readonly verbs: readonly Verb[] } & WriteOptions)
  | { readonly type: 'system'; readonly system: System }
  | ({ readonly type: 'grant'; readonly rule: PolicyRule } & GrantOptions)

/** The controller reads this kind, and takes these actions on it. */
export const writes = (kind: Kind, verbs: readonly Verb[], options: WriteOptions = {}): Use => ({
  type: 'kind',
  kind,
  verbs,
  ...options,
})

/** The controller reads this kind, so it is watched. */
export const reads = (kind: Kind, options?: UseOptions): Use => writes(kind, [], options)

/** The controller reads this kind, and patches its status. */
export const writesStatus = (kind: Kind, options?: WriteOptions): Use =>
  writes(kind, ['patchStatus'], options)

/** The controller reads, creates, patches and deletes this kind. */
export const manages = (kind: Kind, options?: WriteOptions): Use =>
  writes(kind, ['create', 'patch', 'delete'], options)

/** The controller asks and calls this outside system. */
export const talksTo = (system: System): Use => ({ type: 'system', system })

/** Adds a permission to the generated RBAC, such as one that admission asks for. It allows no read or action. */
export const grants = (rule: PolicyRule, options: GrantOptions = {}): Use => ({
  type: 'grant',
  rule,
  ...options,
})
