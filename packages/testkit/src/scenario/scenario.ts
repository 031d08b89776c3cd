import type {
  Action,
  JsonObject,
  Kind,
  KubeObject,
  Manifest,
  ObjectName,
  Plan,
  SystemRequest,
} from '@purekube/core'
import type { Arbitrary } from 'fast-check'
import type { Model } from './model.js'
import type { World } from './world.js'

/** One change that the API server stored. */
export interface StoredChange {
  /** Who made it. Changes and neighbours are `outside`. */
  readonly actor: 'controller' | 'outside' | 'garbage collector'
  /** `null` for a creation. */
  readonly before: Manifest | null
  /** `null` for a removal. */
  readonly after: Manifest | null
}

/** The true state of a simulation, whatever the controller's cache says. */
export interface ClusterState {
  /** What it started from. */
  readonly world: World
  /** The virtual time, in milliseconds since the epoch. */
  readonly now: number
  /** Every stored change since the start, oldest first. */
  readonly history: readonly StoredChange[]
  /** An object through its kind's codec. It is `null` if absent or undecodable. */
  get<T extends KubeObject>(kind: Kind<T>, name: ObjectName): T | null
  /** The objects of a kind that decode, by namespace and name. */
  list<T extends KubeObject>(kind: Kind<T>): T[]
  /** Whole objects, undeclared fields included: those of one kind, or all. */
  manifests(kind?: Kind): Manifest[]
  /** The present state of one of the scenario's models. */
  stateOf<State>(model: Model<State>): State
}

/** A simulation as others act on it. Writes carry no guard, and say whether the API server took them. */
export interface Cluster extends ClusterState {
  /** Creates an object. It gets a new uid, and keeps its status. */
  create(manifest: Manifest): boolean
  /** Sends a JSON merge patch. */
  patch(kind: Kind, name: ObjectName, patch: JsonObject): boolean
  /** Sends a JSON merge patch of what is inside `status`. */
  patchStatus(kind: Kind, name: ObjectName, status: JsonObject): boolean
  /** Deletes an object, as far as its finalizers allow. */
  remove(kind: Kind, name: ObjectName): boolean
}

/** The only source of chance for a change, so that a schedule replays. */
export interface Chance {
  /** One of the items, or `undefined` if there are none. */
  pick<T>(items: readonly T[]): T | undefined
  /** A value of an arbitrary. */
  draw<T>(arbitrary: Arbitrary<T>): T
}

/** What a controller saw for one key, and what it planned. */
export interface PlannedReconcile {
  /** The controller's own name, also within a group. */
  readonly controller: string
  /** `namespace/name`, or the name alone. */
  readonly key: string
  /** What `observe` returned. */
  readonly observed: unknown
  /** What `reconcile` returned. */
  readonly actions: Plan
  /** How long the history was when it started. */
  readonly historyAtStart: number
}

/** One thing that happened: a stored change, or a command that reached a model. */
export interface Step {
  /** Set for a stored change. */
  readonly change?: StoredChange
  /** Set for a command, also one that the model refused. */
  readonly call?: SystemRequest
  /** Set when the controller did it. */
  readonly reconcile?: PlannedReconcile
}

/**
 * Rules by their names, which the report quotes. A rule is broken when it returns `false` or throws.
 * `undefined` passes, so end an optional chain with `=== true`.
 */
export type Rules<Arguments extends readonly unknown[]> = Readonly<
  Record<string, (...args: Arguments) => boolean | void>
>

/** The kinds of fault that schedules are drawn from. Each is on by default, but for the last two. */
export interface Faults {
  /** The process dies before or after an action, and starts again with nothing in memory. */
  readonly crash?: boolean
  /** The process stays down after a crash, while others go on. Default: as `crash`. */
  readonly downtime?: boolean
  /** A request, query or command fails without effect. */
  readonly failure?: boolean
  /** A write or command lands, and its reply is lost. */
  readonly lostReply?: boolean
  /** The watch of one kind falls behind the others. */
  readonly lag?: boolean
  /** A watch expires, so that the next list skips the states between. */
  readonly relist?: boolean
  /** Hours or days pass, with the controller at work or away. */
  readonly time?: boolean
  /** Someone changes one field of an object or all, to what another drawn world has; creates it; or takes that back. */
  readonly edit?: boolean
  /** Someone deletes an object. */
  readonly deletion?: boolean
  /** Someone deletes an object and creates another of the same name. */
  readonly recreation?: boolean
  /** At the end someone deletes a namespace that holds an object with a finalizer. Default: as `deletion`. */
  readonly namespaceDeletion?: boolean
  /** The CRD of an optional kind is uninstalled with its objects, or installed. Default: as `deletion`. */
  readonly crd?: boolean
  /** The objects that the controller is for have names as long as a label may be, or longer for a kind with `crd`. */
  readonly longNames?: boolean
  /** A second namespace holds objects of the same names. */
  readonly namesakes?: boolean
  /** Quantities are spelt as the API server would not, such as `1024Mi`. */
  readonly respelling?: boolean
  /** The process restarts onto an older view than it had. The runtime normally excludes this. */
  readonly staleRestart?: boolean
  /** A second replica is active too. Leader election normally excludes this. */
  readonly twoReplicas?: boolean
}

