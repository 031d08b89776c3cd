import { isList } from '../json.js'
import { checkSubject } from '../model/actions.js'
import { apiGroup, type Kind, type KubeObject } from '../model/kind.js'
import { apiVersionsOf } from '../model/versions.js'
import type { OwnerReference } from './manifest.js'

/** The garbage collector cannot follow a reference to a version that is not served. */
const servedVersion = (kind: Kind, owner: KubeObject & { readonly apiVersion?: string }): string =>
  apiVersionsOf(kind).find((one) => one === owner.apiVersion) ?? kind.apiVersion

/** The owner reference that makes an object the controller of a child. */
export function controllerReference(kind: Kind, owner: KubeObject): OwnerReference {
  checkSubject('controllerReference', kind, owner)
  return {
    apiVersion: servedVersion(kind, owner),
    kind: kind.kind,
    name: owner.metadata.name,
    uid: owner.metadata.uid,
    controller: true,
    blockOwnerDeletion: true,
  }
}

/** Whether this very owner, and not another of its name, is the child's controller. */
export const isControlledBy = (child: KubeObject, owner: KubeObject): boolean =>
  child.metadata.ownerReferences?.some((one) => one.controller === true && one.uid === owner.metadata.uid) ??
  false

/** Whether an owner was recreated under its name, or control passes to another of its kind. */
const succeeds = (next: OwnerReference, previous: OwnerReference): boolean =>
  next.kind === previous.kind &&
  apiGroup(next.apiVersion) === apiGroup(previous.apiVersion) &&
  (next.name === previous.name || (next.controller === true && previous.controller === true))

/**
 * An object's owners with the wanted ones among them. Each keeps its place, or takes that of its predecessor.
 * There can be only one controller, so a wanted one makes one of another kind a plain owner.
 */
export function mergeOwners(
  present: readonly OwnerReference[],
  wanted: readonly OwnerReference[],
): OwnerReference[] {
  const takesControl = wanted.some(({ controller }) => controller)
  const kept = present.map(
    (owner) =>
      wanted.find(({ uid }) => uid === owner.uid) ??
      wanted.find((one) => succeeds(one, owner)) ??
      (takesControl && owner.controller ? { ...owner, controller: false } : owner),
  )
  return [...new Map([...kept, ...wanted].map((owner) => [owner.uid, owner])).values()]
}

export const controllerOf = ({
  ownerReferences,
}: {
  readonly ownerReferences?: readonly OwnerReference[]
}): OwnerReference | undefined =>
  isList(ownerReferences) ? ownerReferences.find((one) => one?.controller === true) : undefined
