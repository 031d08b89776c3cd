import type { Decoded } from '../codec/struct.js'
import { isRecord, type JsonObject } from '../json.js'
import type { Manifest, OwnerReference } from '../kubernetes/manifest.js'
import type { Exactly } from './exactly.js'
import type { Generated } from './generated.js'
import { formatKey, type ObjectName } from './key.js'
import { aKind, type Kind, type KubeObject } from './kind.js'
import { advise, checkArgument, checkOptions, expects, oneOf, vital } from './options.js'
import type { Expectation, Signature } from './options.js'
import type { WithSecretKeyRefs } from './secret-key-ref.js'
import type { Commands, Queries, System, SystemRequest } from './system.js'
import { caughtError, type Quotation, type Text } from './text.js'
import { withWarnings } from './warnings.js'

/** The object that an action is about. */
export interface Target extends ObjectName {
  /** Such as `apps/v1`. */
  readonly apiVersion: string
  /** Such as `Deployment`. */
  readonly kind: string
  /** The second cluster that it lives in, if any. */
  readonly cluster?: string
}

export const targetId = (target: Target): string =>
  `${target.cluster ?? ''} ${target.apiVersion} ${target.kind} ${formatKey(target)}`

/** What must still be true of an object for a write to go ahead. */
export interface Guard {
  /** It is the same object, not another of that name. */
  readonly uid?: string
  /** It has not changed. */
  readonly resourceVersion?: string
}

/** The content of a Kubernetes Event. */
export interface EventDetails {
  /** Whether it reports trouble. */
  readonly type: 'Normal' | 'Warning'
  /** A short constant, such as `FailedBinding`. */
  readonly reason: string
  /** For people to read. */
  readonly message: Text
  /** The source component. Default: the controller's name. */
  readonly component?: string
}

/** What becomes of a deleted object's dependents: they go after it, they go before it, or they stay. */
export type PropagationPolicy = 'Background' | 'Foreground' | 'Orphan'

/** One thing to do, as JSON. Later releases may add types. */
export type Action =
  | { readonly type: 'create'; readonly target: Target; readonly object: Manifest }
  | { readonly type: 'patch'; readonly target: Target; readonly guard: Guard; readonly patch: JsonObject }
  | {
      readonly type: 'patchStatus'
      readonly target: Target
      readonly guard: Guard
      readonly patch: JsonObject
    }
  | {
      readonly type: 'apply'
      readonly target: Target
      /** Empty for one that creates its object. */
      readonly guard: Guard
      readonly object: Manifest
      /** It is stored with the object, to tell later whether the intent has changed. */
      readonly digest: string
      /** The fields whose live values are kept. */
      readonly createOnly?: JsonObject
      /** Set for the first apply to an existing object. */
      readonly takeOverFrom?: readonly string[]
    }
  | {
      readonly type: 'applyStatus'
      readonly target: Target
      readonly guard: Guard
      readonly status: JsonObject
      readonly takeOverFrom?: readonly string[]
    }
  | {
      readonly type: 'delete'
      readonly target: Target
      readonly guard: Guard
      readonly propagationPolicy?: PropagationPolicy
    }
  | { readonly type: 'event'; readonly target: Target; readonly uid?: string; readonly event: EventDetails }
  | ({ readonly type: 'call' } & SystemRequest)
  | { readonly type: 'requeueAfter'; readonly seconds: number }
  | { readonly type: 'fail'; readonly message: Text }
  | { readonly type: 'independently'; readonly branches: readonly Plan[] }
  | { readonly type: 'orElse'; readonly plan: Plan; readonly fallback: Plan }

/** An action that changes an object. */
export type Write = Exclude<Extract<Action, { target: Target }>, { type: 'event' }>

/** An action that reaches outside the process. */
export type Effect = Write | Extract<Action, { type: 'event' | 'call' }>

/** Actions that run in order. The first failure or conflict ends the plan. */
export type Plan = readonly Action[]

/** A JSON merge patch of a `T`: any field may be left out, `null` removes it, and a list is replaced whole. */
export type Patch<T> = T extends string
  ? string extends T
    ? Text
    : T
  : T extends readonly (infer Item)[]
    ? readonly Patch<Item>[]
    : T extends Quotation | Generated
      ? T
      : T extends object
        ? ObjectPatch<T>
        : T

