import type { Kind, KubeObject } from '../model/kind.js'
import { apiVersionsOf } from '../model/versions.js'
import type { OwnerReference } from './manifest.js'

/** The garbage collector cannot follow a reference to a version that is not served. */
const servedVersion = (kind: Kind, owner: KubeObject & { readonly apiVersion?: string }): string =>
  apiVersionsOf(kind).find((one) => one === owner.apiVersion) ?? kind.apiVersion

/** The owner reference that makes an object the controller of a child. */
export const controllerReference = (kind: Kind, owner: KubeObject): OwnerReference => ({
  apiVersion: servedVersion(kind, owner),
  kind: kind.kind,
  name: owner.metadata.name,
  uid: owner.metadata.uid,
  controller: true,
  blockOwnerDeletion: true,
})

/** Whether this very owner, and not another of its name, is the child's controller. */
export const isControlledBy = (child: KubeObject, owner: KubeObject): boolean =>
  child.metadata.ownerReferences?.some((one) => one.controller === true && one.uid === owner.metadata.uid) ??
  false
