import type { Kind, KubeObject } from '../model/kind.js'
import type { OwnerReference } from './manifest.js'

/** The owner reference that makes an object the controller of a child. */
export const controllerReference = (kind: Kind, owner: KubeObject): OwnerReference => ({
  apiVersion: kind.apiVersion,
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
