import { findUndeclared, formatPath, shapeAt } from '../codec/project.js'
import { shapeOf, type Shape } from '../codec/shape.js'
import { isList, isRecord, jsonEqual, member, setMember, type JsonObject } from '../json.js'
import { checkSubject, create, patch, patchStatus } from '../model/actions.js'
import type { NewMetadata, Patch, Plan, StatusOf } from '../model/actions.js'
import type { Exactly } from '../model/exactly.js'
import type { Kind, KubeObject } from '../model/kind.js'
import { Misuse } from '../model/misuse.js'
import type { WrittenStatus } from '../schema/types.js'
import { checkArgument, expects } from '../model/options.js'
import { isSecretKeyRef } from '../model/secret-key-ref.js'
import { isTerminating } from './finalizers.js'
import type { OwnerReference } from './manifest.js'
import { withoutNulls } from './merge-patch.js'
import { mergeOwners } from './owners.js'

/** What {@link ensure} wants of an object: its name, and any of the kind's declared fields. */
export type Desired<T, M = NewMetadata> = Patch<Omit<T, 'metadata' | 'status'>> & { readonly metadata: M }

/** The metadata that {@link ensure} takes: that of a new object, in which `null` asks for absence. */
export type DesiredMetadata = Pick<NewMetadata, 'name' | 'namespace'> & {
  readonly labels?: Patch<Record<string, string>> | null
  readonly annotations?: Patch<Record<string, string>> | null
  readonly finalizers?: readonly string[] | null
  readonly ownerReferences?: readonly OwnerReference[] | null
}

/**
 * Creates an object, or patches the fields in which it differs. The plan is empty when nothing does.
 *
 * A field that is left out is left alone, and `null` asks for its absence. An empty list equals an absent one.
 * List items are compared by the codec's declared fields and those given, so a server's defaults are no difference.
 * Inside an item that is a `jsonObject` or is `preserve`d, a key that you drop looks like such a default, and stays.
 *
 * Owners and finalizers are added to those that are there; `null` or an empty list removes them all.
 * If the object is terminating and no owner is given, a shorter list of its finalizers removes the rest.
 * A wanted controller replaces one of its kind, and makes any other a plain owner: see `isControlledBy`.
 */
export function ensure<T extends KubeObject, W = unknown, const O = Desired<T, DesiredMetadata>>(
  kind: Kind<T, never, W>,
  observed: NoInfer<T> | null,
  desired: unknown extends W
    ? NoInfer<Desired<T, DesiredMetadata>>
    : Exactly<O, NoInfer<Desired<T, DesiredMetadata>>>,
): Plan
export function ensure<T extends KubeObject>(
  kind: Kind<T>,
  observed: T | null,
  desired: Desired<T, DesiredMetadata>,
): Plan {
  if (observed !== null) checkSubject('ensure', kind, observed)
  checkArgument('ensure', 'the third argument', desired, expects.object)
  const shape = shapeOf(kind.codec)
  if (observed === null) {
    refuseUndeclared(kind, shape, desired, [])
    return [create(kind, withoutNulls(desired as JsonObject) as { metadata: NewMetadata })]
  }
  const changes = changesOf(shape, observed, withOthersEntries(observed, desired))
  if (changes === undefined) return []
  refuseUndeclared(kind, shape, changes, [])
  return [patch(kind, observed, changes as Patch<T>)]
}

/** Patches the status fields that differ, by the rules of {@link ensure}. The plan is empty when none does. */
export function ensureStatus<T extends KubeObject, W = unknown, const O = Patch<StatusOf<T>>>(
  kind: Kind<T, never, W>,
  observed: NoInfer<T>,
  desired: unknown extends W
    ? NoInfer<Patch<StatusOf<T>>>
    : Exactly<O, NoInfer<Patch<WrittenStatus<StatusOf<T>>>>>,
): Plan
export function ensureStatus<T extends KubeObject>(kind: Kind<T>, observed: T, desired: unknown): Plan {
  checkSubject('ensureStatus', kind, observed)
  checkArgument('ensureStatus', 'the third argument', desired, expects.object)
  const shape = shapeAt(shapeOf(kind.codec), observed, 'status')
  const changes = changesOf(shape, member(observed, 'status'), desired as object)
  if (changes === undefined) return []
  refuseUndeclared(kind, shape, changes, ['status'])
  return [patchStatus(kind, observed, changes as Patch<StatusOf<T>>)]
}