/** What is demanded of every controller. Each is on by default, but for the last three. */
export interface Laws {
  /** Once the faults stop, the writes do too, within the bound. Periodic work may go on. */
  readonly converges?: boolean
  /** Two keys do not undo each other's writes for ever. It is a case of `converges`, and off when that is. */
  readonly noFight?: boolean
  /** At rest no plan holds more than events and requeues, and no reconcile fails. */
  readonly emptyAtRest?: boolean
  /** The API server refuses no write for good. It is a case of `emptyAtRest`, and off when that is. */
  readonly noRefusedWrite?: boolean
  /** The scenario's `invariants`, `plans`, `atRest` and `sometimes` hold. */
  readonly invariants?: boolean
  /** Running every key again at rest changes nothing. */
  readonly noMissedWakeUp?: boolean
  /** Nothing is read or done outside `uses`. */
  readonly withinUses?: boolean
  /** `observe` and `reconcile` never throw, take frozen JSON, give JSON, and give the same again. Nor does an admission throw. */
  readonly pure?: boolean
  /** Each conversion takes a drawn object to another version and back unchanged. */
  readonly roundTrip?: boolean
  /** No finalizer of the controller holds an object for ever, unless the controller is waiting for something. */
  readonly nothingStuck?: boolean
  /** What the controller cleans up without faults, in the cluster or in an outside system, it also cleans up with them. */
  readonly nothingLeftBehind?: boolean
  /** No stale view or failed read makes it delete what runs without faults keep. For a claim, no fault at all does. */
  readonly noNeedlessDeletion?: boolean
  /** Where runs without faults all end alike, whatever their timing, a run with faults ends so too, or reports a failure. */
  readonly recovers?: boolean
  /** The end state, status included, is as without faults and with rest after each change. No more is deleted. */
  readonly sameAsFaultFree?: boolean
  /** A spec that was reached by edits gives what a fresh install of it gives. */
  readonly sameAsFreshInstall?: boolean
  /** Nothing that a key created outlives the key's object. */
  readonly noOrphans?: boolean
}

/** The worlds that a controller must cope with, and what must hold in them. */
export interface Scenario {
  /** Where each run starts. */
  readonly world: Arbitrary<World>
  /** One for each outside system that the controller asks. Commands of any other just succeed. */
  readonly models?: readonly Model[]
  /** CustomResourceDefinitions that default, prune and validate writes. A kind with `crd` has its own without this. */
  readonly crds?: readonly Manifest[]
  /** What others may do between any two steps, by a name that the report quotes. */
  readonly changes?: Readonly<Record<string, (cluster: Cluster, chance: Chance) => unknown>>
  /**
   * Other controllers, such as a kubelet. Each runs now and then, and at the end until it changes nothing.
   * One that returns `requeueAfter(seconds)` also runs when that time has passed.
   */
  readonly neighbours?: Readonly<Record<string, (cluster: Cluster) => unknown>>
  /** The kinds that the `edit`, `deletion` and `recreation` faults touch. Default: all. */
  readonly editable?: readonly Kind[]
  /** What must hold after every step. */
  readonly invariants?: Rules<[cluster: ClusterState, step: Step]>
  /** What must hold of every plan. */
  readonly plans?: Rules<[reconcile: PlannedReconcile]>
  /** What must hold once everything has settled. */
  readonly atRest?: Rules<[cluster: ClusterState]>
  /** What must be `true` at least once in the whole check, after a step or at rest. It shows that a case came up. */
  readonly sometimes?: Readonly<Record<string, (cluster: ClusterState, step: Step) => boolean | undefined>>
  /** Actions that may stay in a plan at rest, such as a `fail` for an input that is missing. Default: none. */
  readonly allowedAtRest?: (action: Action, cluster: ClusterState) => boolean
  /** Switches faults on or off. */
  readonly faults?: Faults
  /** Switches laws on or off. */
  readonly laws?: Laws
  /** How often one key may change something once the faults stop. Default: 50, or the number of objects if greater. */
  readonly maxPasses?: number
  /**
   * Whether the cluster empties and removes a terminating namespace, and acts on the finalizers `orphan` and
   * `foregroundDeletion` that objects come with. Default: `false`, so that a world can hold such a state.
   */
  readonly finishDeletions?: boolean
}