/** A {@link Patch} of an object. It has a name so that compile errors are short. */
export type ObjectPatch<T> = { readonly [K in keyof T]?: Patch<T[K]> | null }

/** The `status` of an object type. */
export type StatusOf<T> = 'status' extends keyof T ? NonNullable<T['status']> : never

/** The metadata of an object that is yet to be created. */
export type NewMetadata = {
  readonly name: string
  readonly namespace?: string
  readonly labels?: Readonly<Record<string, string>>
  readonly annotations?: Readonly<Record<string, string>>
  readonly finalizers?: readonly string[]
  readonly ownerReferences?: readonly OwnerReference[]
}

/** An observed object, or one that an earlier action of the plan creates. */
export interface Subject {
  /** Its name and, if it was observed, the guard for writing to it. */
  readonly metadata: ObjectName & Guard
}

export function targetOf(
  { apiVersion, kind, scope, cluster }: Kind,
  { namespace, name }: ObjectName,
): Target {
  return {
    apiVersion,
    kind,
    ...(scope === 'Namespaced' && namespace !== undefined ? { namespace } : {}),
    name,
    ...(cluster === undefined ? {} : { cluster }),
  }
}

const anObject: Expectation = {
  expected: 'an object with metadata',
  is: (value) => isRecord(value) && isRecord(value.metadata),
}

/** Checks the two arguments that every function about an object starts with. */
export function checkSubject(where: string, kind: Kind, object: unknown): void {
  checkArgument(where, 'the first argument', kind, aKind)
  checkArgument(`${where} of ${kind.kind}`, 'the second argument', object, anObject)
}

export const guardOf = ({ metadata: { uid, resourceVersion } }: Subject): Guard =>
  uid === undefined ? {} : { uid, resourceVersion }

/** Creates an object, with all the fields given, declared or not. It conflicts if the name is taken. */
export function create<const O, W = unknown>(
  kind: Kind<KubeObject, never, W>,
  object: unknown extends W ? O & { readonly metadata: NewMetadata } : Exactly<O, NoInfer<W>>,
): Action
export function create(kind: Kind, object: { readonly metadata: NewMetadata }): Action {
  checkSubject('create', kind, object)
  const manifest = { apiVersion: kind.apiVersion, kind: kind.kind, ...object }
  return { type: 'create', target: targetOf(kind, object.metadata), object: manifest }
}

/** Patches an object, unless it has changed since it was observed. An empty patch only tests that. */
export function patch<T extends KubeObject, W = unknown, const O = Patch<W>>(
  kind: Kind<T, never, W>,
  object: Subject,
  changes: unknown extends W ? NoInfer<Patch<T>> : Exactly<O, NoInfer<Patch<W>>>,
): Action {
  checkSubject('patch', kind, object)
  checkArgument(`patch of ${kind.kind}`, 'the changes', changes, expects.object)
  const target = targetOf(kind, object.metadata)
  return { type: 'patch', target, guard: guardOf(object), patch: changes as JsonObject }
}

/** Like {@link patch}, for the status subresource. The changes are those inside `status`. */
export function patchStatus<T extends KubeObject, W = unknown, const O = Patch<StatusOf<W>>>(
  kind: Kind<T, never, W>,
  object: Subject,
  changes: unknown extends W ? NoInfer<Patch<StatusOf<T>>> : Exactly<O, NoInfer<Patch<StatusOf<W>>>>,
): Action {
  checkSubject('patchStatus', kind, object)
  checkArgument(`patchStatus of ${kind.kind}`, 'the changes', changes, expects.object)
  const status = changes as JsonObject
  // An empty `status` would be a change to an object that has none.
  const body = Object.keys(status).length > 0 ? { status } : {}
  return { type: 'patchStatus', target: targetOf(kind, object.metadata), guard: guardOf(object), patch: body }
}

/** Options of {@link remove}. */
export interface RemoveOptions {
  /** Conflicts if the object has changed since it was observed. Default: false. */
  readonly ifUnchanged?: boolean
  /** Default: `Background`, as in kubectl. */
  readonly propagationPolicy?: PropagationPolicy
}