// A merge patch replaces a list whole, and these two are shared with other writers.
function withOthersEntries(observed: KubeObject, desired: { readonly metadata?: DesiredMetadata }): object {
  const { ownerReferences, finalizers } = desired.metadata ?? {}
  if (!ownerReferences?.length && !finalizers?.length) return desired
  const metadata: Record<string, unknown> = { ...desired.metadata }
  if (ownerReferences?.length) {
    checkArgument('ensure', 'ownerReferences', ownerReferences, expects.list)
    metadata.ownerReferences = mergeOwners(observed.metadata.ownerReferences ?? [], ownerReferences)
  }
  if (finalizers?.length) {
    checkArgument('ensure', 'finalizers', finalizers, expects.strings)
    const present = observed.metadata.finalizers ?? []
    const missing = finalizers.filter((one) => !present.includes(one))
    // On a terminating object that is no child, a shorter list is how a controller lets go of it.
    const releases = missing.length === 0 && !ownerReferences?.length
    if (!isTerminating(observed)) metadata.finalizers = [...present, ...new Set(missing)]
    else if (!releases) metadata.finalizers = present
  }
  return { ...desired, metadata }
}

// A field that the cache drops would look missing for ever.
function refuseUndeclared(kind: Kind, shape: Shape | undefined, value: unknown, at: readonly string[]): void {
  const path = findUndeclared(shape, value)
  if (path)
    throw new Misuse(
      `cannot ensure ${formatPath([...at, ...path])}: the codec of ${kind.kind} does not declare it`,
    )
}

function changesOf(shape: Shape | undefined, observed: unknown, desired: object): object | undefined {
  let changes: Record<string, unknown> | undefined
  for (const [name, wanted] of Object.entries(desired) as [string, unknown][]) {
    if (wanted === undefined) continue
    const found = isRecord(observed) ? member(observed, name) : undefined
    const inner = shapeAt(shape, observed, name)
    // An empty object can mean something, as a selector does. An empty map does not, and servers drop it.
    const isNew = found === undefined && inner?.type === 'object' && jsonEqual(wanted, {})
    const merges = isRecord(wanted) && !('$text' in wanted) && !isSecretKeyRef(wanted) && !isNew
    const change = merges
      ? changesOf(inner, found, wanted)
      : fulfils(inner, found, wanted)
        ? undefined
        : wanted
    if (change !== undefined) setMember((changes ??= {}), name, change)
  }
  return changes
}

const isEmpty = (value: unknown): boolean =>
  value === undefined || value === null || (isList(value) && value.length === 0)

export function fulfils(shape: Shape | undefined, found: unknown, wanted: unknown): boolean {
  if (found === wanted) return true
  if (isEmpty(wanted)) return isEmpty(found)
  if (isList(wanted)) {
    if (!isList(found) || found.length !== wanted.length) return false
    return wanted.every((item, i) => fulfils(shapeAt(shape, found, i), found[i], item))
  }
  if (!isRecord(wanted) || !isRecord(found)) return false
  for (const name in wanted) {
    if (
      wanted[name] !== undefined &&
      !fulfils(shapeAt(shape, found, name), member(found, name), wanted[name])
    )
      return false
  }
  for (const name in found) {
    const declared = member(wanted, name) === undefined ? shapeAt(shape, found, name) : undefined
    if (declared !== undefined && !fulfils(declared, found[name], declared.default)) return false
  }
  return true
}