const REMOVE_OPTIONS: Signature<keyof RemoveOptions> = {
  known: {
    ifUnchanged: vital(expects.boolean),
    propagationPolicy: vital(oneOf('Background', 'Foreground', 'Orphan')),
  },
  refused: {
    ...advise(['preconditions', 'resourceVersion', 'unchanged'], 'write { ifUnchanged: true }'),
    ...advise(
      ['propagation', 'orphanDependents', 'cascade'],
      "write { propagationPolicy: 'Orphan' } or 'Foreground'",
    ),
    dryRun: 'use plan to see what would be deleted',
  },
}

/** The `delete` action. It never hits another object of the same name, and already gone is success. */
export function remove(kind: Kind, object: Subject, options: RemoveOptions = {}): Action {
  checkSubject('remove', kind, object)
  const warnings = checkOptions(`remove of ${kind.kind}`, options, REMOVE_OPTIONS)
  const { uid, resourceVersion } = object.metadata
  const guard = options.ifUnchanged ? { uid, resourceVersion } : { uid }
  const { propagationPolicy } = options
  const target = targetOf(kind, object.metadata)
  return withWarnings(
    { type: 'delete', target, guard, ...(propagationPolicy && { propagationPolicy }) },
    warnings,
  )
}

/** Records a Kubernetes Event about an object. It never fails or delays the plan. */
export function event(kind: Kind, object: Subject, details: EventDetails): Action {
  checkSubject('event', kind, object)
  const { uid } = object.metadata
  return { type: 'event', target: targetOf(kind, object.metadata), ...(uid ? { uid } : {}), event: details }
}

/** Writes to an outside system. Its result is learned by observing again. */
export const call = <C extends Commands, N extends keyof C & string>(
  system: System<Queries, C>,
  name: N,
  input: Decoded<C[N]['input']> | WithSecretKeyRefs<Decoded<C[N]['input']>>,
): Action => ({ type: 'call', system: system.name, name, input })

/** Runs the key again after this long at the latest. The earliest wins, and a failure overrides it. */
export const requeueAfter = (seconds: number): Action => ({ type: 'requeueAfter', seconds })

/** Ends the plan with an error. The key is retried with back-off. */
export const fail = (message: Text): Action => ({ type: 'fail', message })

const asPlan = (plan: Action | Plan): Plan => ('type' in plan ? [plan] : plan)

/**
 * Runs plans side by side and awaits them all. Failure outranks conflict, which outranks success.
 * Two branches may not write one object. The result is empty when there is nothing to do.
 */
export function independently(plans: readonly (Action | Plan)[]): Plan {
  const branches = plans.map(asPlan).filter((branch) => branch.length > 0)
  return branches.length > 1 ? [{ type: 'independently', branches }] : (branches[0] ?? [])
}

/**
 * When the plan fails, logs that and runs the fallback, whose outcome replaces the plan's. A conflict skips it.
 * The fallback gets a stand-in for the error's message: use it as it is, or inside {@link text}.
 */
export function orElse(plan: Action | Plan, fallback: (error: Text) => Action | Plan): Plan {
  const attempt = asPlan(plan)
  return attempt.length > 0
    ? [{ type: 'orElse', plan: attempt, fallback: asPlan(fallback(caughtError)) }]
    : []
}

/** Every action of a plan in order, with `independently` and `orElse` replaced by what they hold. */
export function flatten(plan: Plan): Exclude<Action, { type: 'independently' | 'orElse' }>[] {
  const actions: ReturnType<typeof flatten> = []
  const add = (part: Plan): void => {
    for (const action of part) {
      if (action.type === 'independently') action.branches.forEach(add)
      else if (action.type === 'orElse') [action.plan, action.fallback].forEach(add)
      else actions.push(action)
    }
  }
  add(plan)
  return actions
}

/** The actions that run when nothing fails, in order. */
export const expectedActions = (plan: Plan): Plan =>
  plan.flatMap((action) => {
    if (action.type === 'independently') return action.branches.flatMap(expectedActions)
    return action.type === 'orElse' ? expectedActions(action.plan) : action
  })
